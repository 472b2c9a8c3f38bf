package rules

import (
	"cmp"
	"errors"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/proof/automaton"
	"nimlab/builtins/engine/solve/proof/logic"
)

// A reading is what the keys and the hooks say, on all the entries that they might read.
// It does not yet say what a move does to any entries but the heaps and the state.
type reading struct {
	rules *game.Ruleset
	linear.Layout
	// draws is the place of the entry for which Linear has HasDraws, or 0 without a judge.
	draws int
	// validHeaps is what the valid hook says.
	validHeaps linear.Condition
	moves      linear.Condition
	// ranks has the index of each family's source, and filters the filter of each source that has one.
	ranks    []int
	filters  map[int]*logic.Set
	verdicts linear.Verdicts
}

// maxStates is how many values the state may take.
const maxStates = 64

// readHooks reads the rules again whenever that has turned up more states, and once more if those must be put in order.
func readHooks(job *limits.Job, r *game.Ruleset, heaps int) (*reading, error) {
	states, ordered := []any{r.State}, false
	for {
		h := newReading(r, heaps, states)
		switch err := h.read(job); {
		case err != nil:
			return nil, cmp.Or(job.Stopped(), err)
		case len(h.States) > maxStates:
			return nil, outOfReach("options", "it sets the state to more than %d values; keep a number that has no bound in a heap", maxStates)
		case len(h.States) > len(states):
			states = h.States
		case ordered || len(states) == 1:
			return h, nil
		default:
			states, ordered = h.statesAfterPasses(), true
		}
	}
}

func newReading(r *game.Ruleset, heaps int, states []any) *reading {
	h := &reading{rules: r, filters: map[int]*logic.Set{}, Layout: linear.Layout{Heaps: heaps, Entries: heaps, States: states}}
	place := func(needed bool) int {
		if !needed {
			return 0
		}
		h.Entries++
		return h.Entries - 1
	}
	reads := r.Reads()
	h.State = place(len(states) > 1)
	h.Turn = place(reads&game.Turn != 0)
	h.LastHeap, h.LastCount = place(reads&game.Last != 0), place(reads&game.Last != 0)
	h.Taken, _ = place(reads&game.Taken != 0), place(reads&game.Taken != 0)
	h.draws = place(r.Judge != nil)
	return h
}

func (h *reading) read(job *limits.Job) (err error) {
	h.validHeaps = linear.Condition{nil}
	if h.rules.Valid != nil {
		h.validHeaps, err = linear.CodeOf(job, h.rules.Valid.Code).Condition(h.Heaps)
		if err := usable("valid", h.validHeaps, err); err != nil {
			return err
		}
		h.validHeaps = h.validHeaps.Tidy()
	}
	h.Valid = h.validHeaps.Resized(h.Heaps, 2*h.Entries)
	known := len(h.States)
	sources, err := h.sources(job)
	if err != nil || len(h.States) > known { // the moves are not right until all the states have their numbers
		return err
	}
	h.boundLastCount(sources)
	for rank, s := range sources {
		if s.filter != nil {
			h.filters[rank] = s.filter
		}
		moves, err := h.allowed(job, s)
		if err != nil {
			return err
		}
		h.moves, h.ranks = append(h.moves, moves...), append(h.ranks, slices.Repeat([]int{rank}, len(moves))...)
		if len(h.moves) > linear.MaxFamilies {
			return &OutOfReach{s.key, linear.ErrTooManyCases}
		}
	}
	if h.rules.Judge == nil {
		return nil
	}
	h.verdicts, err = linear.CodeOf(job, h.rules.Judge.Code).Verdicts(&h.Layout, h.canMove)
	if err := usable("judge", slices.Concat(h.verdicts[:]...), err); err != nil {
		return err
	}
	return h.narrowMoves(job, "judge", h.verdicts[game.Nobody].Tidy())
}

// sources returns those of the whole rules. A side's have moves only on its turn.
func (h *reading) sources(job *limits.Job) (sources []source, err error) {
	if !h.rules.IsPartizan() {
		return sourcesOf(job, h.rules, &h.Layout)
	}
	for seat := 1; seat <= 2; seat++ {
		own, err := sourcesOf(job, h.rules.Side(seat), &h.Layout)
		if err != nil {
			return nil, err
		}
		for _, s := range own {
			s.moves, _ = s.moves.And(linear.Condition{{linear.Is(h.Before(h.Turn), seat)}}) // which adds no cases
			sources = append(sources, s)
		}
	}
	return sources, nil
}

