package guess

import (
	"slices"
	"sort"

	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/proof/automaton"
	"nimlab/builtins/engine/solve/proof/numeration"
)

// maxStates is the size at which a guess is given up, since it could hardly be checked.
const maxStates = 5000

// A trie has a node for each prefix of the columns of a set's positions below some size. Node 0 is the
// root, which loops on leading zeros. A search builds hundreds of tries, so they hold no pointers.
type trie struct {
	nodes []node
	// hashes has, for each node and each length that it has room for, a hash of its endings of at most that length, or 0 if it has none.
	hashes []uint64

	system  *numeration.System
	weights []int // of the entries, in a size
	limit   int   // on the sizes
	places  []int
}

type node struct {
	// column leads to it from its parent. weight is the size of that column's digits, once fold has got so far.
	column, weight int32
	// child is its first child, and sibling its parent's next, by rising column. Each is 0 if there is none.
	parent, child, sibling int32
	// room is how many more columns can follow it, and its hashes start at firstHash.
	room      uint8
	accepts   bool
	firstHash int
}

// newTrie takes positions in order of size.
func newTrie(system *numeration.System, weights []int, limit int, positions [][]int) *trie {
	t := &trie{system: system, weights: weights, limit: limit, places: system.SmallPlaces(max(1, limit))}
	positions = positions[:sort.Search(len(positions), func(i int) bool { return linear.Dot(weights, positions[i]) >= limit })]
	t.nodes = append(make([]node, 0, 3*len(positions)), node{room: uint8(len(t.places))})
	var word []int32
	for _, position := range positions {
		word = automaton.AppendWord(word[:0], system, t.places, position)
		at := int32(0)
		for _, column := range word {
			if at != 0 || column != 0 {
				at = t.child(at, column)
			}
		}
		t.nodes[at].accepts = true
	}
	t.hashEndings()
	return t
}

// child returns the node one column on, which it adds if need be.
func (t *trie) child(parent, column int32) int32 {
	link := &t.nodes[parent].child
	for *link != 0 && t.nodes[*link].column < column {
		link = &t.nodes[*link].sibling
	}
	if *link != 0 && t.nodes[*link].column == column {
		return *link
	}
	added := node{column: column, parent: parent, sibling: *link, room: t.nodes[parent].room - 1, firstHash: t.hashCount()}
	*link = int32(len(t.nodes))
	t.nodes = append(t.nodes, added)
	return int32(len(t.nodes) - 1)
}

func (t *trie) hashCount() int {
	last := &t.nodes[len(t.nodes)-1]
	return last.firstHash + int(last.room) + 1
}

// hashEndings makes each hash the sum of a share from each child. Children come after their parents, so it goes backward.
func (t *trie) hashEndings() {
	t.hashes = make([]uint64, t.hashCount())
	for _, n := range slices.Backward(t.nodes) {
		parent := t.nodes[n.parent] // the root is its own, by its loop
		for length := range int(n.room) + 1 {
			if n.accepts {
				t.hashes[n.firstHash+length]++
			}
			if hash := t.hashes[n.firstHash+length]; hash != 0 && length < int(parent.room) {
				mixed := (hash + uint64(n.column+1)*0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9
				t.hashes[parent.firstHash+length+1] += (mixed ^ mixed>>31) * 0x94d049bb133111eb
			}
		}
	}
}

// known returns the greatest length for which the trie has all the endings of a node. Its parent must have been asked about.
func (t *trie) known(at int32) (length int) {
	n, rest := &t.nodes[at], int(t.nodes[at].column)
	for _, weight := range slices.Backward(t.weights) {
		n.weight, rest = n.weight+int32(weight*(rest%t.system.Digits)), rest/t.system.Digits
	}
	for ; length < min(int(n.room), len(t.places)-1); length++ {
		largest := linear.Total(t.weights) * (t.places[length+1] - 1) // the size of the largest position with an ending one longer
		for above, place := at, length+1; above != 0; above, place = t.nodes[above].parent, place+1 {
			largest += int(t.nodes[above].weight) * t.places[place]
		}
		if largest >= t.limit {
			break
		}
	}
	return length
}

// fold turns the trie into an automaton, as Trakhtenbrot and Barzdin do. Nodes are taken in
// order of how much is known of them. Each joins the first state that has the same endings, as far
// as the trie knows the node's, or else becomes a state. It returns nil past maxStates,
// or if the automaton is not much smaller than the trie.
func (t *trie) fold() []automaton.State {
	// waiting has the edges that still lead to a node, by how much is known of that.
	waiting := append(make([][]*automaton.Edge, t.known(0)), []*automaton.Edge{{}})
	mostStates := min(maxStates, 40+len(t.nodes)/8)
	states := make([]automaton.State, 0, mostStates)
	firstWith := make(map[uint64]int32, mostStates) // by classOf
	for known := len(waiting) - 1; known >= 0; known-- {
		for i := 0; i < len(waiting[known]); i++ {
			edge := waiting[known][i]
			at, hashes := edge.To, t.hashes[t.nodes[edge.To].firstHash:][:known+1]
			if state, ok := firstWith[classOf(known, hashes[known])]; ok {
				edge.To = state
				continue
			}
			if edge.To = int32(len(states)); len(states) == mostStates {
				return nil
			}
			for length, hash := range hashes {
				if _, taken := firstWith[classOf(length, hash)]; !taken {
					firstWith[classOf(length, hash)] = edge.To
				}
			}
			edges := t.edgesFrom(at)
			states = append(states, automaton.State{Accepts: t.nodes[at].accepts, Edges: edges})
			for k, next := range edges {
				if next.To != 0 {
					level := min(known, t.known(next.To))
					waiting[level] = append(waiting[level], &edges[k])
				}
			}
		}
	}
	return states
}

// classOf is the same for the nodes that have the same endings up to some length.
func classOf(length int, hash uint64) uint64 { return hash + uint64(length)<<56 }

// edgesFrom returns the edges to a node's children, and the root's loop.
func (t *trie) edgesFrom(at int32) (edges []automaton.Edge) {
	if at == 0 {
		edges = append(edges, automaton.Edge{})
	}
	for child := t.nodes[at].child; child != 0; child = t.nodes[child].sibling {
		edges = append(edges, automaton.Edge{Symbol: t.nodes[child].column, To: child})
	}
	return edges
}
