package lab

import (
	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/present/report"
)

// Compare asks which of two opponents is stronger.
type Compare struct {
	Game
	Players
	Pairs int  // the most pairs of games to play
	Fixed bool // all of them begin at the game's own start
	Seed  int64
}

// Ask plays until it is clear. After Ctrl-C it returns the pairs so far, and the cause.
func (q Compare) Ask(job *limits.Job) (c report.Comparison, err error) {
	c.Start, c.Seed = q.Start, q.Seed
	err = q.with(job, func(entrants []arena.Entrant) (err error) {
		c.Compared, err = arena.Comparison{Entrants: entrants, Analyzer: q.Analyzer, Start: q.Start, Pairs: q.Pairs, Fixed: q.Fixed, Seed: q.Seed}.Run(job)
		return err
	})
	return c, err
}
