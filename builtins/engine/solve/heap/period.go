package heap

import (
	"math"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// A theorem says how long a repetition of a table's entries must last to go on for ever.
// Let t be the most tokens that a move takes, and let g(n+p) = g(n) from n = first on.
//
// Without splits an entry depends only on the t before it. So once t entries in a row
// come again, so does all that follows them.
//
// Where a move leaves up to k heaps, it must hold for first <= n < k*first + (k-1)*p + t
// (for k = 2, Guy and Smith, 1956). Past that, the largest part left of heap n is at least
// first, and the largest left of heap n+p at least first+p. Adding p to that part, or
// taking p from it, matches each move of the one heap with a move of the other that has
// the same value. The argument fails if values rise with each period.
type theorem struct {
	reach int // t
	parts int // k, or 1 without splits
	least int // the least first that will do
	// exempt, if not "", names what the rules have that no theorem covers.
	exempt string
}

func (t theorem) applies() bool { return t.exempt == "" }

// theoremFor returns the theorem for the one-heap moves of impartial rules, or of one side.
func theoremFor(rules *game.Ruleset) theorem {
	switch {
	case rules.Moves != nil:
		return theorem{exempt: "a moves function"}
	case rules.Octal.Splits() && rules.Unequal:
		return theorem{exempt: "unequal splits"}
	case rules.Octal == nil:
		return theorem{reach: slices.Max(slices.Concat([]int{1}, rules.Amounts, rules.Except)), parts: 1}
	}
	// A code treats a move that empties a heap apart, so a repetition must not lean on heap 0.
	t := theorem{reach: len(rules.Octal) - 1, parts: 1, least: 1}
	if rules.Octal.IsHexadecimal() {
		t.parts = 3
	} else if rules.Octal.Splits() {
		t.parts = 2
	}
	return t
}

// prove sets the table's period, if its entries so far satisfy the theorem.
func (s *singleHeaps) prove() {
	t := s.theorem
	if !t.applies() {
		return
	}
	// The theorem needs the heaps below parts*(first+p) + reach. So first+p is at most
	// latest, and the entries from there on must have stood p places earlier.
	latest := (s.length() - max(1, t.reach)) / t.parts
	if s.isWide {
		s.period, s.preperiod = recurrence(s.wide, latest, t.least)
	} else {
		s.period, s.preperiod = recurrence(s.narrow, latest, t.least)
	}
	s.provedBy = t.parts*(max(t.least, s.preperiod)+s.period) + max(1, t.reach) - 1
}

// recurrence finds the nearest earlier place, from index least on, at which the
// entries from index start to the end also stand. It returns the distance, or 0, and the index
// from which the entries repeat at that distance. A rolling hash finds the places worth comparing.
func recurrence[T uint16 | uint32](entries []T, start, least int) (period, preperiod int) {
	const base = 0x9e3779b97f4a7c15
	if start <= least {
		return 0, 0
	}
	window, want, top := len(entries)-start, uint64(0), uint64(1)
	for _, entry := range slices.Backward(entries[start:]) {
		want, top = want*base+uint64(entry), top*base
	}
	for at, hash := start-1, want; at >= least; at-- {
		hash = hash*base + uint64(entries[at]) - top*uint64(entries[at+window])
		if hash != want || !slices.Equal(entries[at:at+window], entries[start:]) {
			continue
		}
		for period = start - at; at > 0 && entries[at-1] == entries[at-1+period]; {
			at--
		}
		return period, at
	}
	return 0, 0
}

// Period says that entry n+Period of a sequence is entry n plus Saltus, for every n from Preperiod on.
type Period struct{ Period, Preperiod, Saltus int }

// Tighten returns the least period and preperiod of a sequence that is known to repeat
// for ever with some period. The list must end in two rounds of that period.
func Tighten(list []int, period int) Period {
	rounds, least := list[len(list)-2*period:], 1
	for period%least != 0 || !slices.Equal(rounds[:period], rounds[least:least+period]) {
		least++
	}
	first := len(list) - 2*period
	for first > 0 && list[first-1] == list[first-1+least] {
		first--
	}
	return Period{Period: least, Preperiod: first}
}

// Search is the result of a look for a period.
type Search struct {
	// Period is proved. It is all zeros if none was.
	Period
	// Reached is the largest heap of the proof or, without one, the largest that was worked out.
	Reached int
	// Exempt, if not "", names what the rules have that no theorem covers.
	Exempt string
}

// NoLimit stands for a few seconds' work, in place of a largest heap.
const NoLimit = -1

// PeriodProver is a method that can prove that what it knows of single heaps repeats.
type PeriodProver interface {
	// ProvePeriod looks for a proof among the heaps up to limit, which may be NoLimit.
	// With a limit, and rules that no theorem covers, it does no work.
	ProvePeriod(job *limits.Job, limit int) (Search, error)
}

// lookBounds returns the last heap and the effort of a look up to some limit.
func lookBounds(limit int) (last int, effort float64) {
	if limit == NoLimit {
		return lookHeaps, lookEffort
	}
	return limit, math.Inf(1)
}

func (s *singleHeaps) ProvePeriod(job *limits.Job, limit int) (Search, error) {
	const enoughToObserve = 10_000
	search := Search{Reached: limit, Exempt: s.theorem.exempt}
	last, effort := lookBounds(limit)
	if !s.theorem.applies() {
		if limit != NoLimit {
			return search, nil
		}
		last, effort = enoughToObserve, effort/4
	} else if limit == NoLimit && s.theorem.reach > last { // no proof is within reach
		last = enoughToObserve
	}
	err := s.extend(job, last, effort)
	if err != nil && (limit != NoLimit || !job.Refused(err)) {
		return search, err
	}
	if s.period == 0 {
		s.prove() // an interrupted run may have left the last heaps untried
	}
	search.Reached = min(last, s.length()-1)
	if s.period > 0 && s.provedBy <= last {
		search.Period, search.Reached = Period{Period: s.period, Preperiod: s.preperiod}, s.provedBy
	}
	return search, nil
}
