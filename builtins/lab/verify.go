package lab

import (
	"io"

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

// Verdict answers Verify.
type Verdict struct {
	arena.Verification
	name string
	game Game
}

// Ask tries the opponent.
func (q Verify) Ask(job *limits.Job) (v Verdict, err error) {
	err = q.with(job, func(entrants []arena.Entrant) (err error) {
		v.Verification, err = arena.Verify(job, entrants, q.exam(), q.Sample, q.Seed)
		if err == nil {
			v.name, v.game = entrants[0].Name, q.Game
		}
		return err
	})
	return v, err
}

// Write implements Result.
func (v Verdict) Write(_ *limits.Job, out io.Writer, format report.Format) error {
	if format == report.JSON {
		return report.VerificationJSON(out, v.name, v.game.Start, v.Verification)
	}
	report.Verification(out, v.name, v.game.Start, v.Verification)
	return nil
}
