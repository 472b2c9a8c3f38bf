package native

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"nimlab/runtime/vm/compile"
)

// Limits on a tree.
const (
	maxFunctions = 64
	maxNesting   = 32 // outside tables inside one another
)

// A refusal says why a function cannot run natively. The reader panics with one, and read recovers it.
type refusal string

// A term is what the reader knows of an expression. Exactly one field is set. All
// but node are things that it knows in advance, and uses up while reading.
type term struct {
	node    *Node
	outside lua.LValue // a table, a function or a userdata
	inner   *closure   // a function that is defined inside the one being read
	host    string     // the name of a host's function
}

// isFixed reports whether the term is the same in every call.
func (t term) isFixed() bool { return t.node == nil || t.node.IsConstant() }

// A closure is a Lua function with what it can see.
type closure struct {
	compile.Syntax
	// origin has the upvalues and the globals. It is the function itself, or for an
	// inner function the one that it is written in.
	origin *lua.LFunction
	scope  *variable
	// changed holds the names that origin ever assigns to.
	changed map[string]bool
}

// A variable is a local, and the head of the list of those in scope.
type variable struct {
	name  string
	value term // a Local node, what the variable always is, or zero if that is not known
	owner *Function
	outer *variable
}

// An instance is a closure as read for some fixed arguments.
type instance struct {
	closure *closure
	fixed   []term // by parameter; the zero term where the argument varies
	reading bool
}

// A reader makes one tree.
type reader struct {
	assumptions
	host      *Host
	tree      *Tree
	closures  map[*lua.LFunction]*closure
	instances []*instance // one for each of the tree's functions
	tables    map[*lua.LTable]int
	copying   int // how many tables are being copied
	used      int // registers
	frame
}

// A frame is the reader's place in one function.
type frame struct {
	closure  *closure
	function *Function
	scope    *variable
}

// read makes the tree of fn, or says why it has none. Either answer is good while the assumptions hold.
func read(fn *lua.LFunction, signature []Argument, host *Host) (tree *Tree, why string, assumed assumptions) {
	r := &reader{host: host, tree: &Tree{}, closures: map[*lua.LFunction]*closure{}, tables: map[*lua.LTable]int{}}
	defer func() {
		assumed = r.assumptions
		switch fault := recover().(type) {
		case nil:
		case refusal:
			tree, why = nil, string(fault)
		default:
			panic(fault)
		}
	}()
	main := r.closureOf(fn)
	if main == nil {
		panic(refusal("it is not a function written in Lua"))
	}
	fixed := make([]term, len(parameters(main.Syntax)))
	if len(signature) > len(fixed) && main.Function.ParList.HasVargs {
		r.closure = main
		r.refuse(main.Function.Line(), `it takes its arguments as "..."; give them names`)
	}
	for i, argument := range signature[:min(len(signature), len(fixed))] {
		fixed[i].host = argument.Function
		if argument.Record != "" {
			fixed[i].node = &Node{Op: Record, Type: RecordType, Record: argument.Record}
		}
	}
	r.instantiate(main, fixed, main.Function.Line())
	return r.tree, "", assumed
}

func (r *reader) refuse(line int, format string, values ...any) {
	panic(refusal(fmt.Sprintf("%s:%d: ", r.closure.File, line) + fmt.Sprintf(format, values...)))
}

// closureOf returns nil for a function that has no source.
func (r *reader) closureOf(fn *lua.LFunction) *closure {
	if c := r.closures[fn]; c != nil {
		return c
	}
	syntax, ok := compile.SyntaxOf(fn)
	if !ok {
		return nil
	}
	r.closures[fn] = &closure{Syntax: syntax, origin: fn, changed: compile.AssignedNames(syntax.Function.Stmts)}
	return r.closures[fn]
}

func parameters(syntax compile.Syntax) []string {
	if syntax.IsMethod {
		return append([]string{"self"}, syntax.Function.ParList.Names...)
	}
	return syntax.Function.ParList.Names
}

// sameFixed compares two fixed arguments, of which only records are nodes.
func sameFixed(a, b term) bool {
	return a == b || a.node != nil && b.node != nil && a.node.Record == b.node.Record
}

