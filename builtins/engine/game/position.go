package game

import (
	"slices"
	"strconv"
	"strings"

	"nimlab/builtins/base/text"
)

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
	Count int   // tokens removed in all; negative if it adds some
	Heap  int   // the one heap that changed, from 1, or 0
	To    Heaps // the heaps afterwards
	State State // the state afterwards; in a sum, that of the part moved in
	Part  int   // the part of a sum that it is made in, from 1, or 0
	// Earned is the points that it earns. It is known once the move has been played.
	Earned int
}

// Clone returns a move that owns its heaps.
func (m Move) Clone() Move {
	m.To = slices.Clone(m.To)
	return m
}

// Equals reports whether two moves from one position are the same move.
func (m Move) Equals(other Move) bool {
	return m.Part == other.Part && m.State == other.State && slices.Equal(m.To, other.To)
}

// setTo makes m the move between two lists of heaps.
func (m *Move) setTo(from, to Heaps, state State) {
	m.Count, m.Heap, m.To, m.State, m.Part = 0, 0, to, state, 0
	if len(to) == len(from) {
		changed := 0
		for i, left := range to {
			if taken := from[i] - left; taken != 0 {
				m.Count, m.Heap, changed = m.Count+taken, i+1, changed+1
			}
		}
		if changed > 1 {
			m.Heap = 0
		}
		return
	}
	// One heap was split if the heaps before it and after it are as they were.
	m.Count = from.Tokens() - to.Tokens()
	first := 0
	for first < len(from)-1 && first < len(to) && from[first] == to[first] {
		first++
	}
	if rest := from[first+1:]; len(to) > len(from) && slices.Equal(rest, to[len(to)-len(rest):]) {
		m.Heap = first + 1
	}
}

// Position is all that the future of a game can depend on.
type Position struct {
	Heaps Heaps
	Turn  int    // 1 or 2
	Taken [2]int // the tokens that each player has taken, less those put back
	State State
	// Moved says that there was a last move. The fields after it are that move's.
	Moved                                     bool
	LastCount, LastHeap, LastPart, LastEarned int
	// LastPlayer may be the player to move, in a part of a sum.
	LastPlayer int
	// Points is what each player has earned, under rules that count points.
	Points [2]int
	// Parts is nil unless the game is a sum. It is shared, and must not be changed.
	Parts []Part
}

// After returns the position that m leads to. It shares m's heaps.
func (p *Position) After(m Move) (next Position) {
	p.Step(&m, &next)
	return next
}

// Step is After for a loop in which every copy counts: it writes the position into next.
func (p *Position) Step(m *Move, next *Position) {
	next.Heaps, next.Turn, next.State, next.Taken, next.Points = m.To, 3-p.Turn, m.State, p.Taken, p.Points
	next.Moved, next.LastCount, next.LastHeap, next.LastPart, next.LastEarned = true, m.Count, m.Heap, m.Part, m.Earned
	next.Taken[p.Turn-1] += m.Count
	next.Points[p.Turn-1] += m.Earned
	next.Parts, next.LastPlayer = nil, p.Turn
	if p.Parts != nil {
		next.State, next.Parts = nil, p.partsAfter(m)
	}
}

// Last returns the move that led to p. It means nothing unless p.Moved.
func (p *Position) Last() Move {
	m := Move{Count: p.LastCount, Heap: p.LastHeap, To: p.Heaps, Part: p.LastPart, Earned: p.LastEarned}
	m.State = p.StateBefore(m)
	return m
}

// StateBefore returns the state that a move from p may change: p's own or, in a
// sum, that of the move's part.
func (p *Position) StateBefore(m Move) State {
	if m.Part != 0 && p.Parts != nil {
		return p.Parts[m.Part-1].State
	}
	return p.State
}

// Lead is by how many points the player to move is ahead.
func (p *Position) Lead() int { return p.Points[p.Turn-1] - p.Points[2-p.Turn] }

// SwapSeats returns the same position with the players' roles exchanged.
func (p *Position) SwapSeats() Position {
	swapped := *p
	swapped.Turn, swapped.Taken, swapped.Points = 3-p.Turn, [2]int{p.Taken[1], p.Taken[0]}, [2]int{p.Points[1], p.Points[0]}
	swapped.LastPlayer = otherSeat(p.LastPlayer)
	swapped.Parts = slices.Clone(p.Parts)
	for i := range swapped.Parts {
		part := &swapped.Parts[i]
		slices.Reverse(part.Taken[:])
		part.LastPlayer = otherSeat(part.LastPlayer)
	}
	return swapped
}

// otherSeat exchanges 1 and 2, and leaves 0 for nobody.
func otherSeat(seat int) int { return (3 - seat) % 3 }

// Phrase describes the heaps, and the state if there is one. A sum is written "10 + (3, 5)".
func (p *Position) Phrase() string {
	switch {
	case p.Parts != nil:
		return p.sumPhrase()
	case p.State == nil:
		return p.Heaps.Phrase()
	}
	return p.Heaps.Phrase() + " with state " + StateText(p.State)
}

// AmountsFrom returns what m takes from each heap of p, or nil if it does more than take.
func (m Move) AmountsFrom(p *Position) []int {
	if len(m.To) != len(p.Heaps) {
		return nil
	}
	amounts := slices.Clone(p.Heaps)
	for i := range amounts {
		amounts[i] -= m.To[i]
		if amounts[i] < 0 {
			return nil
		}
	}
	return amounts
}

// Notation writes a move from p as a player would type it: "2", "+4", "a3 b3", "to 1 2 5" or "pass".
func (m Move) Notation(p *Position) string {
	var parts []string
	switch {
	case len(m.To) != len(p.Heaps):
		parts = append([]string{"to"}, text.Numbers(m.To)...)
	case slices.Equal(m.To, p.Heaps):
		parts = []string{"pass"}
	case len(m.To) == 1:
		parts = []string{amountNotation(m.Count)}
	default:
		for i, left := range m.To {
			if left != p.Heaps[i] {
				parts = append(parts, strings.ToLower(Letter(i))+amountNotation(p.Heaps[i]-left))
			}
		}
	}
	if m.Part != 0 && slices.Equal(m.To, p.Heaps) { // else the heaps show the part
		parts = append(parts, "part", strconv.Itoa(m.Part))
	}
	if m.State != p.StateBefore(m) {
		parts = append(parts, "state", StateText(m.State))
	}
	return strings.Join(parts, " ")
}

// amountNotation writes "3" for taking 3 tokens, and "+3" for adding them.
func amountNotation(taken int) string {
	if taken < 0 {
		return "+" + strconv.Itoa(-taken)
	}
	return strconv.Itoa(taken)
}
