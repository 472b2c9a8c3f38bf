package guess

import (
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/proof/automaton"
	"nimlab/builtins/engine/solve/proof/check"
	"nimlab/builtins/engine/solve/proof/numeration"
)

// Guess learns the set of each value from most of the table. It returns nil unless the sets also get the rest right.
func (t *Table) Guess(w *automaton.Work, system *numeration.System) []check.Positions {
	const trieBytes = 500 // for each position
	for _, layer := range t.layers {
		w.Reserve("this table", trieBytes*limits.Bytes(len(layer.listings[0].positions)))
	}
	sets, failed := t.guessEach(w, system, t.fitted[system], func(l *listing) []automaton.State {
		states := newTrie(system, t.weights, t.learnedFrom(t.sizes-l.offset), l.positions).fold()
		if states == nil || !t.predicts(system, states, l) {
			return nil
		}
		return states
	})
	t.fitted[system] = max(t.fitted[system], failed)
	return sets
}

// learnedFrom says which of some sizes are learned from. While the table is cheap, it keeps more of them to refute a guess with.
func (t *Table) learnedFrom(sizes int) int {
	const cheapSizes = 1000
	if len(t.weights) == 2 && sizes < cheapSizes {
		return sizes * 2 / 3
	}
	return sizes * 8 / 9
}

// Leads reports whether a system has fitted as many of the sets as any has.
func (t *Table) Leads(system *numeration.System) bool {
	for _, fitted := range t.fitted {
		if fitted > t.fitted[system] {
			return false
		}
	}
	return true
}

// guessEach makes a set of the automaton that is drawn for each listing. They are numbered value by value, and
// it goes round from the first. If one has none, or has too much, it returns no sets but the number of that.
func (t *Table) guessEach(w *automaton.Work, system *numeration.System, first int, draw func(*listing) []automaton.State) (
	sets []check.Positions, failed int,
) {
	var all *automaton.Set
	for range t.layers[0].listings {
		sets = append(sets, make(check.Positions, len(t.layers)))
	}
	for i := range len(sets) * len(t.layers) {
		number := (first + i) % (len(sets) * len(t.layers))
		value, layer := number/len(t.layers), number%len(t.layers)
		listing := t.layers[layer].listings[value]
		if w.Failed() {
			return nil, number
		}
		states := draw(listing)
		if states == nil {
			return nil, number
		}
		if all == nil {
			all = automaton.All(w, system, len(t.weights))
		}
		if sets[value][layer] = all.Select(w, states); !t.hasNoOthers(sets[value][layer], listing) {
			return nil, number
		}
	}
	return sets, 0
}

// predicts reports whether an automaton accepts every position of a listing. It tries the largest first.
func (t *Table) predicts(system *numeration.System, states []automaton.State, l *listing) bool {
	places := system.SmallPlaces(t.sizes)
	var word []int32
	for _, position := range slices.Backward(l.positions) {
		word = automaton.AppendWord(word[:0], system, places, position)
		state := states[0]
		for _, column := range word {
			i := slices.IndexFunc(state.Edges, func(e automaton.Edge) bool { return e.Symbol == column })
			if i < 0 {
				return false
			}
			state = states[state.Edges[i].To]
		}
		if !state.Accepts {
			return false
		}
	}
	return true
}

// hasNoOthers reports whether a set that has a listing's positions has no more within the table.
func (t *Table) hasNoOthers(set *automaton.Set, l *listing) bool {
	count, sizes := 0, t.sizes-l.offset
	set.Each(sizes-1, func(position []int) bool {
		if linear.Dot(t.weights, position) < sizes {
			count++
		}
		return count <= len(l.positions)
	})
	return count == len(l.positions)
}
