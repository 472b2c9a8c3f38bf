package native

import (
	"math"

	"nimlab/builtins/base/limits"
)

// A function is a compiled Function.
type function struct {
	body       statement
	params     []uint8
	first, end int // its registers
	variadic   bool
	// takesArguments is false if the function uses none, or only those that are constants.
	takesArguments bool
	// varargs and the register after it hold where "..." starts and ends on the stack.
	varargs uint8
}

// receive takes the arguments, which are on the stack from base. They stay there.
func (f *function) receive(m *Machine, base int) {
	args := m.stack[base:]
	for i, register := range f.params {
		if i < len(args) {
			m.registers[register] = args[i]
		} else {
			m.registers[register] = NilValue()
		}
	}
	if f.variadic {
		m.registers[f.varargs] = Value(min(base+len(f.params), len(m.stack)))
		m.registers[f.varargs+1] = Value(len(m.stack))
	}
}

// call compiles a call that leaves its results in the machine's. In a recursive
// tree the function may be running already, so its registers are saved meanwhile.
func (c *compiler) call(n *Node) func(*Machine) {
	f, push, recursive, line := c.functions[n.Index], c.pushAll(n.Args), c.Tree.Recursive, n.Line
	return func(m *Machine) {
		base := len(m.stack)
		if recursive {
			m.stack = append(m.stack, m.registers[f.first:f.end]...)
		}
		args := len(m.stack)
		push(m)
		if m.depth == maxDepth || len(m.stack) > maxStack {
			m.giveUpAt(line)
		}
		m.depth++
		limits.Descend(m.depth)
		f.receive(m, args)
		if !m.step() || f.body(m) != returned {
			m.count = 0
		}
		m.depth--
		if recursive {
			copy(m.registers[f.first:f.end], m.stack[base:args])
		}
		m.stack = m.stack[:base]
	}
}

func (c *compiler) callForOne(n *Node) expression {
	call := c.call(n)
	return func(m *Machine) Value {
		call(m)
		return m.Result(0)
	}
}

// hasMany reports whether n may have other than one value. It knows more than IsMultiple does.
func hasMany(n *Node) bool {
	if n.Op == Builtin && (UnaryMath[n.Text] != nil || n.Text == "math.min" || n.Text == "math.max") {
		return false
	}
	return n.IsMultiple()
}

// An operand is what compiler.operand returns.
type operand struct {
	eval     expression
	register uint8
}

// operands compiles a list of expressions. rest is not nil if the last can have other than one value.
func (c *compiler) operands(nodes []*Node) (operands []operand, rest pusher) {
	last := len(nodes) - 1
	if last >= 0 && hasMany(nodes[last]) {
		nodes, rest = nodes[:last], c.pusher(nodes[last])
	}
	operands = make([]operand, len(nodes))
	for i, n := range nodes {
		operands[i].eval, operands[i].register = c.operand(n)
	}
	return operands, rest
}

// pushAll compiles a list of expressions. The last gives all its values.
func (c *compiler) pushAll(nodes []*Node) pusher {
	operands, rest := c.operands(nodes)
	if len(operands) == 0 && rest != nil {
		return rest
	}
	return func(m *Machine) {
		for _, o := range operands {
			m.Push(m.load(o.eval, o.register))
		}
		if rest != nil {
			rest(m)
		}
	}
}

// pusher compiles a node that IsMultiple, for all its values.
func (c *compiler) pusher(n *Node) pusher {
	switch n.Op {
	case Varargs:
		register := c.current.varargs
		return func(m *Machine) {
			for _, v := range m.varargs(register) {
				m.Push(v)
			}
		}
	case Call:
		call := c.call(n)
		return func(m *Machine) {
			call(m)
			m.stack = append(m.stack, m.results[:m.count]...)
		}
	}
	run, push, line := c.hostFunction(n.Text), c.pushAll(n.Args), n.Line
	return func(m *Machine) {
		base := len(m.stack)
		push(m)
		results := m.callHost(run, m.stack[base:], line)
		m.stack = append(m.stack[:base], results...)
	}
}

