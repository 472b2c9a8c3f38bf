package lanes

import (
	"slices"

	"nimlab/builtins/engine/batch"
	"nimlab/runtime/vm/native"
)

func (h *hook) statement(n *native.Node) statement {
	switch n.Op {
	case native.Block:
		return h.block(n.Args)
	case native.Assign:
		return h.assignment(n)
	case native.If:
		return h.branch(n)
	case native.While, native.Repeat:
		return h.conditionalLoop(n)
	case native.For:
		return h.countingLoop(n)
	case native.ForEach:
		return h.listLoop(n)
	case native.Break:
		leaving := h.leaving
		return func(active lanes) lanes {
			leaving.add(active)
			return nil
		}
	case native.Return:
		return h.returning(n)
	case native.Call:
		f, args := h.functions[n.Index], h.expressions(n.Args)
		var going laneSet
		return func(active lanes) lanes { return going.only(f.call(h, args(active), active)) }
	case native.Builtin:
		return h.builtinStatement(n)
	}
	return refuse
}

func (h *hook) block(nodes []*native.Node) statement {
	steps := make([]statement, len(nodes))
	for i, n := range nodes {
		steps[i] = h.statement(n)
	}
	return func(active lanes) lanes {
		for i := 0; i < len(steps) && len(active) > 0; i++ {
			active = steps[i](active)
		}
		return active
	}
}

func (h *hook) branch(n *native.Node) statement {
	test, then, otherwise := h.condition(n.Args[0]), h.statement(n.Args[1]), h.statement(n.Args[2])
	var going laneSet
	return func(active lanes) lanes {
		yes, no := test(active)
		return going.union(then(yes), otherwise(no))
	}
}

// assignment works out tables, keys and values, and only then assigns. The first assignment
// to a local in the tree is its declaration, which no other lane can see.
func (h *hook) assignment(n *native.Node) statement {
	targets, sources := n.Sides()
	tables, keys, declares := make([]expression, len(targets)), make([]expression, len(targets)), make([]bool, len(targets))
	for i, target := range targets {
		switch target.Op {
		case native.Local:
			declares[i], h.declared[target.Index] = !h.declared[target.Index], true
		case native.Index:
			tables[i], keys[i] = h.expression(target.Args[0]), h.expression(target.Args[1])
		default:
			return refuse
		}
	}
	evaluate := h.expressions(sources)
	lists, places, values := make([]*list, len(targets)), make([]variable, len(targets)), make([]variable, len(targets))
	return func(active lanes) lanes {
		for i, table := range tables {
			if table != nil {
				lists[i] = h.listIn(table(active), active)
				places[i].declare(keys[i](active), active)
			}
		}
		results := evaluate(active)
		for i := range values {
			values[i].column = nth(results, i)
			if len(values) > 1 && !declares[i] { // it may lie in another of the targets
				values[i].declare(values[i].column, active)
			}
		}
		for i := len(targets) - 1; i >= 0; i-- {
			switch {
			case tables[i] != nil:
				h.store(lists[i], places[i].column, values[i].column, active)
			case declares[i]:
				h.declare(targets[i].Index, values[i].column, active)
			default:
				h.locals[targets[i].Index].assign(values[i].column, active)
			}
		}
		return active
	}
}

// declare gives a local its first value. The question's heaps need no copy.
func (h *hook) declare(local int, value column, active lanes) {
	if slices.Contains(h.question.From, value) {
		h.locals[local].borrow(value)
	} else {
		h.locals[local].declare(value, active)
	}
}

func nth(values []column, i int) column {
	if i < len(values) {
		return values[i]
	}
	return nilColumn
}

