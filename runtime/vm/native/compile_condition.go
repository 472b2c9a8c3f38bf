package native

// condition compiles a node for its truth.
func (c *compiler) condition(n *Node) condition {
	switch n.Op {
	case Eq, Ne:
		return c.equality(n)
	case Lt, Le, Gt, Ge:
		return c.order(n)
	case And, Or:
		return c.chain(n)
	case Not:
		x, xr := c.operand(n.Args[0])
		return func(m *Machine) bool { return !m.load(x, xr).IsTrue() }
	}
	x, xr := c.operand(n)
	return func(m *Machine) bool { return m.load(x, xr).IsTrue() }
}

// chain compiles "and" and "or". The shape "a and b or c" gets one closure for both.
func (c *compiler) chain(n *Node) condition {
	left, last := n.Args[0], c.condition(n.Args[1])
	if n.Op == Or && left.Op == And {
		first, second := c.condition(left.Args[0]), c.condition(left.Args[1])
		return func(m *Machine) bool { return first(m) && second(m) || last(m) }
	}
	first := c.condition(left)
	if n.Op == Or {
		return func(m *Machine) bool { return first(m) || last(m) }
	}
	return func(m *Machine) bool { return first(m) && last(m) }
}

func (c *compiler) equality(n *Node) condition {
	x, xr := c.operand(n.Args[0])
	y, yr := c.operand(n.Args[1])
	wanted, line := n.Op == Eq, n.Line
	if n.Args[0].Type == NumberType || n.Args[1].Type == NumberType {
		return func(m *Machine) bool { return (m.load(x, xr) == m.load(y, yr)) == wanted }
	}
	return func(m *Machine) bool {
		a, b := m.load(x, xr), m.load(y, yr)
		if a.IsReference() && b.IsReference() { // copies and records have no identity here
			m.giveUpAt(line)
		}
		return same(a, b) == wanted
	}
}

// order compiles a comparison of numbers.
func (c *compiler) order(n *Node) condition {
	if fused := c.storedOrder(n); fused != nil {
		return fused
	}
	x, xr := c.operand(n.Args[0])
	y, yr := c.operand(n.Args[1])
	line := n.Line
	if n.Op == Lt || n.Op == Ge {
		less := n.Op == Lt
		return func(m *Machine) bool {
			a, b := m.load(x, xr), m.load(y, yr)
			m.needNumbers(a, b, line)
			return (a < b) == less
		}
	}
	greater := n.Op == Gt
	return func(m *Machine) bool {
		a, b := m.load(x, xr), m.load(y, yr)
		m.needNumbers(a, b, line)
		return (a > b) == greater
	}
}

func (m *Machine) needNumbers(a, b Value, line int) {
	if !a.IsNumber() || !b.IsNumber() {
		m.end(GaveUp, line)
	}
}
