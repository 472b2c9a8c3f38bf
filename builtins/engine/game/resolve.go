package game

import (
	"fmt"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
)

// MoveRequest is a move as someone asked for it, with any of its parts left out.
type MoveRequest struct {
	Count    int
	HasCount bool
	Heap     int // from 1, or 0
	To       Heaps
	State    State
}

// Amount asks for count tokens from whichever heap can give them.
func Amount(count int) MoveRequest { return MoveRequest{Count: count, HasCount: true} }

// Request asks for exactly m.
func (m Move) Request() MoveRequest { return MoveRequest{To: m.To, State: m.State} }

// Spell turns an entry from the options hook into a move from p.
func (w MoveRequest) Spell(p *Position) (Move, error) {
	if w.State == nil {
		w.State = p.State
	}
	if w.To != nil {
		m := moveTo(p.Heaps, w.To, w.State)
		if err := w.To.Check(); err != nil {
			return m, err
		}
		if w.HasCount && w.Count != m.Count || w.Heap != 0 && w.Heap != m.Heap {
			return m, fmt.Errorf("at %s, the move to %v has another count or heap than it says", p.Phrase(), w.To)
		}
		return m, nil
	}
	i := max(0, w.Heap-1)
	switch {
	case !w.HasCount:
		return Move{}, fmt.Errorf("a move needs a count or a to; a pass is {to = g.heaps}")
	case w.Count == 0:
		return moveTo(p.Heaps, p.Heaps, w.State), nil
	case w.Heap == 0 && len(p.Heaps) > 1:
		return Move{}, fmt.Errorf("at %s, the amount %d does not say which heap; write {heap = 1, count = %[2]d}", p.Phrase(), w.Count)
	case i >= len(p.Heaps):
		return Move{}, fmt.Errorf("at %s there is no heap %d", p.Phrase(), w.Heap)
	case w.Count < 0 || w.Count > p.Heaps[i]:
		return Move{}, fmt.Errorf("at %s, a move takes %d from a heap of %d", p.Phrase(), w.Count, p.Heaps[i])
	}
	m := HeapMove{Count: w.Count}.Apply(p, i, nil)
	m.State = w.State
	return m, nil
}

// IllegalError refuses a move, and says what would do. Its text speaks to the player.
type IllegalError struct{ Why string }

func (e *IllegalError) Error() string { return e.Why }

// Illegal makes an *IllegalError.
func Illegal(format string, values ...any) error {
	return &IllegalError{fmt.Sprintf(format, values...)}
}

// Resolve finds the one legal move from p that w picks. If there is none, or
// there are several, the error is an *IllegalError.
func (r *Ruleset) Resolve(job *limits.Job, p *Position, w MoveRequest) (Move, error) {
	const listed = 6
	if w.Heap > len(p.Heaps) {
		return Move{}, Illegal("there is no heap %d: the game has %s", w.Heap, text.Count(len(p.Heaps), "heap"))
	}
	var found []Move
	search := r.legal(job, p, func(m Move) bool {
		if w.State == nil || w.State == m.State {
			found = append(found, m.Clone())
		}
		return len(found) <= listed
	})
	search.heap = w.Heap
	if w.HasCount {
		search.count = w.Count
	}
	if w.To != nil {
		search.reach(w.To)
	} else if search.patience, search.whole = 1<<20, true; search.run() == nil && len(found) == 0 {
		search.whole = false // a move that splits counts only if no other fits
		search.fail(search.run())
	}
	if search.err != nil {
		return Move{}, search.err
	}
	if len(found) > 1 && !slices.ContainsFunc(found, func(m Move) bool { return !slices.Equal(m.To, found[0].To) }) {
		// They differ in their state alone, and a move that names none means the one that sets none.
		if i := slices.IndexFunc(found, func(m Move) bool { return m.State == p.State }); i >= 0 {
			found = found[i : i+1]
		}
	}
	switch {
	case len(found) == 1 && !search.gaveUp():
		return found[0], nil
	case len(found) == 0 && !search.gaveUp():
		return Move{}, r.refusal(job, p, w)
	case len(found) < 2:
		return Move{}, Illegal("that could mean too many moves to try; name the heaps that it leaves")
	}
	return Move{}, Illegal("that could mean several moves: %s", choices(p, found, listed))
}

// reach runs the walk over the moves to some heaps alone, by arithmetic.
func (w *walk) reach(to Heaps) {
	if to.Check() != nil {
		return
	}
	m := moveTo(w.p.Heaps, to, w.p.State)
	if extra := len(to) - len(w.p.Heaps); m.Heap != 0 && extra > 0 { // the parts may come in any order
		m.To = slices.Clone(to)
		slices.Sort(m.To[m.Heap-1 : m.Heap+extra])
	}
	known := w.known(m, len(w.Vectors)+1+len(w.Rays))
	if known {
		w.offer(m)
	}
	if w.Options != nil && w.err == nil {
		options, err := w.options(w.job, w.p)
		w.fail(err)
		for _, option := range options {
			if slices.Equal(option.To, to) && (!known || option.State != m.State) {
				w.offer(option)
			}
		}
	}
}
