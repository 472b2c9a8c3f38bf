package guess

import (
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/solve/proof/automaton"
	"nimlab/builtins/engine/solve/proof/check"
	"nimlab/builtins/engine/solve/proof/numeration"
)

// maxStates is the size at which a guess is given up, since it could hardly be checked.
const maxStates = 3000

// Guess learns the set of each value from the positions whose entries have at most so many
// digits, which the table should cover. It returns nil unless the sets also get the
// whole table right.
func (t *Table) Guess(job *limits.Job, system *numeration.System, digits int) ([]check.Positions, error) {
	return t.guessEach(job, system, func(l *listing) []automaton.State {
		states := newTrie(system, digits, l.positions).fold()
		if states == nil || !t.predicts(system, states, l) {
			return nil
		}
		return states
	})
}

// guessEach makes a set of the automaton that is drawn for each listing. It returns nil if one is missing, or has too much.
func (t *Table) guessEach(job *limits.Job, system *numeration.System, draw func(*listing) []automaton.State) ([]check.Positions, error) {
	var all *automaton.Set
	sets := make([]check.Positions, len(t.layers[0].listings))
	for value := range sets {
		sets[value] = make(check.Positions, len(t.layers))
	}
	for value, positions := range sets {
		for i, layer := range slices.Backward(t.layers) { // the later layers tend to be the harder
			if err := job.Stopped(); err != nil {
				return nil, err
			}
			states := draw(layer.listings[value])
			if states == nil {
				return nil, nil
			}
			var err error
			if all == nil {
				all, err = automaton.All(job, system, len(t.weights))
			}
			if err == nil {
				positions[i], err = all.Select(job, states)
			}
			if err != nil || !t.hasNoOthers(positions[i], layer.listings[value]) {
				return nil, err
			}
		}
	}
	return sets, nil
}

// predicts reports whether an automaton accepts every position of a listing. It tries the largest first.
func (t *Table) predicts(system *numeration.System, states []automaton.State, l *listing) bool {
	places := system.SmallPlaces(t.sizes)
	var word []int32
	for _, position := range slices.Backward(l.positions) {
		word = automaton.AppendWord(word[:0], system, places, position)
		state := states[0]
		for _, column := range word {
			i := edgeFor(state.Edges, column)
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
		if dot(t.weights, position) < sizes {
			count++
		}
		return count <= len(l.positions)
	})
	return count == len(l.positions)
}

func edgeFor(edges []automaton.Edge, column int32) int {
	return slices.IndexFunc(edges, func(e automaton.Edge) bool { return e.Symbol == column })
}

// A trie has a node for each prefix of some positions' columns. Its root loops on leading zeros.
type trie struct {
	nodes  []automaton.State
	depths []int
	digits int // it has every position with at most so many
}

func newTrie(system *numeration.System, digits int, positions [][]int) *trie {
	t := &trie{nodes: []automaton.State{{Edges: []automaton.Edge{{}}}}, depths: []int{0}, digits: digits}
	bound := int(system.Places(digits + 1)[digits].Int64())
	places := system.SmallPlaces(bound - 1)
	var word []int32
	for _, position := range positions {
		if slices.Max(position) >= bound {
			continue
		}
		word = automaton.AppendWord(word[:0], system, places, position)
		at := int32(0)
		for _, column := range word {
			at = t.child(at, column)
		}
		t.nodes[at].Accepts = true
	}
	return t
}

// child returns the node one column on, which it adds if need be.
func (t *trie) child(at, column int32) int32 {
	if i := edgeFor(t.nodes[at].Edges, column); i >= 0 {
		return t.nodes[at].Edges[i].To
	}
	added := int32(len(t.nodes))
	t.nodes[at].Edges = append(t.nodes[at].Edges, automaton.Edge{Symbol: column, To: added})
	t.nodes, t.depths = append(t.nodes, automaton.State{}), append(t.depths, t.depths[at]+1)
	return added
}

// endings returns, for each length and node, a hash of the node's endings of at most
// that length, or 0 if it has none. Only nodes for which the trie knows them all are filled in.
func (t *trie) endings() [][]uint64 {
	hashes := make([][]uint64, t.digits+1)
	for length := range hashes {
		hashes[length] = make([]uint64, len(t.nodes))
		for i, node := range t.nodes {
			if node.Accepts {
				hashes[length][i] = 1
			}
			if length == 0 || t.depths[i]+length > t.digits {
				continue
			}
			for _, edge := range node.Edges {
				if below := hashes[length-1][edge.To]; below != 0 {
					mixed := (below + uint64(edge.Symbol+1)*0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9
					hashes[length][i] += (mixed ^ mixed>>31) * 0x94d049bb133111eb
				}
			}
		}
	}
	return hashes
}

// fold turns the trie into an automaton, as Trakhtenbrot and Barzdin do. Prefixes are taken
// shortest first. Each joins the first state that has the same endings, as far as the
// trie knows the prefix's, or else becomes a state. It returns nil past maxStates.
func (t *trie) fold() (states []automaton.State) {
	type class struct {
		length int
		hash   uint64
	}
	hashes, firstWith := t.endings(), map[class]int32{}
	var nodes []int32 // of the states
	stateFor := func(node int32) int32 {
		known := t.digits - t.depths[node]
		if state, ok := firstWith[class{known, hashes[known][node]}]; ok {
			return state
		}
		for length := range known + 1 {
			if _, taken := firstWith[class{length, hashes[length][node]}]; !taken {
				firstWith[class{length, hashes[length][node]}] = int32(len(nodes))
			}
		}
		nodes = append(nodes, node)
		return int32(len(nodes) - 1)
	}
	for stateFor(0); len(states) < len(nodes); {
		if len(nodes) > maxStates {
			return nil
		}
		node := t.nodes[nodes[len(states)]]
		edges := slices.SortedFunc(slices.Values(node.Edges), func(a, b automaton.Edge) int { return int(a.Symbol - b.Symbol) })
		for i, edge := range edges {
			edges[i].To = stateFor(edge.To)
		}
		states = append(states, automaton.State{Accepts: node.Accepts, Edges: edges})
	}
	return states
}
