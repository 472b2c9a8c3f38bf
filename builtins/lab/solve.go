package lab

import (
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/engine/solve/huge"
	"nimlab/builtins/present/report"
)

// Solve asks who wins a game, with which moves, and why.
type Solve struct {
	Game
	// ForProgram adds what a person would not wait for or read: many more moves, and the Grundy value or the margin.
	ForProgram bool
}

// Ask solves the game.
func (q Solve) Ask(job *limits.Job) (s report.Solution, err error) {
	most := movesToList(q.ForProgram, len(q.Start.Heaps))
	s.Game = q.Start
	s.Solution, err = q.Analyzer.Solve(job, q.Start, most+1)
	if err != nil {
		return s, err
	}
	if len(s.Moves) > most {
		s.Moves, s.Unlisted = s.Moves[:most], true
	}
	if !q.Start.Over() {
		s.Method = q.Analyzer.LastWork(job).Method
	}
	if q.ForProgram && q.Start.Rules.HasPoints() {
		s.Margin = q.numberInReach(job, solve.AskMargin)
	} else if q.ForProgram {
		s.Value = q.numberInReach(job, solve.AskGrundy)
	}
	return s, job.Stopped()
}

// movesToList returns the most moves that a solution lists. Each has all the heaps that it leaves.
func movesToList(forProgram bool, heaps int) int {
	const mostMoves, mostHeapsInAll = 10_000, 2_000_000
	most := report.MovesShown
	if forProgram {
		most = mostMoves
	}
	return max(1, min(most, mostHeapsInAll/heaps))
}

// numberInReach returns nil if the game has no such number, or if it is far harder to find than the winner was.
func (q Solve) numberInReach(job *limits.Job, question solve.Question) *int {
	var answer solve.Answer
	err := job.Timed(5*time.Second, func(job *limits.Job) (err error) {
		answer, err = q.Analyzer.Answer(job, q.Start, question)
		return err
	})
	if err != nil {
		return nil
	}
	return &answer.Value
}

// SolveHuge is Solve for a start with 2^53 tokens or more, which no game can hold.
type SolveHuge struct {
	Analyzer   *solve.Analyzer
	Heaps      huge.Heaps
	ForProgram bool
}

// Ask solves the start.
func (q SolveHuge) Ask(job *limits.Job) (s report.HugeSolution, err error) {
	most := movesToList(q.ForProgram, len(q.Heaps))
	s.Rules, s.Heaps = q.Analyzer.Rules, q.Heaps
	s.Solution, err = huge.Solve(job, q.Analyzer, q.Heaps, most+1)
	if len(s.Moves) > most {
		s.Moves, s.Unlisted = s.Moves[:most], true
	}
	return s, err
}
