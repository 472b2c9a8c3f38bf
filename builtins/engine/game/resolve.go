package game

import (
	"errors"
	"fmt"
	"slices"
	"strings"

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
	Part     int // of a sum, from 1, or 0
}

// Amount asks for count tokens from whichever heap can give them.
func Amount(count int) MoveRequest { return MoveRequest{Count: count, HasCount: true} }

// Request asks for exactly m.
func (m Move) Request() MoveRequest { return MoveRequest{To: m.To, State: m.State, Part: m.Part} }

// Spell turns a request into a move from p, without asking whether any rules allow
// it. That suits an entry from the options hook, or a stored move.
func (w MoveRequest) Spell(p *Position) (m Move, err error) {
	err = w.spellInto(p, &m, new(Heaps))
	m.Part = w.Part
	return m, err
}

// spellInto is Spell for a loop: it fills in m, and builds any new heaps in scratch.
func (w *MoveRequest) spellInto(p *Position, m *Move, scratch *Heaps) error {
	state, i := w.State, max(0, w.Heap-1)
	if state == nil {
		state = p.State
	}
	switch {
	case w.To != nil:
		m.setTo(p.Heaps, w.To, state)
		if err := w.To.Check(); err != nil {
			return err
		}
		if w.HasCount && w.Count != m.Count || w.Heap != 0 && w.Heap != m.Heap {
			return fmt.Errorf("at %s, the move to %v has another count or heap than it says", p.Phrase(), w.To)
		}
		return nil
	case !w.HasCount:
		return errors.New("a move needs a count or a to; a pass is {to = g.heaps}")
	case w.Count == 0:
		m.setTo(p.Heaps, p.Heaps, state)
		return nil
	case w.Heap == 0 && len(p.Heaps) > 1:
		return fmt.Errorf("at %s, the amount %d does not say which heap; write {heap = 1, count = %[2]d}", p.Phrase(), w.Count)
	case i >= len(p.Heaps):
		return fmt.Errorf("at %s there is no heap %d", p.Phrase(), w.Heap)
	case w.Count > p.Heaps[i]:
		return fmt.Errorf("at %s, a move takes %d from a heap of %d", p.Phrase(), w.Count, p.Heaps[i])
	}
	*m = HeapMove{Count: w.Count}.Apply(p, i, *scratch)
	m.State, *scratch = state, m.To
	if w.Count < 0 {
		return m.To.Check()
	}
	return nil
}

// IllegalError refuses a move, and says what would do. Its text speaks to the player.
type IllegalError struct {
	Why string
	// Asked is the part of Why before its examples, if the legal moves are too many to list.
	Asked string
}

func (e *IllegalError) Error() string { return e.Why }

// Illegal makes an *IllegalError.
func Illegal(format string, values ...any) error {
	return &IllegalError{Why: fmt.Sprintf(format, values...)}
}

// Resolve finds the one legal move from p that w picks. If there is none, or
// there are several, the error is an *IllegalError.
func (r *Ruleset) Resolve(job *limits.Job, p *Position, w MoveRequest) (Move, error) {
	if w.Heap > len(p.Heaps) {
		return Move{}, Illegal("there is no heap %d: the game has %s", w.Heap, text.Count(len(p.Heaps), "heap"))
	}
	found, gaveUp, err := r.meant(job, p, w)
	if err != nil {
		return Move{}, err
	}
	switch {
	case len(found) == 1 && !gaveUp:
		return found[0], nil
	case len(found) == 0 && !gaveUp:
		return Move{}, r.refusal(job, p, w)
	case len(found) < 2:
		return Move{}, Illegal("that could mean too many moves to try; name the heaps that it leaves")
	}
	return Move{}, Illegal("that could mean several moves: %s", choices(p, found, mostMeant))
}

// mostMeant is how many moves the refusal of an unclear request lists.
const mostMeant = 6

// meant returns the first legal moves that w can mean.
func (r *Ruleset) meant(job *limits.Job, p *Position, w MoveRequest) (found []Move, gaveUp bool, err error) {
	found, gaveUp, err = r.matching(job, p, w, mostMeant+1)
	differs := func(m Move) bool { return m.Part != found[0].Part || !slices.Equal(m.To, found[0].To) }
	if len(found) > 1 && !slices.ContainsFunc(found, differs) {
		// They differ in their state alone, and a move that names none means the one that sets none.
		if i := slices.IndexFunc(found, func(m Move) bool { return m.State == p.StateBefore(m) }); i >= 0 {
			found = found[i : i+1]
		}
	}
	return found, gaveUp, err
}

