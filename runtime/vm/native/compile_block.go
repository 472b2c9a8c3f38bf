package native

import "slices"

// A part is a statement of a block. The commonest kinds are run by the block itself,
// which saves a call for each.
type part struct {
	// A part that is an "if" has a test, or else is guarded by the truth of a register.
	test    condition
	guarded bool
	guard   uint8
	// If run is nil, the part sets the register target to an operand.
	run      statement
	eval     expression
	register uint8
	target   uint8
}

func (c *compiler) block(nodes []*Node) statement {
	var parts []part
	for _, n := range nodes {
		for _, simple := range c.simplify(n) {
			parts = append(parts, c.part(simple))
		}
	}
	switch {
	case len(parts) == 1 && parts[0].onlyRuns():
		return parts[0].run
	case len(parts) == 2 && parts[0].onlyRuns() && parts[1].onlyRuns():
		return sequence(parts[0].run, parts[1].run)
	case len(parts) == 1 && parts[0].test != nil:
		return onlyIf(parts[0].test, parts[0].run)
	}
	return anyBlock(parts)
}

func (p *part) onlyRuns() bool { return p.run != nil && p.test == nil && !p.guarded }

func sequence(first, second statement) statement {
	return func(m *Machine) flow {
		if next := first(m); next != onward {
			return next
		}
		return second(m)
	}
}

func onlyIf(test condition, then statement) statement {
	return func(m *Machine) flow {
		if test(m) {
			return then(m)
		}
		return onward
	}
}

func anyBlock(parts []part) statement {
	return func(m *Machine) flow {
		for i := range parts {
			switch p := &parts[i]; {
			case p.guarded && !m.registers[p.guard].IsTrue(), p.test != nil && !p.test(m):
			case p.run == nil:
				m.registers[p.target] = m.load(p.eval, p.register)
			default:
				if next := p.run(m); next != onward {
					return next
				}
			}
		}
		return onward
	}
}

func (c *compiler) part(n *Node) (p part) {
	switch {
	case n.Sets(Local):
		p.target = c.register[n.Args[0].Index]
		p.eval, p.register = c.operand(n.Args[1])
	case n.Op == If && len(n.Args[2].Args) == 0:
		test := n.Args[0]
		field := c.storedField(test)
		p.guarded = test.Op == Local || field != nil && field.Type != TableType
		if p.guarded {
			_, p.guard = c.operand(test)
		} else {
			p.test = c.condition(test)
		}
		p.run = c.statement(n.Args[1])
	default:
		p.run = c.statement(n)
	}
	return p
}

// simplify splits an assignment to several locals into one for each, where the order
// cannot matter. It drops those that only give a name to a stored list.
func (c *compiler) simplify(n *Node) (simple []*Node) {
	targets, values := n.Sides()
	if n.Op != Assign || len(targets) != len(values) {
		return []*Node{n}
	}
	for i, target := range targets {
		reads := func(part *Node) bool { return part.Op == Call || part.IsLocal(target.Index) }
		later := &Node{Args: slices.Concat(targets[i+1:], values[i+1:])}
		if target.Op != Local || later.Contains(reads) {
			return []*Node{n}
		}
	}
	for i, target := range targets {
		if c.aliases[target.Index] == nil {
			simple = append(simple, assignNode(n.Line, []*Node{target}, values[i]))
		}
	}
	return simple
}

// noteEscapes finds the locals among the arguments of n whose tables it may change or pass on.
func (c *compiler) noteEscapes(n *Node) {
	for i, arg := range n.Args {
		switch {
		case n.Op == Assign && i < n.Index:
			if arg.Op != Local && arg.Args[0].Op == Local {
				c.escapes[arg.Args[0].Index] = true
			}
		case i == 0 && (n.Op == Index || n.Op == Len), i == 2 && n.Op == ForEach:
			// x[i], #x and ipairs(x) only look into a table.
		case arg.Op == Local:
			c.escapes[arg.Index] = true
		}
	}
}

// noteAliases finds the locals to which n gives a stored list, as in
// "local heaps = g.heaps", and that are then only looked into. They need no copy of it.
func (c *compiler) noteAliases(n *Node) {
	targets, values := n.Sides()
	for i, target := range targets[:min(len(targets), len(values))] {
		if target.Op != Local || target.Type != TableType || values[i].Op != Field { // one that is assigned to again has AnyType
			continue
		}
		if _, isStored := c.storedList(values[i]); isStored && !c.escapes[target.Index] {
			c.aliases[target.Index] = values[i]
		}
	}
}
