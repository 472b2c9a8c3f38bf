package automaton

import (
	"math/big"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/proof/numeration"
)

// Box is the tuples whose entry i is from Least[i] to Most[i]. No bound is negative, and a nil Least is all zeros.
type Box struct{ Least, Most []*big.Int }

// A boxWalk reads the members of a set that lie in a box. Greedy strings of one length
// are in the order of their numbers, so a bound only matters while a track's digits match its own.
type boxWalk struct {
	*Set
	places      []*big.Int // the largest first
	least, most [][]int    // the bounds' digits, by track
	digits      map[int32][]int
}

// A spot is a state, with a bit for each track whose digits so far are those of its least, or of its most.
type spot struct {
	state           int32
	atLeast, atMost uint32
}

// walk returns nil for an empty box.
func (s *Set) walk(box Box) (*boxWalk, spot) {
	w := &boxWalk{Set: s, places: s.System.PlacesUpTo(slices.MaxFunc(box.Most, (*big.Int).Cmp)), digits: map[int32][]int{}}
	var start spot
	for track, least := range box.filled().Least {
		if least.Cmp(box.Most[track]) > 0 {
			return nil, start
		}
		w.least, w.most = append(w.least, numeration.Write(least, w.places)), append(w.most, numeration.Write(box.Most[track], w.places))
		start.atMost |= 1 << track
		start.atLeast |= uint32(least.Sign()) << track
	}
	for _, edge := range s.edges {
		if w.digits[edge.Symbol] == nil {
			w.digits[edge.Symbol] = s.Digits(edge.Symbol)
		}
	}
	slices.Reverse(w.places)
	return w, start
}

// filled returns a copy of the box that has its Least.
func (b Box) filled() Box {
	if b.Least == nil {
		b.Least = numeration.Bigs(make([]int, len(b.Most))...)
	}
	return Box{slices.Clone(b.Least), slices.Clone(b.Most)}
}

// follow takes an edge as column i, unless that leaves the box.
func (w *boxWalk) follow(from spot, i int, edge Edge) (to spot, inside bool) {
	to = spot{edge.To, from.atLeast, from.atMost}
	for track, digit := range w.digits[edge.Symbol] {
		bit, least, most := uint32(1)<<track, w.least[track][i], w.most[track][i]
		if to.atLeast&bit != 0 && digit < least || to.atMost&bit != 0 && digit > most {
			return to, false
		}
		if digit != least {
			to.atLeast &^= bit
		}
		if digit != most {
			to.atMost &^= bit
		}
	}
	return to, true
}

// Count returns the number of members in a box, and the total of all their entries. It takes one pass over the bounds' digits.
func (s *Set) Count(job *limits.Job, box Box) (count, sum *big.Int, err error) {
	type totals struct{ count, sum big.Int }
	count, sum = new(big.Int), new(big.Int)
	w, start := s.walk(box)
	if w == nil {
		return count, sum, nil
	}
	reached, worth := map[spot]*totals{start: {count: *big.NewInt(1)}}, new(big.Int)
	for i, place := range w.places {
		longer := map[spot]*totals{}
		for from, before := range reached {
			if err := job.Stopped(); err != nil {
				return nil, nil, err
			}
			worth.Mul(place, &before.count)
			for _, edge := range s.Edges(from.state) {
				to, inside := w.follow(from, i, edge)
				if !inside {
					continue
				}
				if longer[to] == nil {
					longer[to] = new(totals)
				}
				after, added := longer[to], big.NewInt(int64(linear.Total(w.digits[edge.Symbol])))
				after.count.Add(&after.count, &before.count)
				after.sum.Add(after.sum.Add(&after.sum, &before.sum), added.Mul(added, worth))
			}
		}
		reached = longer
	}
	for end, found := range reached {
		if s.accepts[end.state] {
			count.Add(count, &found.count)
			sum.Add(sum, &found.sum)
		}
	}
	return count, sum, nil
}

// List visits the members in a box in lexicographic order, until visit returns false. It may keep them.
func (s *Set) List(job *limits.Job, box Box, visit func(member []*big.Int) bool) error {
	const mostSorted = 1 << 14
	for boxes := []Box{box.filled()}; len(boxes) > 0; {
		box, boxes = boxes[len(boxes)-1], boxes[:len(boxes)-1]
		members, complete, err := s.Collect(job, box, mostSorted)
		if err != nil {
			return err
		}
		if !complete {
			lower, upper := box.halves()
			boxes = append(boxes, upper, lower)
			continue
		}
		if slices.ContainsFunc(members, func(member []*big.Int) bool { return !visit(member) }) {
			return nil
		}
	}
	return nil
}

// halves cuts a box of several tuples across the first track on which they differ.
func (b Box) halves() (lower, upper Box) {
	track := 0
	for b.Least[track].Cmp(b.Most[track]) == 0 {
		track++
	}
	middle := new(big.Int).Add(b.Least[track], b.Most[track])
	lower, upper = b.filled(), b.filled()
	lower.Most[track] = middle.Rsh(middle, 1)
	upper.Least[track] = new(big.Int).Add(middle, big.NewInt(1))
	return lower, upper
}

// Collect returns the members in a box, in lexicographic order, unless there are more than most.
func (s *Set) Collect(job *limits.Job, box Box, most int) (members [][]*big.Int, complete bool, err error) {
	count, _, err := s.Count(job, box)
	if err != nil || count.Sign() == 0 || count.Cmp(big.NewInt(int64(most))) > 0 {
		return nil, err == nil && count.Sign() == 0, err
	}
	w, start := s.walk(box)
	word, places, barren := make([]int32, len(w.places)), s.System.Places(len(w.places)), make([]map[spot]bool, len(w.places))
	var extend func(i int, from spot)
	extend = func(i int, from spot) {
		if i == len(word) {
			if s.accepts[from.state] {
				members = append(members, s.tuple(word, places))
			}
			return
		}
		if barren[i][from] || job.Stopped() != nil {
			return
		}
		before := len(members)
		for _, edge := range s.Edges(from.state) {
			if to, inside := w.follow(from, i, edge); inside {
				word[i] = edge.Symbol
				extend(i+1, to)
			}
		}
		if barren[i] == nil {
			barren[i] = map[spot]bool{}
		}
		barren[i][from] = len(members) == before
	}
	extend(0, start)
	slices.SortFunc(members, func(a, b []*big.Int) int { return slices.CompareFunc(a, b, (*big.Int).Cmp) })
	return members, true, job.Stopped()
}