// matching returns up to most legal moves that fit a request. gaveUp says that there were too many to try.
func (r *Ruleset) matching(job *limits.Job, p *Position, request MoveRequest, most int) (found []Move, gaveUp bool, err error) {
	const patience = 1 << 22
	w := r.legal(job, p, func(m Move) bool {
		if (request.State == nil || request.State == m.State) && (request.Part == 0 || request.Part == m.Part) {
			found = append(found, m.Clone())
		}
		return len(found) < most
	})
	w.heap, w.target = request.Heap, request.To
	if request.HasCount {
		w.count = request.Count
	}
	switch {
	case request.To == nil:
		// A move that splits a heap counts only if no other fits.
		w.patience, w.whole = patience, true
		if w.run() == nil && len(found) == 0 {
			w.whole = false
			w.fail(w.run())
		}
	case request.To.Check() == nil:
		w.fail(w.run())
	}
	return found, w.gaveUp(), w.err
}

// refusal says why w is no move, and what is.
func (r *Ruleset) refusal(job *limits.Job, p *Position, w MoveRequest) error {
	const listed = 8
	if w.To == nil && w.HasCount && w.State == nil {
		if legal, err := r.amountsText(job, p, w.Heap); err != nil {
			return err
		} else if legal != "" {
			return Illegal("%s, not %d", legal, w.Count)
		}
	}
	var asked string
	switch {
	case w.To != nil && slices.Equal(w.To, p.Heaps):
		asked = "you cannot pass"
	case w.To != nil:
		asked = fmt.Sprintf("no move leads from %s to %s", p.Heaps.Phrase(), w.To.Phrase())
	case w.HasCount && w.Heap != 0:
		asked = fmt.Sprintf("you cannot take %d from heap %s", w.Count, Letter(w.Heap-1))
	case w.HasCount:
		asked = fmt.Sprintf("you cannot take %d at %s", w.Count, p.Phrase())
	default:
		asked = "there is no such move"
	}
	moves, all, err := r.Sample(job, p, listed)
	if err != nil {
		return err
	}
	if all {
		return Illegal("%s; the legal moves are %s", asked, choices(p, moves, listed))
	}
	return &IllegalError{Why: asked + "; legal moves include " + choices(p, moves, listed), Asked: asked}
}

// Takeable returns, as ranges, the amounts that can be taken from a heap (from 1)
// without splitting it. only says that the heap has no other move. The ranges
// are nil if they cannot be told quickly.
func (r *Ruleset) Takeable(job *limits.Job, p *Position, heap int) (ranges text.Ranges, only bool, err error) {
	if size := p.Heaps[heap-1]; r.Any && !r.HasHooks() && size > 0 && r.Movable(p.Heaps, heap-1) {
		return text.Ranges{{1, size}}, true, nil
	}
	var amounts []int
	only = true
	w := r.legal(job, p, func(m Move) bool {
		if len(m.To) == len(p.Heaps) && m.Count > 0 {
			amounts = append(amounts, m.Count)
		} else {
			only = false
		}
		return true
	})
	w.heap, w.patience = heap, 20000
	if err := w.run(); err != nil || w.gaveUp() {
		return nil, false, err
	}
	slices.Sort(amounts)
	return text.RangesOf(amounts), only, nil
}

// amountsText gives "you can take 1, 2 or 3 tokens", or "" if the moves are not that simple.
func (r *Ruleset) amountsText(job *limits.Job, p *Position, heap int) (string, error) {
	where := ""
	switch {
	case len(p.Heaps) == 1:
		heap = 1
	case heap == 0:
		return "", nil
	default:
		where = " from heap " + Letter(heap-1)
	}
	ranges, only, err := r.Takeable(job, p, heap)
	if !only || len(ranges) == 0 {
		return "", err
	}
	return "you can take " + ranges.Count("token") + where, err
}

func choices(p *Position, moves []Move, most int) string {
	var texts []string
	for _, m := range moves[:min(most, len(moves))] {
		texts = append(texts, m.Notation(p))
	}
	if len(moves) > most {
		return strings.Join(texts, "; ") + "; and more"
	}
	return strings.Join(texts, "; ")
}
