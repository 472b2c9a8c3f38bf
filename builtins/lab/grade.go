package lab

import (
	"errors"
	"io"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/present/report"
)

// Grade asks for each player's score in every position that can follow from some games.
type Grade struct {
	Games []Game
	Players
	Seed   int64
	Copies arena.CopyFinder
}

// Grades answers Grade.
type Grades struct{ *report.GradeSheet }

// Ask grades the class.
func (q Grade) Ask(job *limits.Job) (g Grades, err error) {
	if len(q.Sources) == 0 {
		return g, errors.New("there is nobody to grade; give a folder, a zip or a list of opponents")
	}
	err = q.with(job, func(entrants []arena.Entrant) error {
		grading := arena.Grading{Entrants: entrants, Seed: q.Seed}
		for _, game := range q.Games {
			grading.Exams = append(grading.Exams, game.exam())
		}
		grades, err := grading.Run(job)
		if err == nil {
			g.GradeSheet, err = report.NewGradeSheet(job, grading, grades, q.Copies)
		}
		return err
	})
	return g, err
}

// Write implements Result.
func (g Grades) Write(_ *limits.Job, out io.Writer, format report.Format) error {
	return g.GradeSheet.Write(out, format)
}
