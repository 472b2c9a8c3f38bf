package automaton

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/proof/numeration"
)

// Member requires the numbers on some tracks to be a tuple of a set, or if Negated not to be.
type Member struct {
	Set *Set
	// Tracks has the track of each entry of the tuple. One may occur several times.
	Tracks  []int
	Negated bool
}

// Comparison requires an atom, with a weight for each track, to be true, or if Negated to be false.
type Comparison struct {
	linear.Atom
	// MoreRemainders makes a congruence true at these remainders too.
	MoreRemainders []int
	Negated        bool
}

// maxColumns bounds the columns of a Join, which can all be edges of one state.
const maxColumns = 1 << 22

// Join returns the tuples on so many tracks that meet some requirements, whose sets must be in the given system.
//
// It runs all their automata side by side. It never tries each column: the sets' own edges
// supply the digits, track by track, and each other requirement is tested once its tracks have theirs.
func Join(w *Work, system *numeration.System, tracks int, members []Member, comparisons []Comparison) *Set {
	if tracks > maxPacked || math.Pow(float64(system.Digits), float64(tracks)) > maxColumns {
		w.Fail(&limits.LimitError{Message: fmt.Sprintf("a condition ties %d numbers together, which is too many for %s", tracks, system.Name)})
	}
	j := &join{shape: None(system, tracks)}
	if w.Failed() {
		return j.shape
	}
	j.plan(j.stagesOf(w, members, comparisons), All(w, system, 1))
	j.next = make([]int32, len(j.stages))
	return j.shape.similar(w, j.next, j.visit)
}

// packed is a column with four bits for each track's digit.
type packed uint64

const maxPacked = 16

func pack(track, digit int) packed { return packed(digit) << (4 * track) }

func (p packed) digit(track int) int32 { return int32(p >> (4 * track) & 15) }

func maskOf(tracks []int) (mask packed) {
	for _, track := range tracks {
		mask |= pack(track, 15)
	}
	return mask
}

// A stage is one of the automata of a join.
type stage struct {
	// tracks is those that it reads, and weights what each digit adds to its symbol.
	tracks  []int
	weights []int32
	negated bool
	// Either atom or set is not nil.
	atom *atomAutomaton
	set  *Set
	// supplies has, by state, the edges of a set that gives some track its digits. shared marks its other tracks.
	supplies [][]packedEdge
	shared   packed
}

type packedEdge struct {
	digits packed
	to     int32
}

type join struct {
	shape  *Set
	stages []stage
	// The rest is the work space of visit. Each Edge has a column, and where its key starts in keys.
	next, keys []int32
	found      []Edge
}

// plan orders the stages. The sets that supply digits come with the fewest new tracks first.
// anyNumber supplies the tracks that no other set does.
func (j *join) plan(waiting []stage, anyNumber *Set) {
	var known packed
	unknown := func(s stage) []int {
		return slices.DeleteFunc(slices.Clone(s.tracks), func(track int) bool { return known.digit(track) != 0 })
	}
	rank := func(s stage) int {
		if count := len(unknown(s)); count == 0 || s.set != nil && !s.negated {
			return count
		}
		return math.MaxInt32 + len(unknown(s))
	}
	for len(waiting) > 0 {
		slices.SortStableFunc(waiting, func(a, b stage) int { return cmp.Compare(rank(a), rank(b)) })
		s := waiting[0]
		if rank(s) > math.MaxInt32 {
			s = stage{set: anyNumber, tracks: unknown(s)[:1]}
		} else {
			waiting = waiting[1:]
		}
		if len(unknown(s)) > 0 {
			s.supply(known)
		}
		j.stages, known = append(j.stages, s), known|maskOf(s.tracks)
	}
	for track := range j.shape.Tracks {
		if known.digit(track) == 0 {
			s := stage{set: anyNumber, tracks: []int{track}}
			s.supply(known)
			j.stages = append(j.stages, s)
		}
	}
}

func (j *join) stagesOf(w *Work, members []Member, comparisons []Comparison) (stages []stage) {
	for _, c := range comparisons {
		s := stage{atom: automatonOf(w, j.shape.System, c.Atom, c.MoreRemainders...), negated: c.Negated}
		for track, weight := range c.Weights {
			if weight != 0 {
				s.tracks, s.weights = append(s.tracks, track), append(s.weights, int32(weight))
			}
		}
		stages = append(stages, s)
	}
	for _, m := range members {
		s := stage{set: m.Set, tracks: m.Tracks, negated: m.Negated}
		for entry := range m.Tracks {
			s.weights = append(s.weights, columns(m.Set.System, len(m.Tracks)-1-entry))
		}
		stages = append(stages, s)
	}
	return stages
}

// supply makes the stage give digits to those of its tracks that are not known before it.
func (s *stage) supply(known packed) {
	s.shared, s.supplies = maskOf(s.tracks)&known, make([][]packedEdge, s.set.States())
	base := int32(s.set.System.Digits)
	for state := range s.supplies {
		for _, edge := range s.set.Edges(int32(state)) {
			var digits, seen packed
			consistent, rest := true, edge.Symbol
			for _, track := range slices.Backward(s.tracks) {
				consistent = consistent && (seen.digit(track) == 0 || digits.digit(track) == rest%base)
				digits, seen, rest = digits|pack(track, int(rest%base)), seen|pack(track, 15), rest/base
			}
			if consistent {
				s.supplies[state] = append(s.supplies[state], packedEdge{digits, edge.To})
			}
		}
	}
}

func (s *stage) step(state int32, column packed) int32 {
	if state == dead {
		return dead
	}
	symbol := int32(0)
	for i, track := range s.tracks {
		symbol += s.weights[i] * column.digit(track)
	}
	if s.atom != nil {
		return s.atom.step(state, symbol)
	}
	return s.set.step(state, symbol)
}

func (s *stage) accepts(state int32) bool {
	if s.atom != nil {
		return (state != dead && s.atom.accepts[state]) != s.negated
	}
	return s.set.Accepts(state) != s.negated
}

// visit describes the state in which each stage is in the state that key gives it.
func (j *join) visit(key []int32, edge func(int32, []int32)) bool {
	j.found, j.keys = j.found[:0], j.keys[:0]
	j.extend(key, 0, 0)
	slices.SortFunc(j.found, func(a, b Edge) int { return int(a.Symbol - b.Symbol) })
	for _, e := range j.found {
		edge(e.Symbol, j.keys[e.To:][:len(key)])
	}
	for i := range j.stages {
		if !j.stages[i].accepts(key[i]) {
			return false
		}
	}
	return true
}

// extend finds the ways to complete a column that the stages before the i-th have let through.
func (j *join) extend(key []int32, i int, column packed) {
	for ; i < len(j.stages); i++ {
		s := &j.stages[i]
		if s.supplies != nil {
			for _, edge := range s.supplies[key[i]] {
				if (edge.digits^column)&s.shared == 0 {
					j.next[i] = edge.to
					j.extend(key, i+1, column|edge.digits)
				}
			}
			return
		}
		if j.next[i] = s.step(key[i], column); j.next[i] == dead && !s.negated {
			return
		}
	}
	symbol := int32(0)
	for track := range j.shape.Tracks {
		symbol = symbol*int32(j.shape.System.Digits) + column.digit(track)
	}
	j.found, j.keys = append(j.found, Edge{symbol, int32(len(j.keys))}), append(j.keys, j.next...)
}
