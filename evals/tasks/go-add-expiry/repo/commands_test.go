package kv

import "testing"

func TestRename(t *testing.T) {
	store := New(func() int64 { return 0 })
	store.Execute("SET a 1")
	store.Execute("RENAME a b")
	if got := store.Execute("GET b"); got != "1" {
		t.Errorf("got %q, want 1", got)
	}
}
