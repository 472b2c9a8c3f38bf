package native

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"nimlab/runtime/vm/coerce"
	"nimlab/runtime/vm/thread"
)

var operators = map[string]Op{
	"+": Add, "-": Sub, "*": Mul, "/": Div, "%": Mod, "^": Pow,
	"==": Eq, "~=": Ne, "<": Lt, "<=": Le, ">": Gt, ">=": Ge,
}

// isTrue is the truth of a term that isFixed.
func (t term) isTrue() bool { return t.node == nil || t.node.Op != Nil && t.node.Op != False }

func (r *reader) expression(e ast.Expr) *Node { return r.node(r.term(e), e.Line()) }

func (r *reader) terms(list []ast.Expr) []term {
	terms := make([]term, len(list))
	for i, e := range list {
		terms[i] = r.term(e)
	}
	return terms
}

func (r *reader) expressions(list []ast.Expr) []*Node {
	nodes := make([]*Node, len(list))
	for i, e := range list {
		nodes[i] = r.expression(e)
	}
	return nodes
}

func (r *reader) term(expr ast.Expr) term {
	switch e := expr.(type) {
	case *ast.IdentExpr:
		return r.name(e)
	case *ast.AttrGetExpr:
		return r.lookIn(r.term(e.Object), r.expression(e.Key), e.Object)
	case *ast.LogicalOpExpr:
		return r.logical(e)
	case *ast.FunctionExpr:
		return r.inner(e)
	}
	return term{node: r.value(expr)}
}

// value reads the expressions that always give a node.
func (r *reader) value(expr ast.Expr) *Node {
	line := expr.Line()
	switch e := expr.(type) {
	case *ast.NilExpr:
		return nilNode(line)
	case *ast.TrueExpr:
		return booleanNode(true, line)
	case *ast.FalseExpr:
		return booleanNode(false, line)
	case *ast.NumberExpr:
		n, _ := coerce.ParseNumber(e.Value) // it has compiled
		return numberNode(n, line)
	case *ast.StringExpr:
		return stringNode(e.Value, line)
	case *ast.Comma3Expr:
		return cutIf(e.AdjustRet, &Node{Op: Varargs, Line: line, Type: AnyType})
	case *ast.FuncCallExpr:
		return cutIf(e.AdjustRet, r.call(e))
	case *ast.TableExpr:
		return r.constructor(e)
	case *ast.ArithmeticOpExpr:
		return fold(operators[e.Operator], NumberType, line, r.expression(e.Lhs), r.expression(e.Rhs))
	case *ast.RelationalOpExpr:
		return fold(operators[e.Operator], BooleanType, line, r.expression(e.Lhs), r.expression(e.Rhs))
	case *ast.UnaryMinusOpExpr:
		return fold(Neg, NumberType, line, r.expression(e.Expr))
	case *ast.UnaryNotOpExpr:
		return fold(Not, BooleanType, line, r.expression(e.Expr))
	case *ast.UnaryLenOpExpr:
		return &Node{Op: Len, Line: line, Type: NumberType, Args: []*Node{r.expression(e.Expr)}}
	}
	r.refuse(line, `it joins strings with ".."`)
	return nil
}

func cutIf(inParentheses bool, n *Node) *Node {
	if inParentheses {
		return single(n)
	}
	return n
}

// fold makes the node of an operator. If the operands are plain constants it runs
// the operator now, and unless that gives up returns the result instead.
func fold(op Op, result Type, line int, operands ...*Node) *Node {
	n := &Node{Op: op, Line: line, Type: result, Args: operands}
	for _, operand := range operands {
		if operand.Op > String {
			return n
		}
	}
	c := newCompiler(&Tree{}, nil)
	eval := c.expression(n)
	m := c.NewMachine(nil)
	switch v := eval(m); {
	case m.status != Finished || v == 0 && v.bits() != 0: // gopher-lua does not always keep the sign of -0
		return n
	case v.IsNumber():
		return numberNode(float64(v), line)
	default:
		return booleanNode(v.IsTrue(), line)
	}
}

