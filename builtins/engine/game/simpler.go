package game

import (
	"cmp"
	"slices"

	"nimlab/builtins/base/limits"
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
func (r *Ruleset) WithoutAllow() *Ruleset {
	if r.Sum != nil || !r.anywhere(func(s *Spec) bool { return s.Allow != nil }) {
		return nil
	}
	s, ok := r.Spec, true
	if s.Allow = nil; r.IsPartizan() {
		left, leftOK := r.filtered(r.Left, r.Left, r)
		right, rightOK := r.filtered(r.Right, r.Right, r)
		s.Left, _ = NewRuleset(left)
		s.Right, _ = NewRuleset(right)
		ok = leftOK && rightOK
	} else {
		s, ok = r.filtered(r, r)
	}
	if !ok {
		return nil
	}
	s.Formula = nil
	plain, _ := NewRuleset(s) // which is nil if it is refused
	return plain
}

// filtered returns the keys of some rules, with those of their one-heap moves that the allow hooks of some others approve.
func (r *Ruleset) filtered(mover *Ruleset, owners ...*Ruleset) (s Spec, ok bool) {
	owners = slices.DeleteFunc(owners, func(owner *Ruleset) bool { return owner.Allow == nil })
	onOneHeap := func(v []int) bool { return slices.Max(v) == Heaps(v).Tokens() }
	ok = mover.UsesOnly(PlainKeys.With("allow", "valid")) && mover.AllowsVector == nil && !slices.ContainsFunc(slices.Concat(mover.Vectors, mover.Rays), onOneHeap)
	for _, owner := range owners {
		reader, can := owner.Allow.Code.(OneHeapReader)
		ok = ok && can && reader.ReadsOneHeap(mover.HasVectors())
	}
	if s = mover.Spec; len(owners) == 0 {
		return s, ok
	}
	s.DropHeapMoves()
	s.Allow = nil
	s.Moves = &Hook[MovesFunc]{Code: standIn{}, Run: Remembered(func(job *limits.Job, heap int) (moves []HeapMove, err error) {
		view, move, scratch := r.view(job, new(r.At(Heaps{heap}))), Move{}, Heaps(nil)
		failure := mover.EachHeapMove(job, heap, AnyCount, func(m HeapMove) bool {
			m.applyInto(view.Position, 0, &move, &scratch)
			allowed := true
			for i := 0; i < len(owners) && allowed && err == nil; i++ {
				allowed, err = owners[i].Allow.Run(view, move)
			}
			if err = Blame(job, "allow", err); allowed && err == nil {
				moves, err = limits.Grow(job, "this list of moves", moves, 1, 64)
				moves = append(moves, HeapMove{m.Count, slices.Clone(m.Parts)})
			}
			return err == nil
		})
		return moves, cmp.Or(failure, err)
	})}
	return s, ok
}

// standIn is the Code of a moves function that has taken the place of allow.
type standIn struct{}

func (standIn) Reads() Fields { return 0 }

func (standIn) WhyInterpreted() string { return "" }

// HadAllow reports whether WithoutAllow made the moves function of these rules.
func (s *Spec) HadAllow() bool { return s.Moves != nil && s.Moves.Code == Code(standIn{}) }
