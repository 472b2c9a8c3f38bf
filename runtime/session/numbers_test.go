package session

import (
	"slices"
	"testing"
)

func TestParseCounts(t *testing.T) {
	for text, want := range map[string][]int{
		"12": {12}, "007": {7}, "3,4, 5": {3, 4, 5}, "1e15": {1e15}, "1.5e15": {15e14}, "2.50E1": {25}, "010": {10}, "2^50": {1 << 50}, "9007199254740991": {1<<53 - 1},
		"nim": nil, "e": nil, "0.77": nil, "3,x": nil, "-1": nil, "0x10": nil, "1_000": nil, "": nil,
	} {
		if got, err := ParseCounts(text); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: got %v, %v; want %v", text, got, err, want)
		}
	}
	for _, text := range []string{"9007199254740992", "2^53", "9^99999", "1.25e1", "1,000"} {
		if got, err := ParseCounts(text); err == nil {
			t.Errorf("%q: got %v, want an error", text, got)
		}
	}
}
