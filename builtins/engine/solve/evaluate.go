package solve

import (
	"errors"
	"fmt"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/partizan"
	"nimlab/builtins/engine/solve/canonical"
	"nimlab/builtins/engine/solve/method"
)

// Each function here finds one result for a position, while the lock is held, and
// notes which method it came from.

// decide solves p with the first of some methods that can.
func (a *Analyzer) decide(job *limits.Job, methods method.List, p *game.Position) (outcome game.Outcome, err error) {
	outcome, a.used, err = methods.Decide(job, p)
	return outcome, err
}

// CheckValues says why the rules have no Grundy values, so far as their keys show it.
func (a *Analyzer) CheckValues() error {
	switch {
	case a.Rules.Misere:
		return fmt.Errorf("%w in misère play; ask for outcomes", method.ErrNoValues)
	case a.Rules.HasPoints():
		return fmt.Errorf("%w where points decide the game; ask for margins or outcomes", method.ErrNoValues)
	case a.Rules.Loopy:
		return fmt.Errorf("%w in a loopy game; ask for outcomes", method.ErrNoValues)
	case a.Rules.HasSides():
		return fmt.Errorf("%w where left and right have moves of their own; ask for classes or outcomes", method.ErrNoValues)
	case a.Rules.Judge != nil:
		return fmt.Errorf("%w under a judge; ask for outcomes", method.ErrNoValues)
	}
	return nil
}

func (a *Analyzer) grundy(job *limits.Job, p *game.Position) (value int, err error) {
	if err := a.CheckValues(); err != nil {
		return 0, err
	}
	value, a.used, err = a.exact.Grundy(job, p)
	return value, err
}

// canonicalValue returns the canonical form of p. That of an impartial game is a star.
func (a *Analyzer) canonicalValue(job *limits.Job, p *game.Position) (partizan.Value, error) {
	if value, err := a.grundy(job, p); !errors.Is(err, method.ErrNoValues) {
		return partizan.Star(value), err
	}
	for _, entry := range a.exact {
		if solver, ok := entry.Method.(*canonical.Solver); ok {
			a.used = entry
			return solver.Value(job, p)
		}
	}
	return partizan.Value{}, fmt.Errorf("there are no canonical values in rules with %s: they need normal play that must end", a.Rules.KeyBeyond(canonical.Kind.Accepts))
}

var errNoPoints = errors.New("there is no margin, since these rules have no points")

// margin returns by how many points the player to move at p leads at the end, under best play.
func (a *Analyzer) margin(job *limits.Job, p *game.Position) (margin int, err error) {
	if !a.Rules.HasPoints() {
		return 0, errNoPoints
	}
	a.used, err = method.Try(job, a.exact, p, func(m method.Scorer) (err error) {
		margin, err = m.LeadToCome(job, p)
		return err
	})
	return p.Lead() + margin, err
}

func (a *Analyzer) remoteness(job *limits.Job, p *game.Position) (answer Answer, err error) {
	if a.Rules.HasPoints() {
		return answer, errors.New("there is no remoteness under points, where best play keeps the margin; ask for that")
	}
	a.used, err = method.Try(job, a.exact, p, func(m method.RemotenessFinder) (err error) {
		answer.Outcome, answer.Value, err = m.Remoteness(job, p)
		return err
	})
	return answer, err
}
