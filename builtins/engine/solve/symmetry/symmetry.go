// Package symmetry decides whether a search may sort the heaps of rules that say symmetric.
// The key is only a hint: it is used where it is proved for heaps of all sizes.
package symmetry

import (
	"slices"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/proof/rules"
)

// Establish returns the same rules, but without the key symmetric wherever that is not
// proved for games of so many heaps. It then also says why. A part of a sum is judged by the
// number of heaps that it starts with. A counter-example to the key is a *game.RulesError.
func Establish(job *limits.Job, r *game.Ruleset, heaps int) (established *game.Ruleset, whyNot string, err error) {
	established = new(*r)
	established.Sum = slices.Clone(r.Sum)
	for i, summand := range r.Sum {
		var why string
		established.Sum[i].Rules, why, err = Establish(job, summand.Rules, len(summand.Start.Heaps))
		if err != nil {
			return nil, "", err
		}
		if why != "" {
			whyNot = why
		}
	}
	if !r.Symmetric || followsFromKeys(r) || followsFromValid(job, r, heaps) {
		return established, whyNot, nil
	}
	if err := refute(job, r, heaps); err != nil {
		return nil, "", err
	}
	const proofTime = time.Second
	proved := false
	err = job.Timed(proofTime, func(job *limits.Job) (err error) {
		proved, err = rules.IsSymmetric(job, r, heaps)
		return err
	})
	if err != nil && !job.Refused(err) {
		return nil, "", err
	}
	if !proved {
		established.Symmetric, whyNot = false, "symmetric could not be proved for all heap sizes from the code of the hooks"
	}
	return established, whyNot, nil
}

// followsFromKeys reports whether the rules have no code that could tell the heaps
// apart, and every reordering of a vector or a ray is one too.
func followsFromKeys(r *game.Ruleset) bool {
	return r.UsesOnly(game.PlainKeys.With("adding vectors", "loopy", "points", "left", "right")) && r.Points == nil && r.AllowsVector == nil &&
		OfVectors(r.Vectors) && OfVectors(r.Rays) && (!r.IsPartizan() || followsFromKeys(r.Left) && followsFromKeys(r.Right))
}

// OfVectors reports whether every reordering of one of some vectors is among them.
// Swaps of neighbouring amounts lead to every order, so it tries only those.
func OfVectors(vectors [][]int) bool {
	sorted := slices.SortedFunc(slices.Values(vectors), slices.Compare)
	for _, vector := range vectors {
		for i := 1; i < len(vector); i++ {
			swapped := slices.Clone(vector)
			swapped[i-1], swapped[i] = swapped[i], swapped[i-1]
			if _, found := slices.BinarySearchFunc(sorted, swapped, slices.Compare); !found {
				return false
			}
		}
	}
	return true
}
