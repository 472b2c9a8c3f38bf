package heap

import (
	"cmp"
	"errors"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/solve/method"
	"nimlab/builtins/engine/solve/mex"
)

// sparseMoves is how many moves sparseValue looks at before it gives up.
const sparseMoves = 1 << 20

// errDense says that a heap can come to too many others for sparseValue.
var errDense = errors.New("the heaps in reach are not sparse")

// sparseValue computes the entries of only those heaps that a large one can come
// to. They are few where the moves function takes long strides. A heap stays on the
// stack until all that its moves leave are known, and is then tried again.
func (s *singleHeaps) sparseValue(job *limits.Job, heap int) (int, error) {
	if s.sparse == nil {
		s.sparse = map[int]int{}
	}
	var seen mex.Set
	for stack, left := []int{heap}, min(sparseMoves, 4096+heap/16); len(stack) > 0; {
		top, before := stack[len(stack)-1], len(stack)
		if _, known := s.sparse[top]; known {
			stack = stack[:before-1]
			continue
		}
		list, err := s.ListedMoves(job, top)
		left -= len(list)
		switch {
		case err != nil || job.Stopped() != nil:
			return 0, cmp.Or(err, job.Stopped())
		case slices.ContainsFunc(list, s.spoils):
			return 0, method.ErrDeclined
		case left < 0:
			return 0, errDense
		}
		for _, m := range list {
			value := 0
			for _, part := range m.Left(top) {
				v, known := s.sparse[part]
				value ^= v
				if !known {
					stack = append(stack, part)
				}
			}
			seen.Add(value)
		}
		least := seen.Take()
		if len(stack) == before { // every part was known
			s.sparse[top] = s.entry(least, len(list))
		}
	}
	return s.sparse[heap], nil
}
