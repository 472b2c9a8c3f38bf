package lab

import (
	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/present/report"
)

// Verify asks whether one opponent is perfect in every position that can follow from a game.
type Verify struct {
	Game
	Players
	// Sample is the most positions to try, or 0 for all of them if the game is not too large.
	Sample int
	Seed   uint64
}

// Ask tries the opponent.
func (q Verify) Ask(job *limits.Job) (v report.Verification, err error) {
	err = q.with(job, func(entrants []arena.Entrant) (err error) {
		v.Verification, err = arena.Verify(job, entrants, arena.Exam(q.Game), q.Sample, q.Seed)
		if err == nil {
			v.Name, v.Start = entrants[0].Name, q.Start
		}
		return err
	})
	return v, err
}
