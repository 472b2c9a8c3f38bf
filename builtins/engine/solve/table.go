package solve

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/partizan"
	"nimlab/builtins/engine/solve/method"
	"nimlab/builtins/engine/solve/proof/automaton"
)

// Table answers for every position up to some bounds, each as the start of a
// game. It never uses the formula, and is for one goroutine at a time.
type Table struct {
	Rules  *game.Ruleset
	Bounds game.Heaps
	// Of says whether each entry is a Grundy value, a game.Outcome, a margin, or the index
	// in Names of a class or a canonical value. Except for a margin, 0 is the entry of a P-position.
	Of method.Quantity

	analyzer *Analyzer
	method   method.Method // that which answers for the bounds themselves
	// proved, if not nil, is all that the table has: the positions with one entry.
	proved   *automaton.Set
	position game.Position // the one in hand, kept here so that an entry costs no allocation
	// kept, if not nil, reads the entries straight from the method's own table.
	kept func(game.Heaps) (value int, valid bool)

	// undecided has the positions at which a search met a limit, so that none is tried twice.
	undecided map[string]bool
	firstStop error

	// canonical has the entry of each canonical value so far, and canonicalNames their texts.
	canonical      map[partizan.Value]int
	canonicalNames []string
}

// Two entries that any table may have.
const (
	// Invalid is the entry of heaps that the rules' valid refuses.
	Invalid = math.MinInt + iota
	// Undecided is the entry of a position of a loopy game whose search met a limit. See Shortfall.
	Undecided
)

// laterShare divides the memory limit for the positions that follow an Undecided one.
const laterShare = 32

// DrawnClass is the class of a position that is a draw for one starter or for both.
const DrawnClass = "D"

// ClassNames has the name of each entry of a table of classes.
var ClassNames = []string{"P", "L", "R", "N", DrawnClass}

// Tabulate computes a table, or refuses before any work one that cannot fit. Where the
// players have moves of their own, an outcome depends on who starts, so it gives classes for outcomes.
func (a *Analyzer) Tabulate(job *limits.Job, bounds game.Heaps, what method.Quantity) (_ *Table, err error) {
	if err := a.enter(job, bounds); err != nil {
		return nil, err
	}
	defer a.lock.Release()
	prepared := method.Outcomes
	if what == method.Values {
		prepared, err = method.Values, a.CheckValues()
	} else if what == method.Outcomes && a.Rules.HasSides() {
		what = method.Classes
	}
	if err != nil {
		return nil, err
	}
	a.used, err = a.exact.Prepare(job, new(a.Rules.At(bounds)), prepared)
	t := &Table{Rules: a.Rules, Bounds: bounds, Of: what, analyzer: a, method: a.used.Method, undecided: map[string]bool{}}
	if keeper, ok := t.method.(method.ValueKeeper); ok && err == nil && what == method.Values {
		t.kept, err = keeper.ValuesWithin(job, bounds)
	}
	return t, err
}

// Richest returns the quantity that says most about the positions of some rules, so far as
// their keys show: margins under points, classes for two sides, and else Grundy values.
func Richest(rules *game.Ruleset) method.Quantity {
	switch {
	case rules.HasPoints():
		return method.Margins
	case rules.HasSides():
		return method.Classes
	}
	return method.Values
}

// TabulateEither computes what Richest names or, where there are no Grundy values after all, outcomes.
func (a *Analyzer) TabulateEither(job *limits.Job, bounds game.Heaps) (*Table, error) {
	t, err := a.Tabulate(job, bounds, Richest(a.Rules))
	if err == nil && t.HasValues() && a.Rules.HasHooks() && t.kept == nil { // which may show only later that there are no values
		err = t.Each(job, func(game.Heaps, int) error { return nil })
	}
	if errors.Is(err, method.ErrNoValues) {
		return a.Tabulate(job, bounds, method.Outcomes)
	}
	return t, err
}

// TableFor returns what to tabulate to find the positions with a Grundy value
// or, if value is nil, the P-positions.
func TableFor(value *int) method.Quantity {
	if value == nil {
		return method.Outcomes
	}
	return method.Values
}

// HasValues reports whether the entries are Grundy values.
func (t *Table) HasValues() bool { return t.Of == method.Values }

// Names returns the name of each entry from 0 up, or nil if the entries are numbers.
func (t *Table) Names() []string {
	switch t.Of {
	case method.Outcomes:
		return game.OutcomeNames
	case method.Classes:
		return ClassNames
	case method.Canonicals:
		return t.canonicalNames
	}
	return nil
}

