// Package worker runs an opponent in a process of its own, with its memory capped.
//
// The parent referees and keeps time. The worker holds a copy of the rules whose
// hooks ask the parent, and it asks the parent to solve the game in hand. They
// talk in gob over the worker's standard input and output, strictly by turns.
package worker

import (
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/game"
	"nimlab/runtime/loader"
)

// Argument makes the binary a worker, if it is the only one.
const Argument = "--worker"

const (
	// memoryLimit is what a script may keep.
	memoryLimit = 256 * limits.MiB
	// outputLimit is how much of what a script prints in one game is kept.
	outputLimit = 2000
)

type orderKind int

const (
	load orderKind = iota + 1
	start
	choose
	finish
)

// An order goes to the worker. It is a job, or the answer to a request.
type order struct {
	Kind   orderKind
	Script *scriptOrder
	Rules  *rulesOrder // if they have changed
	// The game is Root, if set, or else the last one cut back to depth Keep, and then Moves.
	Root    *game.Position
	Keep    int
	Moves   []game.Move
	Verdict game.Verdict
	Seat    int

	Answer *answer
}

type scriptOrder struct {
	File     *loader.File // the first time only
	Seed     uint64
	NoSolver bool
	Time     time.Duration
}

// A note comes from the worker. It is a request, or the result of a job.
type note struct {
	Request *request

	Move                game.MoveRequest
	Place               string
	HasStart, HasFinish bool
	Output              string
	Failure             string
	Cause               arena.Cause // "" if the script is not to blame for Failure
}
