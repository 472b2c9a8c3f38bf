// Package lanes runs the tree of a hook on a whole batch of positions at once.
//
// Every value is a column, with a cell for each lane. Where lanes part ways, at a branch or
// a loop, each way is run for the lanes that take it. A value that all lanes share is worked out once.
//
// It takes less of Lua than package native does, and gives the same results. Whatever it does
// not take, and anything unusual in any lane, makes it refuse the batch.
package lanes

import (
	"math"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/batch"
	"nimlab/runtime/vm/native"
)

type (
	column = batch.Column
	lanes  = batch.Lanes

	// The closures that nodes compile to. Each is run for one lane or more, and has its own
	// room for what it returns. That is enough, since no function here calls itself.
	expression  func(lanes) column
	expressions func(lanes) []column
	condition   func(lanes) (yes, no lanes)
	// A statement returns the lanes that go on to the next.
	statement func(lanes) lanes
)

// A hook is a compiled tree, with all that a run of it changes.
type hook struct {
	host *native.Host
	// constants is never run. It has the strings, and the tables from outside the function.
	constants *native.Machine

	functions []*function
	locals    []variable
	declared  []bool
	// changesLists says that the tree stores into lists, so that what is read from one must be copied.
	changesLists bool

	// While compiling: the function, and where the innermost loop gathers the lanes that leave it.
	function *function
	leaving  *laneSet

	job      *limits.Job
	question *batch.Question
	turns    int // of loops
	// inExpression counts the calls under way whose results are wanted, in which no lane can drop out.
	inExpression int
	lists        arena[list]
	room         arena[batch.Cells]
	heaps, to    list
	approved     split
}

// Compile returns a program's tree as a hook for batches, or nil if it is recursive.
func Compile(program *native.Program, host *native.Host) batch.Hook {
	tree := program.Tree
	if tree.Recursive {
		return nil
	}
	h := &hook{
		host: host, constants: program.NewMachine(nil), changesLists: tree.Contains(storesIntoList),
		locals: make([]variable, tree.Locals), declared: make([]bool, tree.Locals),
	}
	for _, source := range tree.Functions {
		h.functions = append(h.functions, &function{Function: source})
		for _, parameter := range source.Params {
			h.declared[parameter] = true
		}
	}
	for _, h.function = range h.functions {
		h.function.body = h.statement(h.function.Body)
	}
	return h
}

// refusal is the panic that ends a run.
type refusal struct{}

func require(usual bool) {
	if !usual {
		panic(refusal{})
	}
}

// run calls the function, and hands use its first result.
func (h *hook) run(job *limits.Job, q *batch.Question, use func(result column)) (ok bool) {
	defer func() {
		if cause := recover(); cause != nil && cause != (refusal{}) {
			panic(cause)
		}
	}()
	h.job, h.question, h.inExpression, h.lists.used, h.room.used = job, q, 0, 0, 0
	h.heaps.show(q.From)
	h.to.show(q.To)
	var args []column
	if q.To == nil && q.Emit == nil { // the others get records, which the tree has as constants
		args = q.From
	}
	main := h.functions[0]
	main.call(h, args, q.Lanes)
	use(main.result(0))
	return true
}

func (h *hook) Approved(job *limits.Job, q *batch.Question) (approved lanes, ok bool) {
	ok = h.run(job, q, func(result column) { approved, _ = h.approved.byTruth(result, q.Lanes) })
	return approved, ok
}

func (h *hook) Whole(job *limits.Job, q *batch.Question) (results column, ok bool) {
	ok = h.run(job, q, func(result column) {
		results = result
		for _, lane := range q.Lanes {
			_, isWhole := native.Value(result.At(lane)).Whole()
			require(isWhole)
		}
	})
	return results, ok
}

func (h *hook) Run(job *limits.Job, q *batch.Question) bool {
	return h.run(job, q, func(result column) {
		for _, lane := range needed(q.Lanes, result.Mask) {
			require(native.Value(result.At(lane)).IsNil())
		}
	})
}

