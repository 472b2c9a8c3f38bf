package lab

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/copies"
	"nimlab/builtins/present/report"
)

// Grade asks for each player's score in every position that can follow from some games.
type Grade struct {
	Games []Game
	// Assignment, if not nil, gives the games in their place, and makes marks of the scores.
	Assignment *Assignment
	Players
	Seed   int64
	Copies copies.Finder
}

// Assignment is the work that a teacher has set.
type Assignment struct {
	Title string
	// Entry is the name of the file that each student hands in, or "".
	Entry string
	Parts []Part
}

// Part is one game of an assignment, and what it is worth.
type Part struct {
	Game
	Marks float64
}

// Ask grades the class. After Ctrl-C it returns the rows that were finished, and the cause.
func (q Grade) Ask(job *limits.Job) (g *report.GradeSheet, err error) {
	if len(q.Sources) == 0 {
		return g, errors.New("there is nobody to grade; give a folder, a zip or a list of opponents")
	}
	grading := arena.Grading{Seed: q.Seed, WithChance: q.Assignment != nil}
	var marks []float64
	if q.Assignment != nil {
		q.Entry, q.Games = cmp.Or(q.Entry, q.Assignment.Entry), nil
		for _, part := range q.Assignment.Parts {
			q.Games, marks = append(q.Games, part.Game), append(marks, part.Marks)
		}
	}
	for _, game := range q.Games {
		grading.Exams = append(grading.Exams, arena.Exam(game))
	}
	err = q.with(job, func(entrants []arena.Entrant) error {
		if q.OneSubmission && len(entrants) != 1 {
			return fmt.Errorf("this format is for one student's work, and here are %d students", len(entrants))
		}
		grading.Entrants = entrants
		grades, stopped := grading.Run(job)
		if stopped != nil && grades == nil {
			return stopped
		}
		if stopped != nil {
			job = limits.NewJob(context.WithoutCancel(job))
		}
		sheet, err := report.NewGradeSheet(job, grading, grades, q.Copies)
		if err == nil && q.Assignment != nil {
			err = sheet.AddMarks(q.Assignment.Title, marks)
		}
		if err == nil {
			g, sheet.Interrupted = sheet, stopped != nil
		}
		return errors.Join(stopped, err)
	})
	return g, err
}
