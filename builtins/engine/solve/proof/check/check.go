// Package check proves or refutes a claim about all the positions of a game. It
// is the only maker of a Theorem, and trusts nothing about where a claim came from.
//
// It rests on one fact. If every move lowers the total of the heaps, then for any set
// D just one set S is "the members of D with no move into S". (Whether a position
// is in S depends only on smaller ones, so two such sets have no smallest difference.)
//
//   - With D all positions, S is the P-positions.
//   - With D the positions that have a move, S is the P-positions of misère play.
//   - With D the positions not of value 0 to v-1, S is those of Grundy value v.
package check

import (
	"fmt"
	"math/big"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/proof/automaton"
	"nimlab/builtins/engine/solve/proof/numeration"
)

// Game is a game on a fixed number of heaps, whose rules are linear conditions.
type Game struct {
	Heaps int
	// Valid says which heaps can occur. A move to any others is no move.
	Valid linear.Condition
	// Moves relates the heaps before a move to the heaps after it.
	Moves  linear.Condition
	Misere bool
}

// Refutation is the error for a claim that is false.
type Refutation struct {
	// At is a position at which the claim contradicts itself or the rules.
	At []*big.Int
	// Claimed says that the claim has this position, although it has a move into the
	// claimed set or cannot belong to it. Otherwise it lacks it, although it has no such move.
	Claimed bool
}

func (r *Refutation) Error() string { return fmt.Sprint("the claim fails at ", r.At) }

// EndlessError is the error for a move that does not lower the total of the heaps.
type EndlessError struct{ From, To []*big.Int }

func (e *EndlessError) Error() string {
	return fmt.Sprint("the move from ", e.From, " to ", e.To, " does not lower the total")
}

// Theorem says that some sets are a game's positions of each value, for all sizes.
type Theorem struct {
	sets  []*automaton.Set
	moves []*automaton.Relation
}

// Set returns the positions of a value that the theorem covers. Those of value 0 are the P-positions.
func (t *Theorem) Set(value int) *automaton.Set { return t.sets[value] }

// Moves returns, for each of the game's families, its moves into the set of the highest value.
func (t *Theorem) Moves() []*automaton.Relation { return t.moves }

// Verify proves that claims[v] is the set of positions of value v, for each v. In
// misère play there must be one claim. The claims must be in one system, with a track
// for each heap. The error is a *Refutation, an *EndlessError, or why the job stopped.
func (g *Game) Verify(job *limits.Job, claims []*automaton.Set) (*Theorem, error) {
	if err := g.Descends(job); err != nil {
		return nil, err
	}
	valid, domain, err := g.Domain(job, claims[0].System)
	if err != nil {
		return nil, err
	}
	theorem := &Theorem{sets: slices.Clone(claims)}
	for _, claim := range claims {
		if err := g.joinsNone(job, claim); err != nil {
			return nil, err
		}
		var safe *automaton.Set
		safe, theorem.moves, err = g.withoutMoveInto(job, valid, domain, claim)
		if err != nil {
			return nil, err
		}
		if !safe.Equal(claim) {
			return nil, refute(job, claim, safe)
		}
		domain, err = domain.Minus(job, claim)
		if err != nil {
			return nil, err
		}
	}
	return theorem, nil
}

// joinsNone refutes a claim that has a move between two of its members. The full check would
// too, but its subsets can grow without measure on such a claim, and this needs none.
func (g *Game) joinsNone(job *limits.Job, claim *automaton.Set) error {
	from, _, err := g.MoveBetween(job, claim, claim)
	if from != nil {
		return &Refutation{At: from, Claimed: true}
	}
	return err
}

// MoveBetween returns a move from a member of one set to a member of another, or nil if
// there is none. It is a smallest move of the first family that has one.
func (g *Game) MoveBetween(job *limits.Job, starts, ends *automaton.Set) (from, to []*big.Int, err error) {
	for _, family := range g.Moves {
		moves, err := automaton.Relate(job, starts, ends, family)
		if err != nil {
			return nil, nil, err
		}
		pairs, err := moves.Pairs(job)
		if err != nil {
			return nil, nil, err
		}
		if move := pairs.Smallest(); move != nil {
			return move[:g.Heaps], move[g.Heaps:], nil
		}
	}
	return nil, nil, nil
}

func refute(job *limits.Job, claim, safe *automaton.Set) error {
	wrong, err := claim.Difference(job, safe)
	if err != nil {
		return err
	}
	at := wrong.Smallest()
	return &Refutation{At: at, Claimed: claim.Has(at)}
}

// Descends proves that every move lowers the total, or returns an *EndlessError.
// Any system decides this, so it uses the cheapest.
func (g *Game) Descends(job *limits.Job) error {
	valid, err := g.positions(job, numeration.Base(2))
	if err != nil {
		return err
	}
	keepsTotal := linear.Atom{Weights: slices.Concat(slices.Repeat([]int{1}, g.Heaps), slices.Repeat([]int{-1}, g.Heaps))}
	endless := Game{Heaps: g.Heaps}
	for _, family := range g.Moves {
		endless.Moves = append(endless.Moves, append(slices.Clip(family), keepsTotal))
	}
	from, to, err := endless.MoveBetween(job, valid, valid)
	if from != nil {
		return &EndlessError{from, to}
	}
	return err
}

func (g *Game) positions(job *limits.Job, system *numeration.System) (*automaton.Set, error) {
	all, err := automaton.All(job, system, g.Heaps)
	if err != nil {
		return nil, err
	}
	return all.Where(job, g.Valid)
}

// Ends returns the valid positions, and those of them that have no move.
func (g *Game) Ends(job *limits.Job, system *numeration.System) (valid, ends *automaton.Set, err error) {
	valid, err = g.positions(job, system)
	if err != nil {
		return nil, nil, err
	}
	ends, _, err = g.withoutMoveInto(job, valid, valid, valid)
	return valid, ends, err
}

// Domain returns the valid positions, and those of them that can be P-positions:
// all in normal play, and those that have a move in misère play.
func (g *Game) Domain(job *limits.Job, system *numeration.System) (valid, domain *automaton.Set, err error) {
	if !g.Misere {
		valid, err = g.positions(job, system)
		return valid, valid, err
	}
	valid, ends, err := g.Ends(job, system)
	if err != nil {
		return nil, nil, err
	}
	domain, err = valid.Minus(job, ends)
	return valid, domain, err
}

// withoutMoveInto returns the members of domain that have no move into target, and each family's moves into it.
func (g *Game) withoutMoveInto(job *limits.Job, valid, domain, target *automaton.Set) (_ *automaton.Set, moves []*automaton.Relation, err error) {
	for _, family := range g.Moves {
		into, err := automaton.Relate(job, valid, target, family)
		if err != nil {
			return nil, nil, err
		}
		movers, err := into.Firsts(job)
		if err != nil {
			return nil, nil, err
		}
		domain, err = domain.Minus(job, movers)
		if err != nil {
			return nil, nil, err
		}
		moves = append(moves, into)
	}
	return domain, moves, nil
}
