package probe

import (
	"errors"
	"fmt"
	"lists"
	"testing"
)

var errUndo = errors.New("undo")

func commit(s *lists.Store, work func()) {
	s.Transact(func() error { work(); return nil })
}

func rollBack(s *lists.Store, work func()) {
	if err := s.Transact(func() error { work(); return errUndo }); !errors.Is(err, errUndo) {
		panic("the error was not passed on")
	}
}

func TestProbe(t *testing.T) {
	var s *lists.Store
	start := func() { s = lists.New(); s.Set("a", 1, 2, 1) }
	expect := func(when, want string) {
		list, ok := s.Get("a")
		if got := fmt.Sprint(list, ok, s.Len()); got != want {
			t.Errorf("%s: the list, whether it exists and Len are %s, want %s", when, got, want)
		}
		start()
	}
	const untouched, gone, empty = "[1 2 1] true 1", "[] false 0", "[] true 1"
	start()

	rollBack(s, func() { s.Remove("a", 1) })
	expect("after a Remove is undone", untouched)

	rollBack(s, func() { commit(s, func() { s.Set("a", 9); s.Set("b", 9) }) })
	expect("after the outer transaction is undone", untouched)

	commit(s, func() { commit(s, func() { s.Delete("a") }) })
	expect("after a nested Delete", gone)

	commit(s, func() { s.Remove("a", 1); rollBack(s, func() { s.Delete("a") }) })
	expect("after the inner transaction is undone", "[2] true 1")

	commit(s, func() { s.Delete("a"); expect("during a Delete", gone) })

	values := []int{1, 2, 1}
	s.Set("a", values...)
	values[0] = 9
	expect("after the argument of Set is changed", untouched)

	list, _ := s.Get("a")
	list[0] = 9
	expect("after the result of Get is changed", untouched)

	commit(s, func() { s.Set("a") })
	expect("after Set with no values", empty)

	s.Remove("a", 1)
	s.Remove("a", 2)
	s.Remove("unknown", 1)
	expect("after every value is removed", empty)

	func() {
		defer func() {
			if recover() != "boom" {
				t.Error("the panic was not passed on")
			}
		}()
		commit(s, func() { s.Delete("a"); commit(s, func() { panic("boom") }) })
	}()
	expect("after a panic", untouched)
}