// At returns the entry for a position within the bounds. It may be Invalid or Undecided.
func (t *Table) At(job *limits.Job, heaps game.Heaps) (int, error) {
	if t.kept != nil {
		if value, valid := t.kept(heaps); valid {
			return value, nil
		}
		return Invalid, nil
	}
	t.position = t.Rules.At(heaps)
	if valid, err := t.Rules.IsValid(job, &t.position); err != nil || !valid {
		return Invalid, err
	}
	if len(t.undecided) > 0 && t.undecided[heaps.String()] {
		return Undecided, nil
	}
	if t.firstStop != nil {
		// A search that meets the limit takes seconds, and where one does many will.
		job = job.Child()
		job.Memory.Limit /= laterShare
	}
	entry, err := t.solve(job, &t.position)
	if err == nil || !t.Rules.Loopy || !job.Refused(err) {
		return entry, err
	}
	t.undecided[heaps.String()] = true
	if t.firstStop == nil {
		t.firstStop = fmt.Errorf("(the first is at %s): %w", heaps.Phrase(), err)
	}
	return Undecided, nil
}

// solve returns the entry of a valid position, and may change whose turn it is there.
func (t *Table) solve(job *limits.Job, p *game.Position) (int, error) {
	a := t.analyzer
	if err := a.enter(job, p.Heaps); err != nil {
		return 0, err
	}
	defer a.lock.Release()
	switch t.Of {
	case method.Values:
		return a.grundy(job, p)
	case method.Margins:
		return a.margin(job, p)
	case method.Canonicals:
		return t.canonicalEntry(job, p)
	}
	outcome, err := a.decide(job, a.exact, p)
	if err != nil || t.Of == method.Outcomes {
		return int(outcome), err
	}
	p.Turn = 2
	rightFirst, err := a.decide(job, a.exact, p)
	return slices.Index(ClassNames, string(ClassOf(outcome, rightFirst))), err
}

// Shortfall returns an error if some of the entries so far were Undecided. Whoever
// shows a table must ask afterwards, as what was shown is then true but not complete.
func (t *Table) Shortfall() error {
	if t.firstStop == nil {
		return nil
	}
	return fmt.Errorf("%d of these positions could not be decided %w", len(t.undecided), t.firstStop)
}

// EachCell visits all heaps up to the bounds, valid or not, with their entries, in
// lexicographic order. The heaps may be used during the visit only.
func (t *Table) EachCell(job *limits.Job, visit func(game.Heaps, int) error) error {
	task := job.Begin("positions", int(min(t.Bounds.Positions(), game.MaxTokens)))
	defer task.End()
	heaps, mayBeSlow := make(game.Heaps, len(t.Bounds)), t.kept == nil && !t.Rules.UsesOnly(game.PlainKeys)
	for done, more := 0, true; more; done, more = done+1, game.Next(heaps, t.Bounds) {
		entry, err := t.At(job, heaps)
		if err == nil {
			err = visit(heaps, entry)
		}
		if err == nil && (done%1024 == 0 || mayBeSlow && entry != Invalid) {
			err = task.Step(done)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Each is EachCell without the heaps that are Invalid.
func (t *Table) Each(job *limits.Job, visit func(game.Heaps, int) error) error {
	return t.EachCell(job, func(heaps game.Heaps, entry int) error {
		if entry == Invalid {
			return nil
		}
		return visit(heaps, entry)
	})
}

// EachWith visits the positions whose entry is want, in lexicographic order. If
// sorted, it keeps those whose heaps ascend.
func (t *Table) EachWith(job *limits.Job, want int, sorted bool, visit func(game.Heaps) error) error {
	if t.proved != nil {
		return t.eachProved(job, sorted, visit)
	}
	lister, lists := t.method.(method.LostLister)
	if !lists || t.Of != method.Outcomes || game.Outcome(want) != game.Lost {
		return t.Each(job, func(heaps game.Heaps, entry int) error {
			if entry != want || sorted && !slices.IsSorted(heaps) {
				return nil
			}
			return visit(heaps)
		})
	}
	if err := t.analyzer.enter(job, t.Bounds); err != nil {
		return err
	}
	lost, err := lister.LostWithin(job, t.Bounds)
	t.analyzer.lock.Release()
	if err != nil {
		return err
	}
	listed := 0
	for heaps := range lost {
		if listed%256 == 0 {
			err = job.Stopped()
		}
		listed++
		if err == nil && (!sorted || slices.IsSorted(heaps)) {
			err = visit(heaps)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
