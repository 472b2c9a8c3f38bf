// Package game holds rules, positions, moves and verdicts.
//
// It knows shapes of rules, never a named game, and may not import Lua: hooks
// are plain Go functions. Nothing here lists the moves of a heap unless asked
// to, so games with huge heaps can be played.
package game

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"nimlab/builtins/base/text"
)

// Limits on a game.
const (
	MaxTokens = 1<<53 - 1 // Lua's numbers are exact up to here
	MaxHeaps  = 1000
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

// Check reports whether h is within the limits on a game.
func (h Heaps) Check() error {
	switch {
	case len(h) == 0:
		return fmt.Errorf("a game needs at least one heap")
	case len(h) > MaxHeaps:
		return fmt.Errorf("%d heaps are more than the limit of %d", len(h), MaxHeaps)
	case slices.Min(h) < 0:
		return fmt.Errorf("a heap cannot hold %d tokens", slices.Min(h))
	case slices.Max(h) > MaxTokens || h.Tokens() > MaxTokens:
		return fmt.Errorf("a game must have fewer than 2^53 tokens in all")
	}
	return nil
}

// String gives "(3, 4, 5)".
func (h Heaps) String() string { return "(" + strings.Join(text.Numbers(h), ", ") + ")" }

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

// State is what the rules remember for themselves: nil, a float64 or a string.
type State any

// StateText spells a state as a script would.
func StateText(s State) string {
	if n, ok := s.(float64); ok {
		return strconv.FormatFloat(n, 'f', -1, 64)
	}
	if text, ok := s.(string); ok {
		return strconv.Quote(text)
	}
	return "nil"
}

// Move is a legal move, in full.
type Move struct {
	Count int   // tokens removed in all
	Heap  int   // the one heap that changed, from 1, or 0
	To    Heaps // the heaps afterwards
	State State // the state afterwards
}

// Clone returns a move that owns its heaps.
func (m Move) Clone() Move {
	m.To = slices.Clone(m.To)
	return m
}

// moveTo describes the move between two lists of heaps.
func moveTo(from, to Heaps, state State) Move {
	m := Move{Count: from.Tokens() - to.Tokens(), To: to, State: state}
	first := 0
	for first < len(from)-1 && first < len(to) && from[first] == to[first] {
		first++
	}
	if rest := from[first+1:]; len(to) >= len(from) && slices.Equal(rest, to[len(to)-len(rest):]) && !slices.Equal(from, to) {
		m.Heap = first + 1
	}
	return m
}

// Position is all that the future of a game can depend on.
type Position struct {
	Heaps Heaps
	Turn  int // 1 or 2
	Taken [2]int
	State State
	// Moved says that there was a last move. It removed LastCount tokens, and
	// LastHeap is its Heap.
	Moved               bool
	LastCount, LastHeap int
}

// After returns the position that m leads to. It shares m's heaps.
func (p *Position) After(m Move) Position {
	next := Position{Heaps: m.To, Turn: 3 - p.Turn, Taken: p.Taken, State: m.State, Moved: true, LastCount: m.Count, LastHeap: m.Heap}
	next.Taken[p.Turn-1] += m.Count
	return next
}

// Last returns the move that led to p. It means nothing unless p.Moved.
func (p *Position) Last() Move { return Move{p.LastCount, p.LastHeap, p.Heaps, p.State} }

// Fields is a set of the parts of a position that only hooks can see.
type Fields uint8

// The members of Fields.
const (
	Turn Fields = 1 << iota
	Last
	Taken

	AllFields = Turn | Last | Taken
)

// AppendKey appends bytes that are equal for two positions just if their heaps,
// their states and the given fields are.
func (p *Position) AppendKey(key []byte, fields Fields) []byte {
	key = binary.AppendUvarint(key, uint64(len(p.Heaps)))
	for _, heap := range p.Heaps {
		key = binary.AppendUvarint(key, uint64(heap))
	}
	if fields&Turn != 0 {
		key = append(key, byte(p.Turn))
	}
	if fields&Last != 0 && p.Moved {
		key = binary.AppendVarint(binary.AppendUvarint(key, uint64(p.LastHeap+1)), int64(p.LastCount))
	} else if fields&Last != 0 {
		key = append(key, 0)
	}
	if fields&Taken != 0 {
		key = binary.AppendVarint(binary.AppendVarint(key, int64(p.Taken[0])), int64(p.Taken[1]))
	}
	switch state := p.State.(type) {
	case float64:
		key = binary.BigEndian.AppendUint64(append(key, 'n'), math.Float64bits(state+0)) // adding 0 makes -0 plain
	case string:
		key = append(append(key, 's'), state...)
	}
	return key
}

// Phrase describes the heaps, and the state if there is one.
func (p *Position) Phrase() string {
	if p.State == nil {
		return p.Heaps.Phrase()
	}
	return p.Heaps.Phrase() + " with state " + StateText(p.State)
}

// CycleError describes positions that lead back to the first of them.
func CycleError(cycle []Position) error {
	const shown = 8
	var steps []string
	for i := range cycle {
		if i < shown || i == len(cycle)-1 {
			steps = append(steps, cycle[i].Phrase())
		} else if i == shown {
			steps = append(steps, "...")
		}
	}
	return &RulesError{fmt.Errorf("these rules can repeat a position, so play may never end; the cycle is %s -> %s",
		strings.Join(steps, " -> "), steps[0])}
}
