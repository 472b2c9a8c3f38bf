package lanes

import (
	"math"

	"nimlab/builtins/engine/batch"
	"nimlab/runtime/vm/native"
)

func refuse[T any](lanes) T { panic(refusal{}) }

// expression compiles a node for its first value.
func (h *hook) expression(n *native.Node) expression {
	switch {
	case n.IsConstant():
		c := column{Cells: &batch.Cells{float64(h.constants.Constant(n))}}
		return func(lanes) column { return c }
	case n.Op >= native.Add && n.Op <= native.Pow:
		return h.arithmetic(n.Op, n.Args[0], n.Args[1])
	case n.Op >= native.Eq && n.Op <= native.Ge || n.Op == native.Not || (n.Op == native.And || n.Op == native.Or) && n.Type == native.BooleanType:
		return choice(h.condition(n), h.expression(&native.Node{Op: native.True}), h.expression(&native.Node{Op: native.False}))
	case n.IsMultiple():
		return h.first(n)
	}
	switch n.Op {
	case native.Local:
		local := &h.locals[n.Index]
		return func(lanes) column { return local.column }
	case native.Neg:
		return h.arithmetic(native.Mul, n.Args[0], &native.Node{Op: native.Number, Number: -1})
	case native.And, native.Or:
		return h.logical(n)
	case native.First:
		return h.expression(n.Args[0])
	case native.Len:
		return h.length(n)
	case native.Index:
		return h.index(n.Args[0], n.Args[1])
	case native.Field:
		return h.field(n)
	case native.NewTable:
		return h.constructor(n)
	}
	return refuse
}

// arithmetic gives a NaN for operands that are not numbers, as for results that are none, and refuses those.
func (h *hook) arithmetic(op native.Op, left, right *native.Node) expression {
	first, second, out := h.expression(left), h.expression(right), new(batch.Cells)
	return func(active lanes) column {
		x, y := first(active), second(active)
		active = needed(active, x.Mask|y.Mask)
		switch op {
		case native.Add:
			for _, lane := range active {
				out[lane] = number(x.At(lane) + y.At(lane))
			}
		case native.Sub:
			for _, lane := range active {
				out[lane] = number(x.At(lane) - y.At(lane))
			}
		case native.Mul:
			for _, lane := range active {
				out[lane] = number(x.At(lane) * y.At(lane))
			}
		default:
			for _, lane := range active {
				out[lane] = number(float64(native.Operate(op, native.Value(x.At(lane)), native.Value(y.At(lane)))))
			}
		}
		return column{Cells: out, Mask: x.Mask | y.Mask}
	}
}

func number(cell float64) float64 {
	require(!math.IsNaN(cell))
	return cell
}

// choice gives one expression in the lanes that pass a test, and another in the rest.
func choice(test condition, then, otherwise expression) expression {
	out := new(batch.Cells)
	return func(active lanes) column {
		yes, no := test(active)
		switch {
		case len(no) == 0:
			return then(yes)
		case len(yes) == 0:
			return otherwise(no)
		}
		for c, i := then(yes), 0; i < len(yes); i++ {
			out[yes[i]] = c.At(yes[i])
		}
		for c, i := otherwise(no), 0; i < len(no); i++ {
			out[no[i]] = c.At(no[i])
		}
		return column{Cells: out, Mask: batch.Varying}
	}
}

// logical compiles "and" and "or" for their value.
func (h *hook) logical(n *native.Node) expression {
	second := h.expression(n.Args[1])
	if n.Op == native.And && n.Args[0].Type == native.BooleanType {
		return choice(h.condition(n.Args[0]), second, h.expression(&native.Node{Op: native.False}))
	}
	var value column
	var parts split
	first := h.expression(n.Args[0])
	test := func(active lanes) (yes, no lanes) {
		value = first(active)
		return parts.byTruth(value, active)
	}
	if n.Op == native.And {
		return choice(test, second, func(lanes) column { return value })
	}
	return choice(test, func(lanes) column { return value }, second)
}

// condition compiles a node for its truth.
func (h *hook) condition(n *native.Node) condition {
	switch n.Op {
	case native.Not:
		return opposite(h.condition(n.Args[0]))
	case native.And:
		return both(h.condition(n.Args[0]), h.condition(n.Args[1]))
	case native.Or:
		return opposite(both(opposite(h.condition(n.Args[0])), opposite(h.condition(n.Args[1]))))
	case native.Eq:
		return h.equal(n)
	case native.Ne:
		return opposite(h.equal(n))
	case native.Lt:
		return h.less(n, false)
	case native.Ge:
		return opposite(h.less(n, false))
	case native.Gt:
		return h.less(n, true)
	case native.Le:
		return opposite(h.less(n, true))
	}
	value, parts := h.expression(n), new(split)
	return func(active lanes) (yes, no lanes) { return parts.byTruth(value(active), active) }
}

func opposite(test condition) condition {
	return func(active lanes) (yes, no lanes) {
		no, yes = test(active)
		return yes, no
	}
}

func both(first, second condition) condition {
	var failed laneSet
	return func(active lanes) (yes, no lanes) {
		if yes, no = first(active); len(yes) == 0 {
			return yes, no
		}
		yes, late := second(yes)
		return yes, failed.union(no, late)
	}
}

// less compiles a < b or, if mirrored, a > b.
func (h *hook) less(n *native.Node, mirrored bool) condition {
	first, second, s := h.expression(n.Args[0]), h.expression(n.Args[1]), new(split)
	return func(active lanes) (yes, no lanes) {
		x, y := first(active), second(active)
		if mirrored {
			x, y = y, x
		}
		if x.Mask|y.Mask == 0 {
			return all(number(x.Cells[0]) < number(y.Cells[0]), active)
		}
		count := 0
		for i, lane := range active {
			s.yes[uint8(count)], s.no[uint8(i-count)] = lane, lane
			if number(x.At(lane)) < number(y.At(lane)) {
				count++
			}
		}
		return s.yes[:count], s.no[:len(active)-count]
	}
}

func (h *hook) equal(n *native.Node) condition {
	first, second, s := h.expression(n.Args[0]), h.expression(n.Args[1]), new(split)
	return func(active lanes) (yes, no lanes) {
		x, y := first(active), second(active)
		if x.Mask|y.Mask == 0 {
			return all(same(x.Cells[0], y.Cells[0]), active)
		}
		count := 0
		for i, lane := range active {
			s.yes[uint8(count)], s.no[uint8(i-count)] = lane, lane
			if same(x.At(lane), y.At(lane)) {
				count++
			}
		}
		return s.yes[:count], s.no[:len(active)-count]
	}
}

// same is Lua's ==. Tables and functions are copies here, with no identity.
func same(a, b float64) bool {
	if !math.IsNaN(a) {
		return a == b
	}
	require(!native.Value(a).IsReference() || !native.Value(b).IsReference())
	return math.Float64bits(a) == math.Float64bits(b)
}
