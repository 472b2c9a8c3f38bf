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

	"nimlab/builtins/engine/linear"
	"nimlab/runtime/vm/native"
)

// Limits on reading one function.
const (
	maxRuns  = 4 * linear.MaxFamilies
	maxForks = 500       // in one run
	maxSteps = 5_000_000 // in all runs
	maxDepth = 100       // of calls
)

// Error says which line is out of reach, and why.
type Error struct {
	Source string
	Line   int
	Why    string
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %s", e.Source, e.Line, e.Why) }

// OfNumbers returns the arguments, so many whole numbers of 0 or more, for which a function returns a true value.
func OfNumbers(tree *native.Tree, count int) (linear.Condition, error) {
	r := &reader{tree: tree, unknowns: count}
	return r.read(nil, r.variables(0, count))
}

// OfClaim is OfNumbers for a function that must return true, false or nil. To Lua every
// number is true, so a claim that returned one by mistake would be proved.
func OfClaim(tree *native.Tree, count int) (linear.Condition, error) {
	r := &reader{tree: tree, unknowns: count, wantsBoolean: true}
	return r.read(nil, r.variables(0, count))
}

// OfMoves returns those of some moves for which a function of a game and a move returns a
// true value. The variables are so many heaps before the move, and then the heaps after it.
func OfMoves(tree *native.Tree, heaps int, among linear.Family) (linear.Condition, error) {
	r := &reader{tree: tree, unknowns: 2 * heaps}
	return r.read(among, []value{viewRecord, moveRecord})
}

// A reader runs a tree once for each way through it.
type reader struct {
	tree     *native.Tree
	unknowns int
	steps    int
	// wantsBoolean refuses any true result but true itself.
	wantsBoolean bool

	// forks is the choices of this run. The run repeats those that it inherited, and
	// passed counts how many it has come to.
	forks  []fork
	passed int
	// assumed is what this run's choices say about the unknowns.
	assumed linear.Family

	// outsides holds the tables of the tree that have been used, by index.
	outsides map[int]*table

	locals  []value
	varargs []value
	depth   int
	// function and line say where the run is.
	function *native.Function
	line     int
}

// A fork is a point at which a run could go several ways.
type fork struct{ taken, ways int }

func (r *reader) read(given linear.Family, arguments []value) (condition linear.Condition, err error) {
	defer func() {
		switch failure := recover().(type) {
		case nil:
		case *Error:
			condition, err = nil, failure
		default:
			panic(failure)
		}
	}()
	r.function, r.outsides = r.tree.Functions[0], map[int]*table{}
	r.line = r.function.Line
	for runs := 1; ; runs++ {
		r.passed, r.assumed, r.locals = 0, given, make([]value, r.tree.Locals)
		if result := first(r.call(r.function, arguments)); isTrue(result) {
			if r.wantsBoolean && result != true {
				r.refuse("it must return true or false")
			}
			condition = append(condition, r.assumed)
		}
		if runs > maxRuns || len(condition) > linear.MaxFamilies {
			r.line = r.function.Line
			r.refuse("%v", linear.ErrTooManyCases)
		}
		if !r.nextRun() {
			return condition, nil
		}
	}
}

// nextRun turns to the next way at the last fork that has one, and reports whether there was one.
func (r *reader) nextRun() bool {
	for i, f := range slices.Backward(r.forks) {
		if f.taken+1 < f.ways {
			r.forks = append(r.forks[:i], fork{f.taken + 1, f.ways})
			return true
		}
	}
	return false
}

// refuse ends the reading, with an Error for the current line.
func (r *reader) refuse(format string, values ...any) {
	panic(&Error{r.function.Source, r.line, fmt.Sprintf(format, values...)})
}

// fail refuses a step at which Lua would raise an error, or convert a string to a number.
func (r *reader) fail() { r.refuse("this line can raise an error") }

// choose assumes one of some atoms, of which exactly one is always true, and returns its index.
func (r *reader) choose(atoms []linear.Atom) int {
	var open []int
	var assumptions []linear.Family
	for i, atom := range atoms {
		if narrowed, possible := r.assumed.With(atom); possible {
			open, assumptions = append(open, i), append(assumptions, narrowed)
		}
	}
	r.steps += len(atoms)
	if len(open) == 0 { // what was assumed is impossible, so this run's family is empty whatever it does
		return 0
	}
	if len(open) == 1 { // it follows from what was assumed
		return open[0]
	}
	if r.passed == len(r.forks) {
		r.forks = append(r.forks, fork{ways: len(open)})
	}
	if r.passed > maxForks {
		r.refuse("how often this line runs depends on the heaps")
	}
	taken := r.forks[r.passed].taken
	r.passed, r.assumed = r.passed+1, assumptions[taken]
	return open[taken]
}

// holds decides an atom for this run.
func (r *reader) holds(atom linear.Atom) bool {
	ways := append(atom.Opposites(), atom)
	return r.choose(ways) == len(ways)-1
}
