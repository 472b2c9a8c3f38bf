// Package period finds where a table of single heaps repeats. A Theorem proves that it
// does for ever, and Observe only sees that it has so far.
package period

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/simpler"
)

// Period says that entry n+Length of a sequence is entry n plus Saltus, for every n
// from Preperiod on. It is all zeros where none is known.
type Period struct{ Length, Preperiod, Saltus int }

// Reduce returns the heap before the end of the first period that stands for a heap, and how many periods lie between them.
func (p Period) Reduce(heap int) (first, periods int) {
	periods = max(0, heap-p.Preperiod) / p.Length
	return heap - periods*p.Length, periods
}

// Explain states a proved period of what a table holds, if there is one and a heap lies past its first round.
func (p Period) Explain(heap int, what string) []string {
	if p.Length == 0 || heap < p.Preperiod+p.Length {
		return nil
	}
	first, periods := p.Reduce(heap)
	rising, plus := "", ""
	if p.Saltus != 0 {
		rising, plus = fmt.Sprintf(", rising by %d each time", p.Saltus), fmt.Sprintf(" plus %d", periods*p.Saltus)
	}
	return []string{fmt.Sprintf("The %s are proved to repeat with period %d from heap %d%s, so heap %d has that of heap %d%s.",
		what, p.Length, p.Preperiod, rising, heap, first, plus)}
}

// NoLimit stands for a few seconds' work, in place of the largest heap to look at.
const NoLimit = -1

// Search is the result of a search for a proof.
type Search struct {
	Period
	// Reached is the largest heap of the proof or, without one, the largest that was worked out.
	Reached int
	// Exempt, if not "", names what the rules have that no theorem covers.
	Exempt string
}

// Prover is a method that can prove that what it knows of single heaps repeats.
type Prover interface {
	// ProvePeriod looks for a proof among the heaps up to limit, which may be NoLimit. With a
	// limit, and rules that no theorem covers, it does no work. It may return method.ErrDeclined.
	ProvePeriod(job *limits.Job, limit int) (Search, error)
}

// A Theorem says how long a repetition of a table's entries must last to go on for ever.
// Let t be the most tokens that a move takes, and let g(n+p) = g(n) from n = first on.
//
// Without splits an entry depends only on the t before it. So once t entries in a row
// come again, so does all that follows them.
//
// Where a move leaves up to k heaps, it must hold for first <= n < k*first + (k-1)*p + t
// (for k = 2, Guy and Smith, 1956). Past that, the largest part left of heap n is at least
// first, and the largest left of heap n+p at least first+p. Adding p to that part, or
// taking p from it, matches each move of the one heap with a move of the other that has
// the same value. The argument fails if values rise with each period. It also holds for the
// classes of a misère quotient: heaps with the same options are verified as the same element.
type Theorem struct {
	Reach int // t, and at least 1
	Parts int // k, or 1 without splits
	Least int // the least first that will do
	// Exempt, if not "", names what the rules have that no theorem covers.
	Exempt string
}

// Applies reports whether the theorem covers its rules.
func (t Theorem) Applies() bool { return t.Exempt == "" }

// TheoremFor returns the theorem for the one-heap moves of impartial rules, or of one side.
func TheoremFor(rules *game.Ruleset) Theorem {
	switch {
	case simpler.HadAllow(rules):
		return Theorem{Exempt: "rules with allow"}
	case rules.Moves != nil:
		return Theorem{Exempt: "a moves function"}
	case rules.Octal.Splits() && rules.Unequal:
		return Theorem{Exempt: "unequal splits"}
	case rules.Octal == nil:
		return Theorem{Reach: slices.Max(slices.Concat([]int{1}, rules.Amounts, rules.Except)), Parts: 1}
	}
	// A code treats a move that empties a heap apart, so a repetition must not lean on heap 0.
	return Theorem{Reach: max(1, len(rules.Octal)-1), Parts: max(1, bits.Len8(slices.Max(rules.Octal))-1), Least: 1}
}

// TheoremForSides returns the theorem that covers the one-heap moves of both players.
func TheoremForSides(rules *game.Ruleset) Theorem {
	left, right := TheoremFor(rules.Side(1)), TheoremFor(rules.Side(2))
	return Theorem{Reach: max(left.Reach, right.Reach), Parts: max(left.Parts, right.Parts), Least: max(left.Least, right.Least), Exempt: cmp.Or(left.Exempt, right.Exempt)}
}

// LastNeeded returns the largest heap that the proof of a period needs.
func (t Theorem) LastNeeded(p Period) int {
	return t.Parts*(max(t.Least, p.Preperiod)+p.Length) + t.Reach - 1
}

// Prove returns the least period that the entries of the heaps from 0 up prove, if any.
//
// By LastNeeded, the first period must end by some index start. So the entries from there to
// the end must also stand at an earlier place. A rolling hash finds the places worth comparing.
func Prove[T uint16 | uint32](t Theorem, entries []T) Period {
	const base = 0x9e3779b97f4a7c15
	if !t.Applies() {
		return Period{}
	}
	start := max(0, len(entries)-t.Reach) / t.Parts
	window, want, top := len(entries)-start, uint64(0), uint64(1)
	for _, entry := range slices.Backward(entries[start:]) {
		want, top = want*base+uint64(entry), top*base
	}
	for at, hash := start-1, want; at >= t.Least; at-- {
		hash = hash*base + uint64(entries[at]) - top*uint64(entries[at+window])
		if hash == want && slices.Equal(entries[at:at+window], entries[start:]) {
			return earliest(entries, start-at, at)
		}
	}
	return Period{}
}

// earliest returns the period of some length that holds from an index on, with its least preperiod.
func earliest[T comparable](entries []T, length, from int) Period {
	for from > 0 && entries[from-1] == entries[from-1+length] {
		from--
	}
	return Period{Length: length, Preperiod: from}
}

// Tighten returns the least period of a sequence that is known to repeat for ever with
// some length. The list must end in two rounds of that length.
func Tighten(list []int, length int) Period {
	rounds, least := list[len(list)-2*length:], 1
	for length%least != 0 || !slices.Equal(rounds[:length], rounds[least:least+length]) {
		least++
	}
	return earliest(list, least, len(list)-2*length)
}