func (r *reader) name(e *ast.IdentExpr) term {
	switch v := r.lookUp(e.Value); {
	case v == nil:
		if value, ok := r.variable(r.closure.origin, e.Value); ok && (value != lua.LNil || !thread.IsMisspeltBoolean(e.Value)) {
			return r.outsideTerm(value, e.Line())
		}
	case v.value.node != nil:
		use := *v.value.node
		use.Line = e.Line()
		return term{node: &use}
	case v.value != term{}:
		return v.value
	}
	r.refuse(e.Line(), "it uses %s, whose value is not known in advance", e.Value)
	return term{}
}

// lookIn reads object[key]. from is the object's expression.
func (r *reader) lookIn(object term, key *Node, from ast.Expr) term {
	line := from.Line()
	if object.outside == nil {
		return term{node: r.entry(r.node(object, line), key, line)}
	}
	t, isTable := object.outside.(*lua.LTable)
	if isTable && key.Op == String {
		if value, ok := r.field(t, key.Text); ok {
			return r.outsideTerm(value, line)
		}
	}
	if !isTable || r.metatable(t) != nil {
		r.refuse(line, "it looks into %s, which is not a plain table", spell(from))
	}
	if key.Op == Number && key.Number >= 1 && key.Number <= float64(t.Len()) && key.Number == float64(int(key.Number)) {
		return r.outsideTerm(r.item(t, int(key.Number)), line)
	}
	return term{node: r.entry(r.node(object, line), key, line)}
}

// entry makes the node for object[key].
func (r *reader) entry(object, key *Node, line int) *Node {
	if key.Op != String {
		return &Node{Op: Index, Line: line, Type: AnyType, Args: []*Node{object, key}}
	}
	n := &Node{Op: Field, Line: line, Type: AnyType, Text: key.Text, Args: []*Node{object}}
	if object.Record == "" {
		return n
	}
	kind, _ := r.host.record(object.Record)
	field := kind.Fields[key.Text]
	if field == nil {
		r.refuse(line, "it uses the field %s", key.Text)
	}
	n.Type, n.Record = field.Type, field.Record
	return n
}

func (r *reader) logical(e *ast.LogicalOpExpr) term {
	line, left, isOr := e.Line(), r.term(e.Lhs), e.Operator == "or"
	if left.isFixed() && left.isTrue() == isOr {
		return left
	}
	right := r.term(e.Rhs)
	if left.isFixed() {
		if right.node != nil {
			right.node = single(right.node)
		}
		return right
	}
	x, y := left.node, r.node(right, line)
	n := &Node{Op: And, Line: line, Type: x.Type&(NilType|BooleanType) | y.Type, Args: []*Node{x, y}}
	if isOr {
		n.Op, n.Type = Or, x.Type&^NilType|y.Type
	}
	return term{node: n}
}

func (r *reader) constructor(e *ast.TableExpr) *Node {
	n, items := &Node{Op: NewTable, Line: e.Line(), Type: TableType}, 0
	for _, field := range e.Fields {
		if field.Key == nil {
			n.Args, items = append(n.Args, r.expression(field.Value)), items+1
			continue
		}
		if items > 0 {
			r.refuse(e.Line(), "it makes a table with keys after its list items")
		}
		n.Args = append(n.Args, &Node{Op: Pair, Line: e.Line(), Args: []*Node{r.expression(field.Key), r.expression(field.Value)}})
	}
	return n
}

// spell names an expression in a refusal.
func spell(expr ast.Expr) string {
	switch e := expr.(type) {
	case *ast.IdentExpr:
		return e.Value
	case *ast.AttrGetExpr:
		if key, ok := e.Key.(*ast.StringExpr); ok {
			return spell(e.Object) + "." + key.Value
		}
		return spell(e.Object) + "[...]"
	}
	return "(...)"
}
