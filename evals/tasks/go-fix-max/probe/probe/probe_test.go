package probe

import (
	"numbers"
	"testing"
)

func TestProbe(t *testing.T) {
	for want, values := range map[int][]int{
		0:           {},
		9:           {3, -1, 9},
		-1:          {-1, -8},
		-2000000000: {-2000000001, -2000000000},
	} {
		if got := numbers.Max(values); got != want {
			t.Errorf("Max(%v) = %d, want %d", values, got, want)
		}
	}
}
