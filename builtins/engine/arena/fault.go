package arena

import (
	"errors"
	"reflect"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/arena/positions"
	"nimlab/builtins/engine/game"
)

// Cause is a kind of fault. Saved tournaments hold these words.
type Cause string

// The causes of a forfeit.
const (
	ScriptError Cause = "error"
	IllegalMove Cause = "illegal move"
	TimeLimit   Cause = "time limit"
	MemoryLimit Cause = "memory limit"
	NotLoaded   Cause = "did not load"
)

// Fault is a player's failure, which forfeits the game. An error is a player's
// just if it is a *Fault, and Charge decides that once, where the script was called.
type Fault struct {
	Cause Cause
	Err   error
	// Excerpt, if not "", is the line of source that failed, and the calls that led there.
	Excerpt string
	// Printed is what a script that did not load had printed by then.
	Printed string
	// MetRulesError says that a hook failed while the script ran. The referee then
	// checks the rules before it holds the script to account.
	MetRulesError bool
}

func (f *Fault) Error() string { return f.Err.Error() }
func (f *Fault) Unwrap() error { return f.Err }

// BrokeLimit reports whether the player ran out of time or memory.
func (f *Fault) BrokeLimit() bool { return f.Cause == TimeLimit || f.Cause == MemoryLimit }

// Blameless marks an error, on its way up through a script, as one that the script
// met but did not cause, as when the rules fail in the game that it was handed.
type Blameless struct{ Err error }

func (b *Blameless) Error() string { return b.Err.Error() }
func (b *Blameless) Unwrap() error { return b.Err }

// Disturbance says that something outside nimlab ended a player's process. It is
// nobody's fault, so the player is loaded afresh and the game is played again.
type Disturbance struct{ Err error }

func (d *Disturbance) Error() string { return d.Err.Error() }
func (d *Disturbance) Unwrap() error { return d.Err }

// Charge makes a *Fault of an error from a call of a script, unless the error is
// Blameless or the referee's job has stopped. A broken limit overrides cause.
func Charge(job *limits.Job, cause Cause, err error) error {
	if blameless, ok := errors.AsType[*Blameless](err); ok && !errors.Is(err, ErrTooLargeToSolve) {
		return blameless.Err
	}
	if err == nil || job.Stopped() != nil {
		return err
	}
	limit, brokeLimit := errors.AsType[*limits.LimitError](err)
	if brokeLimit && limit.Time {
		cause = TimeLimit
	} else if brokeLimit {
		cause = MemoryLimit
	}
	fault := &Fault{Cause: cause, Err: err, MetRulesError: game.IsRulesError(err)}
	if traced, ok := errors.AsType[tracedError](err); ok {
		fault.Excerpt = traced.Excerpt()
	}
	return fault
}

// A tracedError knows the line that failed, and the calls that led there.
type tracedError interface {
	error
	Excerpt() string
}

// auditRules looks for a failure of the rules that could explain why a player
// went wrong in g, and returns it. fault is nil if the player only moved badly.
//
// A script can make a hook fail by asking about a position that never occurs, and
// that must not end everybody's games. So a failed hook excuses it only if the
// referee, who plays legal moves from g, makes the rules fail too.
func auditRules(job *limits.Job, g *game.Game, fault *Fault) error {
	const mostPositions = 20_000
	if g.Over() || fault != nil && fault.BrokeLimit() {
		return nil
	}
	err := checkSteady(job, g)
	if err == nil && fault != nil && fault.MetRulesError {
		_, _, err = positions.Explore(job, []*game.Game{g}, game.AllFields, mostPositions)
	}
	if job.Refused(err) {
		return nil // a game too large to look through shows nothing against the rules
	}
	return err
}

// checkSteady asks the rules about g several times, and fails if they change their
// answer. Under such rules a move that was listed may be refused.
func checkSteady(job *limits.Job, g *game.Game) error {
	const rounds, mostOptions = 4, 8
	if !g.Rules.HasHooks() {
		return nil
	}
	var first []game.Move
	for round := range rounds {
		moves, err := positions.SomeMoves(job, g, mostOptions)
		if err != nil {
			return err
		}
		if round > 0 && !reflect.DeepEqual(moves, first) {
			return game.ImpureError(&g.Position)
		}
		first = moves
		allowed, err := g.Rules.Allows(job, &g.Position, moves[round%len(moves)])
		if err != nil {
			return err
		}
		if !allowed {
			return game.ImpureError(&g.Position)
		}
	}
	return nil
}
