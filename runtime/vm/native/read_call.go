package native

import (
	"cmp"
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"nimlab/runtime/vm/compile"
	"nimlab/runtime/vm/thread"
)

// call reads a call, whose function must be known in advance.
func (r *reader) call(e *ast.FuncCallExpr) *Node {
	callee, args, name := r.callee(e)
	line := e.Line()
	if t, ok := callee.outside.(*lua.LTable); ok && r.metatable(t) != nil {
		handler, _ := r.field(r.metatable(t), "__call")
		callee, args = r.outsideTerm(handler, line), append([]term{callee}, args...)
	}
	if fn, ok := callee.outside.(*lua.LFunction); ok {
		callee = term{inner: r.closureOf(fn), host: cmp.Or(thread.StandardName(fn), r.host.Name(fn))}
	}
	switch {
	case callee.inner != nil:
		return r.luaCall(callee.inner, append(args, r.terms(e.Args)...), line)
	case callee.host == "error":
		return &Node{Op: Fail, Line: line, Type: AnyType} // the interpreter will make the message
	case library[callee.host] != nil || r.host.Functions[callee.host] != nil:
		return r.builtinCall(callee.host, args, e)
	case callee.isFixed():
		r.refuse(line, "it calls %s", name)
	}
	r.refuse(line, "it calls %s, which is not always the same function", name)
	return nil
}

// callee returns what a call calls, the receiver if it has one, and a name for refusals.
func (r *reader) callee(e *ast.FuncCallExpr) (callee term, receiver []term, name string) {
	if e.Func != nil {
		return r.term(e.Func), nil, spell(e.Func)
	}
	object, name := r.term(e.Receiver), spell(e.Receiver)+":"+e.Method
	switch value := object.outside.(type) {
	case *lua.LTable:
		return r.lookIn(object, stringNode(e.Method, e.Line()), e.Receiver), []term{object}, name
	case *lua.LUserData:
		if class, text, ok := r.host.Describe(value); ok {
			return term{host: class + ":" + e.Method}, []term{{node: stringNode(text, e.Line())}}, name
		}
	}
	if object.node != nil && object.node.Op == Record {
		return term{host: object.node.Record + ":" + e.Method}, []term{object}, name
	}
	r.refuse(e.Line(), "it calls %s", name)
	return
}

// luaCall reads the function afresh for each set of records, functions and outside
// tables that it is given, so that inside it they are known in advance too.
func (r *reader) luaCall(c *closure, args []term, line int) *Node {
	n, fixed := &Node{Op: Call, Line: line, Type: AnyType}, make([]term, len(parameters(c.Syntax)))
	for i, arg := range args {
		if i < len(fixed) && (arg.node == nil || arg.node.Op == Record) {
			fixed[i] = arg
			arg = term{node: cmp.Or(arg.node, &Node{Op: Opaque, Line: line, Type: OpaqueType})}
		}
		n.Args = append(n.Args, r.node(arg, line))
	}
	n.Index = r.instantiate(c, fixed, line)
	return n
}

func (r *reader) builtinCall(name string, receiver []term, e *ast.FuncCallExpr) *Node {
	n, args := &Node{Op: Builtin, Line: e.Line(), Type: AnyType, Text: name}, r.terms(e.Args)
	if !hasMany(n) {
		n.Type = NumberType
	}
	if len(args) > 0 && (name == "table.insert" || name == "table.remove" || name == "table.sort") {
		r.mustBeOwn(args[0], e.Args[0])
	}
	switch {
	case slices.Contains(r.host.Callers, name):
		callee := r.soleFunction(args)
		if callee == nil {
			r.refuse(n.Line, "it must give %s one function, which is written in Lua", name)
		}
		n.Index, n.Type = r.instantiate(callee, make([]term, len(parameters(callee.Syntax))), n.Line), AnyType
	case name == "table.sort" && len(args) == 1 && args[0].node.IsMultiple(): // whose second value would be the order
		r.refuse(n.Line, "it sorts the results of a call; put the list in a variable")
	case name == "table.sort" && len(args) > 1:
		args = append(args[:1], r.sortOrder(args[1:], n.Line)...)
	case UnaryMath[name] != nil && len(args) > 1:
		r.refuse(n.Line, "it calls %s with a second argument", name)
	}
	for _, arg := range append(receiver, args...) {
		n.Args = append(n.Args, r.node(arg, n.Line))
	}
	return n
}

// soleFunction returns the Lua function that some arguments consist of, or nil.
func (r *reader) soleFunction(args []term) *closure {
	if len(args) != 1 {
		return nil
	}
	if fn, ok := args[0].outside.(*lua.LFunction); ok {
		return r.closureOf(fn)
	}
	return args[0].inner
}

// sortOrder takes only the comparisons a < b and a > b, under which every way to
// sort numbers has the same result. It returns the arguments that sortNumbers wants instead.
func (r *reader) sortOrder(rest []term, line int) []term {
	operator := ""
	if before := r.soleFunction(rest); before != nil {
		operator = comparisonIn(before.Syntax)
	}
	switch operator {
	case "<":
		return nil
	case ">":
		return []term{{node: booleanNode(true, line)}}
	}
	r.refuse(line, "it sorts by something other than a < b or a > b")
	return nil
}

// comparisonIn returns the operator of a function that only compares its first parameter with its second.
func comparisonIn(syntax compile.Syntax) string {
	names, body := parameters(syntax), syntax.Function.Stmts
	if len(names) != 2 || names[0] == names[1] || len(body) != 1 {
		return ""
	}
	result, ok := body[0].(*ast.ReturnStmt)
	if !ok || len(result.Exprs) != 1 {
		return ""
	}
	test, ok := result.Exprs[0].(*ast.RelationalOpExpr)
	if !ok || compile.NameOf(test.Lhs) != names[0] || compile.NameOf(test.Rhs) != names[1] {
		return ""
	}
	return test.Operator
}
