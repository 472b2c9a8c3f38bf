package native

import (
	"math"
	"strings"
)

// Program is a compiled tree. It never changes, so any number of machines can run it at once.
type Program struct {
	// Tree is what it was compiled from.
	Tree *Tree
	// Brief says that a call takes only a few steps for each of its arguments. That is so unless
	// the tree has recursion, a method, or a loop that is not over a list of its own making.
	Brief bool

	host        *Host
	main        *function
	registers   [registers]Value // with the constants in place
	tables      []table
	strings     []string
	stringIndex map[string]int
}

// The closures that nodes compile to.
type (
	// An expression gives one value.
	expression func(*Machine) Value
	// A condition gives the truth of a value, without making the value.
	condition func(*Machine) bool
	// A pusher puts any number of values on the stack.
	pusher func(*Machine)
	// A statement says where to go on.
	statement func(*Machine) flow
)

type flow uint8

const (
	onward flow = iota
	broke
	returned // or the call has ended in another way
)

// maxLocals leaves some registers for constants.
const maxLocals = registers - 32

// varargsRegisters is how many registers a variadic function has beyond its locals.
const varargsRegisters = 2

// A compiler turns the nodes of one tree into closures.
//
// Every local of every function has a register of its own, so a call need not set
// up a frame. Constants get the registers that are left.
type compiler struct {
	*Program
	functions []*function
	current   *function
	register  []uint8 // of each local
	constants map[uint64]uint8
	used      int    // registers
	escapes   []bool // of each local
	// aliases has the locals that only stand for a list of the host's, which is then never copied.
	aliases map[int]*Node
}

func newCompiler(tree *Tree, host *Host) *compiler {
	return &compiler{
		Program:  &Program{Tree: tree, host: host, stringIndex: map[string]int{}},
		register: make([]uint8, tree.Locals), constants: map[uint64]uint8{}, used: Inputs,
		escapes: make([]bool, tree.Locals), aliases: map[int]*Node{},
	}
}

// Compile compiles a tree that was read for the same host, perhaps in another process.
func Compile(tree *Tree, host *Host) *Program {
	c := newCompiler(tree, host)
	c.Brief = !tree.Recursive && !tree.Contains(func(n *Node) bool {
		return n.Op == While || n.Op == Repeat || n.Op == For || n.Op == ForEach && len(tree.Tables) > 0 ||
			n.Op == Builtin && strings.Contains(n.Text, ":")
	})
	tree.Walk(c.noteEscapes)
	tree.Walk(c.noteAliases)
	for _, f := range tree.Functions {
		c.functions = append(c.functions, c.layOut(f))
	}
	for _, t := range tree.Tables {
		c.tables = append(c.tables, c.constantTable(t))
	}
	for i, f := range tree.Functions {
		c.current = c.functions[i]
		c.current.body = c.statement(f.Body)
	}
	c.main = c.functions[0]
	return c.Program
}

// layOut gives a function its registers.
func (c *compiler) layOut(source *Function) *function {
	f := &function{first: c.used, variadic: source.Variadic, takesArguments: source.Variadic}
	for _, local := range source.Locals {
		c.register[local] = uint8(c.used)
		c.used++
	}
	for _, local := range source.Params {
		f.params = append(f.params, c.register[local])
		f.takesArguments = f.takesArguments || c.Tree.Contains(func(n *Node) bool { return n.IsLocal(local) })
	}
	if f.variadic {
		f.varargs = uint8(c.used)
		c.used += varargsRegisters
	}
	f.end = c.used
	return f
}

func (c *compiler) constantTable(source *Table) table {
	const worthAMap = 8
	t := table{frozen: true}
	for _, item := range source.Items {
		t.items = append(t.items, c.constant(item))
	}
	if len(source.Pairs) > worthAMap {
		t.lookup = make(map[uint64]Value, len(source.Pairs))
	}
	for _, pair := range source.Pairs {
		key, value := c.constant(pair.Args[0]), c.constant(pair.Args[1])
		t.entries = append(t.entries, Entry{key, value})
		t.sparse = t.sparse || key >= 1
		if t.lookup != nil {
			t.lookup[lookupKey(key)] = value
		}
	}
	return t
}

// Constant returns the value of a node that IsConstant.
func (m *Machine) Constant(n *Node) Value { return m.program.valueOf(n, m.String) }

func (c *compiler) constant(n *Node) Value { return c.valueOf(n, c.intern) }

func (p *Program) valueOf(n *Node, intern func(string) Value) Value {
	switch n.Op {
	case Nil:
		return NilValue()
	case False, True:
		return Boolean(n.Op == True)
	case Number:
		return Value(n.Number)
	case String:
		return intern(n.Text)
	case ConstTable:
		return fromBits(tableBits + uint64(n.Index))
	case Record:
		_, index := p.host.record(n.Record)
		return RecordValue(index)
	}
	return fromBits(opaqueBits)
}

func (c *compiler) intern(text string) Value {
	i, known := c.stringIndex[text]
	if !known {
		i = len(c.strings)
		c.stringIndex[text] = i
		c.strings = append(c.strings, text)
	}
	return fromBits(stringBits + uint64(i))
}

// operand compiles an expression to a register if it is a local, a constant or an input,
// and else to a closure. A call of a closure costs several times what most operations
// do, so operations fetch their operands through load.
func (c *compiler) operand(n *Node) (eval expression, register uint8) {
	switch {
	case n.Op == Local:
		return nil, c.register[n.Index]
	case n.IsConstant():
		return c.constantOperand(c.constant(n))
	}
	if field := c.storedField(n); field != nil && field.Type != TableType {
		return nil, field.Input
	}
	return c.expression(n), 0
}

func (c *compiler) constantOperand(v Value) (eval expression, register uint8) {
	register, known := c.constants[v.bits()]
	if known {
		return nil, register
	}
	if c.used > math.MaxUint8 {
		return func(*Machine) Value { return v }, 0
	}
	register = uint8(c.used)
	c.used++
	c.constants[v.bits()], c.registers[register] = register, v
	return nil, register
}

// load returns the value of an operand.
func (m *Machine) load(eval expression, register uint8) Value {
	if eval == nil {
		return m.registers[register]
	}
	return eval(m)
}
