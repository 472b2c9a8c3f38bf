package lanes

import (
	"math"

	"nimlab/builtins/engine/batch"
	"nimlab/runtime/vm/native"
)

// A function is a compiled native.Function, with the results of its latest call.
type function struct {
	*native.Function
	body    statement
	varargs []column

	results []variable
	// returned is the lanes that have returned. They have up to count results, and ragged says that some have fewer.
	returned laneSet
	count    int
	ragged   bool
}

// call runs the function, and returns the lanes that have not dropped out.
func (f *function) call(h *hook, args []column, active lanes) lanes {
	for i, parameter := range f.Params {
		h.declare(parameter, nth(args, i), active)
	}
	f.varargs, f.returned.count, f.count, f.ragged = args[min(len(args), len(f.Params)):], 0, 0, false
	if rest := f.body(active); len(rest) > 0 {
		f.give(nil, rest)
	}
	return f.returned.all()
}

// give sets the results of some lanes.
func (f *function) give(values []column, active lanes) {
	first := f.returned.count == 0
	f.ragged = f.ragged || !first && len(values) != f.count
	for ; f.count < len(values); f.count++ {
		if f.count == len(f.results) {
			f.results = append(f.results, variable{})
		}
		f.results[f.count].declare(nilColumn, active)
	}
	for i := range f.results[:f.count] {
		if first {
			f.results[i].declare(values[i], active)
		} else {
			f.results[i].assign(nth(values, i), active)
		}
	}
	f.returned.add(active)
}

func (f *function) result(i int) column {
	if i < f.count {
		return f.results[i].column
	}
	return nilColumn
}

func (h *hook) returning(n *native.Node) statement {
	f, values := h.function, h.expressions(n.Args)
	return func(active lanes) lanes {
		f.give(values(active), active)
		return nil
	}
}

// expressions compiles a list, of which the last gives all its values.
func (h *hook) expressions(nodes []*native.Node) expressions {
	var rest expressions
	if last := len(nodes) - 1; last >= 0 && nodes[last].IsMultiple() {
		nodes, rest = nodes[:last], h.multiple(nodes[last], true)
	}
	singles := make([]expression, len(nodes))
	for i, n := range nodes {
		singles[i] = h.expression(n)
	}
	var values []column
	return func(active lanes) []column {
		values = values[:0]
		for _, single := range singles {
			values = append(values, single(active))
		}
		if rest != nil {
			values = append(values, rest(active)...)
		}
		return values
	}
}

func (h *hook) first(n *native.Node) expression {
	values := h.multiple(n, false)
	return func(active lanes) column { return nth(values(active), 0) }
}

// copies holds columns whose own cells may be written again before they have been used.
type copies struct {
	room   []variable
	values []column
}

func (c *copies) of(values []variable, active lanes) []column {
	c.values = c.values[:0]
	for i := range values {
		if i == len(c.room) {
			c.room = append(c.room, variable{})
		}
		c.room[i].declare(values[i].column, active)
		c.values = append(c.values, c.room[i].column)
	}
	return c.values
}

// multiple compiles a node that IsMultiple. counted says that the number of its values matters.
func (h *hook) multiple(n *native.Node, counted bool) expressions {
	if caller := h.function; n.Op == native.Varargs {
		return func(lanes) []column { return caller.varargs }
	}
	var results copies
	args := h.expressions(n.Args)
	switch {
	case n.Op == native.Call:
		f := h.functions[n.Index]
		return func(active lanes) []column {
			values := args(active)
			h.inExpression++
			f.call(h, values, active)
			h.inExpression--
			require(!counted || !f.ragged)
			return results.of(f.results[:f.count], active)
		}
	case (n.Text == "unpack" || n.Text == "table.unpack") && len(n.Args) == 1 && !n.Args[0].IsMultiple():
		table := h.table(n.Args[0])
		return func(active lanes) []column {
			l, _ := table(active)
			require(l != nil)
			return results.of(l.items, active)
		}
	case n.Text == "select":
		return h.selection(args)
	case n.Text == "math.min" || n.Text == "math.max":
		return extreme(args, n.Text == "math.min")
	}
	return h.laneByLane(n)
}

