// Package method says what a way of solving games must offer. Each family of
// methods is a package beside this one, and package solve lists them in order.
//
// A method may not print, recognise a game by name, or recurse once per move.
// When it cannot be sure it returns an error. It keeps what it has computed, also
// when it is interrupted, and it is used by one goroutine at a time.
package method

import (
	"errors"
	"iter"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// Kind names a method, for --explain and the manual, and makes it.
type Kind struct {
	// Name is a few words, such as "Bouton's rule".
	Name string
	// Suits says in Markdown which rules it is for, How what it does, and Reach
	// how large a game it solves in seconds.
	Suits, How, Reach string
	// Trusting says that its answers rest on a script's word. Tables and checks never use it.
	Trusting bool
	// AnySize says that it is also tried where an earlier method finds the position too large.
	AnySize bool
	// Accepts lists the keys that it understands, so that rules with any other go to a
	// later method. It is nil for a method that only asks the rules for their moves.
	Accepts game.Keys
	// New returns the method for some rules of those keys, or nil if it suits none
	// of their positions. rest is the methods that come after it, which it may ask.
	New func(rules *game.Ruleset, rest List) Method
}

// Method solves positions of one ruleset. It can do more by also implementing
// the other interfaces of this package.
type Method interface {
	// Applies reports, with no real work, whether the method may be able to solve p.
	Applies(job *limits.Job, p *game.Position) bool
	// Effort estimates, with no real work, what solving p would take.
	Effort(job *limits.Job, p *game.Position) Effort
	// Outcome solves p. It may return ErrDeclined.
	Outcome(job *limits.Job, p *game.Position) (game.Outcome, error)
	// Explain says in a few lines why p has the outcome that was just found.
	Explain(job *limits.Job, p *game.Position, outcome game.Outcome) ([]string, error)
}

// ErrDeclined passes a position on to the next method, because work has shown
// that this one cannot solve it after all.
var ErrDeclined = errors.New("this method does not apply after all")

// ErrNoValues is wrapped by the errors that say why rules have no Grundy values.
var ErrNoValues = errors.New("there are no Grundy values")

// Effort is what solving a position would take.
type Effort int

// The degrees of effort.
const (
	// Quick is too short for a person to notice.
	Quick Effort = iota
	// Slow is worth avoiding, if the rules offer a formula.
	Slow
	// Hopeless would pass the memory limit, or never end.
	Hopeless
)

// EffortOf compares the size of a task with the most that is quick, and the
// memory that it needs with the job's limit.
func EffortOf(job *limits.Job, size, quick float64, memory limits.Bytes) Effort {
	switch {
	case size <= quick:
		return Quick
	case memory > job.Memory.Limit:
		return Hopeless
	}
	return Slow
}

// Valuer is a method that also finds Grundy values. It is asked only in normal
// play without a judge.
type Valuer interface {
	// Grundy returns the value of p. It may return ErrDeclined.
	Grundy(job *limits.Job, p *game.Position) (int, error)
}

// ValueFinder is a Valuer that finds the moves to a Grundy value without trying
// every move. A sum needs that of a part with a huge heap.
type ValueFinder interface {
	// EachMoveToValue visits the moves from p, whose value the method has just found,
	// to positions of some other value. In all else it is like EachWin.
	EachMoveToValue(job *limits.Job, p *game.Position, value int, visit func(game.Move) bool) error
}

// RemotenessFinder is a method that knows how long best play lasts.
type RemotenessFinder interface {
	// Remoteness returns the outcome of p and, unless that is a draw, the number of
	// moves left if the winner hurries and the loser delays.
	Remoteness(job *limits.Job, p *game.Position) (game.Outcome, int, error)
}

// WinFinder is a method that finds winning moves without trying every move.
type WinFinder interface {
	// EachWin visits the winning moves from p, which the method has just found to
	// be won, in the order of the rules' moves, until visit returns false. A
	// move's heaps need only be valid during its visit.
	EachWin(job *limits.Job, p *game.Position, visit func(game.Move) bool) error
}

// WinKnower is a method that knows one winning move, and no others.
type WinKnower interface {
	// OneWin returns a list of one winning move from p, which the method has just found to be won.
	OneWin(job *limits.Job, p *game.Position) ([]game.Move, error)
}

// Chooser is a method for games in which the first move that keeps the outcome is
// not the one to make, or is far dearer to find than another.
type Chooser interface {
	// Choose returns the best move from p, whose outcome the method has just found. It may return ErrDeclined.
	Choose(job *limits.Job, p *game.Position, outcome game.Outcome) (game.Move, error)
}

// WinCounter is a WinFinder that can tell when there are too many winning moves to list.
type WinCounter interface {
	// LeastWins returns a lower bound on the number of moves that EachWin visits.
	LeastWins(job *limits.Job, p *game.Position) (float64, error)
}

// LossTeller is a method that has a short reason for a loss, fit for a hint.
type LossTeller interface {
	// WhyLost completes the sentence "That wins: ...", about a move to the lost
	// position p. It returns "" if it has nothing special to say.
	WhyLost(p *game.Position) string
}

// Quantity is what a table holds for each position.
type Quantity int

// The quantities.
const (
	Outcomes Quantity = iota
	Values
	// The rest are worked out from other questions, so Prepare never gets them.
	Classes
	Margins
	Canonicals
)

// Tabulator is a method that does better by computing many positions at once.
type Tabulator interface {
	// Prepare readies the method for questions about every start up to bounds. It
	// refuses, before any work, a table that cannot fit. It may return ErrDeclined.
	Prepare(job *limits.Job, bounds game.Heaps, what Quantity) error
}

// LostLister is a method that lists P-positions without looking at every position.
type LostLister interface {
	// LostWithin returns the lost starts up to bounds, in lexicographic order. The
	// list stays valid whatever the method is asked next, and each item during its visit.
	LostWithin(job *limits.Job, bounds game.Heaps) (iter.Seq[game.Heaps], error)
}

// ValueKeeper is a Tabulator whose table of Grundy values can be read directly.
type ValueKeeper interface {
	// ValuesWithin returns what looks up the starts up to bounds. That stays valid whatever the method is asked next.
	ValuesWithin(job *limits.Job, bounds game.Heaps) (func(game.Heaps) (value int, valid bool), error)
}

// Counter is a method that can say how many positions it has worked out so far.
type Counter interface {
	Visited() int
}

// OneMoveOn explains an outcome by the outcomes one move away.
func OneMoveOn(outcome game.Outcome) string {
	return [...]string{
		game.Lost:  "From this one, every move leads to a position that the other player wins.",
		game.Drawn: "From this one, no move leads to a position that the other player loses, but one leads to a draw.",
		game.Won:   "From this one, a move leads to a position that the other player loses.",
	}[outcome]
}
