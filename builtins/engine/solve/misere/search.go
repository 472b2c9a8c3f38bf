package misere

import (
	"cmp"
	"encoding/binary"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// A descent searches a sum of heaps that a quotient does not cover, until it comes to those that it does.
// It goes depth first on a stack of its own, and keeps what it finds in the Solver's memo.
type descent struct {
	*Solver
	quotient Quotient
	job      *limits.Job
	frames   []frame
	pending  []string // the keys of options that have yet to be solved; each frame owns the end

	heaps, option []int
	key           []byte
}

type frame struct {
	key     string
	pending int  // where its own begin
	lost    bool // it has options, and all that are solved so far are won
}

// About what is kept for a position in the memo, and for one on the stack.
const memoBytes, stackBytes limits.Bytes = 64, 96

// isLost solves some heaps. If q does not cover them all, it searches until it does.
// Until then the small heaps must stay as they are: heaps that are alike in q may
// differ beside a larger one.
func (s *Solver) isLost(job *limits.Job, q Quotient, heaps []int) (lost bool, err error) {
	if q.Covers(slices.Max(heaps)) {
		return q.Lost[q.product(heaps)], nil
	}
	d := &descent{Solver: s, quotient: q, job: job}
	if lost, found := d.lookUp(withParts(nil, nil, heaps)); found {
		return lost, nil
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
		s.memo = map[string]bool{}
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

// lookUp reports whether sorted heaps are lost. If that is not known, it leaves their key in d.key.
func (d *descent) lookUp(sorted []int) (lost, found bool) {
	if q := &d.quotient; len(sorted) == 0 || q.Covers(sorted[len(sorted)-1]) {
		return q.Lost[q.Product(q.Classes, sorted)], true
	}
	d.key = d.key[:0]
	for _, heap := range sorted {
		d.key = binary.AppendUvarint(d.key, uint64(heap))
	}
	lost, found = d.memo[string(d.key)]
	return lost, found
}

// enter starts on a position, and takes in the options whose outcomes are known.
func (d *descent) enter(key string) (err error) {
	d.frames, err = limits.Grow(d.job, "this search", d.frames, 1, stackBytes)
	if err := cmp.Or(err, d.job.Stopped()); err != nil {
		return err
	}
	d.frames = append(d.frames, frame{key: key, pending: len(d.pending)})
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
func (d *descent) takeMovesOn(i int) (going bool, err error) {
	heap, going := d.heaps[i], true
	failure := d.rules.EachHeapMove(d.job, heap, game.AnyCount, func(m game.HeapMove) bool {
		d.option = append(d.option[:0], d.heaps[:i]...)
		d.option = withParts(d.option, d.heaps[i+1:], m.Left(heap))
		if lost, found := d.lookUp(d.option); found {
			going = d.take(lost)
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

// take gives the top frame the outcome of an option, and reports whether others still matter.
func (d *descent) take(lost bool) bool {
	top := &d.frames[len(d.frames)-1]
	top.lost = !lost
	if lost {
		d.pending = d.pending[:top.pending]
	}
	return !lost
}

// advance deals with the top frame's last pending option, or finishes the frame.
func (d *descent) advance() error {
	top := d.frames[len(d.frames)-1]
	if last := len(d.pending) - 1; last >= top.pending {
		key := d.pending[last]
		d.pending = d.pending[:last]
		lost, found := d.memo[key]
		if !found {
			return d.enter(key)
		}
		d.take(lost)
		return nil
	}
	d.memo[top.key], d.frames = top.lost, d.frames[:len(d.frames)-1]
	if len(d.frames) > 0 {
		d.take(top.lost)
	}
	return nil
}
