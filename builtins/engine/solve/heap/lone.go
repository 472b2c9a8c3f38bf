package heap

import (
	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
)

// Lone solves a single heap under rules whose sums do not follow XOR.
var Lone = method.Kind{
	Name:    "a table of one heap",
	Suits:   "one heap that cannot split, in misère play or with `from`",
	How:     "each size from the smaller ones, until a period is proved",
	Reach:   "any size, once a period is proved",
	Accepts: game.Keys{"moves", "octal", "unequal", "from", "misere"},
	New: func(rules *game.Ruleset, _ method.List) method.Method {
		if rules.Any || rules.Octal.Splits() || !rules.Misere && !rules.Largest {
			return nil
		}
		return loneHeap{newSingleHeaps(rules)}
	},
}

type loneHeap struct{ *singleHeaps }

func (l loneHeap) Outcome(job *limits.Job, p *game.Position) (game.Outcome, error) {
	entry, err := l.Grundy(job, p)
	return game.WonIf(entry != 0), err
}

func (l loneHeap) Grundy(job *limits.Job, p *game.Position) (int, error) {
	return l.heapValue(job, p.Heaps.Tokens())
}

func (l loneHeap) Explain(_ *limits.Job, p *game.Position, outcome game.Outcome) ([]string, error) {
	return l.explainLone(p.Heaps, outcome), nil
}

func (l loneHeap) WhyLost(p *game.Position) string { return l.whyRoundIsLost(p) }
