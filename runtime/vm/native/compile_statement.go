package native

func (c *compiler) statement(n *Node) statement {
	switch n.Op {
	case Block:
		return c.block(n.Args)
	case Assign:
		return c.assignment(n)
	case If:
		return c.branch(n)
	case While, Repeat:
		return c.conditionalLoop(n)
	case For:
		return c.listUpdate(n, c.countingLoop(n))
	case ForEach:
		return c.listLoop(n)
	case Break:
		return func(*Machine) flow { return broke }
	case Return:
		return c.returning(n)
	case Builtin:
		return c.builtinForNone(n)
	}
	eval := c.expression(n)
	return func(m *Machine) flow {
		eval(m)
		return onward
	}
}

func (c *compiler) branch(n *Node) statement {
	test, then := c.condition(n.Args[0]), c.statement(n.Args[1])
	otherwise := c.statement(n.Args[2])
	return func(m *Machine) flow {
		if test(m) {
			return then(m)
		}
		return otherwise(m)
	}
}

// afterLoop says where to go on from a loop whose body did not run to its end.
func afterLoop(exit flow) flow {
	if exit == broke {
		return onward
	}
	return exit
}

func (c *compiler) conditionalLoop(n *Node) statement {
	test, body := c.condition(n.Args[0]), c.statement(n.Args[1])
	testsFirst := n.Op == While
	return func(m *Machine) flow {
		for m.step() {
			if testsFirst && !test(m) {
				return onward
			}
			if exit := body(m); exit != onward {
				return afterLoop(exit)
			}
			if !testsFirst && test(m) {
				return onward
			}
		}
		return returned
	}
}

func (c *compiler) countingLoop(n *Node) statement {
	from, fromRegister := c.operand(n.Args[0])
	to, toRegister := c.operand(n.Args[1])
	by, byRegister := c.operand(n.Args[2])
	counter, body, line := c.register[n.Index], c.statement(n.Args[3]), n.Line
	return func(m *Machine) flow {
		first, limit, step := m.load(from, fromRegister), m.load(to, toRegister), m.load(by, byRegister)
		// Lua steps back and then forward, which can round.
		i := first - step + step
		m.needNumbers(i, limit, line)
		for ; step > 0 && i <= limit || step <= 0 && i >= limit; i += step {
			if !m.step() {
				return returned
			}
			m.registers[counter] = i
			if exit := body(m); exit != onward {
				return afterLoop(exit)
			}
		}
		return onward
	}
}

// listLoop compiles a loop over ipairs or pairs. The order of pairs is known only
// for a plain list that keeps its length.
func (c *compiler) listLoop(n *Node) statement {
	key, value := c.register[n.Args[0].Index], c.register[n.Args[1].Index]
	body, allKeys, line := c.statement(n.Args[3]), n.Text == "pairs", n.Line
	if fused := c.readOnlyLoop(n.Args[2], key, value, body); fused != nil {
		return fused
	}
	x, xr := c.operand(n.Args[2])
	return func(m *Machine) flow {
		list, length := m.load(x, xr), 0
		for i := 0; m.step(); i++ {
			t := m.table(list)
			if t == nil || allKeys && (len(t.entries) > 0 || i > 0 && len(t.items) != length) {
				m.giveUpAt(line)
				break
			}
			length = len(t.items)
			if i >= length {
				return onward
			}
			m.registers[key], m.registers[value] = Value(i+1), t.items[i]
			if exit := body(m); exit != onward {
				return afterLoop(exit)
			}
		}
		return returned
	}
}

func (c *compiler) returning(n *Node) statement {
	if len(n.Args) == 1 && n.Args[0].Type == BooleanType && !n.Args[0].IsMultiple() && !n.Args[0].IsConstant() {
		holds := c.condition(n.Args[0])
		return func(m *Machine) flow {
			m.results[0], m.count = Boolean(holds(m)), 1
			return returned
		}
	}
	if len(n.Args) == 1 && !hasMany(n.Args[0]) {
		x, xr := c.operand(n.Args[0])
		return func(m *Machine) flow {
			m.results[0], m.count = m.load(x, xr), 1
			return returned
		}
	}
	push, line := c.pushAll(n.Args), n.Line
	return func(m *Machine) flow {
		base := len(m.stack)
		push(m)
		if len(m.stack)-base > maxResults {
			m.giveUpAt(line)
		}
		m.count = copy(m.results[:], m.stack[base:])
		m.stack = m.stack[:base]
		return returned
	}
}

// assignment compiles what a block does not do itself: a store in a table, or several assignments at once.
func (c *compiler) assignment(n *Node) statement {
	targets, values := n.Sides()
	if !n.Sets(Index) && !n.Sets(Field) {
		return c.multipleAssignment(targets, values, n.Line)
	}
	v, vr := c.operand(values[0])
	x, xr := c.operand(targets[0].Args[0])
	k, kr := c.operand(keyOf(targets[0]))
	line := n.Line
	return func(m *Machine) flow {
		object, key, value := m.load(x, xr), m.load(k, kr), m.load(v, vr)
		if t := m.table(object); t != nil && !t.frozen && !value.IsNil() {
			if item := t.item(key); item != nil {
				*item = value
				return onward
			}
		}
		m.store(object, key, value, line)
		return onward
	}
}

// keyOf returns the key of an Index or a Field.
func keyOf(n *Node) *Node {
	if n.Op == Field {
		return stringNode(n.Text, n.Line)
	}
	return n.Args[1]
}

// multipleAssignment evaluates the targets' tables and keys, then the values, and
// then assigns from right to left.
func (c *compiler) multipleAssignment(targets, values []*Node, line int) statement {
	const inTable = -1
	var places []*Node
	where := make([]int, len(targets)) // a register, or inTable
	for i, target := range targets {
		if target.Op == Local {
			where[i] = int(c.register[target.Index])
		} else {
			where[i], places = inTable, append(places, single(target.Args[0]), single(keyOf(target)))
		}
	}
	push, placed := c.pushAll(append(places, values...)), len(places)
	return func(m *Machine) flow {
		base := len(m.stack)
		push(m)
		for len(m.stack) < base+placed+len(where) {
			m.Push(NilValue())
		}
		places, values := m.stack[base:base+placed], m.stack[base+placed:]
		for i := len(where) - 1; i >= 0; i-- {
			if where[i] != inTable {
				m.registers[uint8(where[i])] = values[i]
				continue
			}
			last := len(places) - 2
			m.store(places[last], places[last+1], values[i], line)
			places = places[:last]
		}
		m.stack = m.stack[:base]
		return onward
	}
}
