package native

// expression compiles a node for its first value.
func (c *compiler) expression(n *Node) expression {
	switch n.Op {
	case Local:
		register := c.register[n.Index]
		return func(m *Machine) Value { return m.registers[register] }
	case Add, Sub, Mul, Div, Mod, Pow:
		return c.arithmetic(n)
	case Neg:
		x, xr := c.operand(n.Args[0])
		line := n.Line
		return func(m *Machine) Value { return m.number(-m.load(x, xr), line) }
	case Eq, Ne, Lt, Le, Gt, Ge, Not:
		holds := c.condition(n)
		return func(m *Machine) Value { return Boolean(holds(m)) }
	case And, Or:
		return c.logical(n)
	case Len:
		return c.length(n)
	case Index:
		return c.index(n)
	case Field:
		return c.field(n)
	case NewTable:
		return c.constructor(n)
	case First:
		return c.expression(n.Args[0])
	case Fail:
		line := n.Line
		return func(m *Machine) Value { return m.giveUpAt(line) }
	case Call:
		return c.callForOne(n)
	case Builtin:
		return c.builtinForOne(n)
	case Varargs:
		return firstOf(c.pusher(n))
	}
	v := c.constant(n)
	return func(*Machine) Value { return v }
}

func (c *compiler) arithmetic(n *Node) expression {
	if fused := c.storedDifference(n); fused != nil {
		return fused
	}
	x, xr := c.operand(n.Args[0])
	y, yr := c.operand(n.Args[1])
	line := n.Line
	switch n.Op {
	case Add:
		return func(m *Machine) Value { return m.number(m.load(x, xr)+m.load(y, yr), line) }
	case Sub:
		return func(m *Machine) Value { return m.number(m.load(x, xr)-m.load(y, yr), line) }
	case Mul:
		return func(m *Machine) Value { return m.number(m.load(x, xr)*m.load(y, yr), line) }
	case Div:
		return func(m *Machine) Value { return m.number(divide(m.load(x, xr), m.load(y, yr)), line) }
	case Mod:
		return func(m *Machine) Value { return m.number(modulo(m.load(x, xr), m.load(y, yr)), line) }
	}
	return func(m *Machine) Value { return m.number(power(m.load(x, xr), m.load(y, yr)), line) }
}

// logical compiles "and" and "or" for their value.
func (c *compiler) logical(n *Node) expression {
	left := n.Args[0]
	y, yr := c.operand(n.Args[1])
	if n.Op == Or && left.Op == And && left.Args[1].Type&(NilType|BooleanType) == 0 {
		// In "test and x or y" with an x that is always true, the test alone chooses.
		test := c.condition(left.Args[0])
		x, xr := c.operand(left.Args[1])
		return func(m *Machine) Value {
			if test(m) {
				return m.load(x, xr)
			}
			return m.load(y, yr)
		}
	}
	x, xr := c.operand(left)
	decides := n.Op == Or
	return func(m *Machine) Value {
		if v := m.load(x, xr); v.IsTrue() == decides {
			return v
		}
		return m.load(y, yr)
	}
}

// recordField returns the field that n reads, if n is a Field of a known kind of record.
func (c *compiler) recordField(n *Node) *RecordField {
	if n.Op != Field || n.Args[0].Record == "" {
		return nil
	}
	kind, _ := c.host.record(n.Args[0].Record)
	return kind.Fields[n.Text]
}

// storedField returns the field that n reads, if that is one that the host stores.
func (c *compiler) storedField(n *Node) *RecordField {
	if n.Op == Local && c.aliases[n.Index] != nil {
		n = c.aliases[n.Index]
	}
	if field := c.recordField(n); field != nil && field.Get == nil && n.Args[0].Op == Record {
		return field
	}
	return nil
}

// storedList returns the input that holds n, if n is a list such as g.heaps.
func (c *compiler) storedList(n *Node) (input uint8, ok bool) {
	if field := c.storedField(n); field != nil && field.Type == TableType {
		return field.Input, true
	}
	return 0, false
}

