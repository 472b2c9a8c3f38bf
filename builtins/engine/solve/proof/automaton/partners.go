package automaton

import (
	"math/big"
	"slices"

	"nimlab/builtins/base/limits"
)

// Partners is the second tuples that a relation pairs with one first tuple.
type Partners struct {
	relation *Relation
	places   []*big.Int
	word     []int32 // the first tuple
	// ways[i] counts, for each state that the first i columns can lead to, the ways to
	// go on from there and be accepted. The counts are floats so that they cannot wrap around.
	ways []map[int32]float64
}

// Partners finds the partners of a first tuple, among those whose numbers have no more digits
// than most, which must be at least as large as its own. It takes one pass over the digits each way.
func (r *Relation) Partners(job *limits.Job, first []*big.Int, most *big.Int) (*Partners, error) {
	p := &Partners{relation: r, places: r.from.System.PlacesUpTo(most), ways: []map[int32]float64{{0: 0}}}
	p.word = r.from.word(first, p.places)
	for i := range p.word {
		if err := job.Stopped(); err != nil {
			return nil, err
		}
		reached := map[int32]float64{}
		for state := range p.ways[i] {
			for _, edge := range p.edges(i, state) {
				reached[edge.To] = 0
			}
		}
		p.ways = append(p.ways, reached)
	}
	for state := range p.ways[len(p.word)] {
		if r.accepts[state] {
			p.ways[len(p.word)][state] = 1
		}
	}
	for i := len(p.word) - 1; i >= 0; i-- {
		for state := range p.ways[i] {
			for _, edge := range p.edges(i, state) {
				p.ways[i][state] += p.ways[i+1][edge.To]
			}
		}
	}
	return p, nil
}

// edges returns the edges from a state that agree with column i of the first tuple.
func (p *Partners) edges(i int, state int32) []Edge {
	edges, least := p.relation.Edges(state), p.word[i]*p.relation.split
	for len(edges) > 0 && edges[0].Symbol < least {
		edges = edges[1:]
	}
	for len(edges) > 0 && edges[len(edges)-1].Symbol >= least+p.relation.split {
		edges = edges[:len(edges)-1]
	}
	return edges
}

// Count returns the number of partners. It is rounded if it passes 2^53.
func (p *Partners) Count() float64 { return p.ways[0][0] }

// Last returns the partner that is last in lexicographic order, or nil if there is none.
// Adding the same earlier columns to two endings keeps their order, so each state needs only its last ending.
func (p *Partners) Last() []*big.Int {
	to, endings := p.relation.to, map[int32][]*big.Int{}
	for state, ways := range p.ways[len(p.word)] {
		if ways > 0 {
			endings[state] = to.tuple(nil, nil)
		}
	}
	for i := len(p.word) - 1; i >= 0; i-- {
		longer := map[int32][]*big.Int{}
		for state := range p.ways[i] {
			for _, edge := range p.edges(i, state) {
				if endings[edge.To] == nil {
					continue
				}
				ending := to.tuple([]int32{edge.Symbol % p.relation.split}, p.places[len(p.word)-1-i:])
				for track, n := range ending {
					n.Add(n, endings[edge.To][track])
				}
				if slices.CompareFunc(ending, longer[state], (*big.Int).Cmp) > 0 {
					longer[state] = ending
				}
			}
		}
		endings = longer
	}
	return endings[0]
}

// Each visits the partners in the order of their columns, until visit returns false.
func (p *Partners) Each(visit func(second []*big.Int) bool) {
	second := make([]int32, len(p.word))
	var walk func(i int, state int32) bool
	walk = func(i int, state int32) bool {
		if p.ways[i][state] == 0 {
			return true
		}
		if i == len(second) {
			return visit(p.relation.to.tuple(second, p.places))
		}
		for _, edge := range p.edges(i, state) {
			second[i] = edge.Symbol % p.relation.split
			if !walk(i+1, edge.To) {
				return false
			}
		}
		return true
	}
	walk(0, 0)
}
