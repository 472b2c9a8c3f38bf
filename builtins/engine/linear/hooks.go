package linear

import (
	"errors"

	"nimlab/builtins/base/limits"
)

// Code is a hook whose text can be read as conditions. It has a method for each kind of
// hook. An error names the line that is not linear, or might raise an error, and why.
type Code interface {
	// Condition reads a function of one number for each heap: the amounts for vectors, and
	// the heaps for valid. It returns just the arguments for which that returns a true value.
	Condition(arguments int) (Condition, error)
	// HeapMoves reads a moves function. It relates a heap to what a move leaves of it.
	HeapMoves() (Condition, error)
	// Allowed reads an allow hook, and returns just those of some moves that it allows.
	Allowed(layout *Layout, among Family) (Condition, error)
	// Options reads an options hook, and returns the moves that it offers.
	Options(layout *Layout) (Condition, error)
	// Verdicts reads a judge. canMove gives the positions that have a move, if the judge asks.
	Verdicts(layout *Layout, canMove func() (Condition, error)) (Verdicts, error)
}

// Verdicts has the positions at which a judge names nobody, player 1, player 2, and a draw.
type Verdicts [4]Condition

// Layout says which entries a position has. The variables of a condition on a move, or on a position
// in play, are the entries before the move and then those after it. Of the latter a hook
// speaks only of the heaps and the state.
type Layout struct {
	// The heaps come first, and there are Entries in all.
	Heaps, Entries int
	// These are the places of the other entries, or 0 for one that is left out. State is an index
	// into States. LastCount is 0 just before the first move, and LastHeap is 0 for nil.
	// Taken is the first player's tokens, and the second's are in the place after it.
	State, Turn, LastCount, LastHeap, Taken int
	// States holds the states that are known to occur. Options appends any other that it meets.
	States []any
	// Valid has every position that can occur. What a hook does at any other makes no difference.
	Valid Condition
}

// Before returns the weights of an entry before a move.
func (l *Layout) Before(entry int) []int { return Unit(2*l.Entries, entry) }

// After returns the weights of an entry after a move.
func (l *Layout) After(entry int) []int { return Unit(2*l.Entries, l.Entries+entry) }

// Fall returns the weights of how much a move lowers an entry. For a heap, that is the amount taken from it.
func (l *Layout) Fall(entry int) []int { return Plus(l.Before(entry), -1, l.After(entry)) }

// Keeps returns the atom that says that a move leaves an entry as it is.
func (l *Layout) Keeps(entry int) Atom { return Is(l.Fall(entry), 0) }

// Count returns the weights of the tokens that a move takes.
func (l *Layout) Count() []int {
	weights := make([]int, 2*l.Entries)
	for heap := range l.Heaps {
		weights[heap], weights[l.Entries+heap] = 1, -1
	}
	return weights
}

// ErrUnread is the error for a hook that has no Code to read.
var ErrUnread = errors.New("it is not a function that nimlab can read")

// Readable is what is known of a hook that has a Code.
type Readable interface {
	// Code returns it. Its methods stop when the job does, unless that is nil.
	Code(job *limits.Job) (Code, error)
}

// CodeOf returns the Code of what is known of a hook, which may be nil. If there is none, all its methods say why.
func CodeOf(job *limits.Job, known any) Code {
	readable, ok := known.(Readable)
	if !ok {
		return unread{ErrUnread}
	}
	code, err := readable.Code(job)
	if err != nil {
		return unread{err}
	}
	return code
}

type unread struct{ why error }

func (u unread) Condition(int) (Condition, error)           { return nil, u.why }
func (u unread) HeapMoves() (Condition, error)              { return nil, u.why }
func (u unread) Allowed(*Layout, Family) (Condition, error) { return nil, u.why }
func (u unread) Options(*Layout) (Condition, error)         { return nil, u.why }
func (u unread) Verdicts(*Layout, func() (Condition, error)) (Verdicts, error) {
	return Verdicts{}, u.why
}
