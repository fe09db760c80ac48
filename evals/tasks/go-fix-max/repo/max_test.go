package numbers

import "testing"

func TestMaxOfNegatives(t *testing.T) {
	if got := Max([]int{-7, -2, -5}); got != -2 {
		t.Errorf("got %d, want -2", got)
	}
}
