package game

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"nimlab/builtins/base/text"
)

var errSplitsWithVectors = errors.New("vectors and rays fix the number of heaps, so they do not mix with splits")

// settle fills in the defaults of a Spec, and refuses keys that make no sense alone or together.
func (s *Spec) settle() error {
	if err := s.settleStart(); err != nil {
		return err
	}
	if len(s.Except) == 0 {
		s.Any, s.Except = s.Any || s.Except != nil && s.Amounts == nil && s.Octal == nil && s.Moves == nil, nil
	} else {
		s.Any, s.Except = false, ascending(s.Except)
	}
	if s.Amounts != nil {
		s.Amounts = ascending(s.Amounts)
	}
	if s.moveKey() == "" && s.Left == nil && s.Right == nil && s.Sum == nil {
		s.Any = len(s.Start) > 1
		if !s.Any {
			s.Amounts = []int{1, 2, 3}
		}
	}
	for _, summand := range s.Sum {
		s.Loopy = s.Loopy || summand.Rules.Loopy
	}
	return cmp.Or(s.checkMoves(), s.checkSides(), s.checkSum(), s.checkClashes())
}

func ascending(numbers []int) []int {
	return slices.Compact(append([]int{}, slices.Sorted(slices.Values(numbers))...))
}

func (s *Spec) settleStart() error {
	switch {
	case s.Sum != nil && len(s.Sum) == 0:
		return errors.New("sum: it needs at least one part")
	case s.Start != nil:
	case s.Vectors != nil || s.Rays != nil || s.AllowsVector != nil:
		return errors.New("vectors and rays need a start: give heaps")
	default:
		s.Start = Heaps{DefaultTokens}
	}
	return nil
}

// moveKey names one of the keys that offer moves, or returns "" if none is set.
func (s *Spec) moveKey() string {
	switch {
	case s.Octal != nil:
		return "octal"
	case s.HasHeapMoves():
		return "moves"
	case s.Vectors != nil || s.AllowsVector != nil:
		return "vectors"
	case s.Rays != nil:
		return "rays"
	case s.Options != nil:
		return "options"
	}
	return ""
}

func (s *Spec) checkMoves() error {
	switch {
	case len(s.Amounts) > 0 && s.Amounts[0] < 1:
		return fmt.Errorf("moves: an amount of %d takes nothing; a pass belongs in options", s.Amounts[0])
	case s.Except != nil && (s.Amounts != nil || s.Octal != nil || s.Moves != nil):
		return errors.New(`except goes with moves = "any"`)
	case s.Except != nil && s.Except[0] < 1:
		return fmt.Errorf("except: %d is not an amount that could be taken", s.Except[0])
	case s.Unequal && s.Octal == nil:
		return errors.New("unequal goes with octal")
	case s.HasVectors() && s.Octal.Splits():
		return errSplitsWithVectors
	}
	for i, v := range slices.Concat(s.Vectors, s.Rays) {
		sizes := slices.Clone(v)
		for j := range sizes {
			sizes[j] = max(v[j], -v[j])
		}
		if len(v) == 0 || slices.Max(sizes) == 0 {
			return fmt.Errorf("the vector %v is all zeros, so it takes nothing", Heaps(v))
		}
		if i >= len(s.Vectors) && slices.Min(v) < 0 {
			return fmt.Errorf("the ray %v has a negative amount; only vectors may add tokens", Heaps(v))
		}
		if err := Heaps(sizes).Check(); err != nil {
			return fmt.Errorf("the vector %v: %w", Heaps(v), err)
		}
	}
	return nil
}

func (s *Spec) checkSides() error {
	switch {
	case s.Left == nil && s.Right == nil:
		return nil
	case s.Left == nil || s.Right == nil:
		return errors.New("left and right go together: give the moves of both players")
	case s.moveKey() != "":
		return fmt.Errorf("%s does not mix with left and right: put each player's moves inside those", s.moveKey())
	case s.Largest:
		return errors.New("from does not mix with left and right: put it inside those")
	}
	return nil
}

