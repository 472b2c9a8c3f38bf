package conditions

import (
	"slices"
	"sync"

	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/linear"
	"nimlab/runtime/vm/native"
)

// This file reads the hooks that are given a game. Its fields are entries of a linear.Layout.

// A record is the game, the move or the last move that a hook sees, or anything of which nothing is known.
type record string

// The records. All but the last have the names that the tree gives them.
const (
	viewRecord record = "view"
	moveRecord record = "move"
	lastRecord record = "last"
	opaque     record = ""
)

// A gameView is what a reader knows of the game.
type gameView struct {
	*linear.Layout
	// states is those that were known when the reading began.
	states []any
	// canMove is nil but for a judge.
	canMove func() (linear.Condition, error)
	// to is the list move.to, once this run has asked for it.
	to *table
}

func (h Hook) gameReader(layout *linear.Layout) *reader {
	return &reader{tree: h.Tree, job: h.Job, given: 2 * layout.Entries, game: gameView{Layout: layout, states: slices.Clone(layout.States)}}
}

// Allowed returns those of some moves for which a function of a game and a move returns a true value.
func (h Hook) Allowed(layout *linear.Layout, among linear.Family) (linear.Condition, error) {
	return h.gameReader(layout).readCondition(among, func() []value { return []value{viewRecord, moveRecord} })
}

// Verdicts returns the positions at which a judge gives each verdict.
func (h Hook) Verdicts(layout *linear.Layout, canMove func() (linear.Condition, error)) (linear.Verdicts, error) {
	r := h.gameReader(layout)
	r.game.canMove = sync.OnceValues(canMove)
	return read(r, func() (verdicts linear.Verdicts) {
		r.explore(func() {
			winner := r.verdict(append(r.call(r.function, []value{viewRecord}), nil, nil))
			verdicts[winner] = append(verdicts[winner], r.assumed)
		})
		return verdicts
	})
}

// verdict reads a judge's results.
func (r *reader) verdict(results []value) game.Winner {
	winner, reason := results[0], results[1]
	_, isText := reason.(string)
	switch {
	case !isTrue(winner):
		return game.Nobody
	case !isText && reason != nil:
	case winner == "draw":
		return game.Draw
	case r.equal(winner, 1.0):
		return 1
	case r.equal(winner, 2.0):
		return 2
	}
	r.refuse(`a judge must return 1, 2, "draw" or nil, and then a reason or nothing`)
	return game.Nobody
}

// canOccur is false if no numbers, or no position that is valid, can take this run.
func (r *reader) canOccur() bool {
	if r.game.Layout == nil {
		return !r.assumed.IsEmpty()
	}
	return slices.ContainsFunc(r.game.Valid.Resized(r.given, r.unknowns), func(valid linear.Family) bool {
		return !slices.Concat(r.assumed, valid).IsEmpty()
	})
}

// satisfies decides a condition on all the unknowns for this run.
func (r *reader) satisfies(condition linear.Condition) bool {
	return slices.ContainsFunc(condition, func(family linear.Family) bool {
		if slices.Concat(r.assumed, family).IsEmpty() {
			return false
		}
		return !slices.ContainsFunc(family, func(atom linear.Atom) bool { return !r.holds(atom) })
	})
}

// hasMove is g:can_move().
func (r *reader) hasMove() bool {
	if r.game.canMove == nil {
		r.fail()
	}
	movers, err := r.game.canMove()
	if err != nil {
		r.refuse("whether there is a move is out of reach, since %v", err)
	}
	return r.satisfies(movers)
}

func (r *reader) heapsBefore() []value { return r.variables(0, r.game.Heaps) }
func (r *reader) heapsAfter() []value {
	return r.variables(r.game.Entries, r.game.Entries+r.game.Heaps)
}

// field reads a field of a record.
func (r *reader) field(of record, name string) value {
	g := &r.game
	switch string(of) + "." + name {
	case "view.heaps":
		return r.newList(r.heapsBefore())
	case "view.tokens":
		return r.total(r.heapsBefore())
	case "view.turn":
		return float64(r.oneOf(r.entry(g.Turn), 1, 2))
	case "view.taken":
		return r.newList([]value{r.entry(g.Taken), r.entry(g.Taken + 1)})
	case "view.state", "last.state":
		return r.state(g.State)
	case "view.last":
		if r.atMost(r.entry(g.LastCount), 0.0) {
			return nil
		}
		return lastRecord
	case "last.count":
		return r.entry(g.LastCount)
	case "last.heap":
		if heap := r.oneOf(r.entry(g.LastHeap), 0, g.Heaps); heap > 0 {
			return float64(heap)
		}
		return nil
	case "last.player":
		return float64(3 - r.oneOf(r.entry(g.Turn), 1, 2))
	case "last.to":
		to := r.newList(r.heapsBefore())
		to.shared, to.ofLast = true, true
		return to
	case "move.to":
		if g.to == nil {
			g.to = r.newList(r.heapsAfter())
		}
		return g.to
	case "move.count":
		return r.taking(r.heapsAfter())
	case "move.heap":
		return r.onlyChange(r.heapsAfter())
	case "move.state":
		return r.state(g.Entries + g.State)
	case "move.part", "last.part": // a sum is not read at all
		return nil
	}
	r.refuse("the field %s is out of reach", name)
	return nil
}

// isFromLast reports whether a value is g.last or its list. Lua makes both anew at each reading of g.last.
func isFromLast(v value) bool {
	t, isTable := v.(*table)
	return v == lastRecord || isTable && t.ofLast
}

// entry returns an entry that is not a heap.
func (r *reader) entry(place int) value {
	if place == 0 {
		r.refuse("this line reads a field that the function was not known to read")
	}
	return r.variable(place)
}

// oneOf decides, by halves, the value of a number that is known to be whole and within some bounds.
func (r *reader) oneOf(number value, low, high int) int {
	for low < high {
		if middle := (low + high) / 2; r.atMost(number, float64(middle)) {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return low
}

// state decides the state whose index is in some variable.
func (r *reader) state(variable int) value {
	if r.game.State == 0 {
		return r.game.states[0]
	}
	return r.game.states[r.oneOf(r.entry(variable), 0, len(r.game.states)-1)]
}

func (r *reader) total(numbers []value) value {
	total := value(0.0)
	for _, n := range numbers {
		total = r.arithmetic(native.Add, total, n)
	}
	return total
}

// taking returns how many tokens are taken by the move that leaves some heaps.
func (r *reader) taking(after []value) value {
	return r.arithmetic(native.Sub, r.total(r.heapsBefore()), r.total(after))
}

// onlyChange returns the number of the one heap that is changed by the move that leaves some heaps, or nil.
func (r *reader) onlyChange(after []value) (heap value) {
	for i, before := range r.heapsBefore() {
		if r.equal(before, after[i]) {
			continue
		}
		if heap != nil {
			return nil
		}
		heap = float64(i + 1)
	}
	return heap
}
