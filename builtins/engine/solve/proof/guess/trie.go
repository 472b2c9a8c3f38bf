package guess

import (
	"slices"

	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/proof/automaton"
	"nimlab/builtins/engine/solve/proof/numeration"
)

// maxStates is the size at which a guess is given up, since it could hardly be checked.
const maxStates = 5000

func edgeFor(edges []automaton.Edge, column int32) int {
	return slices.IndexFunc(edges, func(e automaton.Edge) bool { return e.Symbol == column })
}

// A trie has a node for each prefix of the columns of a set's positions below some size. Its root loops on leading zeros.
type trie struct {
	nodes      []automaton.State
	depths     []int
	firstEdges []automaton.Edge

	system  *numeration.System
	weights []int // of the entries, in a size
	limit   int   // on the sizes
	places  []int
}

// newTrie takes positions in order of size.
func newTrie(system *numeration.System, weights []int, limit int, positions [][]int) *trie {
	t := &trie{nodes: []automaton.State{{Edges: []automaton.Edge{{}}}}, depths: []int{0}, system: system, weights: weights, limit: limit}
	t.places = system.SmallPlaces(max(1, limit))
	t.nodes, t.depths, t.firstEdges = slices.Grow(t.nodes, 3*len(positions)), slices.Grow(t.depths, 3*len(positions)), make([]automaton.Edge, 0, 3*len(positions))
	var word []int32
	for _, position := range positions {
		if linear.Dot(weights, position) >= limit {
			break
		}
		word = automaton.AppendWord(word[:0], system, t.places, position)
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
	if t.nodes[at].Edges == nil { // most nodes have one edge, and share the room for it
		t.firstEdges = append(t.firstEdges, automaton.Edge{})
		t.nodes[at].Edges = t.firstEdges[len(t.firstEdges)-1 : len(t.firstEdges)-1 : len(t.firstEdges)]
	}
	t.nodes[at].Edges = append(t.nodes[at].Edges, automaton.Edge{Symbol: column, To: added})
	t.nodes, t.depths = append(t.nodes, automaton.State{}), append(t.depths, t.depths[at]+1)
	return added
}

// endings returns, for each node and each length that it has room for, a hash of its endings of at
// most that length, or 0 if it has none. A node's children come after it, but for the root's loop.
func (t *trie) endings() [][]uint64 {
	hashes, cells := make([][]uint64, len(t.nodes)), 0
	for _, depth := range t.depths {
		cells += len(t.places) - depth + 1
	}
	room := make([]uint64, cells)
	for i, node := range slices.Backward(t.nodes) {
		count := len(t.places) - t.depths[i] + 1
		hashes[i], room = room[:count], room[count:]
		for length := range hashes[i] {
			if node.Accepts {
				hashes[i][length] = 1
			}
			for k := 0; k < len(node.Edges) && length > 0; k++ {
				if below := hashes[node.Edges[k].To][length-1]; below != 0 {
					mixed := (below + uint64(node.Edges[k].Symbol+1)*0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9
					hashes[i][length] += (mixed ^ mixed>>31) * 0x94d049bb133111eb
				}
			}
		}
	}
	return hashes
}

// A prefix is a node that an edge of the automaton leads to.
type prefix struct {
	node int32
	edge *automaton.Edge
	// sizes[m] is the size of its columns if m columns of zeros follow.
	sizes []int
}

// after returns the prefix that an edge leads to from another.
func (t *trie) after(p prefix, edge *automaton.Edge) prefix {
	weight, rest := 0, int(edge.Symbol)
	for _, entryWeight := range slices.Backward(t.weights) {
		weight, rest = weight+entryWeight*(rest%t.system.Digits), rest/t.system.Digits
	}
	sizes := make([]int, len(p.sizes)-1)
	for m := range sizes {
		sizes[m] = p.sizes[m+1] + weight*t.places[m]
	}
	return prefix{edge.To, edge, sizes}
}

// known returns the greatest length for which the trie has all the endings of a prefix.
func (t *trie) known(p prefix) (length int) {
	for length+1 < min(len(p.sizes), len(t.places)) && p.sizes[length+1]+sum(t.weights)*(t.places[length+1]-1) < t.limit {
		length++
	}
	return length
}

// fold turns the trie into an automaton, as Trakhtenbrot and Barzdin do. Prefixes are taken in
// order of how much is known of them. Each joins the first state that has the same endings, as far
// as the trie knows the prefix's, or else becomes a state. It returns nil past maxStates,
// or if the automaton is not much smaller than the trie.
func (t *trie) fold() (states []automaton.State) {
	type class struct {
		length int
		hash   uint64
	}
	hashes, firstWith := t.endings(), map[class]int32{}
	root := prefix{edge: new(automaton.Edge), sizes: make([]int, len(t.places)+1)}
	waiting := make([][]prefix, t.known(root)+1)
	waiting[t.known(root)] = []prefix{root}
	for known := len(waiting) - 1; known >= 0; known-- {
		for i := 0; i < len(waiting[known]); i++ {
			p := waiting[known][i]
			if state, ok := firstWith[class{known, hashes[p.node][known]}]; ok {
				p.edge.To = state
				continue
			}
			if p.edge.To = int32(len(states)); len(states) == min(maxStates, 40+len(t.nodes)/8) {
				return nil
			}
			for length, hash := range hashes[p.node][:known+1] {
				if _, taken := firstWith[class{length, hash}]; !taken {
					firstWith[class{length, hash}] = p.edge.To
				}
			}
			edges := t.nodes[p.node].Edges
			slices.SortFunc(edges, func(a, b automaton.Edge) int { return int(a.Symbol - b.Symbol) })
			states = append(states, automaton.State{Accepts: t.nodes[p.node].Accepts, Edges: edges})
			for k := range edges {
				if edges[k].To != 0 {
					next := t.after(p, &edges[k])
					level := min(known, t.known(next))
					waiting[level] = append(waiting[level], next)
				}
			}
		}
	}
	return states
}
