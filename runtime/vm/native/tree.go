// Package native runs small, pure Lua functions without the interpreter.
//
// It reads a function into a Tree, and compiles the tree to Go closures that work
// on unboxed numbers and allocate nothing. It takes only part of Lua. A function
// outside that part is refused as a whole, and a call that meets anything unusual,
// such as an error, gives up. Either way the caller runs the function in
// gopher-lua instead, which is safe because a native call changes nothing.
//
// The package knows no game: a Host describes the records and the functions that
// the program around it offers.
package native

import "slices"

// Tree is a function together with all that it calls. It is plain data, which gob
// can carry, and it never changes.
//
// Upvalues, globals and the entries of tables outside the function have been
// replaced by the values that they had when it was read. Operations on constants
// are done already, and a branch that a constant rules out is gone.
type Tree struct {
	// Functions holds the function that was read, and then those that are called.
	Functions []*Function
	// Tables holds copies of the outside tables that are used as a whole.
	Tables []*Table
	// Locals is how many local variables there are. They are numbered from 0
	// through the whole tree, so an inner function can name an outer one's.
	Locals int
	// Recursive says that some function can call itself, directly or not.
	Recursive bool
}

// Function is one Lua function. A function that is called with different records
// or functions as its arguments appears once for each way.
type Function struct {
	// Source and Line say where it is defined.
	Source string
	Line   int
	// Params has the local that takes each argument. Where the argument is a record
	// or a function, the body has that as a constant and does not use the local.
	Params []int
	// Variadic says that further arguments become "...".
	Variadic bool
	// Locals lists all that it declares, its Params included.
	Locals []int
	// Body is a Block.
	Body *Node
}

// Table is a copy of a table: constants at 1, 2, 3 and so on, and Pair nodes for its other keys.
type Table struct{ Items, Pairs []*Node }

// Node is an expression or a statement. Its Op says what the other fields mean.
type Node struct {
	Op   Op
	Line int
	// Type is what an expression's first value can be, if the call does not give up.
	Type   Type
	Args   []*Node
	Number float64
	Text   string
	Index  int
	// Record names the record that the value may be, where that is known.
	Record string
}

// Type is a set of kinds of value.
type Type uint8

// The members of a Type.
const (
	NilType Type = 1 << iota
	BooleanType
	NumberType
	StringType
	TableType
	RecordType
	OpaqueType // a function, or anything else that can only be passed around

	AnyType = OpaqueType<<1 - 1
)

// Op is the kind of a Node.
type Op uint8

// The constants.
const (
	Nil Op = iota
	False
	True
	Number     // Number, which is never NaN
	String     // Text
	ConstTable // Tree.Tables[Index]
	Record     // the host's record that Record names
	Opaque     // a true value of which nothing else is known
)

// The other expressions. An operator has its operands in Args, and means what it does in Lua.
const (
	Local Op = iota + Opaque + 1 // the local variable Index, whose name is Text
	Add
	Sub
	Mul
	Div
	Mod
	Pow
	Neg
	Eq
	Ne
	Lt
	Le
	Gt
	Ge
	And
	Or
	Not
	Len
	Index    // Args[0][Args[1]]
	Field    // Args[0].Text
	NewTable // a constructor, with its Pair nodes and then its list items in Args
	Pair     // [Args[0]] = Args[1]
	First    // (Args[0]): exactly one value of a call or of "..."
	Fail     // a call of error

	// The next three can have any number of values. As in Lua, all of them count
	// at the end of a list of expressions, and elsewhere only the first.

	Varargs // ...
	Call    // Tree.Functions[Index](Args...)
	// Builtin calls the function that Text names, such as "math.min" or "bit.bxor",
	// with Args. For a method, Args[0] is the record, or the String that describes the object.
	Builtin
)

// The statements. A Call, a Builtin and a Fail can be statements too.
const (
	Block Op = iota + Builtin + 1 // Args in order
	// Assign sets the targets Args[:Index] to the values Args[Index:]. A target is a
	// Local, an Index or a Field. A declaration of locals is an Assign too.
	Assign
	If     // if Args[0] then Args[1] else Args[2]; both are Blocks
	While  // while Args[0] do Args[1]
	Repeat // repeat Args[1] until Args[0]
	For    // for the local Index = Args[0], Args[1], Args[2] do Args[3]
	// ForEach is: for Args[0], Args[1] in Text(Args[2]) do Args[3]. The first two
	// are Locals, and Text is "ipairs" or "pairs".
	ForEach
	Break
	Return // return Args...
)

// Contains reports whether any node of any function passes a test.
func (t *Tree) Contains(test func(*Node) bool) bool {
	return slices.ContainsFunc(t.Functions, func(f *Function) bool { return f.Body.Contains(test) })
}

// Walk visits every node of every function, each before those below it.
func (t *Tree) Walk(visit func(*Node)) {
	t.Contains(func(n *Node) bool { visit(n); return false })
}

// Contains reports whether n, or any node below it, passes a test.
func (n *Node) Contains(test func(*Node) bool) bool {
	return test(n) || slices.ContainsFunc(n.Args, func(arg *Node) bool { return arg.Contains(test) })
}

// FieldName returns the name of a field of a record, such as "move.to", and "" for any other node.
func (n *Node) FieldName() string {
	if n.Op != Field || n.Args[0].Op != Record {
		return ""
	}
	return n.Args[0].Record + "." + n.Text
}

// Sides returns the targets and the values of an Assign, and nothing for any other node.
func (n *Node) Sides() (targets, values []*Node) {
	if n.Op != Assign {
		return nil, nil
	}
	return n.Args[:n.Index], n.Args[n.Index:]
}

// Sets reports whether n is an Assign of one value, Args[1], to one target, Args[0], of some kind.
func (n *Node) Sets(target Op) bool {
	return n.Op == Assign && n.Index == 1 && len(n.Args) == 2 && n.Args[0].Op == target
}

// IsLocal reports whether n is the local variable with some number.
func (n *Node) IsLocal(local int) bool { return n.Op == Local && n.Index == local }

// IsPastEndOf reports whether n is #list + 1, where the list is the local variable with some number.
func (n *Node) IsPastEndOf(list int) bool {
	return n.Op == Add && n.Args[0].Op == Len && n.Args[0].Args[0].IsLocal(list) && n.Args[1].Op == Number && n.Args[1].Number == 1
}

// IsConstant reports whether n has the same value in every call.
func (n *Node) IsConstant() bool { return n.Op <= Opaque }

// IsMultiple reports whether n can have other than one value.
func (n *Node) IsMultiple() bool { return n.Op == Varargs || n.Op == Call || n.Op == Builtin }
