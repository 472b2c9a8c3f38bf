// Package conditions reads a Lua function's tree as an exact linear condition.
//
// It runs the tree with unknowns for arguments. Where the next step depends on them,
// as at "if x < y", it takes each way in turn and notes what that way assumes. The
// assumptions of each run that returns a true value are one family of the condition.
// The function is never sampled, so a case that arises only at huge sizes is not missed.
// Whatever is not linear, or might raise an error, is refused with its line.
package conditions

import (
	"fmt"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/proof/logic"
	"nimlab/runtime/vm/native"
)

// Limits on reading one function.
const (
	maxUnknowns      = 64
	maxRuns          = 4 * linear.MaxFamilies
	maxForks         = 500       // in one run
	maxForkingRounds = 128       // of one loop in one run
	maxSteps         = 5_000_000 // in all runs
	maxDepth         = 100       // of calls
)

// Hook is the linear.Code of a function's tree.
type Hook struct {
	Job  *limits.Job
	Tree *native.Tree
}

// Condition returns the arguments, so many whole numbers of 0 or more, for which the function returns a true value.
func (h Hook) Condition(count int) (linear.Condition, error) {
	r := &reader{tree: h.Tree, job: h.Job, given: count}
	return r.readCondition(nil, func() []value { return r.variables(0, count) })
}

// Formula is Condition for a function that may also use bit operations. It is right only for arguments that are not all 0.
func (h Hook) Formula(count int) (logic.Formula, error) {
	r := &reader{tree: h.Tree, job: h.Job, given: count, sets: map[string]*logic.Set{}}
	return read(r, func() logic.Formula {
		arguments := r.variables(0, count)
		return r.formulaOf(func() bool {
			return slices.ContainsFunc(arguments, func(n value) bool { return r.atMost(1.0, n) }) && isTrue(first(r.call(r.function, arguments)))
		})
	})
}

// A reader runs a tree once for each way through it.
type reader struct {
	tree *native.Tree
	// job may be nil. The limits keep a reading short without it.
	job   *limits.Job
	steps int
	// The first so many unknowns are given, and a run has used some more as fresh ones.
	// Every sum and atom has a weight for each of the unknowns, used or not.
	given, used, unknowns int

	// sets is nil unless the result is a formula, which can say more than a linear condition.
	// It has the sets that the tree names, and those of its Beatty pairs.
	sets map[string]*logic.Set

	// game has no Layout unless the function is given a game, and offers is nil unless it offers moves.
	game   gameView
	offers *offers
	// part is the innermost that is being explored apart, or nil.
	part *part

	run
	// outsides holds the tables of the tree that have been used, by index.
	outsides map[int]*table

	locals  []value
	varargs []value
	depth   int
	// function and line say where the run is.
	function *native.Function
	line     int
}

// readCondition returns the part of a family in which the function returns a true value.
func (r *reader) readCondition(among linear.Family, arguments func() []value) (linear.Condition, error) {
	return read(r, func() (condition linear.Condition) {
		r.assumed = among
		r.explore(func() {
			if isTrue(first(r.call(r.function, arguments()))) {
				condition = append(condition, r.assumed)
			}
		})
		if len(condition) > linear.MaxFamilies {
			r.check(linear.ErrTooManyCases)
		}
		return condition
	})
}

// The reader panics with one of these.
type (
	refusal    struct{ why error } // says which line is out of reach
	stopped    struct{ why error }
	startAgain struct{} // it has learned something that it needed from the start
	abandoned  struct{}
)

// read returns the result of whole, or the error that ends it. It calls whole anew each time that the reader starts again.
func read[T any](r *reader, whole func() T) (result T, err error) {
	r.unknowns = r.given
	for done := false; !done; {
		done, err = r.readOnce(func() { result = whole() })
	}
	return result, err
}

func (r *reader) readOnce(whole func()) (done bool, err error) {
	defer func() {
		switch failure := recover().(type) {
		case nil, startAgain:
		case stopped:
			done, err = true, failure.why
		case refusal:
			done, err = true, failure.why
		default:
			panic(failure)
		}
	}()
	r.function, r.outsides, r.locals = r.tree.Functions[0], map[int]*table{}, make([]value, r.tree.Locals)
	r.line, r.used, r.run, r.steps = r.function.Line, r.given, run{}, 0
	whole()
	return true, nil
}

// fresh returns the number of an unknown that nothing in this run has used.
func (r *reader) fresh() int {
	switch {
	case r.used >= maxUnknowns:
		r.refuse("the function needs more than %d unknowns", maxUnknowns)
	case r.used == r.unknowns:
		r.unknowns += 2 + r.unknowns - r.given
		panic(startAgain{})
	}
	r.used++
	return r.used - 1
}

// refuse ends the reading, with an error for the current line.
func (r *reader) refuse(format string, values ...any) {
	panic(refusal{fmt.Errorf("%s:%d: %s", r.function.Source, r.line, fmt.Sprintf(format, values...))})
}

// check refuses with the text of an error, if there is one.
func (r *reader) check(err error) {
	if err != nil {
		r.refuse("%v", err)
	}
}

// fail refuses a step at which Lua would raise an error, or convert a string to a number.
func (r *reader) fail() { r.refuse("this line can raise an error") }
