package cli

import (
	"slices"
	"testing"
)

func TestParseCounts(t *testing.T) {
	for text, want := range map[string][]int{
		"12": {12}, "007": {7}, "3,4, 5": {3, 4, 5}, "1e15": {1e15}, "2^50": {1 << 50}, "9007199254740991": {1<<53 - 1},
		"nim": nil, "e": nil, "0.77": nil, "3,x": nil, "-1": nil, "": nil,
	} {
		if got, err := parseCounts(text); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: got %v, %v; want %v", text, got, err, want)
		}
	}
	for _, text := range []string{"9007199254740992", "2^53", "9^99999", "1,000"} {
		if got, err := parseCounts(text); err == nil {
			t.Errorf("%q: got %v, want an error", text, got)
		}
	}
}

func TestFlagCountsAreDecimal(t *testing.T) {
	for word, want := range map[string]int{"010": 10, "08": 8, "+010": 10, "1e3": 1000, "1_000": 1000, "0x10": 16} {
		if got, err := parseFlagCount(word); got != want || err != nil {
			t.Errorf("%q: got %d, %v; want %d", word, got, err, want)
		}
	}
	for _, word := range []string{"", "-1", "1.5", "ten", "1e99"} {
		if got, err := parseFlagCount(word); err == nil {
			t.Errorf("%q: got %d, want an error", word, got)
		}
	}
}
