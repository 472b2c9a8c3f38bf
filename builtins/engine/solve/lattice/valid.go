package lattice

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/batch"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
)

// A valid hook only takes positions away. A move along a line leaps over those, so they
// count as won and have no value, and everything else about the lines holds as before.

// isInvalid reports whether a valid hook refuses some heaps.
func (s *solver) isInvalid(job *limits.Job, heaps game.Heaps) (bool, error) {
	if s.Valid == nil {
		return false, nil
	}
	valid, err := s.Valid.Run(job, heaps)
	return !valid, game.Blame(job, "valid", err)
}

// declining passes a question on to a search where a table fails under a valid hook.
// The search meets only the positions that can follow, which may be far fewer, and all sound.
func (s *solver) declining(job *limits.Job, err error) error {
	if err == nil || s.Valid == nil {
		return err
	}
	if s.validFailed = game.IsRulesError(err); s.validFailed || job.Refused(err) {
		return method.ErrDeclined
	}
	return err
}

// invalidWithin returns a bit for each position of a box, which is set if it is not valid. It uses every core if it can.
func (s *solver) invalidWithin(job *limits.Job, b *box) ([]uint64, error) {
	batches := (b.size + batch.Size - 1) / batch.Size
	invalid, done := make([]uint64, batches*batch.Size/64), make([]bool, batches)
	task := job.Begin("valid positions", batches)
	defer task.End()
	var taken atomic.Int64
	var group sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), batches/batchesPerShare) {
		if rules := s.Fork(); rules != nil {
			v := newValidator(job.Fork(), rules, b, invalid)
			group.Go(func() {
				for first := 0; first < batches && v.job.Stopped() == nil; {
					first = int(taken.Add(batchesPerShare)) - batchesPerShare
					for i := first; i < min(batches, first+batchesPerShare); i++ {
						done[i] = v.mark(i) == nil
					}
				}
			})
		}
	}
	group.Wait()
	v := newValidator(job, s.Ruleset, b, invalid) // for what only the script can answer
	for i := range batches {
		if done[i] {
			continue
		}
		if err := task.Step(i); err != nil {
			return nil, err
		}
		if err := v.mark(i); err != nil {
			return nil, err
		}
	}
	return invalid, nil
}

const batchesPerShare = 64

// A validator marks invalid positions, for one goroutine.
type validator struct {
	*box
	job     *limits.Job
	rules   *game.Ruleset
	invalid []uint64

	hook     batch.Hook // or nil
	question batch.Question
	heaps    game.Heaps
}

func newValidator(job *limits.Job, rules *game.Ruleset, b *box, invalid []uint64) *validator {
	return &validator{box: b, job: job, rules: rules, invalid: invalid, hook: batch.HookOf(rules.Valid), question: batch.Question{From: batch.NewHeaps(len(b.bounds))}}
}

// mark sets the bits of batch number i.
func (v *validator) mark(i int) error {
	first, words := i*batch.Size, (*[batch.Size / 64]uint64)(v.invalid[i*batch.Size/64:])
	count := min(batch.Size, v.size-first)
	copy(words[:], slices.Repeat([]uint64{allBits}, len(words)))
	if valid, ok := v.askAtOnce(first, count); ok {
		for _, lane := range valid {
			words[lane/64] &^= 1 << (lane % 64)
		}
		return nil
	}
	v.heaps = v.position(first, v.heaps)
	for lane := range count {
		valid, err := v.rules.Valid.Run(v.job, v.heaps)
		if err != nil {
			return game.Blame(v.job, "valid", err)
		}
		if valid {
			words[lane/64] &^= 1 << (lane % 64)
		}
		game.Next(v.heaps, v.bounds)
	}
	return nil
}

func (v *validator) askAtOnce(first, count int) (valid batch.Lanes, ok bool) {
	if v.hook == nil {
		return nil, false
	}
	for i, stride := range v.strides {
		column, heap, left := &v.question.From[i], first/stride%(v.bounds[i]+1), stride-first%stride
		if column.Cells[0], column.Mask = float64(heap), 0; left >= count {
			continue
		}
		column.Mask = batch.Varying
		for lane := range column.Cells[:count] {
			column.Cells[lane] = float64(heap)
			if left--; left == 0 {
				if heap, left = heap+1, stride; heap > v.bounds[i] {
					heap = 0
				}
			}
		}
	}
	v.question.Lanes = batch.First(count)
	return v.hook.Approved(v.job, &v.question)
}
