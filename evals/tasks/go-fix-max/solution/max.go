package numbers

// Max returns the largest of values, or 0 if there are none.
func Max(values []int) int {
	if len(values) == 0 {
		return 0
	}
	largest := values[0]
	for _, value := range values {
		if value > largest {
			largest = value
		}
	}
	return largest
}
