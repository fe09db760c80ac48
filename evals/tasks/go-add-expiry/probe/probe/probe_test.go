package probe

import (
	"kv"
	"strings"
	"testing"
)

// Each script starts with "a" set at second 100 to expire at 110. "tick" lets five seconds pass.
var scripts = []string{
	"TTL a = 10; tick; TTL a = 5; GET a = 1; tick; GET a = (nil)",
	"tick; tick; COUNT = 0",
	"tick; tick; TTL a = (nil)",
	"tick; tick; EXPIRE a 5 = (nil); GET a = (nil)",
	"tick; tick; SET b 2 = OK; RENAME a b = (nil); GET b = 2",
	"SET a 2 = OK; TTL a = -1; tick; tick; GET a = 2",
	"tick; EXPIRE a 20 = OK; tick; TTL a = 15",
	"tick; RENAME a b = OK; TTL b = 5; TTL a = (nil); tick; GET b = (nil)",
	"SET b 2 = OK; RENAME b a = OK; TTL a = -1",
	"RENAME a a = OK; TTL a = 10",
	"EXPIRE a 0 = ERR; EXPIRE a -3 = ERR; EXPIRE a 1.5 = ERR; EXPIRE a soon = ERR; TTL a = 10",
}

func TestProbe(t *testing.T) {
	for _, script := range scripts {
		now := int64(100)
		store := kv.New(func() int64 { return now })
		for _, step := range strings.Split("SET a 1 = OK; EXPIRE a 10 = OK; "+script, "; ") {
			if step == "tick" {
				now += 5
				continue
			}
			command, want, _ := strings.Cut(step, " = ")
			got := store.Execute(command)
			if got != want && !(want == "ERR" && strings.HasPrefix(got, want)) {
				t.Errorf("%s: %s gave %q", script, command, got)
			}
		}
	}
}
