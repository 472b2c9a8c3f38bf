// Package worker runs opponents in processes of their own, with their memory capped.
//
// The parent referees, and the worker counts the CPU time that its script uses. The
// worker holds a copy of the rules whose hooks ask the parent, and it asks the parent
// to solve the game in hand. They talk in gob over the worker's standard input and
// output, strictly by turns: the parent sends an order, and the worker a note.
package worker

import (
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/nim/scripted"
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

// An orderKind says what a worker is to have its script do.
type orderKind int

const (
	load orderKind = iota + 1
	start
	choose
	finish
)

// An order goes to the worker. It is something to do, or the answer to a request.
type order struct {
	Kind   orderKind
	Script *scriptOrder // with load
	Rules  *rulesOrder  // if they have changed
	Game   gameOrder
	Seat   int    // with start and finish
	Seed   uint64 // if not 0, restarts the script's random stream

	Answer *answer
}

type scriptOrder struct {
	File   *loader.File // unless it is the one that the worker loaded last
	Seed   uint64
	Access limits.Access
	Time   time.Duration
}

// A note comes from the worker. It is a request, or the result of an order.
type note struct {
	Request *request

	Move   game.MoveRequest
	Line   int    // of the return that gave Move
	File   string // that Line is in, if that has changed
	Loaded *loadNote
	Output string
	// Large says that the worker holds much memory, which the next script should not inherit.
	Large bool

	Failure string
	Excerpt string
	Cause   arena.Cause // "" if the script is not to blame for Failure
	// Stuck says that the script is past its time in a step that cannot be stopped.
	Stuck bool
}

// A loadNote is what loading a script showed.
type loadNote struct {
	Ran                 bool // to its end, whatever it returned
	HasStart, HasFinish bool
	Choose              scripted.Place
	Required            []string // the files of its modules
}

// capped keeps the start of what is written to it, and a byte more to show that there was more.
type capped []byte

func (c *capped) Write(text []byte) (int, error) {
	*c = append(*c, text[:min(len(text), outputLimit+1-len(*c))]...)
	return len(text), nil
}