func (h *hook) selection(args expressions) expressions {
	count, hash := []column{{Cells: new(batch.Cells)}}, float64(h.constants.String("#"))
	return func(active lanes) []column {
		values := args(active)
		which := shared(nth(values, 0), active)
		if same(which, hash) {
			count[0].Cells[0] = float64(len(values) - 1)
			return count
		}
		i := place(which, len(values))
		require(i >= 0)
		return values[i+1:]
	}
}

// extreme compiles math.min or math.max.
func extreme(args expressions, least bool) expressions {
	out, result := new(batch.Cells), make([]column, 1)
	return func(active lanes) []column {
		values := args(active)
		require(len(values) > 1)
		x := values[0]
		for _, y := range values[1:] {
			if x.Cells == out && x.Mask < y.Mask {
				x = column{Cells: &batch.Cells{out[0]}}
			}
			pick(out, x, y, needed(active, x.Mask|y.Mask), least)
			x = column{Cells: out, Mask: x.Mask | y.Mask}
		}
		result[0] = x
		return result
	}
}

func pick(out *batch.Cells, x, y column, active lanes, least bool) {
	for _, lane := range active {
		a, b := number(x.At(lane)), number(y.At(lane))
		if b < a == least {
			a = b
		}
		out[lane] = a
	}
}

// laneByLane compiles any other builtin, from numbers to one number or boolean. It hands
// each lane to package native, as a function that does nothing but call the builtin.
func (h *hook) laneByLane(n *native.Node) expressions {
	nodes, call := n.Args, *n
	call.Args = []*native.Node{{Op: native.Varargs, Type: native.AnyType}}
	if len(nodes) > 0 && nodes[0].Op == native.String { // which describes the receiver of a method
		call.Args, nodes = append(nodes[:1:1], call.Args...), nodes[1:]
	}
	if n.Text == "emit" {
		return refuse
	}
	body := &native.Node{Op: native.Block, Args: []*native.Node{{Op: native.Return, Args: []*native.Node{&call}}}}
	m := native.Compile(&native.Tree{Functions: []*native.Function{{Variadic: true, Body: body}}}, h.host).NewMachine(nil)
	args, result := h.expressions(nodes), []column{{Cells: new(batch.Cells)}}
	quick := native.UnaryMath[n.Text]
	return func(active lanes) []column {
		values, out := args(active), &result[0]
		out.Mask = 0
		for _, value := range values {
			out.Mask |= value.Mask
		}
		for _, lane := range needed(active, out.Mask) {
			if quick != nil && len(values) == 1 {
				out.Cells[lane] = number(quick(values[0].At(lane)))
				continue
			}
			m.Begin(h.job)
			for _, value := range values {
				m.Push(native.Value(number(value.At(lane))))
			}
			require(m.Run() == native.Finished && m.Result(1).IsNil())
			cell := float64(m.Result(0))
			require(!math.IsNaN(cell) || same(cell, trueCell) || same(cell, falseCell))
			out.Cells[lane] = cell
		}
		return result
	}
}

func (h *hook) builtinStatement(n *native.Node) statement {
	if n.Text == "emit" {
		return h.emit(n)
	}
	args := h.expressions(n.Args)
	return func(active lanes) lanes {
		values := args(active)
		switch l := h.listIn(nth(values, 0), active); {
		case n.Text == "table.insert" && l != nil && len(values) == 2:
			h.push(l, values[1], active)
		case n.Text == "table.sort" && l != nil && len(values) == 1:
			h.sort(l, active)
		default:
			for _, lane := range active {
				require(n.Text == "assert" && isTrue(nth(values, 0).At(lane)))
			}
		}
		return active
	}
}