// needed returns the lanes in which to work out a column that has some mask.
func needed(active lanes, mask uint8) lanes {
	if mask == 0 {
		return batch.First(1)
	}
	return active
}

// A cell holds a native.Value, which may be one of the spare references: those number the lists of a run.
var (
	nilCell, trueCell, falseCell = float64(native.NilValue()), float64(native.Boolean(true)), float64(native.Boolean(false))
	nilColumn                    = column{Cells: &batch.Cells{nilCell}}
)

func isTrue(cell float64) bool { return native.Value(cell).IsTrue() }

// shared returns the cell that all active lanes must have in a column.
func shared(c column, active lanes) float64 {
	first := c.At(active[0])
	for _, lane := range needed(active, c.Mask) {
		require(math.Float64bits(c.At(lane)) == math.Float64bits(first))
	}
	return first
}

// A variable is a column that can be changed. Until it is, it may borrow the cells of one that cannot.
type variable struct {
	column
	own *batch.Cells
}

// declare gives the variable a value in some lanes, and a meaningless one in the others.
func (v *variable) declare(value column, active lanes) {
	v.borrow(value)
	const few = 24 // lanes, for which a loop is quicker than a copy of all
	own := v.own
	if active = needed(active, value.Mask); len(active) > few {
		copy(own[:], value.Cells[:])
		active = nil
	}
	for _, lane := range active {
		own[lane] = value.At(lane)
	}
	v.column = column{Cells: own, Mask: value.Mask}
}

// borrow is declare for a column that cannot change.
func (v *variable) borrow(value column) {
	if v.own == nil {
		v.own = new(batch.Cells)
	}
	v.column = value
}

// assign gives the variable a value in some lanes, and keeps that of the others.
func (v *variable) assign(value column, active lanes) {
	if v.Mask|value.Mask == 0 && math.Float64bits(v.Cells[0]) == math.Float64bits(value.Cells[0]) {
		return
	}
	own := v.spread()
	for _, lane := range active {
		own[lane] = value.At(lane)
	}
}

// spread gives each lane a cell of the variable's own.
func (v *variable) spread() *batch.Cells {
	own := v.own
	switch {
	case v.Mask == 0:
		for lane, cell := 0, v.Cells[0]; lane < batch.Size; lane++ {
			own[lane] = cell
		}
	case v.Cells != own:
		*own = *v.Cells
	}
	v.column = column{Cells: own, Mask: batch.Varying}
	return own
}

// A laneSet gathers lanes, each at most once.
type laneSet struct {
	room  [batch.Size]uint8
	count int
}

func (s *laneSet) add(more lanes) { s.count += copy(s.room[s.count:], more) }

// only makes the set a copy of some lanes whose own room is about to be used again.
func (s *laneSet) only(some lanes) lanes {
	s.count = copy(s.room[:], some)
	return s.all()
}

func (s *laneSet) all() lanes { return s.room[:s.count] }

// union returns the lanes of two sets that have none in common.
func (s *laneSet) union(a, b lanes) lanes {
	switch {
	case len(a) == 0:
		return b
	case len(b) == 0:
		return a
	}
	s.only(a)
	s.add(b)
	return s.all()
}

// A split is room for some lanes in two parts.
type split struct{ yes, no [batch.Size]uint8 }

func all(holds bool, active lanes) (yes, no lanes) {
	if holds {
		return active, nil
	}
	return nil, active
}

func (s *split) byTruth(c column, active lanes) (yes, no lanes) {
	if c.Mask == 0 {
		return all(isTrue(c.Cells[0]), active)
	}
	count := 0
	for i, lane := range active {
		s.yes[uint8(count)], s.no[uint8(i-count)] = lane, lane
		if isTrue(c.Cells[lane]) {
			count++
		}
	}
	return s.yes[:count], s.no[:len(active)-count]
}

// An arena hands out things that are used again in the next run.
type arena[T any] struct {
	things []*T
	used   int
}

func (a *arena[T]) next() *T {
	const most = 1 << 13
	require(a.used < most)
	if a.used == len(a.things) {
		a.things = append(a.things, new(T))
	}
	a.used++
	return a.things[a.used-1]
}
