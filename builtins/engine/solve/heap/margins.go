package heap

import (
	"math"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
	"nimlab/builtins/engine/solve/period"
)

// Margins solves a single heap from which a move takes one of some amounts, and earns it.
var Margins = method.Kind{
	Name:    "a table of one heap's margins",
	Suits:   "one heap, a list of amounts and `points = \"taken\"`",
	How:     "each size from the smaller ones, until a period is proved",
	Reach:   "any size, once a period is proved",
	Accepts: game.Keys{"moves", "from", "points"},
	New: func(rules *game.Ruleset, _ method.List) method.Method {
		if !rules.PointsTaken || len(rules.Amounts) == 0 || slices.Max(rules.Amounts) > math.MaxUint32 {
			return nil
		}
		m := margins{&singleHeaps{Ruleset: rules, theorem: period.TheoremFor(rules)}}
		m.fill, m.isWide = m.fillMargins, slices.Max(rules.Amounts) > math.MaxUint16
		return m
	},
}

// margins is a table of the lead to come from each heap. That is never negative, since a player
// who always takes the most never takes less than the reply. So it is at most the largest amount.
type margins struct{ *singleHeaps }

func (m margins) fillMargins(_ *limits.Job, task *limits.Task, last int) error {
	for heap := m.length(); heap <= last; heap++ {
		if heap%256 == 0 {
			if err := task.Step(heap); err != nil {
				return err
			}
		}
		lead := 0
		for _, amount := range m.Amounts {
			if amount > heap {
				break
			}
			lead = max(lead, amount-m.at(heap-amount))
		}
		m.effort += m.moveEffort() * float64(len(m.Amounts))
		m.add(lead)
	}
	return nil
}

func (m margins) LeadToCome(job *limits.Job, p *game.Position) (int, error) {
	return m.heapValue(job, p.Heaps.Tokens())
}

func (m margins) Outcome(job *limits.Job, p *game.Position) (game.Outcome, error) {
	toCome, err := m.LeadToCome(job, p)
	return game.OutcomeOfLead(p.Lead() + toCome), err
}

func (m margins) Choose(job *limits.Job, p *game.Position, _ game.Outcome) (game.Move, error) {
	return method.KeepMargin(job, m.Ruleset, m, p)
}

func (m margins) Explain(job *limits.Job, p *game.Position, _ game.Outcome) ([]string, error) {
	toCome, err := m.LeadToCome(job, p)
	lines := append([]string{oneByOne}, m.proved.Explain(p.Heaps.Tokens(), "margins")...)
	return append(lines, method.ExplainMargin(p.Lead()+toCome)), err
}
