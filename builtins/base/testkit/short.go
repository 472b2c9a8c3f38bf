package testkit

import "testing"

// Rounds returns how many rounds a random test plays: n, or under -short a tenth of that, rounded up.
// It scales the number of cases that such a test must have seen in the same way.
func Rounds[N ~int | ~uint64](n N) N {
	if testing.Short() {
		return (n + 9) / 10
	}
	return n
}

// Slow skips a test under -short.
func Slow(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("it is too slow for -short")
	}
}
