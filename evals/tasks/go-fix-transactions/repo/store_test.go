package lists

import (
	"errors"
	"testing"
)

func TestRollbackUndoesRemove(t *testing.T) {
	store := New()
	store.Set("a", 1, 2)
	store.Transact(func() error {
		store.Remove("a", 1)
		return errors.New("undo")
	})
	if list, _ := store.Get("a"); len(list) != 2 || list[0] != 1 {
		t.Errorf("got %v, want [1 2]", list)
	}
}
