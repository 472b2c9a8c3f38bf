// Package solve answers questions about games exactly: who wins, with which
// moves, and with what Grundy value. An Analyzer puts each question to the first
// of Methods that applies. The methods are in the folders below this one.
//
// It may not import Lua or print. When it cannot be sure it returns an error: a
// pattern that was merely observed is never used.
package solve

import (
	"errors"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
	"nimlab/builtins/engine/solve/symmetry"
)

// Analyzer solves the games of one ruleset. It keeps what its methods have
// computed, also when they are interrupted, and any goroutine may use it.
type Analyzer struct {
	Rules *game.Ruleset
	*tables
	exactOnly bool
}

// tables is the methods of a ruleset, with all that they have computed.
type tables struct {
	lock limits.Lock
	// methodSet is the one for the latest question.
	*methodSet
	// sets has the methods that sort heaps and those that do not, by why not. byHeaps
	// says which of them serve games with each number of heaps.
	sets    map[string]*methodSet
	byHeaps map[int]*methodSet
	// fingerprint is that of the rules when the methods were made.
	fingerprint uint64
	// used is the method that answered last.
	used method.Entry
}

// A methodSet is all the methods for some rules, and those of them that take nothing on trust.
type methodSet struct {
	all, exact method.List
	// unsorted says why they leave heaps unsorted although the rules say symmetric, or is "".
	unsorted string
}

// NewAnalyzer returns an analyzer that has computed nothing yet.
func NewAnalyzer(rules *game.Ruleset) *Analyzer {
	return &Analyzer{Rules: rules, tables: &tables{sets: map[string]*methodSet{}, byHeaps: map[int]*methodSet{}}}
}

// For returns an analyzer for a variation of a's rules. The two share their tables
// just if the rules differ in nothing but the start and the names.
func (a *Analyzer) For(rules *game.Ruleset) *Analyzer {
	varied := *a
	varied.Rules = rules
	if !rules.PlaysLike(a.Rules) {
		varied.tables = NewAnalyzer(rules).tables
	}
	return &varied
}

// Exact returns an analyzer with a's tables whose answers never rest on the rules' formula.
// Whatever judges a player must use it.
func (a *Analyzer) Exact() *Analyzer {
	exact := *a
	exact.exactOnly = true
	return &exact
}

// methods returns those that may decide an outcome.
func (a *Analyzer) methods() method.List {
	if a.exactOnly {
		return a.exact
	}
	return a.all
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
	return FromSpec(spec)
}

// FromSpec checks a Spec, and returns an analyzer for its rules.
func FromSpec(spec game.Spec) (*Analyzer, error) {
	rules, err := game.NewRuleset(spec)
	if err != nil {
		return nil, err
	}
	return NewAnalyzer(rules), nil
}

// SharesTables reports whether each of two analyzers gains from the work of the other.
func (a *Analyzer) SharesTables(other *Analyzer) bool { return a.tables == other.tables }

// enter takes the lock for a question about the start with some heaps. Unless it
// fails, the caller must release the lock.
func (a *Analyzer) enter(job *limits.Job, heaps game.Heaps) error {
	if err := a.Rules.Fits(heaps); err != nil {
		return err
	}
	return a.acquire(job, len(heaps))
}

// enterAt is enter for a position that may have come up in play.
func (a *Analyzer) enterAt(job *limits.Job, p *game.Position) error {
	if err := a.Rules.FitsPosition(p); err != nil {
		return err
	}
	return a.acquire(job, len(p.Heaps))
}

func (a *Analyzer) acquire(job *limits.Job, heaps int) error {
	if !a.lock.Acquire(job) {
		return errors.New("a hook cannot ask the solver about its own rules")
	}
	if now := a.Rules.Fingerprint(); now != a.fingerprint {
		a.fingerprint = now
		clear(a.sets)
		clear(a.byHeaps)
	}
	if err := a.chooseMethods(job, heaps); err != nil {
		a.lock.Release()
		return err
	}
	return nil
}

// chooseMethods readies the methods for games with so many heaps. They are made for
// rules that say symmetric only where that is established, so they can rely on the key.
func (a *Analyzer) chooseMethods(job *limits.Job, heaps int) error {
	if !a.Rules.Symmetric {
		heaps = 0 // one set serves for all
	}
	set := a.byHeaps[heaps]
	if set == nil {
		rules, unsorted, err := symmetry.Establish(job, a.Rules, heaps)
		if err != nil {
			return err
		}
		if a.sets[unsorted] == nil {
			all := method.NewList(Methods, rules)
			a.sets[unsorted] = &methodSet{all: all, exact: all.Exact(), unsorted: unsorted}
		}
		set = a.sets[unsorted]
		a.byHeaps[heaps] = set
	}
	a.methodSet = set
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
	// Unsorted says why the key symmetric was of no use, or is "".
	Unsorted string
}

// LastWork describes the method that answered last.
func (a *Analyzer) LastWork(job *limits.Job) (work Work) {
	if a.lock.Acquire(job) {
		defer a.lock.Release()
	}
	if a.used.Kind != nil {
		work.Method, work.Unsorted = a.used.Name, a.unsorted
	}
	if counter, ok := a.used.Method.(method.Counter); ok {
		work.Visited = counter.Visited()
	}
	return work
}
