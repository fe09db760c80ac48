package kv

import (
	"strconv"
	"strings"
)

const missing = "(nil)"

// Execute runs one command and returns its reply.
func (s *Store) Execute(line string) string {
	words := strings.Fields(line)
	is := func(name string, arguments int) bool {
		return len(words) == arguments+1 && words[0] == name
	}
	switch {
	case is("SET", 2):
		s.set(words[1], words[2])
		return "OK"
	case is("GET", 1):
		if value, ok := s.get(words[1]); ok {
			return value
		}
		return missing
	case is("RENAME", 2):
		if s.rename(words[1], words[2]) {
			return "OK"
		}
		return missing
	case is("COUNT", 0):
		return strconv.Itoa(len(s.entries))
	case is("UPTIME", 0):
		return strconv.FormatInt(s.now()-s.started, 10)
	}
	return "ERR unknown command"
}
