package heap

import (
	"math"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
	"nimlab/builtins/engine/solve/period"
)

// AllBut solves games in which any amount but a few may be taken from one heap. Their
// values grow without bound, and in the end repeat with a saltus: they rise by the
// same number with each period.
var AllBut = method.Kind{
	Name:    "the XOR of values that rise with a period",
	Suits:   "`except`: any heaps in normal play, and one in misère play",
	How:     "gives each value in turn to all the heaps that have it, until the pattern of heaps still without a value comes again",
	Reach:   "any size, once a period is proved",
	Accepts: game.Keys{"except", "from", "misere"},
	New: func(rules *game.Ruleset, _ method.List) method.Method {
		switch {
		case rules.Except == nil:
			return nil
		case rules.Misere:
			return newSeats(rules)
		}
		return &allBut{Ruleset: rules, placement: new(placement)}
	},
}

type allBut struct {
	*game.Ruleset
	*placement
}

func (a *allBut) Applies(_ *limits.Job, p *game.Position) bool {
	_, lone := p.Heaps.Lone()
	return lone || !a.Largest
}

func (a *allBut) Effort(job *limits.Job, p *game.Position) method.Effort {
	largest := slices.Max(p.Heaps)
	return method.EffortOf(job, float64(largest), 100_000, placementBytes(largest))
}

func (a *allBut) Visited() int { return len(a.values) }

func (a *allBut) Prepare(job *limits.Job, bounds game.Heaps, what method.Quantity) error {
	if err := method.ReserveTable(job, bounds, what); err != nil {
		return err
	}
	return a.cover(job, slices.Max(bounds))
}

// cover makes the placement answer for a heap, by reaching it or by proving a period.
func (a *allBut) cover(job *limits.Job, heap int) error {
	if a.covers(heap) {
		return nil
	}
	tooLarge := job.Reserve("this table", 2*placementBytes(heap)) // the last two placements
	if tooLarge == nil {
		return a.extend(job, heap, math.Inf(1))
	}
	if slices.Max(a.Except) > unaskedHeaps {
		return amountTooLarge(slices.Max(a.Except), tooLarge)
	}
	err := a.extend(job, min(heap, unaskedHeaps), unaskedEffort)
	if a.covers(heap) {
		return err
	}
	return noPeriodYet(job, err, len(a.values)-1, tooLarge)
}

// extend makes ever longer placements, until one reaches heap last, proves a period or takes some effort.
func (a *allBut) extend(job *limits.Job, last int, effort float64) error {
	for !a.covers(last) && 2*a.effort < effort {
		length := 2*len(a.values) + 64
		if length > last {
			length = max(last+1, len(a.values)*9/8) // so that a run of ever larger questions does not start again for each
		}
		longer, err := place(job, a.Except, length)
		if err != nil {
			return err
		}
		a.placement = longer
	}
	return nil
}

func (a *allBut) heapValue(job *limits.Job, heap int) (int, error) {
	if err := a.cover(job, heap); err != nil {
		return 0, err
	}
	return a.at(heap), nil
}

func (a *allBut) Grundy(job *limits.Job, p *game.Position) (sum int, err error) {
	if err := a.cover(job, slices.Max(p.Heaps)); err != nil {
		return 0, err
	}
	for _, heap := range p.Heaps {
		sum ^= a.at(heap)
	}
	return sum, nil
}

func (a *allBut) Outcome(job *limits.Job, p *game.Position) (game.Outcome, error) {
	value, err := a.Grundy(job, p)
	return game.WonIf(value != 0), err
}

func (a *allBut) EachWin(job *limits.Job, p *game.Position, visit func(game.Move) bool) error {
	return a.EachMoveToValue(job, p, 0, visit)
}

// EachMoveToValue lists no moves. The heaps of one value are the first of them and
// some that exceed it by an exception, so there are only a few to try.
func (a *allBut) EachMoveToValue(job *limits.Job, p *game.Position, target int, visit func(game.Move) bool) error {
	sum, err := a.Grundy(job, p)
	if err != nil {
		return err
	}
	for i, heap := range p.Heaps {
		wanted := target ^ sum ^ a.at(heap)
		first, known := a.firstWith(wanted)
		for _, beyond := range slices.Backward(append([]int{0}, a.Except...)) {
			count := heap - first - beyond
			isWin := known && count > 0 && !a.Excepts(count) && a.at(heap-count) == wanted
			if isWin && !visit(game.HeapMove{Count: count}.Apply(p, i, nil)) {
				return nil
			}
		}
	}
	return nil
}

func (a *allBut) Explain(job *limits.Job, p *game.Position, _ game.Outcome) ([]string, error) {
	lines, err := explainSum(job, p.Heaps, a.heapValue)
	return append(lines, a.proved.Explain(slices.Max(p.Heaps), "values")...), err
}

func (a *allBut) WhyLost(p *game.Position) string {
	if len(p.Heaps) > 1 {
		return whySumIsLost
	}
	return ""
}

func (a *allBut) ProvePeriod(job *limits.Job, limit int) (period.Search, error) {
	last, effort := searchBounds(limit)
	err := a.extend(job, last, effort)
	if err != nil && (limit != period.NoLimit || !job.Refused(err)) {
		return period.Search{}, err
	}
	if a.proved.Length > 0 && a.provedBy <= last {
		return period.Search{Period: a.proved, Reached: a.provedBy}, nil
	}
	return period.Search{Reached: min(last, len(a.values)-1)}, nil
}
