package lab

import (
	"errors"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/present/describe"
	"nimlab/builtins/present/report"
)

// Tournament asks how some opponents rank when every pair plays from both seats.
type Tournament struct {
	Game
	Players
	Games int  // the starts for each pair
	Fixed bool // all of them are the game's own start
	Seed  int64
	Rank  arena.Measure
}

// ErrTooFewPlayers refuses a tournament with nobody to play against.
var ErrTooFewPlayers = errors.New("it takes at least two opponents, or a folder of them, or a zip")

// Ask plays the tournament. If the job is stopped it returns the games so far, and the cause.
func (q Tournament) Ask(job *limits.Job) (s report.Standings, err error) {
	err = q.with(job, func(entrants []arena.Entrant) (err error) {
		if len(entrants) < 2 {
			return ErrTooFewPlayers
		}
		s.Report, err = arena.Tournament{
			Entrants: entrants, Analyzer: q.Analyzer, Start: q.Start, Games: q.Games, Fixed: q.Fixed, Seed: q.Seed, RankBy: q.Rank,
			RulesText: describe.Rules(q.Start.Rules, len(q.Start.Heaps)), Reason: describe.Reason,
		}.Run(job)
		return err
	})
	return s, err
}
