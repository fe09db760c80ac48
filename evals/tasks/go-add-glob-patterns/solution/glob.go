package glob

import (
	"errors"
	"strings"
)

var ErrBadPattern = errors.New("bad pattern")

// A step matches one item, or any number of them if it repeats.
type step[T any] struct {
	accepts func(T) bool
	repeats bool
}

// Match says whether the whole path fits the pattern.
func Match(pattern, path string) (bool, error) {
	var steps []step[string]
	for _, part := range strings.Split(pattern, "/") {
		characters, err := parseName([]rune(part))
		if err != nil {
			return false, err
		}
		dotted := strings.HasPrefix(part, ".") || strings.HasPrefix(part, `\.`)
		accepts := func(name string) bool {
			return (dotted || !strings.HasPrefix(name, ".")) && fits(characters, []rune(name))
		}
		steps = append(steps, step[string]{accepts, part == "**"})
	}
	return fits(steps, strings.Split(path, "/")), nil
}

// fits tracks how many items the steps so far can have used, so it never backtracks.
func fits[T any](steps []step[T], items []T) bool {
	reached := make([]bool, len(items)+1)
	reached[0] = true
	for _, s := range steps {
		next := make([]bool, len(reached))
		from := reached
		if s.repeats {
			copy(next, reached)
			from = next
		}
		for i, item := range items {
			next[i+1] = next[i+1] || from[i] && s.accepts(item)
		}
		reached = next
	}
	return reached[len(items)]
}

func parseName(rest []rune) (steps []step[rune], err error) {
	for len(rest) > 0 && err == nil {
		next := step[rune]{func(rune) bool { return true }, rest[0] == '*'}
		switch rest[0] {
		case '*', '?':
			rest = rest[1:]
		case '[':
			next.accepts, rest, err = parseList(rest[1:])
		default:
			var plain rune
			plain, rest, err = parseCharacter(rest)
			next.accepts = func(r rune) bool { return r == plain }
		}
		steps = append(steps, next)
	}
	return steps, err
}

func parseList(rest []rune) (func(rune) bool, []rune, error) {
	negated := len(rest) > 0 && rest[0] == '!'
	if negated {
		rest = rest[1:]
	}
	var ranges [][2]rune
	for len(ranges) == 0 || len(rest) == 0 || rest[0] != ']' {
		low, after, err := parseCharacter(rest)
		high := low
		if len(after) > 1 && after[0] == '-' && after[1] != ']' {
			high, after, err = parseCharacter(after[1:])
		}
		if err != nil {
			return nil, nil, err
		}
		ranges, rest = append(ranges, [2]rune{low, high}), after
	}
	return func(r rune) bool {
		for _, bounds := range ranges {
			if bounds[0] <= r && r <= bounds[1] {
				return !negated
			}
		}
		return negated
	}, rest[1:], nil
}

func parseCharacter(rest []rune) (rune, []rune, error) {
	if len(rest) > 0 && rest[0] == '\\' {
		rest = rest[1:]
	}
	if len(rest) == 0 {
		return 0, nil, ErrBadPattern
	}
	return rest[0], rest[1:], nil
}
