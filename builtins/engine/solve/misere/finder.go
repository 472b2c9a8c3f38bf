package misere

import (
	"errors"
	"fmt"
	"slices"
	"sort"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/misere/monoid"
	"nimlab/builtins/engine/solve/misere/verify"
	"nimlab/builtins/engine/solve/period"
)

// Limits on the search for a quotient. Nothing proves that it would end without them.
const (
	// MaxOrder is the most elements of a candidate. Candidates often grow to several
	// times the order of the quotient before they shrink to it.
	MaxOrder = 5000
	// MaxRepairs is the most candidates that are tried for one heap.
	MaxRepairs = 200
	// MaxHeap is the largest heap that is verified. A proved period covers the rest.
	MaxHeap = 100_000
)

// A boundError is a fixed bound that the search for a quotient would meet again, however often it was tried.
type boundError string

func (s boundError) Error() string { return string(s) }

var (
	errTooLarge       = boundError(fmt.Sprintf("a candidate outgrew the limit of %d elements", MaxOrder))
	errTooManyRepairs = boundError(fmt.Sprintf("the limit of %d candidates for one heap was reached", MaxRepairs))
	errLastHeap       = boundError(fmt.Sprintf("the limit is heap %d", MaxHeap))
)

// A finder finds the quotients of ever more heaps, by Plambeck and Siegel's method.
// The next heap nearly always fits an element of the last quotient. If not, the
// finder guesses, and repairs the guess at its least failure until it is verified.
//
// It moves in pieces, each of which is kept whole or not at all. So it takes the
// same path, and counts the same steps, however often it is stopped.
type finder struct {
	moves   heapMoves
	theorem period.Theorem

	// stages holds every monoid that was verified, with the heaps for which it is the
	// quotient. verifier is that of the last.
	stages   []*candidate
	verifier *verify.Verifier
	// costs[h] is the steps that had been spent when heap h was verified.
	costs []int
	spent int

	proved      period.Period
	periodRetry int // the next heap at which to look for a period

	// guess, if not nil, is the candidate for the next heap. failure is the least
	// position that it gets wrong, or nil if it has yet to be checked.
	guess   *candidate
	failure []int
	repairs int

	boundMet error
	tooFew   int // an allowance of steps that is known not to finish the next piece
	// refused, if not nil, says that the next piece does not fit in the memory tooSmall.
	refused  error
	tooSmall limits.Bytes
}

func newFinder(rules *game.Ruleset) *finder {
	return &finder{
		moves:   heapMoves{rules: rules, listed: map[int][]game.HeapMove{}},
		theorem: theoremFor(rules),
		stages:  []*candidate{{Monoid: monoid.Trivial(), classes: []monoid.Element{monoid.Identity}}},
		costs:   []int{0},
	}
}

func (f *finder) lastHeap() int { return len(f.costs) - 1 }

func (f *finder) lastStage() *candidate { return f.stages[len(f.stages)-1] }

// reach returns the quotient of the heaps up to a size or, if that takes more than
// so many steps, of as many heaps as they suffice for. The result is that of a new
// finder, even if this one has gone further. So is the quotient beside an error.
func (f *finder) reach(job *limits.Job, heap, steps int) (Quotient, error) {
	err := f.advance(job, heap, steps)
	last := min(heap, f.lastHeap())
	if f.costs[last] > steps {
		last = sort.SearchInts(f.costs, steps+1) - 1
	}
	stage := f.stages[sort.Search(len(f.stages), func(i int) bool { return len(f.stages[i].classes) > last })]
	q := Quotient{Monoid: stage.Monoid, Classes: stage.classes[: last+1 : last+1]}
	if last == f.lastHeap() {
		q.Period, q.Preperiod = f.proved.Length, f.proved.Preperiod
	}
	switch {
	case q.Covers(heap):
	case err != nil:
		q.Stopped = err.Error()
	case f.boundMet != nil && f.spent <= steps:
		q.Stopped = f.boundMet.Error()
	default:
		q.Stopped = errOutOfSteps.Error()
	}
	return q, err
}

