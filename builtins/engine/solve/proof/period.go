package proof

import (
	"cmp"
	"errors"
	"fmt"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/solve/period"
	"nimlab/builtins/engine/solve/proof/automaton"
	"nimlab/builtins/engine/solve/proof/guess"
	"nimlab/builtins/engine/solve/proof/numeration"
	"nimlab/builtins/engine/solve/proof/rules"
)

// HeapPeriod is what is proved of the single heaps of a game with splits, whose moves no condition can state.
type HeapPeriod struct {
	period.Period
	// Entries has the Grundy values, or in misère play 0 for a loss, at least to the end of the first period.
	// It is nil if no period is proved, and WhyNot then says why.
	Entries []int
	WhyNot  string
}

// proof returns the heaps of one value as a proved set, in base 2 unless another system is given.
func (h *HeapPeriod) proof(job *limits.Job, value int, system *numeration.System) (*Proof, error) {
	system = cmp.Or(system, numeration.Base(2))
	switch {
	case h.Entries == nil:
		return nil, &rules.OutOfReach{Key: "octal", Why: fmt.Errorf("a game that splits heaps is proved by its period, but %s", h.WhyNot)}
	case len(system.Recurrence) > 1:
		return nil, &rules.OutOfReach{Key: "this numeration", Why: errors.New("the period of a game with splits is written in a base; name one, or none")}
	}
	set, err := automaton.Drawn(job, system, 1, guess.Periodic(system, h.Period, func(heap int) bool { return h.Entries[heap] == value }))
	return &Proof{Set: set, value: value}, err
}
