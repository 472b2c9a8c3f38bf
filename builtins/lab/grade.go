package lab

import (
	"context"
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

// Ask grades the class. After Ctrl-C it returns the rows that were finished, and the cause.
func (q Grade) Ask(job *limits.Job) (g Grades, err error) {
	if len(q.Sources) == 0 {
		return g, errors.New("there is nobody to grade; give a folder, a zip or a list of opponents")
	}
	err = q.with(job, func(entrants []arena.Entrant) error {
		grading := arena.Grading{Entrants: entrants, Seed: q.Seed}
		for _, game := range q.Games {
			grading.Exams = append(grading.Exams, game.exam())
		}
		grades, stopped := grading.Run(job)
		if stopped != nil && grades == nil {
			return stopped
		}
		if stopped != nil {
			job = limits.NewJob(context.WithoutCancel(job))
		}
		sheet, err := report.NewGradeSheet(job, grading, grades, q.Copies)
		if err == nil {
			g.GradeSheet, sheet.Interrupted = sheet, stopped != nil
		}
		return errors.Join(stopped, err)
	})
	return g, err
}

// Write implements Result.
func (g Grades) Write(_ *limits.Job, out io.Writer, format report.Format) error {
	return g.GradeSheet.Write(out, format)
}
