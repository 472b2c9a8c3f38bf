package native

// A call of a closure costs more than the work in it. This file compiles some
// phrases that rules often use to one closure each. Its functions return nil, or the
// general form, for a node that is not their phrase.

// storedDifference compiles a phrase such as g.heaps[1] - move.to[1].
func (c *compiler) storedDifference(n *Node) expression {
	x, xOK := c.storedItem(n.Args[0])
	y, yOK := c.storedItem(n.Args[1])
	if n.Op != Sub || !xOK || !yOK {
		return nil
	}
	line := n.Line
	return func(m *Machine) Value { return m.number(x.value(m)-y.value(m), line) }
}

// storedOrder compiles a phrase such as g.heaps[1] <= g.heaps[2].
func (c *compiler) storedOrder(n *Node) condition {
	x, xOK := c.storedItem(n.Args[0])
	y, yOK := c.storedItem(n.Args[1])
	if !xOK || !yOK {
		return nil
	}
	if n.Op == Gt || n.Op == Le {
		x, y = y, x
	}
	less, line := n.Op == Lt || n.Op == Gt, n.Line
	return func(m *Machine) bool {
		a, b := x.value(m), y.value(m)
		m.needNumbers(a, b, line)
		return (a < b) == less
	}
}

// readOnlyLoop compiles a loop over {...} or over a stored list. Nothing can change
// those, so they need no table.
func (c *compiler) readOnlyLoop(list *Node, key, value uint8, body statement) statement {
	if input, ok := c.storedList(list); ok {
		return func(m *Machine) flow {
			for i, item := range m.lists[input%Inputs] {
				m.registers[key], m.registers[value] = Value(i+1), Value(item)
				if !m.step() {
					return returned
				}
				if exit := body(m); exit != onward {
					return afterLoop(exit)
				}
			}
			return onward
		}
	}
	if list.Op != NewTable || len(list.Args) != 1 || list.Args[0].Op != Varargs {
		return nil
	}
	register, line := c.current.varargs, list.Line
	return func(m *Machine) flow {
		for i, item := range m.varargs(register) {
			if item.IsNil() {
				m.giveUpAt(line)
			}
			m.registers[key], m.registers[value] = Value(i+1), item
			if !m.step() {
				return returned
			}
			if exit := body(m); exit != onward {
				return afterLoop(exit)
			}
		}
		return onward
	}
}

// A rangeUpdate is a loop that changes a stretch of a list, each item in the same way:
//
//	for i = first, last do list[i] = math.min(list[i], x) end
//
// The change may also be math.max(list[i], x), list[i] + x, list[i] - x or just x.
// The fields name registers, which the loop cannot change.
type rangeUpdate struct {
	list, first, last, x uint8
	toEnd                bool // the last is #list
	change               change
}

type change uint8

const (
	setTo change = iota
	lowerTo
	raiseTo
	add
	subtract
)

// listUpdate compiles a loop that is a rangeUpdate. It leaves to general any
// run that does not keep to numbers and to the list's own items.
func (c *compiler) listUpdate(loop *Node, general statement) statement {
	u, ok := c.matchUpdate(loop)
	if !ok {
		return general
	}
	line := loop.Line
	return func(m *Machine) flow {
		t, x := m.list(m.registers[u.list]), m.registers[u.x]
		if t == nil || t.frozen || !x.IsNumber() {
			return general(m)
		}
		first, firstOK := m.registers[u.first].Count()
		last, lastOK := len(t.items), true
		if !u.toEnd {
			last, lastOK = m.registers[u.last].Count()
		}
		if !firstOK || !lastOK || first < 1 || first > last || last > len(t.items) {
			return general(m)
		}
		m.fuel -= last - first
		if !u.change.apply(t.items[first-1:last], x) {
			m.giveUpAt(line)
		}
		return onward
	}
}

// apply changes some items, and reports whether they all end as numbers.
func (c change) apply(items []Value, x Value) bool {
	for i, item := range items {
		switch {
		case c == lowerTo && x < item, c == setTo, c == raiseTo && x > item:
			item = x
		case c == add:
			item += x
		case c == subtract:
			item -= x
		}
		if !item.IsNumber() {
			return false
		}
		items[i] = item
	}
	return true
}

func (c *compiler) matchUpdate(loop *Node) (u rangeUpdate, ok bool) {
	first, last, step, body := loop.Args[0], loop.Args[1], loop.Args[2], loop.Args[3].Args
	if step.Op != Number || step.Number != 1 || len(body) != 1 || !body[0].Sets(Index) || body[0].Args[0].Args[0].Op != Local {
		return u, false
	}
	target, x := body[0].Args[0], body[0].Args[1]
	list := target.Args[0]
	isItem := func(n *Node) bool {
		return n.Op == Index && n.Args[0].IsLocal(list.Index) && n.Args[1].IsLocal(loop.Index)
	}
	if len(x.Args) == 2 && isItem(x.Args[0]) && changeIn(x) != setTo {
		u.change, x = changeIn(x), x.Args[1]
	}
	u.toEnd = last.Op == Len && last.Args[0].IsLocal(list.Index)
	ok = isItem(target)
	steady := func(n *Node) uint8 {
		if n.IsLocal(loop.Index) || n.Op != Local && n.Op != Number {
			ok = false
			return 0
		}
		eval, register := c.operand(n)
		ok = ok && eval == nil
		return register
	}
	u.list, u.first, u.x = steady(list), steady(first), steady(x)
	if !u.toEnd {
		u.last = steady(last)
	}
	return u, ok
}

// changeIn returns setTo for an operation that is no other change.
func changeIn(n *Node) change {
	switch {
	case n.Op == Add:
		return add
	case n.Op == Sub:
		return subtract
	case n.Op == Builtin && n.Text == "math.min":
		return lowerTo
	case n.Op == Builtin && n.Text == "math.max":
		return raiseTo
	}
	return setTo
}
