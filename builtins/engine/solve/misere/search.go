package misere

import (
	"cmp"
	"encoding/binary"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// A sumSearch gives each sum of heaps a value that follows from the values of its
// options. It goes depth first on a stack of its own, and keeps what it has found.
type sumSearch[V comparable] struct {
	rules *game.Ruleset
	// combine returns the value of a position, given the distinct values of its options.
	combine func(options []V) V
	// decisive, if not nil, says that an option's value makes the others needless.
	decisive func(V) bool
	// known, if not nil, gives the values that need no search. The heaps ascend.
	known func(sorted []int) (V, bool)

	memo map[string]V
}

// A descent is one run of a search. Each frame owns the ends of pending and of values.
type descent[V comparable] struct {
	*sumSearch[V]
	job     *limits.Job
	frames  []frame
	pending []string // the keys of options that have yet to be solved
	values  []V      // the values of those that have been

	heaps, option []int
	key           []byte
}

type frame struct {
	key             string
	pending, values int // where its own begin
}

// About what is kept for a position in the memo, and for one on the stack.
const memoBytes, stackBytes limits.Bytes = 64, 96

func (s *sumSearch[V]) solve(job *limits.Job, heaps []int) (value V, err error) {
	if s.memo == nil {
		s.memo = map[string]V{}
	}
	d := &descent[V]{sumSearch: s, job: job}
	if value, found := d.lookUp(withParts(nil, nil, heaps)); found {
		return value, nil
	}
	start := string(d.key)
	task := job.Begin("positions searched", 0)
	defer task.End()
	err = d.enter(start)
	for steps := 1; err == nil && len(d.frames) > 0; steps++ {
		err = d.advance()
		if steps%1024 == 0 && err == nil {
			err = task.Step(len(s.memo))
		}
		if steps%65536 == 0 && err == nil { // room for the memo to grow by a quarter
			err = job.Reserve("this search", memoBytes*limits.Bytes(len(s.memo)/4))
		}
	}
	if job.Refused(err) {
		s.memo = nil
	}
	return s.memo[start], err
}

// withParts appends to buffer some sorted heaps and the parts that are not empty, all in order.
func withParts(buffer, sorted, parts []int) []int {
	buffer = append(buffer, sorted...)
	for _, part := range parts {
		if part == 0 {
			continue
		}
		buffer = append(buffer, part)
		for i := len(buffer) - 1; i > 0 && buffer[i-1] > part; i-- {
			buffer[i-1], buffer[i] = part, buffer[i-1]
		}
	}
	return buffer
}

// lookUp returns the value of sorted heaps. If it finds none, it leaves their key in d.key.
func (d *descent[V]) lookUp(sorted []int) (value V, found bool) {
	if d.known != nil {
		if value, found := d.known(sorted); found {
			return value, true
		}
	}
	d.key = d.key[:0]
	for _, heap := range sorted {
		d.key = binary.AppendUvarint(d.key, uint64(heap))
	}
	value, found = d.memo[string(d.key)]
	return value, found
}

// enter starts on a position, and takes in the options whose values are known.
func (d *descent[V]) enter(key string) (err error) {
	d.frames, err = limits.Grow(d.job, "this search", d.frames, 1, stackBytes)
	if err := cmp.Or(err, d.job.Stopped()); err != nil {
		return err
	}
	d.frames = append(d.frames, frame{key: key, pending: len(d.pending), values: len(d.values)})
	d.heaps = d.heaps[:0]
	for rest := []byte(key); len(rest) > 0; {
		heap, length := binary.Uvarint(rest)
		d.heaps, rest = append(d.heaps, int(heap)), rest[length:]
	}
	going := true
	for i := len(d.heaps) - 1; i >= 0 && going && err == nil; i-- {
		if i == 0 || d.heaps[i] != d.heaps[i-1] {
			going, err = d.takeMovesOn(i)
		}
	}
	return err
}

// takeMovesOn goes through the moves on one of the top frame's heaps, and reports whether others still matter.
func (d *descent[V]) takeMovesOn(i int) (going bool, err error) {
	heap, going := d.heaps[i], true
	failure := d.rules.EachHeapMove(d.job, heap, game.AnyCount, func(m game.HeapMove) bool {
		d.option = append(d.option[:0], d.heaps[:i]...)
		d.option = withParts(d.option, d.heaps[i+1:], m.Left(heap))
		if value, found := d.lookUp(d.option); found {
			going = d.take(value)
			return going
		}
		d.pending, err = limits.Grow(d.job, "this search", d.pending, 1, stackBytes)
		d.pending = append(d.pending, string(d.key))
		if err == nil && len(d.pending)%4096 == 0 {
			err = d.job.Stopped()
		}
		return err == nil
	})
	return going, cmp.Or(err, failure)
}

// take gives the top frame the value of an option, and reports whether others still matter.
func (d *descent[V]) take(value V) bool {
	top := d.frames[len(d.frames)-1]
	if !slices.Contains(d.values[top.values:], value) {
		d.values = append(d.values, value)
	}
	if d.decisive != nil && d.decisive(value) {
		d.pending = d.pending[:top.pending]
		return false
	}
	return true
}

// advance deals with the top frame's last pending option, or finishes the frame.
func (d *descent[V]) advance() error {
	top := d.frames[len(d.frames)-1]
	if last := len(d.pending) - 1; last >= top.pending {
		key := d.pending[last]
		d.pending = d.pending[:last]
		value, found := d.memo[key]
		if !found {
			return d.enter(key)
		}
		d.take(value)
		return nil
	}
	value := d.combine(d.values[top.values:])
	d.memo[top.key] = value
	d.frames, d.values = d.frames[:len(d.frames)-1], d.values[:top.values]
	if len(d.frames) > 0 {
		d.take(value)
	}
	return nil
}
