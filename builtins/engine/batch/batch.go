// Package batch asks rules about many positions at once. A hook that is run for a whole
// batch takes each of its steps once, and does that step for every position in a tight loop.
//
// The positions of a batch differ only in their heaps, and each has a lane. A batch can
// always be refused, and its positions must then be asked about one by one.
package batch

import (
	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// Size is how many lanes there are. A byte can name just those, which spares every check of bounds.
const Size = 256

// Lanes is a set of lanes, in any order.
type Lanes []uint8

var allLanes = func() (lanes [Size]uint8) {
	for i := range lanes {
		lanes[i] = uint8(i)
	}
	return lanes
}()

// First returns the first few lanes, in order. They must not be changed.
func First(count int) Lanes { return allLanes[:count:count] }

// Cells is room for a number in each lane. They are floats because Lua's numbers are.
type Cells [Size]float64

// Column is a number for each lane.
type Column struct {
	Cells *Cells
	// Mask is Varying, or 0 if all lanes share the first cell.
	Mask uint8
}

// Varying is the Mask of a column in which each lane has a cell of its own.
const Varying = Size - 1

// At returns the number in a lane.
func (c Column) At(lane uint8) float64 { return c.Cells[lane&c.Mask] }

// Heaps has a column for each heap.
type Heaps []Column

// NewHeaps returns varying columns for some heaps.
func NewHeaps(count int) Heaps {
	heaps := make(Heaps, count)
	for i := range heaps {
		heaps[i] = Column{new(Cells), Varying}
	}
	return heaps
}

// Question is what a hook is asked. A valid hook gets only From, and an options hook no To.
type Question struct {
	From, To Heaps
	State    game.State
	Lanes    Lanes
	// Emit takes moves from an options hook, and returns the lanes that want more. It
	// may keep neither argument. The heaps are sound, and as many as before.
	Emit func(to Heaps, lanes Lanes) Lanes
}

// Hook is a hook that runs on batches, for one goroutine. What it returns is valid until
// its next call. ok is false if it refuses, which it does rather than fail.
type Hook interface {
	// Approved returns the lanes for which the hook's result is true.
	Approved(job *limits.Job, q *Question) (lanes Lanes, ok bool)
	// Whole returns the hook's results, which are whole numbers.
	Whole(job *limits.Job, q *Question) (results Column, ok bool)
	// Run calls a hook that has no result.
	Run(job *limits.Job, q *Question) (ok bool)
}

// Code is the game.Code of a hook that may be able to run on batches.
type Code interface {
	// ForBatches returns the hook as it now stands, or nil.
	ForBatches() Hook
}

// HookOf returns a hook for batches, or nil if h is nil or has none.
func HookOf[F any](h *game.Hook[F]) Hook {
	if h == nil {
		return nil
	}
	if code, ok := h.Code.(Code); ok {
		return code.ForBatches()
	}
	return nil
}
