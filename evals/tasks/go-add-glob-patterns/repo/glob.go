package glob

import (
	"errors"
	"strings"
)

var ErrBadPattern = errors.New("bad pattern")

// Match says whether the whole path fits the pattern.
func Match(pattern, path string) (bool, error) {
	parts, names := strings.Split(pattern, "/"), strings.Split(path, "/")
	if len(parts) != len(names) {
		return false, nil
	}
	for i, part := range parts {
		if !matchName(part, names[i]) {
			return false, nil
		}
	}
	return true, nil
}

func matchName(part, name string) bool {
	before, after, starred := strings.Cut(part, "*")
	if !starred {
		return part == name
	}
	return strings.HasPrefix(name, before) && strings.HasSuffix(name, after)
}
