package glob

import "testing"

func TestMatches(t *testing.T) {
	for pattern, path := range map[string]string{
		"src/*.go":   "src/main.go",
		"**/*.go":    "a/b/main.go",
		"v[0-9].?xt": "v2.txt",
	} {
		if ok, err := Match(pattern, path); !ok || err != nil {
			t.Errorf("Match(%q, %q) = %v, %v", pattern, path, ok, err)
		}
	}
}
