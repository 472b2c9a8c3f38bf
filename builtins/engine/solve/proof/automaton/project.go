package automaton

import "slices"

// Project returns the tuples of the first so many tracks that the other tracks can complete to a member.
func (s *Set) Project(w *Work, tracks int) *Set {
	if tracks == s.Tracks {
		return s
	}
	return s.Split(w, tracks).Firsts(w)
}

// Firsts returns the first tuples of the relation's pairs.
//
// This is the subset construction: a state of the result is all the states that the
// relation can be in, whatever the second tuple's digits were. Most of those subsets
// would differ only in members that no longer matter, because other members already
// accept everything. So a state also records the lengths for which every ending is
// sure to be accepted, and forgets each member that can add nothing to that.
func (r *Relation) Firsts(w *Work) *Set {
	endings := r.endings(w)
	if w.Failed() {
		return None(r.from.System, r.from.Tracks)
	}
	// A key is a state of from, the two halves of the sure lengths, and the members in order.
	var key []int32
	pack := func(fromState int32, sure lengths, members []int32) []int32 {
		for _, member := range members {
			sure |= endings.sure[member]
		}
		key = append(key[:0], fromState, int32(sure>>32), int32(sure))
		for _, member := range members {
			if endings.possible[member]&^sure != 0 {
				key = append(key, member)
			}
		}
		slices.Sort(key[3:])
		return key[:3+len(slices.Compact(key[3:]))]
	}
	next := make([][]int32, columns(r.from.System, r.from.Tracks))
	return r.from.similar(w, pack(0, 0, r.starts()), func(key []int32, edge func(int32, []int32)) bool {
		sure := lengths(uint32(key[1]))<<32 | lengths(uint32(key[2]))
		accepts := sure&1 == 1 && r.from.accepts[key[0]]
		for _, member := range key[3:] {
			accepts = accepts || r.accepts[member]
			for _, e := range r.Edges(member) {
				column := e.Symbol / r.split
				next[column] = append(next[column], e.To)
			}
		}
		for _, e := range r.from.Edges(key[0]) {
			edge(e.Symbol, pack(e.To, endings.shorter(sure), next[e.Symbol]))
			next[e.Symbol] = next[e.Symbol][:0]
		}
		return accepts
	})
}

// starts returns the states that are reached while the first tuple reads only zeros.
// Any of them can be the start, since the second tuple may have more digits than the first.
func (r *Relation) starts() []int32 {
	states, seen := []int32{0}, map[int32]bool{0: true}
	for i := 0; i < len(states); i++ {
		for _, edge := range r.Edges(states[i]) {
			if edge.Symbol < r.split && !seen[edge.To] {
				states, seen[edge.To] = append(states, edge.To), true
			}
		}
	}
	return states
}

// lengths is a set of numbers of columns, with bit m for m columns. The bits from
// endings.loop up to endings.count repeat for ever.
type lengths uint64

// endings tells, for each state of a relation, what endings of the first tuple it can accept.
type endings struct {
	// sure has the lengths at which it accepts every ending that from accepts, with a fit
	// second tuple. It may miss some. possible has those at which it accepts any.
	sure, possible []lengths
	loop, count    int
}

// shorter returns the lengths that are left of some lengths after one more column.
func (p *endings) shorter(l lengths) lengths { return l>>1 | l>>p.loop&1<<(p.count-1) }

// endings works out one length after another. Each follows from the one before in
// the same way, so once a length is like an earlier one, they repeat from there.
func (r *Relation) endings(w *Work) *endings {
	p := &endings{sure: make([]lengths, r.States()), possible: make([]lengths, r.States())}
	for state, accepts := range r.accepts {
		if accepts {
			p.sure[state], p.possible[state] = 1, 1
		}
	}
	for p.count = 1; p.count < 64 && !w.Failed(); p.count++ {
		for state := range int32(r.States()) {
			r.extend(p, state)
		}
		if p.repeats() {
			return p
		}
	}
	// With no repetition in sight, nothing is sure and everything is possible.
	clear(p.sure)
	p.possible, p.loop, p.count = slices.Repeat([]lengths{1}, r.States()), 0, 1
	return p
}

// extend sets a state's bits for the length p.count.
func (r *Relation) extend(p *endings, state int32) {
	before := lengths(1) << (p.count - 1)
	answered, nextColumn := 0, int32(0) // counts the first tuple's columns that have an edge to a sure state
	for _, edge := range r.Edges(state) {
		p.possible[state] |= p.possible[edge.To] & before << 1
		if p.sure[edge.To]&before != 0 && edge.Symbol >= nextColumn {
			answered, nextColumn = answered+1, (edge.Symbol/r.split+1)*r.split
		}
	}
	if answered == len(r.from.Edges(r.fromState[state])) {
		p.sure[state] |= before << 1
	}
}

// repeats reports whether the length p.count is like an earlier one. If so it sets loop, and drops that length.
func (p *endings) repeats() bool {
	all := slices.Concat(p.sure, p.possible)
	for p.loop = 0; p.loop < p.count; p.loop++ {
		if !slices.ContainsFunc(all, func(l lengths) bool { return l>>p.loop&1 != l>>p.count }) {
			for state := range p.sure {
				p.sure[state] &^= 1 << p.count
				p.possible[state] &^= 1 << p.count
			}
			return true
		}
	}
	return false
}
