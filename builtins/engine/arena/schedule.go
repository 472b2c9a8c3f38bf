package arena

import (
	"cmp"
	"slices"
)

// A pairing is two entries by their indexes, in the order of their names.
type pairing [2]int

// A schedule hands out the pairings of a tournament. Each entry meets the others one
// at a time and in the order of their names, however many games run at once. So one
// that breaks limits is out at the same point, in whatever order the entrants came.
type schedule struct {
	byName  []int  // the entries' indexes
	rank    []int  // for each entry, its place in byName
	next    []int  // for each rank, the rank of its next opponent
	busy    []bool // for each rank
	waiting int    // pairings not yet handed out
}

func newSchedule(entries []entry) *schedule {
	n := len(entries)
	s := &schedule{byName: make([]int, n), rank: make([]int, n), next: make([]int, n), busy: make([]bool, n), waiting: n * (n - 1) / 2}
	for i := range n {
		s.byName[i] = i
	}
	slices.SortFunc(s.byName, func(i, j int) int {
		a, b := &entries[i], &entries[j]
		return cmp.Or(cmp.Compare(a.stem, b.stem), cmp.Compare(a.Folder, b.Folder), cmp.Compare(a.Name, b.Name))
	})
	for rank, i := range s.byName {
		s.rank[i] = rank
	}
	s.next[0] = 1
	return s
}

// take returns two free entries of which each is the other's next opponent. While
// no pairing is being played there are such: the first pair, by name, that has not met.
func (s *schedule) take() (pair pairing, ok bool) {
	for a, b := range s.next {
		if a < b && b < len(s.next) && s.next[b] == a && !s.busy[a] && !s.busy[b] {
			s.busy[a], s.busy[b] = true, true
			s.waiting--
			return pairing{s.byName[a], s.byName[b]}, true
		}
	}
	return pair, false
}

// release frees the entries of a pairing that has been played.
func (s *schedule) release(pair pairing) {
	for _, i := range pair {
		rank := s.rank[i]
		s.busy[rank] = false
		s.next[rank]++
		if s.next[rank] == rank {
			s.next[rank]++
		}
	}
}
