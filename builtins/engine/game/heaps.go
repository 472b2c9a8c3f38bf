// Package game holds rules, positions, moves and verdicts.
//
// It knows shapes of rules, never a named game, and no Lua: a hook is a plain Go
// function. Nothing here lists the moves of a heap unless asked to, so games with
// huge heaps can be played.
package game

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"nimlab/builtins/base/text"
)

// Limits on a game.
const (
	MaxTokens           = 1<<53 - 1 // Lua's numbers are exact up to here
	MaxHeaps            = 1000      // of a start, unless the heaps are independent
	MaxIndependentHeaps = 1 << 24
)

// Heaps are the sizes of the heaps, in order.
type Heaps []int

// Tokens returns the sum of the heaps.
func (h Heaps) Tokens() (sum int) {
	for _, heap := range h {
		sum += heap
	}
	return sum
}

// Positions counts the positions from all zeros up to h. It is a float so that it cannot overflow.
func (h Heaps) Positions() float64 {
	count := 1.0
	for _, bound := range h {
		count *= float64(bound + 1)
	}
	return count
}

// Lone returns the size of the only heap that is not empty. ok is false if there are several.
func (h Heaps) Lone() (size int, ok bool) {
	for _, heap := range h {
		if heap > 0 && size > 0 {
			return 0, false
		}
		size += heap
	}
	return size, true
}

// Check reports whether h is within the limits on any game.
func (h Heaps) Check() error {
	var bits, sum uint // a negative heap is huge as a uint
	for _, heap := range h {
		sum += uint(heap)
		bits |= sum | uint(heap)
	}
	if bits <= MaxTokens && uint(len(h)-1) < MaxIndependentHeaps {
		return nil
	}
	return h.whyBeyondLimits()
}

func (h Heaps) whyBeyondLimits() error {
	switch {
	case len(h) == 0:
		return fmt.Errorf("a game needs at least one heap")
	case len(h) > MaxIndependentHeaps:
		return fmt.Errorf("%d heaps are more than the limit of %d", len(h), MaxIndependentHeaps)
	case slices.Min(h) < 0:
		return fmt.Errorf("a heap cannot hold %d tokens", slices.Min(h))
	}
	return fmt.Errorf("a game must have fewer than 2^53 tokens in all")
}

// String gives "(3, 4, 5)".
func (h Heaps) String() string {
	return Abridged(len(h), func(i int) string { return strconv.Itoa(h[i]) })
}

// Abridged writes so many heaps in brackets. Of more than MaxHeaps it shows only the first few and the last.
func Abridged(heaps int, spell func(i int) string) string {
	const shown = 5
	var texts []string
	for i := 0; i < heaps && (heaps <= MaxHeaps || i < shown); i++ {
		texts = append(texts, spell(i))
	}
	if heaps > MaxHeaps {
		texts = append(texts, "...", fmt.Sprintf("%s: %d heaps", spell(heaps-1), heaps))
	}
	return "(" + strings.Join(texts, ", ") + ")"
}

// Phrase gives "6 tokens" for one heap, and "(3, 4, 5)" for several.
func (h Heaps) Phrase() string {
	if len(h) == 1 {
		return text.Count(h[0], "token")
	}
	return h.String()
}

// Letter names heap i, from 0, as a spreadsheet names its columns.
func Letter(i int) string {
	if i < 26 {
		return string(rune('A' + i))
	}
	return Letter(i/26-1) + Letter(i%26)
}
