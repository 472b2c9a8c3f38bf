package misere

import (
	"math/bits"
	"slices"

	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/misere/monoid"
)

// A span bounds the moves of an octal or hexadecimal code, or of a list of amounts.
// These are the rules under which a period can be proved.
type span struct {
	taken int // the most tokens that a move takes, and at least 1
	parts int // the most heaps that a move leaves, and at least 1
}

// spanOf returns nil for rules to which the periodicity theorem does not apply.
func spanOf(rules *game.Ruleset) *span {
	switch {
	case rules.Octal != nil && !rules.Unequal:
		return &span{taken: max(1, len(rules.Octal)-1), parts: max(1, bits.Len8(slices.Max(rules.Octal))-1)}
	case rules.Amounts != nil:
		return &span{taken: slices.Max(append([]int{1}, rules.Amounts...)), parts: 1}
	}
	return nil
}

// leaves reports whether a digit of a code lets a move leave so many heaps.
func leaves(digit byte, parts int) bool { return digit>>parts&1 != 0 }

// heapsToProve returns the heap up to which a period must hold, in one verified
// quotient, for it to hold for ever and that quotient to be the whole one.
//
// Take n0 = max(preperiod, 1). Any move from the next heap leaves at least
// parts×(n0+period) tokens, so its largest part can lose a period, keep its class
// and not vanish. Likewise the largest part can gain a period in any move from the
// heap one period back. So the two heaps have the same options, the later passes
// verification as the same element, and so on for ever.
func (s *span) heapsToProve(period, preperiod int) int {
	return s.parts*(max(preperiod, 1)+period) + s.taken - 1
}

// findPeriod returns the least period that some verified classes prove, with its
// preperiod. If there is none, retry is the first heap at which there could be:
// heaps that differ in one quotient differ in all later ones.
func (s *span) findPeriod(classes []monoid.Element) (period, preperiod, retry int) {
	last := len(classes) - 1
	retry = s.heapsToProve(last+1, 0)
	for p := 1; p <= last; p++ {
		from := last - p + 1
		for from > 0 && classes[from-1] == classes[from-1+p] {
			from--
		}
		needed := s.heapsToProve(p, from)
		if needed <= last {
			return p, from, 0
		}
		retry = min(retry, needed)
	}
	return 0, 0, retry
}
