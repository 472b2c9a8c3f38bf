// Package lab is the one path for each question that nimlab answers. The shell, the
// prompt, Lua and the playground all fill in a request, such as Solve or Tournament, and
// call its Ask. The result is one value, from which the text, the JSON and what Lua
// returns are all made, so that they cannot disagree.
//
// It may not import Lua, and does not touch files or processes.
package lab

import (
	"io"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/present/report"
)

// Result is the answer to a question.
type Result interface {
	// Write writes it in one of the formats of its question. Every question has report.Text and report.JSON.
	Write(job *limits.Job, out io.Writer, format report.Format) error
}

// Game is a game to ask about, with the analyzer of its rules.
type Game struct {
	Analyzer *solve.Analyzer
	Start    *game.Game
}

// NewGame returns the game at the start of some rules.
func NewGame(job *limits.Job, a *solve.Analyzer) (Game, error) {
	start, err := a.Rules.Begin(job, a.Rules.Start, 1)
	return Game{a, start}, err
}