// boundLastCount tells the hooks that are yet to be read if the last count is one of a few.
func (h *reading) boundLastCount(sources []source) {
	if h.LastCount == 0 {
		return
	}
	var all linear.Condition
	for _, s := range sources {
		all = append(all, s.moves...)
	}
	if counts, few := all.Values(h.Count(), maxValues); few {
		if bounded, err := h.Valid.And(oneOf(h.Before(h.LastCount), append(counts, 0))); err == nil {
			h.Valid = bounded
		}
	}
}

// usable blames a key for an error in reading its condition, or for numbers in that which are too large.
func usable(key string, condition linear.Condition, err error) error {
	for _, atom := range slices.Concat(condition...) {
		if err == nil {
			err = automaton.CheckAtom(atom)
		}
	}
	if err != nil {
		return &OutOfReach{key, err}
	}
	return nil
}

// allowed returns the moves of a source that the allow hooks let through: its side's, and that of the whole rules.
func (h *reading) allowed(job *limits.Job, s source) (linear.Condition, error) {
	if err := usable(s.key, s.moves, nil); err != nil {
		return nil, err
	}
	moves := s.moves.Tidy()
	for _, r := range slices.Compact([]*game.Ruleset{s.side, h.rules}) {
		if r.Allow == nil {
			continue
		}
		var kept linear.Condition
		for _, family := range moves {
			if err := job.Stopped(); err != nil {
				return nil, err
			}
			narrowed, err := linear.CodeOf(job, r.Allow.Code).Allowed(&h.Layout, family)
			if len(kept)+len(narrowed) > linear.MaxFamilies {
				err = linear.ErrTooManyCases
			}
			if err := usable("allow", narrowed, err); err != nil {
				return nil, err
			}
			kept = append(kept, narrowed.Tidy()...)
		}
		moves = kept
	}
	return moves, job.Stopped()
}

// narrowMoves keeps just the moves that satisfy a condition, which some key is to blame for.
func (h *reading) narrowMoves(job *limits.Job, key string, condition linear.Condition) error {
	var moves linear.Condition
	var ranks []int
	for i := range h.moves {
		narrowed, err := h.moves[i : i+1].And(condition)
		if len(moves)+len(narrowed) > linear.MaxFamilies {
			err = linear.ErrTooManyCases
		}
		if err != nil {
			return &OutOfReach{key, err}
		}
		if err := job.Stopped(); err != nil {
			return err
		}
		narrowed = narrowed.Tidy()
		moves, ranks = append(moves, narrowed...), append(ranks, slices.Repeat(h.ranks[i:i+1], len(narrowed))...)
	}
	h.moves, h.ranks = moves, ranks
	return nil
}

// canMove returns the positions that have a move, if no judge stops it.
func (h *reading) canMove() (linear.Condition, error) {
	if len(h.filters) > 0 {
		return nil, errors.New("vectors uses bit operations")
	}
	moves, err := h.moves.And(h.validHeaps.Renumbered(2*h.Entries, linear.Run(h.Entries, h.Heaps)))
	if err != nil {
		return nil, err
	}
	movers, err := moves.Without(linear.Run(h.Entries, h.Entries)...)
	return movers.Tidy(), err
}

// hasMove reports whether there may be a move that satisfies some atoms.
func (h *reading) hasMove(atoms ...linear.Atom) bool {
	return slices.ContainsFunc(h.moves, func(f linear.Family) bool { return !slices.Concat(f, atoms).IsEmpty() })
}

// statesAfterPasses orders the states so that a move which keeps the total leads to an earlier one, if that can be.
func (h *reading) statesAfterPasses() (ordered []any) {
	seen := make([]bool, len(h.States))
	var add func(from int)
	add = func(from int) {
		if seen[from] {
			return
		}
		seen[from] = true
		for to := range h.States {
			if !seen[to] && h.hasMove(linear.Is(h.Count(), 0), linear.Is(h.Before(h.State), from), linear.Is(h.After(h.State), to)) {
				add(to)
			}
		}
		ordered = append(ordered, h.States[from])
	}
	for state := range h.States {
		add(state)
	}
	return ordered
}
