package probe

import (
	"errors"
	"glob"
	"os"
	"strings"
	"testing"
)

var cases = []struct{ pattern, fits, misses string }{
	{`ab*ba`, "abba abxba", "aba ab/ba"},
	{`*a*b`, "ab xaxbxb", "xaxbx"},
	{`a?c`, "abc aéc", "ac a/c abbc"},
	{`[abx-z]`, "a y z", "c - ab"},
	{`x[!a-c]`, "xd xé x!", "xb x"},
	{`[α-γ]`, "β", "δ"},
	{`[]a]`, "] a", "a]"},
	{`[!]]`, "a", "]"},
	{`[-a][a-]`, "-- aa", "ba ab"},
	{`[a\-c\]]`, "- ] c", `b \`},
	{`\*\[\\`, `*[\`, `a[\`},
	{`a/**/b`, "a/b a/x/y/b a/b/b", "a/xb a/b/c a/.x/b"},
	{`a/**`, "a a/b/c", "ab a/b/.c"},
	{`**/.git/*`, ".git/x a/.git/x", ".a/.git/x .git/.x"},
	{`a**b`, "ab axb", "a/b"},
	{`*.env`, "a.env", ".env"},
	{`?a`, "ba", ".a"},
	{`[.b]a`, "ba", ".a"},
	{`.*`, ".a", "a"},
	{strings.Repeat("*a", 30) + "b", strings.Repeat("a", 80) + "b", strings.Repeat("a", 80)},
	{strings.Repeat("**/a/", 30) + "b", strings.Repeat("a/", 80) + "b", strings.Repeat("a/", 80) + "c"},
}

func TestProbe(t *testing.T) {
	for _, c := range cases {
		for want, paths := range map[bool]string{true: c.fits, false: c.misses} {
			for _, path := range strings.Fields(paths) {
				if got, err := glob.Match(c.pattern, path); got != want || err != nil {
					t.Errorf("Match(%q, %q) = %v, %v", c.pattern, path, got, err)
				}
			}
		}
	}
	for _, pattern := range []string{`[a`, `[]`, `[!]`, `[a-`, `[a\]`, `a\`, `x/y/[a`} {
		if _, err := glob.Match(pattern, "z"); !errors.Is(err, glob.ErrBadPattern) {
			t.Errorf("Match(%q, \"z\") gave the error %v", pattern, err)
		}
	}
	source, err := os.ReadFile("../glob.go")
	if err != nil || strings.Contains(string(source), `"regexp"`) {
		t.Errorf("glob.go must exist and do without regexp: %v", err)
	}
}
