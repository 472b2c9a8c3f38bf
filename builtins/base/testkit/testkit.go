// Package testkit is for tests only. It takes the steps that set a test up, ends the test
// if one fails, and cuts tests down under -short.
package testkit

import (
	"os"
	"path/filepath"
	"testing"
)

// Check ends the test unless err is nil.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Must is Check for a function that also returns a value: Must(f())(t) is that value.
func Must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		Check(t, err)
		return value
	}
}

// Write writes a file, and makes the folders above it.
func Write(t testing.TB, name, contents string) {
	t.Helper()
	Check(t, os.MkdirAll(filepath.Dir(name), 0o700))
	Check(t, os.WriteFile(name, []byte(contents), 0o600))
}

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
