package method

import (
	"cmp"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// EachMoveToValue visits the moves from p to positions of some Grundy value, until visit returns
// false. rules are those of the list. It tries every move unless p's method is a ValueFinder.
func (l List) EachMoveToValue(job *limits.Job, rules *game.Ruleset, p *game.Position, want int, visit func(game.Move) bool) error {
	_, by, err := l.Grundy(job, p)
	if err != nil {
		return err
	}
	if finder, ok := by.Method.(ValueFinder); ok {
		return finder.EachMoveToValue(job, p, want, visit)
	}
	failure := rules.EachMove(job, p, func(m game.Move) bool {
		var value int
		value, _, err = l.Grundy(job, new(p.After(m)))
		return err == nil && (value != want || visit(m))
	})
	return cmp.Or(failure, err)
}
