// Package misere solves sums of heaps in misère play by their quotient, after
// Plambeck and Siegel.
//
// Two positions are alike if they have the same outcome beside any further heaps.
// The classes of alike positions form a commutative monoid, the quotient, and a sum
// is lost just if the product of its heaps' classes is one of the lost elements.
// This package guesses quotients, and uses only those that package verify accepts.
package misere

import (
	"errors"
	"fmt"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
	"nimlab/builtins/engine/solve/period"
)

// Kind is the method of this package. It is also made for rules in normal play,
// where it solves nothing, so that their quotient can be asked for.
var Kind = method.Kind{
	Name:    "a misère quotient",
	Suits:   "amounts, an octal or hexadecimal code or a `moves` function, in misère play",
	How:     "the product of the heaps' classes in a verified monoid. Somewhat larger heaps are searched until it covers them",
	Reach:   "any size, once a period is proved; else any number of the heaps that were verified",
	Accepts: game.IndependentKeys,
	New: func(rules *game.Ruleset, rest method.List) method.Method {
		return &Solver{rules: rules, rest: rest, finder: newFinder(rules), sizes: map[int]int{}, memo: map[string]bool{}}
	},
}

// CheckRules says why rules have no quotient, or returns nil if they have a Solver.
func CheckRules(rules *game.Ruleset) error {
	const need = "a misère quotient needs heaps that are independent, but "
	switch {
	case rules.HasVectors():
		return errors.New(need + "vectors and rays move on several heaps at once")
	case rules.Largest:
		return errors.New(need + "with from, the other heaps decide where a move may be made")
	case !rules.UsesOnly(game.IndependentKeys):
		return errors.New(need + "these rules look at more than one heap; moves or octal alone would do")
	}
	return nil
}

// Solver is the method. Until a period is proved, which positions it takes on depends on
// the question alone, and not on how far earlier questions have taken it.
type Solver struct {
	rules  *game.Ruleset
	rest   method.List
	finder *finder
	sizes  map[int]int     // what sizesBelow has found
	memo   map[string]bool // whether each position that was searched beyond the quotient is lost
}

// Quotient returns the quotient of the heaps up to limit, which may be period.NoLimit. It ends
// sooner if a period is proved, or if it meets a limit, which the result then names.
func (s *Solver) Quotient(job *limits.Job, limit int) (Quotient, error) {
	steps := unboundedSteps
	if limit == period.NoLimit {
		limit, steps = game.MaxTokens, mostSteps
	}
	q, err := s.finder.reach(job, limit, steps)
	if job.Refused(err) {
		return q, nil
	}
	return q, err
}

// Covering returns a quotient of the heaps up to some size, or of as many as a few seconds' work
// verifies. A period that an earlier question has proved always serves.
func (s *Solver) Covering(job *limits.Job, heap int) (Quotient, error) {
	return s.finder.reach(job, heap, s.atLeast(mostSteps))
}

// atLeast returns an allowance of steps that reaches the period, if one is proved.
func (s *Solver) atLeast(steps int) int {
	if s.finder.proved.Length > 0 {
		return unboundedSteps
	}
	return steps
}

// beyondFactor says how far a search that ends in the quotient is worth while: up to
// heaps so many times the largest that was verified. Further out, few positions are
// cut off, and the general search is faster.
const beyondFactor = 3

// quotientFor returns the quotient with which to solve some heaps, or ErrDeclined.
// If it does not cover them all, it is to end a search.
func (s *Solver) quotientFor(job *limits.Job, heaps game.Heaps) (Quotient, error) {
	largest := slices.Max(heaps)
	if !s.finder.theorem.Applies() && largest > MaxHeap {
		return Quotient{}, method.ErrDeclined
	}
	q, err := s.finder.reach(job, largest, leastSteps)
	if err == nil && !q.Covers(largest) {
		q, err = s.finder.reach(job, largest, s.atLeast(s.stepsFor(job, heaps, s.splits(q))))
	}
	// A moves function may fail on a heap that play never reaches. If play does, search will say so.
	switch {
	case err != nil && !job.Refused(err) && !game.IsRulesError(err):
		return q, err
	case !q.Covers(largest) && len(heaps) > game.MaxHeaps:
		return q, &limits.LimitError{Message: fmt.Sprintf("the misère quotient is verified only up to heap %d, and %d heaps are too many to search", q.Heaps(), len(heaps))}
	case q.Covers(largest), s.splits(q) && largest <= beyondFactor*q.Heaps():
		return q, nil
	}
	return q, method.ErrDeclined
}

// splits reports whether a move can leave several heaps, so far as the keys and the heaps of q show.
func (s *Solver) splits(q Quotient) bool {
	if theorem := s.finder.theorem; theorem.Applies() {
		return theorem.Parts > 1
	}
	first := s.finder.moves.firstSplit
	return first > 0 && first <= q.Heaps()
}

// Applies implements method.Method.
func (s *Solver) Applies(*limits.Job, *game.Position) bool { return s.rules.Misere }

// Effort is that of the later methods, since only work shows whether there is a quotient.
func (s *Solver) Effort(job *limits.Job, p *game.Position) method.Effort {
	return s.rest.Effort(job, p)
}

// Outcome implements method.Method.
func (s *Solver) Outcome(job *limits.Job, p *game.Position) (game.Outcome, error) {
	q, err := s.quotientFor(job, p.Heaps)
	if err != nil {
		return game.Lost, err
	}
	lost, err := s.isLost(job, q, p.Heaps)
	return game.WonIf(!lost), err
}

// Visited implements method.Counter. It counts the positions that were searched beyond the quotient.
func (s *Solver) Visited() int { return len(s.memo) }

// Prepare implements method.Tabulator. It leaves a table to the later methods unless a quotient serves its corner.
func (s *Solver) Prepare(job *limits.Job, bounds game.Heaps, what method.Quantity) error {
	if err := method.ReserveTable(job, bounds, what); err != nil {
		return err
	}
	_, err := s.quotientFor(job, bounds)
	return err
}