func (c *compiler) length(n *Node) expression {
	if input, ok := c.storedList(n.Args[0]); ok {
		return func(m *Machine) Value { return Value(len(m.lists[input%Inputs])) }
	}
	x, xr := c.operand(n.Args[0])
	line := n.Line
	return func(m *Machine) Value {
		v := m.load(x, xr)
		if t := m.list(v); t != nil {
			return Value(len(t.items))
		}
		if text, isText := m.Text(v); isText {
			return Value(len(text))
		}
		return m.giveUpAt(line)
	}
}

// A storedItem is an item at a constant place in a stored list, such as g.heaps[1].
type storedItem struct {
	input uint8
	place int // from 0
}

func (c *compiler) storedItem(n *Node) (item storedItem, ok bool) {
	if n.Op != Index || n.Args[1].Op != Number {
		return item, false
	}
	input, isList := c.storedList(n.Args[0])
	key, isWhole := Value(n.Args[1].Number).Count()
	return storedItem{input, key - 1}, isList && isWhole
}

func (s storedItem) value(m *Machine) Value {
	if list := m.lists[s.input%Inputs]; uint(s.place) < uint(len(list)) {
		return Value(list[s.place])
	}
	return NilValue()
}

func (c *compiler) index(n *Node) expression {
	if item, ok := c.storedItem(n); ok {
		return func(m *Machine) Value { return item.value(m) }
	}
	k, kr := c.operand(n.Args[1])
	if input, ok := c.storedList(n.Args[0]); ok {
		return func(m *Machine) Value {
			key := m.load(k, kr)
			if i := int(key); Value(i) == key {
				return storedItem{input, i - 1}.value(m)
			}
			return NilValue()
		}
	}
	x, xr := c.operand(n.Args[0])
	line := n.Line
	return func(m *Machine) Value {
		object, key := m.load(x, xr), m.load(k, kr)
		if t := m.table(object); t != nil {
			if item := t.item(key); item != nil {
				return *item
			}
		}
		return m.index(object, key, line)
	}
}

func (c *compiler) field(n *Node) expression {
	object, field := n.Args[0], c.recordField(n)
	switch {
	case field == nil || object.Op != Record:
	case field.Get != nil:
		return field.Get
	default:
		return field.value
	}
	x, xr := c.operand(object)
	key, line := c.intern(n.Text), n.Line
	if field == nil || field.Get == nil {
		return func(m *Machine) Value { return m.index(m.load(x, xr), key, line) }
	}
	_, index := c.host.record(object.Record)
	expected, get := RecordValue(index).bits(), field.Get
	return func(m *Machine) Value {
		v := m.load(x, xr)
		if v.bits() == expected {
			return get(m)
		}
		return m.index(v, key, line)
	}
}

// constructor puts the values on the stack in the order written, and then makes the table.
func (c *compiler) constructor(n *Node) expression {
	if len(n.Args) == 1 && n.Args[0].Op == Varargs {
		register, line := c.current.varargs, n.Line
		return func(m *Machine) Value { return m.listOf(m.varargs(register), line) }
	}
	var parts []*Node
	keyed := 0 // values on the stack that belong to pairs, which come before the items
	for _, part := range n.Args {
		if part.Op == Pair {
			parts = append(parts, single(part.Args[0]), single(part.Args[1]))
			keyed += 2
		} else {
			parts = append(parts, part)
		}
	}
	push, line := c.pushAll(parts), n.Line
	return func(m *Machine) Value {
		base := len(m.stack)
		push(m)
		pairs, items := m.stack[base:base+keyed], m.stack[base+keyed:]
		v := m.listOf(items, line)
		for i := 0; i < len(pairs); i += 2 {
			if pairs[i] >= 1 && len(items) > 0 { // it may clash with an item
				m.giveUpAt(line)
			}
			m.store(v, pairs[i], pairs[i+1], line)
		}
		m.stack = m.stack[:base]
		return v
	}
}