func (s *Spec) checkSum() error {
	if s.Sum == nil {
		return nil
	}
	for key, set := range []bool{s.moveKey() != "", s.Left != nil, s.Largest, s.State != nil, s.Symmetric} {
		if set {
			name := [...]string{s.moveKey(), "left", "from", "state", "symmetric"}[key]
			return fmt.Errorf("%s does not mix with sum: it belongs in one of the parts", name)
		}
	}
	for i, summand := range s.Sum {
		part := summand.Rules
		for key, set := range []bool{part.Misere, part.Judge != nil, part.HasPoints(), part.Sum != nil} {
			if set {
				name := [...]string{"misere", "judge", "points", "a sum with hooks"}[key]
				return fmt.Errorf("sum: part %d has %s, which can only belong to the whole game", i+1, name)
			}
		}
	}
	return nil
}

// checkClashes refuses pairs of keys that have no meaning together, or no exact method.
func (s *Spec) checkClashes() error {
	for _, clash := range []struct {
		found     bool
		keys, why string
	}{
		{s.HasPoints() && s.Misere, "points and misere", "the points decide the game; for fewer to win, make them negative"},
		{s.HasPoints() && s.Judge != nil, "points and judge", "each of them would decide the game"},
		{s.HasPoints() && s.Loopy, "points and loopy", "a cycle could earn points without end"},
		{s.HasPoints() && s.Formula != nil, "points and formula", "a formula knows only wins and losses"},
		{s.Loopy && s.Formula != nil, "loopy and formula", "a formula knows no draws, and its moves might go round in a circle"},
	} {
		if clash.found {
			return fmt.Errorf("%s do not mix: %s", clash.keys, clash.why)
		}
	}
	return nil
}

// Fits reports whether a game under these rules can start with so many heaps of
// these sizes. It does not ask the valid hook: see IsValid.
func (r *Ruleset) Fits(heaps Heaps) error {
	if err := heaps.Check(); err != nil {
		return err
	}
	if len(heaps) > MaxHeaps && !r.UsesOnly(IndependentKeys) {
		return fmt.Errorf("%d heaps are more than the limit of %d for rules with %s; only independent heaps can be more", len(heaps), MaxHeaps, r.KeyBeyond(IndependentKeys))
	}
	if r.IsPartizan() {
		return cmp.Or(r.Left.Fits(heaps), r.Right.Fits(heaps))
	}
	if r.Sum != nil {
		want := 0
		for _, summand := range r.Sum {
			want += len(summand.Start.Heaps)
		}
		if len(heaps) != want {
			return fmt.Errorf("the parts of this sum have %s in all, but %v has %d", text.Count(want, "heap"), heaps, len(heaps))
		}
	}
	for _, list := range [][][]int{r.Vectors, r.Rays} {
		for _, v := range list {
			if len(v) != len(heaps) {
				return fmt.Errorf("the vector %v has length %d, but the number of heaps in %v is %d", Heaps(v), len(v), heaps, len(heaps))
			}
		}
	}
	if t := r.AllowsVector; t != nil && t.Arity != 0 && t.Arity != len(heaps) {
		return fmt.Errorf("the vectors function takes %d amounts, but the number of heaps in %v is %d", t.Arity, heaps, len(heaps))
	}
	return nil
}

// FixesHeaps reports whether every game under these rules starts with the same number of heaps.
func (s *Spec) FixesHeaps() bool { return s.Sum != nil || s.anywhere((*Spec).HasVectors) }

// FitsPosition is Fits for a position that may have come up in play, where heaps
// can have split.
func (r *Ruleset) FitsPosition(p *Position) error {
	heaps := 0
	for _, part := range p.Parts {
		heaps += part.Size
	}
	if heaps == len(p.Heaps) || p.Moved && len(p.Heaps) > MaxHeaps {
		return p.Heaps.Check()
	}
	return r.Fits(p.Heaps)
}