func (m *Machine) varargs(register uint8) []Value {
	return m.stack[int(m.registers[register]):int(m.registers[register+1])]
}

func firstOf(push pusher) expression {
	return func(m *Machine) Value {
		base, first := len(m.stack), NilValue()
		push(m)
		if len(m.stack) > base {
			first = m.stack[base]
		}
		m.stack = m.stack[:base]
		return first
	}
}

func (c *compiler) hostFunction(name string) HostFunction {
	if run := library[name]; run != nil {
		return run
	}
	return c.host.Functions[name]
}

// callHost calls a host function, unless the call has ended.
func (m *Machine) callHost(run HostFunction, args []Value, line int) []Value {
	if m.status != Finished {
		return nil
	}
	results := run(m, args)
	if m.status == GaveUp {
		m.line = line
	}
	return results
}

func (c *compiler) builtinForNone(n *Node) statement {
	run, line := c.hostFunction(n.Text), n.Line
	operands, rest := c.operands(n.Args)
	if len(operands) == 1 && rest == nil { // as in emit(list)
		x, xr := operands[0].eval, operands[0].register
		return func(m *Machine) flow {
			m.lone[0] = m.load(x, xr)
			m.callHost(run, m.lone[:], line)
			return m.flowOn()
		}
	}
	return func(m *Machine) flow {
		base := len(m.stack)
		for _, o := range operands { // as in pushAll, but without its call, for the sake of emit
			m.Push(m.load(o.eval, o.register))
		}
		if rest != nil {
			rest(m)
		}
		m.callHost(run, m.stack[base:], line)
		m.stack = m.stack[:base]
		return m.flowOn()
	}
}

// flowOn leaves the function at once if a host function has ended the call.
func (m *Machine) flowOn() flow {
	if m.status != Finished {
		return returned
	}
	return onward
}

func (c *compiler) builtinForOne(n *Node) expression {
	switch {
	case len(n.Args) == 0 || hasMany(n.Args[len(n.Args)-1]):
	case len(n.Args) == 1 && UnaryMath[n.Text] != nil:
		return c.directUnary(n)
	case len(n.Args) == 2 && (n.Text == "math.min" || n.Text == "math.max"):
		return c.directExtreme(n)
	}
	run, push, line := c.hostFunction(n.Text), c.pushAll(n.Args), n.Line
	return func(m *Machine) Value {
		base := len(m.stack)
		push(m)
		results := m.callHost(run, m.stack[base:], line)
		m.stack = m.stack[:base]
		if len(results) == 0 {
			return NilValue()
		}
		return results[0]
	}
}

// directUnary compiles a call of one of UnaryMath so that it bypasses the stack.
func (c *compiler) directUnary(n *Node) expression {
	x, xr := c.operand(n.Args[0])
	f, line := UnaryMath[n.Text], n.Line
	switch n.Text {
	case "math.abs":
		return func(m *Machine) Value { return m.number(Value(math.Abs(float64(m.load(x, xr)))), line) }
	case "math.floor":
		return func(m *Machine) Value { return m.number(Value(math.Floor(float64(m.load(x, xr)))), line) }
	}
	return func(m *Machine) Value { return m.number(Value(f(float64(m.load(x, xr)))), line) }
}

// directExtreme does the same for math.min or math.max of two numbers.
// It relies on Go's min and max, which give NaN if either operand is one.
func (c *compiler) directExtreme(n *Node) expression {
	x, xr := c.operand(n.Args[0])
	y, yr := c.operand(n.Args[1])
	line := n.Line
	if n.Text == "math.min" {
		return func(m *Machine) Value { return m.number(min(m.load(x, xr), m.load(y, yr)), line) }
	}
	return func(m *Machine) Value { return m.number(max(m.load(x, xr), m.load(y, yr)), line) }
}
