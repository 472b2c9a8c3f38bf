// Package simpler finds that a hook says no more than a simpler key would, so that a quicker method can take the rules.
package simpler

import (
	"cmp"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// AmountLister is the Code of a moves function that may list the same amounts for every heap.
type AmountLister interface {
	// Amounts returns, ascending, amounts such that the moves on each heap up to last
	// are to take those that fit in it. ok is false unless that is certain.
	Amounts(job *limits.Job, last int) (amounts []int, ok bool)
}

// OneHeapReader is the Code of an allow hook that may leave the heaps independent.
type OneHeapReader interface {
	// ReadsOneHeap reports whether the hook judges a move on one heap by that heap alone
	// and, if it stands beside vectors, allows every move that changes several heaps.
	ReadsOneHeap(besideVectors bool) bool
}

// WithoutAllow returns rules with the same moves, in which a moves function has taken the
// place of each allow hook. It returns nil if there is no such hook, or one reads more than one heap.
func WithoutAllow(r *game.Ruleset) *game.Ruleset {
	hasAllow := func(r *game.Ruleset) bool { return r.Allow != nil }
	if r.Sum != nil || !hasAllow(r) && !slices.ContainsFunc(r.Inner(), hasAllow) {
		return nil
	}
	var s game.Spec
	var ok bool
	if r.IsPartizan() {
		s = r.Spec
		s.Allow = nil
		left, leftOK := filtered(r, r.Left)
		right, rightOK := filtered(r, r.Right)
		s.Left, _ = game.NewRuleset(left)
		s.Right, _ = game.NewRuleset(right)
		ok = leftOK && rightOK && s.Left != nil && s.Right != nil
	} else {
		s, ok = filtered(r, r)
	}
	if !ok {
		return nil
	}
	s.Formula = nil
	plain, _ := game.NewRuleset(s) // which is nil if it is refused
	return plain
}

// filtered returns the keys of mover, which is r or one of its sides, with only those one-heap moves that the allow hooks of both approve.
func filtered(r, mover *game.Ruleset) (s game.Spec, ok bool) {
	owners := slices.DeleteFunc(slices.Compact([]*game.Ruleset{mover, r}), func(owner *game.Ruleset) bool { return owner.Allow == nil })
	onOneHeap := func(v []int) bool { return slices.Max(v) == game.Heaps(v).Tokens() }
	ok = mover.UsesOnly(game.PlainKeys.With("allow", "valid")) && mover.AllowsVector == nil && !slices.ContainsFunc(slices.Concat(mover.Vectors, mover.Rays), onOneHeap)
	for _, owner := range owners {
		reader, can := owner.Allow.Code.(OneHeapReader)
		ok = ok && can && reader.ReadsOneHeap(mover.HasVectors())
	}
	if s = mover.Spec; len(owners) == 0 {
		return s, ok
	}
	s.DropHeapMoves()
	s.Allow = nil
	s.Moves = &game.Hook[game.MovesFunc]{Code: standIn{}, Run: game.Remembered(func(job *limits.Job, heap int) (moves []game.HeapMove, err error) {
		view, move := &game.View{Job: job, Position: new(r.At(game.Heaps{heap})), Rules: r}, game.Move{}
		failure := mover.EachHeapMove(job, heap, game.AnyCount, func(m game.HeapMove) bool {
			move = m.Apply(view.Position, 0, move.To)
			allowed := true
			for i := 0; i < len(owners) && allowed && err == nil; i++ {
				allowed, err = owners[i].Allow.Run(view, move)
			}
			if err = game.Blame(job, "allow", err); allowed && err == nil {
				moves, err = limits.Grow(job, "this list of moves", moves, 1, 64)
				moves = append(moves, game.HeapMove{Count: m.Count, Parts: slices.Clone(m.Parts)})
			}
			return err == nil
		})
		return moves, cmp.Or(failure, err)
	})}
	return s, ok
}

// standIn is the Code of a moves function that has taken the place of allow.
type standIn struct{}

func (standIn) Reads() game.Fields { return 0 }

func (standIn) WhyInterpreted() string { return "" }

// HadAllow reports whether WithoutAllow made the moves function of these rules.
func HadAllow(r *game.Ruleset) bool { return r.Moves != nil && r.Moves.Code == game.Code(standIn{}) }
