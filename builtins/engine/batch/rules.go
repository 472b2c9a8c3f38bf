package batch

import (
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// Rules does for a batch what a game.Ruleset does for one position. It is for one goroutine.
type Rules struct {
	rules                         *game.Ruleset
	options, allow, valid, points Hook

	to, spare Heaps // the heaps after a move of the keys, and room for those that it changes
	vector    []int
	fitting   [Size]uint8
	question  Question // for the hooks other than options, which are asked while that one runs
}

// For returns some rules for batches of so many heaps, or nil if they have a key or a hook that cannot take them.
func For(rules *game.Ruleset, heaps int) *Rules {
	keys := game.Keys{"moves", "except", "vectors", "rays", "options", "allow", "valid", "points", "misere"}
	if !rules.UsesOnly(keys) || rules.Moves != nil || rules.AllowsVector != nil {
		return nil
	}
	r := &Rules{
		rules: rules, options: HookOf(rules.Options), allow: HookOf(rules.Allow), valid: HookOf(rules.Valid), points: HookOf(rules.Points),
		to: make(Heaps, heaps), spare: NewHeaps(heaps), vector: make([]int, heaps),
	}
	if rules.Options != nil && r.options == nil || rules.Allow != nil && r.allow == nil || rules.Valid != nil && r.valid == nil || rules.Points != nil && r.points == nil {
		return nil
	}
	return r
}

// Valid returns the lanes whose heaps can occur.
func (r *Rules) Valid(job *limits.Job, heaps Heaps, lanes Lanes) (_ Lanes, ok bool) {
	if r.valid == nil || len(lanes) == 0 {
		return lanes, true
	}
	r.question = Question{From: heaps, Lanes: lanes}
	return r.valid.Approved(job, &r.question)
}

// Allowed returns the lanes in which a candidate move is legal.
func (r *Rules) Allowed(job *limits.Job, from, to Heaps, lanes Lanes) (_ Lanes, ok bool) {
	lanes, ok = r.Valid(job, to, lanes)
	if r.allow == nil || len(lanes) == 0 || !ok {
		return lanes, ok
	}
	r.question = Question{From: from, To: to, State: r.rules.State, Lanes: lanes}
	return r.allow.Approved(job, &r.question)
}

// Points returns what a legal move earns under a points hook.
func (r *Rules) Points(job *limits.Job, from, to Heaps, lanes Lanes) (_ Column, ok bool) {
	r.question = Question{From: from, To: to, State: r.rules.State, Lanes: lanes}
	return r.points.Whole(job, &r.question)
}

// EachCandidate hands q.Emit the moves from q.From that have yet to pass Allowed. A move may
// come more than once, and a lane may get more after it has said that it wants none.
func (r *Rules) EachCandidate(job *limits.Job, q *Question) (ok bool) {
	for i := range q.From {
		clear(r.vector)
		r.vector[i] = 1
		if r.rules.Any || r.rules.Except != nil {
			r.eachMultiple(q, r.vector, r.rules.Except)
		}
		for lanes, k := q.Lanes, 0; len(lanes) > 0 && k < len(r.rules.Amounts); k++ {
			lanes = r.take(q, lanes, r.vector, r.rules.Amounts[k])
		}
	}
	for _, vector := range r.rules.Vectors {
		r.take(q, q.Lanes, vector, 1)
	}
	for _, ray := range r.rules.Rays {
		r.eachMultiple(q, ray, nil)
	}
	return r.options == nil || r.options.Run(job, q)
}

func (r *Rules) eachMultiple(q *Question, ray, except []int) {
	for lanes, times := q.Lanes, 1; len(lanes) > 0; times++ {
		if _, excepted := slices.BinarySearch(except, times); !excepted {
			lanes = r.take(q, lanes, ray, times)
		}
	}
}

// take emits a multiple of a vector in the lanes where it fits, and returns those of them that want more.
func (r *Rules) take(q *Question, lanes Lanes, vector []int, times int) Lanes {
	copy(r.to, q.From)
	for i, amount := range vector {
		if amount == 0 {
			continue
		}
		from, to, fitting, taken := q.From[i], r.spare[i].Cells, 0, float64(times*amount)
		for _, lane := range lanes {
			to[lane], r.fitting[uint8(fitting)] = from.At(lane)-taken, lane
			if to[lane] >= 0 {
				fitting++
			}
		}
		r.to[i], lanes = r.spare[i], r.fitting[:fitting]
	}
	if len(lanes) == 0 {
		return nil
	}
	return q.Emit(r.to, lanes)
}
