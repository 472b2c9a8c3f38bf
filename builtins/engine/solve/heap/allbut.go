package heap

import (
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
			return newWinnerTable(rules)
		}
		return allBut{heapSums{&singleHeaps{Ruleset: rules, theorem: period.TheoremFor(rules), placed: new(placement)}}}
	},
}

// allBut is a sum of heaps whose table comes from a placement.
type allBut struct{ heapSums }

func (a allBut) Applies(_ *limits.Job, p *game.Position) bool {
	_, lone := p.Heaps.Lone()
	return lone || !a.Largest
}

func (a allBut) Effort(job *limits.Job, p *game.Position) method.Effort {
	largest := slices.Max(p.Heaps)
	return method.EffortOf(job, float64(largest), 100_000, placementBytes(largest))
}

// Grundy covers the largest heap first, since a placement would start again for each larger one.
func (a allBut) Grundy(job *limits.Job, p *game.Position) (int, error) {
	if err := a.cover(job, slices.Max(p.Heaps)); err != nil {
		return 0, err
	}
	return a.xorOf(p.Heaps), nil
}

func (a allBut) Outcome(job *limits.Job, p *game.Position) (game.Outcome, error) {
	value, err := a.Grundy(job, p)
	return game.WonIf(value != 0), err
}

func (a allBut) EachWin(job *limits.Job, p *game.Position, visit func(game.Move) bool) error {
	return a.EachMoveToValue(job, p, 0, visit)
}

// EachMoveToValue lists no moves. The heaps of one value are the first of them and
// some that exceed it by an exception, so there are only a few to try.
func (a allBut) EachMoveToValue(job *limits.Job, p *game.Position, target int, visit func(game.Move) bool) error {
	sum, err := a.Grundy(job, p)
	if err != nil {
		return err
	}
	for i, heap := range p.Heaps {
		wanted := target ^ sum ^ a.at(heap)
		first, known := a.placed.firstWith(wanted)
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

func (a allBut) ProvePeriod(job *limits.Job, limit int) (period.Search, error) {
	last, effort := searchBounds(limit)
	err := a.extend(job, last, effort)
	if err != nil && (limit != period.NoLimit || !job.Refused(err)) {
		return period.Search{}, err
	}
	if a.proved.Length > 0 && a.placed.provedBy <= last {
		return period.Search{Period: a.proved, Reached: a.placed.provedBy}, nil
	}
	return period.Search{Reached: min(last, a.length()-1)}, nil
}