// instantiate returns the index of a closure among the tree's functions, and reads it if it is new.
func (r *reader) instantiate(c *closure, fixed []term, line int) int {
	for i, known := range r.instances {
		if known.closure == c && slices.EqualFunc(known.fixed, fixed, sameFixed) {
			r.tree.Recursive = r.tree.Recursive || known.reading
			return i
		}
	}
	index := len(r.instances)
	if index == maxFunctions {
		r.refuse(line, "it calls more than %d functions", maxFunctions)
	}
	f := &Function{Source: c.File, Line: c.Function.Line(), Variadic: c.Function.ParList.HasVargs}
	this, caller := &instance{closure: c, fixed: fixed, reading: true}, r.frame
	r.instances, r.tree.Functions = append(r.instances, this), append(r.tree.Functions, f)
	r.frame = frame{closure: c, function: f, scope: c.scope}
	if f.Variadic {
		r.reserve(varargsRegisters, f.Line)
	}
	f.Body = &Node{Op: Block, Line: f.Line}
	for i, name := range parameters(c.Syntax) {
		local := r.declare(name, &Node{Type: AnyType}, f.Line)
		f.Params = append(f.Params, local.Index)
		switch {
		case fixed[i] == term{}:
		case c.changed[name]:
			f.Body.Args = append(f.Body.Args, assignNode(f.Line, []*Node{local}, r.node(fixed[i], f.Line)))
		default:
			r.scope.value = fixed[i]
		}
	}
	if f.Variadic {
		r.bind("arg", term{}) // which Lua declares unseen, after the parameters
	}
	r.statements(f.Body, c.Function.Stmts)
	r.frame, this.reading = caller, false
	return index
}

func (r *reader) reserve(registers, line int) {
	r.used += registers
	if r.used > maxLocals {
		r.refuse(line, "it and the functions that it calls have more than %d local variables", maxLocals)
	}
}

// declare brings a new local into scope. Unless it is assigned to later, it keeps the type of first.
func (r *reader) declare(name string, first *Node, line int) *Node {
	r.reserve(1, line)
	local := &Node{Op: Local, Line: line, Index: r.tree.Locals, Text: name, Type: first.Type, Record: first.Record}
	if r.closure.changed[name] {
		local.Type, local.Record = AnyType, ""
	}
	r.tree.Locals++
	r.function.Locals = append(r.function.Locals, local.Index)
	r.bind(name, term{node: local})
	return local
}

func (r *reader) bind(name string, value term) {
	r.scope = &variable{name: name, value: value, owner: r.function, outer: r.scope}
}

// lookUp returns nil for an upvalue or a global.
func (r *reader) lookUp(name string) *variable {
	v := r.scope
	for v != nil && v.name != name {
		v = v.outer
	}
	return v
}

// node returns a term as a value that exists while the function runs.
func (r *reader) node(t term, line int) *Node {
	if t.node != nil {
		return t.node
	}
	if table, ok := t.outside.(*lua.LTable); ok && r.metatable(table) == nil {
		return &Node{Op: ConstTable, Line: line, Type: TableType, Index: r.copyTable(table, line)}
	}
	return &Node{Op: Opaque, Line: line, Type: OpaqueType}
}

func nilNode(line int) *Node { return &Node{Op: Nil, Line: line, Type: NilType} }

func booleanNode(b bool, line int) *Node {
	if b {
		return &Node{Op: True, Line: line, Type: BooleanType}
	}
	return &Node{Op: False, Line: line, Type: BooleanType}
}

func numberNode(n float64, line int) *Node {
	return &Node{Op: Number, Line: line, Type: NumberType, Number: n}
}

func stringNode(text string, line int) *Node {
	return &Node{Op: String, Line: line, Type: StringType, Text: text}
}

func assignNode(line int, targets []*Node, values ...*Node) *Node {
	return &Node{Op: Assign, Line: line, Index: len(targets), Args: append(targets, values...)}
}

// single cuts a call or "..." down to one value.
func single(n *Node) *Node {
	if !n.IsMultiple() {
		return n
	}
	return &Node{Op: First, Line: n.Line, Type: n.Type, Args: []*Node{n}}
}
