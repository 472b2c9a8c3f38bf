package solve

import (
	"cmp"
	"fmt"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/genus"
	"nimlab/builtins/engine/solve/method"
)

// impartialKeys give both players the same moves, and let the last move decide.
var impartialKeys = game.PlainKeys.With("adding vectors", "options", "allow", "valid", "sum")

func checkGenera(rules *game.Ruleset) error {
	if key := rules.KeyBeyond(impartialKeys); key != "" {
		return fmt.Errorf("there is no genus in rules with %s: the game must be impartial and finite, and the last move must decide it", key)
	}
	for _, part := range rules.Inner() {
		if err := checkGenera(part); err != nil {
			return err
		}
	}
	return nil
}

// Genus returns the genus of the start with some heaps, whether or not the rules say misere.
// It is nil if the rules' valid refuses the heaps. The caller must not change it.
func (a *Analyzer) Genus(job *limits.Job, heaps game.Heaps) (found *genus.Genus, err error) {
	if err := cmp.Or(checkGenera(a.Rules), a.Rules.Fits(heaps)); err != nil {
		return nil, err
	}
	p := a.Rules.At(heaps)
	if valid, err := a.Rules.IsValid(job, &p); err != nil || !valid {
		return nil, err
	}
	if err := a.enter(job, heaps); err != nil {
		return nil, err
	}
	defer a.lock.Release()
	a.used, err = method.Try(job, a.exact, &p, func(finder genus.Finder) (err error) {
		found, err = finder.Genus(job, &p)
		return err
	})
	return found, err
}

// Genera returns the Genus of all heaps up to some bounds, in lexicographic order.
func (a *Analyzer) Genera(job *limits.Job, bounds game.Heaps) (list []*genus.Genus, err error) {
	const rowBytes = 256 // with what a report takes
	if err := cmp.Or(checkGenera(a.Rules), job.Reserve("this table", rowBytes*limits.Bytes(bounds.Positions()))); err != nil {
		return nil, err
	}
	task := job.Begin("genera", int(bounds.Positions()))
	defer task.End()
	for heaps, more := make(game.Heaps, len(bounds)), true; more; more = game.Next(heaps, bounds) {
		found, err := a.Genus(job, heaps)
		if err := cmp.Or(err, task.Step(len(list))); err != nil {
			return nil, err
		}
		list = append(list, found)
	}
	return list, nil
}
