package automaton

import (
	"slices"

	"nimlab/builtins/base/limits"
)

// Edge reads one symbol, and leads to a state.
type Edge struct{ Symbol, To int32 }

// A graph is a deterministic automaton over any symbols. State 0 starts, and a missing edge rejects.
type graph struct {
	accepts []bool
	edges   []Edge  // state by state, and for each by rising symbol
	ends    []int32 // where each state's edges end
}

// newGraph returns a graph with no states yet, but with room for some.
func newGraph(states, edges int) *graph {
	return &graph{make([]bool, 0, states), make([]Edge, 0, edges), make([]int32, 0, states)}
}

// rejecting returns the graph that accepts nothing.
func rejecting() *graph { return &graph{accepts: []bool{false}, ends: []int32{0}} }

// States returns the number of states.
func (g *graph) States() int { return len(g.accepts) }

// Accepts reports whether a string that ends in some state is accepted.
func (g *graph) Accepts(state int32) bool { return state != dead && g.accepts[state] }

// Edges returns the edges from a state, by rising symbol. The caller must not change them.
func (g *graph) Edges(state int32) []Edge {
	switch state {
	case dead:
		return nil
	case 0:
		return g.edges[:g.ends[0]]
	}
	return g.edges[g.ends[state-1]:g.ends[state]]
}

// dead stands for the state that a missing edge leads to.
const dead = -1

// step follows the edge for a symbol.
func (g *graph) step(state, symbol int32) int32 {
	edges := g.Edges(state)
	i, found := slices.BinarySearchFunc(edges, symbol, func(e Edge, symbol int32) int { return int(e.Symbol - symbol) })
	if !found {
		return dead
	}
	return edges[i].To
}

// endState completes a state whose edges were just appended.
func (g *graph) endState(accepts bool) {
	g.accepts, g.ends = append(g.accepts, accepts), append(g.ends, int32(len(g.edges)))
}

// A visitor describes the state with some key. It calls edge for each symbol that
// leads on, in rising order, and reports whether the state accepts.
type visitor func(key []int32, edge func(symbol int32, to []int32)) (accepts bool)

// maxCells keeps every index of a graph or a numbering within an int32, with room for one more state.
const maxCells = 1 << 30

// explore builds the states that can be reached from start, breadth first. It also returns their keys.
func explore(w *Work, start []int32, visit visitor) (*graph, *numbering) {
	g, keys := new(graph), new(numbering)
	keys.number(start)
	edge := func(symbol int32, to []int32) { g.edges = append(g.edges, Edge{symbol, keys.number(to)}) }
	reserved := 1 << 16
	for state := int32(0); !w.Failed(); state++ {
		if int(state) == keys.count() {
			return g, keys
		}
		g.endState(visit(keys.key(state), edge))
		if cells := 2*len(g.edges) + len(keys.items) + 6*keys.count(); cells > maxCells {
			w.Fail(&limits.LimitError{Message: "an automaton passed the limit of 4 GiB"})
		} else if cells > reserved {
			reserved = cells + cells/4
			w.Reserve("this automaton", 4*limits.Bytes(reserved))
		}
	}
	return rejecting(), keys
}

// build returns the minimal graph of the states that can be reached from start.
func build(w *Work, start []int32, visit visitor) *graph {
	g, _ := explore(w, start, visit)
	g, _ = g.minimal(w, make([]int32, g.States()))
	return g
}

// live marks the states from which some string is accepted.
func (g *graph) live() []bool {
	// The edges into state s are a chain: latest[s], earlier[latest[s]-1], ..., counted from 1.
	latest, earlier, source := make([]int32, g.States()), make([]int32, len(g.edges)), make([]int32, 0, len(g.edges))
	var found []int32
	for state := range int32(g.States()) {
		for _, edge := range g.Edges(state) {
			earlier[len(source)] = latest[edge.To]
			source = append(source, state)
			latest[edge.To] = int32(len(source))
		}
		if g.accepts[state] {
			found = append(found, state)
		}
	}
	live := slices.Clone(g.accepts)
	for i := 0; i < len(found); i++ {
		for link := latest[found[i]]; link != 0; link = earlier[link-1] {
			if from := source[link-1]; !live[from] {
				live[from], found = true, append(found, from)
			}
		}
	}
	return live
}

// trimmed returns the graph without the edges into states from which nothing is accepted.
func (g *graph) trimmed(live []bool) *graph {
	kept := newGraph(g.States(), len(g.edges))
	for state := range int32(g.States()) {
		for _, edge := range g.Edges(state) {
			if live[edge.To] {
				kept.edges = append(kept.edges, edge)
			}
		}
		kept.endState(g.accepts[state])
	}
	return kept
}

// minimal drops the states from which nothing is accepted, but for the start, and merges
// those of one colour that accept the same strings. It returns the new states' colours too.
//
// This is Moore's algorithm: split classes by where their edges lead, until none splits.
// Classes are numbered by their first members. So a breadth-first graph stays breadth
// first, and with a single colour, graphs for the same strings come out the same.
func (g *graph) minimal(w *Work, colours []int32) (*graph, []int32) {
	live := g.live()
	g = g.trimmed(live)
	live[0] = true
	class := slices.Clone(colours)
	var firsts []int32
	var signatures numbering
	for before := -1; len(firsts) != before; {
		before = len(firsts)
		class, firsts = g.split(w, live, class, &signatures)
		if w.Failed() {
			return rejecting(), colours[:1]
		}
	}
	merged, kept := newGraph(len(firsts), 0), make([]int32, len(firsts))
	for i, state := range firsts {
		for _, edge := range g.Edges(state) {
			merged.edges = append(merged.edges, Edge{edge.Symbol, class[edge.To]})
		}
		merged.endState(g.accepts[state])
		kept[i] = colours[state]
	}
	return merged, kept
}

// split is one round of minimal. It returns the finer classes, and the first member of each.
func (g *graph) split(w *Work, live []bool, class []int32, signatures *numbering) (finer, firsts []int32) {
	finer = make([]int32, len(class))
	signatures.reset()
	var signature []int32
	for state := range int32(g.States()) {
		if !live[state] || w.Failed() {
			continue
		}
		signature = append(signature[:0], class[state])
		if g.accepts[state] {
			signature[0] = ^class[state]
		}
		for _, edge := range g.Edges(state) {
			signature = append(signature, edge.Symbol, class[edge.To])
		}
		finer[state] = signatures.number(signature)
		if int(finer[state]) == len(firsts) {
			firsts = append(firsts, state)
		}
	}
	return finer, firsts
}