// advance works until a heap is covered, the steps are spent or a fixed bound is met.
func (f *finder) advance(job *limits.Job, heap, steps int) error {
	going := func() bool {
		return f.lastHeap() < heap && f.proved.Length == 0 && f.boundMet == nil && steps > max(f.spent, f.tooFew)
	}
	if !going() {
		return nil
	}
	if f.refused != nil && job.Memory.Limit <= f.tooSmall {
		return f.refused
	}
	task := job.Begin("heaps in the misère quotient", 0)
	defer task.End()
	for going() {
		w := &work{job: job, spent: f.spent, allowed: steps}
		err := f.nextPiece(w)
		_, atBound := errors.AsType[boundError](err)
		switch {
		case atBound:
			f.boundMet, f.spent, f.guess, f.verifier = err, w.spent, nil, nil
		case errors.Is(err, errOutOfSteps):
			f.tooFew = steps
		case job.Refused(err):
			f.refused, f.tooSmall = err, job.Memory.Limit
			return err
		case err != nil:
			return err
		default:
			f.spent = w.spent
		}
		if err := task.Step(f.lastHeap()); err != nil {
			return err
		}
	}
	return nil
}

func (f *finder) nextPiece(w *work) error {
	switch {
	case f.lastHeap() == MaxHeap:
		return errLastHeap
	case f.guess == nil:
		return f.admitHeap(w)
	case f.failure == nil:
		return f.checkGuess(w)
	case f.repairs == MaxRepairs:
		return errTooManyRepairs
	}
	repaired, err := repair(w, &f.moves, f.guess, f.failure)
	if err == nil {
		f.guess, f.failure = repaired, nil
		f.repairs++
	}
	return err
}

// admitHeap gives the next heap an element of the last quotient or, if none fits, makes a first guess.
func (f *finder) admitHeap(w *work) error {
	stage, heap := f.lastStage(), f.lastHeap()+1
	options, err := stage.options(w, &f.moves, heap)
	if err != nil {
		return err
	}
	class, fits := monoid.Identity, false
	if f.verifier != nil {
		class, fits, err = f.verifier.Admit(w, heap, options)
	}
	switch {
	case err != nil:
		return err
	case fits:
		stage.classes = append(stage.classes, class)
		f.heapVerified(w)
	default:
		f.guess = &candidate{Monoid: stage.Monoid, classes: append(slices.Clone(stage.classes), monoid.Identity)}
		f.repairs = 0
	}
	return nil
}

// checkGuess is the only way in which a new monoid comes to give answers.
func (f *finder) checkGuess(w *work) error {
	guess := f.guess
	options := func(heap int) ([]monoid.Element, error) { return guess.options(w, &f.moves, heap) }
	var verifier *verify.Verifier
	failure, err := verify.Refute(w, guess.Monoid, guess.classes, options)
	if err == nil && failure == nil {
		verifier, failure, err = verify.Check(w, guess.Monoid, guess.classes, options)
	}
	if err != nil {
		return err
	}
	f.failure = failure
	if failure == nil {
		f.lastStage().pairs = nil
		f.stages, f.verifier, f.guess = append(f.stages, guess), verifier, nil
		f.heapVerified(w)
	}
	return nil
}

func (f *finder) heapVerified(w *work) {
	classes := f.lastStage().classes
	if f.theorem.Applies() && len(classes) > f.periodRetry {
		// Each try goes through all the classes, so after many heaps not every one gets a try.
		f.proved, f.periodRetry = period.Prove(f.theorem, classes), len(classes)+len(classes)/512
		w.spent += len(classes)
	}
	f.costs = append(f.costs, w.spent)
	if f.proved.Length > 0 {
		f.verifier, f.lastStage().pairs = nil, nil
	}
}