// loop compiles a body that is run for as long as some lanes pass enter, which gets the number of the turn.
func (h *hook) loop(block *native.Node) func(active lanes, enter func(turn int, active lanes) (yes, no lanes)) lanes {
	const turnsPerLook = 64
	var left, inside laneSet
	outer := h.leaving
	h.leaving = &left
	body := h.statement(block)
	h.leaving = outer
	return func(active lanes, enter func(int, lanes) (yes, no lanes)) lanes {
		left.count = 0
		for turn := 0; len(active) > 0; turn++ {
			if h.turns++; h.turns%turnsPerLook == 0 {
				require(h.job.Stopped() == nil)
			}
			yes, no := enter(turn, inside.only(active))
			left.add(no)
			active = body(yes)
		}
		return left.all()
	}
}

func (h *hook) conditionalLoop(n *native.Node) statement {
	loop, test := h.loop(n.Args[1]), h.condition(n.Args[0])
	enter := func(_ int, active lanes) (yes, no lanes) { return test(active) }
	if again := opposite(test); n.Op == native.Repeat {
		enter = func(turn int, active lanes) (yes, no lanes) {
			if turn == 0 {
				return active, nil
			}
			return again(active)
		}
	}
	return func(active lanes) lanes { return loop(active, enter) }
}

func (h *hook) countingLoop(n *native.Node) statement {
	h.declared[n.Index] = true
	from, to, by, loop := h.expression(n.Args[0]), h.expression(n.Args[1]), h.expression(n.Args[2]), h.loop(n.Args[3])
	var first, last, step variable
	counter, s := &h.locals[n.Index], new(split)
	counter.own = new(batch.Cells)
	enter := func(turn int, active lanes) (yes, no lanes) {
		counter.column = column{Cells: counter.own, Mask: first.Mask | step.Mask}
		cells, mask, first, last, step := counter.own, counter.Mask, first.column, last.column, step.column
		tested, turns, count := needed(active, mask|last.Mask), float64(turn), 0
		for i, lane := range tested {
			value := first.At(lane) + turns*step.At(lane)
			cells[lane&mask], s.yes[uint8(count)], s.no[uint8(i-count)] = value, lane, lane
			if (last.At(lane)-value)*step.At(lane) >= 0 {
				count++
			}
		}
		if count == 0 || count == len(tested) {
			return all(count > 0, active)
		}
		return s.yes[:count], s.no[:len(active)-count]
	}
	return func(active lanes) lanes {
		first.declare(from(active), active)
		last.declare(to(active), active)
		step.declare(by(active), active)
		for _, lane := range needed(active, first.Mask|last.Mask|step.Mask) { // with small whole numbers nothing is rounded
			require(isSmall(first.At(lane)) && isSmall(step.At(lane)) && step.At(lane) != 0 && max(last.At(lane), -last.At(lane)) < 1<<50)
		}
		return loop(active, enter)
	}
}

func isSmall(cell float64) bool { return float64(int32(cell)) == cell }

// listLoop compiles a loop over ipairs, or over pairs of a list that keeps its length.
func (h *hook) listLoop(n *native.Node) statement {
	key, value := &h.locals[n.Args[0].Index], &h.locals[n.Args[1].Index]
	h.declared[n.Args[0].Index], h.declared[n.Args[1].Index] = true, true
	table, loop, cell := h.table(n.Args[2]), h.loop(n.Args[3]), column{Cells: new(batch.Cells)}
	var own *list
	var constant []native.Value
	length := 0
	enter := func(turn int, active lanes) (yes, no lanes) {
		if own != nil {
			require(turn == 0 || n.Text == "ipairs" || length == len(own.items))
			length = len(own.items)
		}
		if turn >= length {
			return nil, active
		}
		cell.Cells[0] = float64(turn + 1)
		key.declare(cell, active)
		if own != nil {
			value.declare(own.items[turn].column, active)
		} else {
			cell.Cells[0] = float64(constant[turn])
			value.declare(cell, active)
		}
		return active, nil
	}
	return func(active lanes) lanes {
		var c column
		if own, c = table(active); own == nil {
			var plain bool
			constant, plain = h.constantIn(shared(c, active))
			length = len(constant)
			require(n.Text == "ipairs" || plain)
		}
		return loop(active, enter)
	}
}
