// Package solve answers questions about games exactly: who wins, with which
// moves, and with what Grundy value. An Analyzer puts each question to the first
// of Methods that applies. The methods are in the folders below this one.
//
// It may not import Lua or print. When it cannot be sure it returns an error: a
// pattern that was merely observed is never used.
package solve

import (
	"errors"
	"fmt"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
)

// Analyzer solves the games of one ruleset. It keeps what its methods have
// computed, also when they are interrupted, and any goroutine may use it.
type Analyzer struct {
	Rules *game.Ruleset
	*tables
}

// tables is the methods of a ruleset, with all that they have computed.
type tables struct {
	lock limits.Lock
	// all is made at the first question, and exact is those of it that take nothing on trust.
	all, exact method.List
	// used is the method that answered last.
	used method.Entry
}

// NewAnalyzer returns an analyzer that has computed nothing yet.
func NewAnalyzer(rules *game.Ruleset) *Analyzer { return &Analyzer{Rules: rules, tables: new(tables)} }

// For returns an analyzer for a variation of a's rules. The two share their tables
// just if the rules differ in nothing but the start and the names.
func (a *Analyzer) For(rules *game.Ruleset) *Analyzer {
	if rules.PlaysLike(a.Rules) {
		return &Analyzer{Rules: rules, tables: a.tables}
	}
	return NewAnalyzer(rules)
}

// Vary returns an analyzer for a Spec that was copied from a's rules and then changed.
func (a *Analyzer) Vary(spec game.Spec) (*Analyzer, error) {
	rules, err := a.Rules.With(spec)
	if err != nil {
		return nil, err
	}
	return a.For(rules), nil
}

// NewSum returns an analyzer for the sum of some games, each at the start of its rules.
func NewSum(parts []*Analyzer, misere bool) (*Analyzer, error) {
	summands := make([]game.Summand, len(parts))
	for i, part := range parts {
		summands[i] = game.Summand{Rules: part.Rules, Start: part.Rules.At(part.Rules.Start)}
	}
	spec := game.Spec{Shape: game.Shape{Misere: misere}}
	spec.SetSum(summands)
	rules, err := game.NewRuleset(spec)
	if err != nil {
		return nil, err
	}
	return NewAnalyzer(rules), nil
}

// SharesTables reports whether each of two analyzers gains from the work of the other.
func (a *Analyzer) SharesTables(other *Analyzer) bool { return a.tables == other.tables }

// enter takes the lock for a question about some heaps. Unless it fails, the
// caller must release the lock.
func (a *Analyzer) enter(job *limits.Job, heaps game.Heaps) error {
	if err := a.Rules.Fits(heaps); err != nil {
		return err
	}
	if !a.lock.Acquire(job) {
		return errors.New("a hook cannot ask the solver about its own rules")
	}
	if a.all == nil {
		a.all = method.NewList(Methods, a.Rules)
		a.exact = a.all.Exact()
	}
	return nil
}

// Use calls use on the first of a's methods that is an M, while no other question
// is being answered. It reports whether there is such a method. This is the way
// to what only one family offers, such as a proved period.
func Use[M any](job *limits.Job, a *Analyzer, use func(M) error) (found bool, err error) {
	if err := a.enter(job, a.Rules.Start); err != nil {
		return false, err
	}
	defer a.lock.Release()
	for _, entry := range a.all {
		if m, ok := entry.Method.(M); ok {
			a.used = entry
			return true, use(m)
		}
	}
	return false, nil
}

// Work says how the latest question was answered.
type Work struct {
	// Method is the method's name, or "" if nothing has been asked.
	Method string
	// Visited counts the positions that it has worked out, or is 0 if it goes through none.
	Visited int
}

// LastWork describes the method that answered last.
func (a *Analyzer) LastWork(job *limits.Job) (work Work) {
	if a.lock.Acquire(job) {
		defer a.lock.Release()
	}
	if a.used.Kind != nil {
		work.Method = a.used.Name
	}
	if counter, ok := a.used.Method.(method.Counter); ok {
		work.Visited = counter.Visited()
	}
	return work
}

// decide solves p with the first of some methods that can.
func (a *Analyzer) decide(job *limits.Job, methods method.List, p *game.Position) (outcome game.Outcome, err error) {
	outcome, a.used, err = methods.Decide(job, p)
	return outcome, err
}

// checkValues says why the rules have no Grundy values, so far as their keys show it.
func (a *Analyzer) checkValues() error {
	switch {
	case a.Rules.Misere:
		return fmt.Errorf("%w in misère play; ask for outcomes", method.ErrNoValues)
	case a.Rules.HasPoints():
		return fmt.Errorf("%w where points decide the game; ask for margins or outcomes", method.ErrNoValues)
	case a.Rules.Loopy:
		return fmt.Errorf("%w in a loopy game; ask for outcomes", method.ErrNoValues)
	case a.Rules.IsPartizan() || slices.ContainsFunc(a.Rules.Inner(), (*game.Ruleset).IsPartizan):
		return fmt.Errorf("%w where left and right have moves of their own; ask for classes or outcomes", method.ErrNoValues)
	case a.Rules.Judge != nil:
		return fmt.Errorf("%w under a judge; ask for outcomes", method.ErrNoValues)
	}
	return nil
}

func (a *Analyzer) grundy(job *limits.Job, p *game.Position) (value int, err error) {
	if err := a.checkValues(); err != nil {
		return 0, err
	}
	value, a.used, err = a.exact.Grundy(job, p)
	return value, err
}

// margin returns by how many points the player to move at p leads at the end, under best play.
func (a *Analyzer) margin(job *limits.Job, p *game.Position) (margin int, err error) {
	if !a.Rules.HasPoints() {
		return 0, errors.New("there is no margin, since these rules have no points")
	}
	a.used, err = method.Try(job, a.exact, p, func(m method.Scorer) (err error) {
		margin, err = m.LeadToCome(job, p)
		return err
	})
	return p.Lead() + margin, err
}
