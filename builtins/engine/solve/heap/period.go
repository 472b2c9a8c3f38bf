package heap

import (
	"fmt"
	"math"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// noTheorem says why no period of the heap table can be proved, or returns "".
func noTheorem(s *game.Ruleset) string {
	switch {
	case !s.IsPlain():
		return "rules with a judge, allow or options"
	case s.HasVectors():
		return "vectors or rays"
	case s.Any:
		return `moves = "any", where a heap's value is its size and never repeats`
	case s.Moves != nil:
		return "a moves function"
	case s.Octal.Splits() && s.Unequal:
		return "unequal splits"
	case s.Octal.Splits() && s.Largest:
		return `splits with from = "largest"`
	}
	return ""
}

// prove looks for a proof that the table's values repeat for ever. With t the
// most tokens that a move takes, and g(n+p) = g(n) from n = first on:
//
// Without splits a value depends on the t before it, so t equal values prove the
// rest. For an octal code first must be at least 1, as a heap of 0 is special.
//
// With splits it must hold for first <= n < 2*first + p + t (Guy and Smith,
// 1956), again with first at least 1. That is the later half of the table.
func (s *singleHeaps) prove() {
	t := s.table()
	reach, least := len(s.Octal)-1, 1
	if s.Octal == nil {
		reach, least = slices.Max(append([]int{1}, s.Amounts...)), 0
	}
	window := max(1, reach)
	if t.octal != nil {
		window = (t.length() + reach + 1) / 2
	}
	if t.isWide {
		t.period, t.preperiod = recurrence(t.wide, window, least)
	} else {
		t.period, t.preperiod = recurrence(t.narrow, window, least)
	}
	first := max(least, t.preperiod)
	t.provedBy = first + t.period + window - 1
	if t.octal != nil {
		t.provedBy = 2*first + 2*t.period + reach - 1
	}
}

// recurrence finds the nearest earlier place, from index least on, at which the
// last window values also stand. It returns the distance, or 0, and the index
// from which the values repeat at that distance. It uses a rolling hash.
func recurrence[T uint16 | uint32](values []T, window, least int) (period, preperiod int) {
	const base = 0x9e3779b97f4a7c15
	start := len(values) - window
	if start <= least {
		return 0, 0
	}
	want, top := uint64(0), uint64(1)
	for _, value := range slices.Backward(values[start:]) {
		want, top = want*base+uint64(value), top*base
	}
	for at, hash := start-1, want; at >= least; at-- {
		hash = hash*base + uint64(values[at]) - top*uint64(values[at+window])
		if hash != want || !slices.Equal(values[at:at+window], values[start:]) {
			continue
		}
		for period = start - at; at > 0 && values[at-1] == values[at-1+period]; {
			at--
		}
		return period, at
	}
	return 0, 0
}

// Period is a proved period of the Grundy values of single heaps, or why there is none.
type Period struct {
	Period, Preperiod int
	WhyNot            string
}

// PeriodProver is a method of this package that can prove a period.
type PeriodProver interface {
	// ProvePeriod looks for a proof among the heaps up to limit.
	ProvePeriod(job *limits.Job, limit int) (Period, error)
}

// WhyNoPeriod says why no period can be proved for some rules, or returns "".
// In that case one of their methods is a PeriodProver.
func WhyNoPeriod(rules *game.Ruleset) string {
	if rules.Misere {
		return "no theorem applies: periods are about Grundy values, and misère play has none"
	}
	if shape := noTheorem(rules); shape != "" {
		return "no theorem applies to " + shape + "; nim.period can observe a period"
	}
	return ""
}

func (s *singleHeaps) ProvePeriod(job *limits.Job, limit int) (Period, error) {
	if err := s.extend(job, limit, math.Inf(1)); err != nil {
		return Period{}, err
	}
	t := s.table()
	if t.period == 0 {
		s.prove() // an interrupted run may have left the last heaps untried
	}
	if t.period == 0 || t.provedBy > limit {
		return Period{WhyNot: fmt.Sprintf("not yet: no period is proved by heap %d", limit)}, nil
	}
	return Period{Period: t.period, Preperiod: t.preperiod}, nil
}
