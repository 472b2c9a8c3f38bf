package arena

import (
	"fmt"
	"maps"
	"slices"
	"sync"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// Verification is the result of Verify.
type Verification struct {
	// Reachable counts the unfinished positions, and Covered those that were tried.
	Reachable, Covered int
	// Mistake is the smallest game in which the script went wrong, or nil if it is perfect.
	Mistake *Mistake
	// NotLoaded says that the mistake is a forfeit at the start, as the script did not load.
	NotLoaded bool
	// Read is the fields that the hooks read, and so those that tell positions apart.
	Read game.Fields
}

// Verify tries the one entrant in a list in each position of an exam, from the
// fewest tokens up, until it forfeits or worsens its outcome. In a loopy game it must
// also make progress.
func Verify(job *limits.Job, entrants []Entrant, exam Exam, seed uint64) (v Verification, err error) {
	if len(entrants) != 1 {
		return v, fmt.Errorf("it takes one opponent, and that names %d", len(entrants))
	}
	if err := checkPositions(job, exam.Start); err != nil {
		return v, err
	}
	s := newSitting(side{entry: &enter(entrants)[0], seed: seed}, exam, new(sync.Mutex))
	s.referee.Lock()
	defer s.referee.Unlock()
	if err := s.load(job); err != nil {
		return v, err
	}
	if s.fault != nil {
		return Verification{Mistake: &Mistake{Game: exam.Start, Forfeit: s.fault, Printed: s.output()}, NotLoaded: true}, nil
	}
	s.trials, err = exam.prepare(job)
	if err != nil {
		return v, err
	}
	v.Reachable, v.Read = s.positions, s.read
	task := job.Begin("positions verified", len(s.list))
	defer task.End()
	for i := 0; i < len(s.list) && v.Mistake == nil; i++ {
		if err := task.Step(i); err != nil {
			return v, err
		}
		v.Covered = max(v.Covered, s.list[i].position+1) // positions are numbered in this order
		v.Mistake, err = s.try(job, i)
		if err != nil {
			return v, err
		}
	}
	if v.Mistake != nil {
		return v, nil
	}
	stalls, err := s.stalls(job)
	if len(stalls) > 0 {
		v.Mistake = stalls[slices.Min(slices.Collect(maps.Keys(stalls)))]
	}
	return v, err
}
