package native

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"nimlab/runtime/vm/compile"
	"nimlab/runtime/vm/thread"
)

// block reads statements in a scope of their own.
func (r *reader) block(body []ast.Stmt, line int) *Node {
	block, outer := &Node{Op: Block, Line: line}, r.scope
	r.statements(block, body)
	r.scope = outer
	return block
}

// statements adds to a block. Locals have numbers, so an inner block can be merged into it.
func (r *reader) statements(block *Node, body []ast.Stmt) {
	for _, s := range body {
		switch n := r.statement(s); {
		case n == nil:
		case n.Op == Block:
			block.Args = append(block.Args, n.Args...)
		default:
			block.Args = append(block.Args, n)
		}
	}
}

// statement returns nil where there is nothing left to run.
func (r *reader) statement(statement ast.Stmt) *Node {
	line := statement.Line()
	switch s := statement.(type) {
	case *ast.LocalAssignStmt:
		return r.declaration(s)
	case *ast.AssignStmt:
		var targets []*Node
		for _, target := range s.Lhs {
			targets = append(targets, r.target(target))
		}
		return assignNode(line, targets, r.expressions(s.Rhs)...)
	case *ast.FuncCallStmt:
		return r.call(s.Expr.(*ast.FuncCallExpr))
	case *ast.DoBlockStmt:
		return r.block(s.Stmts, line)
	case *ast.IfStmt:
		return r.branch(s)
	case *ast.WhileStmt:
		return &Node{Op: While, Line: line, Args: []*Node{r.expression(s.Condition), r.block(s.Stmts, line)}}
	case *ast.RepeatStmt:
		body, outer := &Node{Op: Block, Line: line}, r.scope
		r.statements(body, s.Stmts)
		test := r.expression(s.Condition) // which sees the body's locals
		r.scope = outer
		return &Node{Op: Repeat, Line: line, Args: []*Node{test, body}}
	case *ast.NumberForStmt:
		return r.countingLoop(s)
	case *ast.GenericForStmt:
		return r.listLoop(s)
	case *ast.BreakStmt:
		return &Node{Op: Break, Line: line}
	case *ast.ReturnStmt:
		return &Node{Op: Return, Line: line, Args: r.expressions(s.Exprs)}
	case *ast.FuncDefStmt:
		r.refuse(line, `it defines a function without "local"`)
	}
	r.refuse(line, "it uses goto")
	return nil
}

// declaration reads "local". A name that is given something fixed, and is never
// assigned to, just stands for that.
func (r *reader) declaration(s *ast.LocalAssignStmt) *Node {
	line := s.Line()
	if s.LastLine() > 0 && len(s.Exprs) == 1 && !r.closure.changed[s.Names[0]] {
		if function, ok := s.Exprs[0].(*ast.FunctionExpr); ok { // "local function", which sees itself
			r.bind(s.Names[0], term{})
			r.scope.value = r.inner(function)
			return nil
		}
	}
	terms := r.terms(s.Exprs)
	var targets, values []*Node
	for i, name := range s.Names {
		first := &Node{Type: AnyType}
		if i < len(terms) {
			// The last value stays if later names need to see where the values end.
			needed := i == len(terms)-1 && len(s.Names) > len(terms)
			if terms[i].isFixed() && !r.closure.changed[name] && !needed {
				r.bind(name, terms[i])
				continue
			}
			first = r.node(terms[i], line)
			values = append(values, first)
		}
		targets = append(targets, r.declare(name, first, line))
	}
	for _, spare := range terms[min(len(terms), len(s.Names)):] {
		values = append(values, r.node(spare, line))
	}
	if len(targets)+len(values) == 0 {
		return nil
	}
	return assignNode(line, targets, values...)
}

// inner returns the term for a function that is defined here.
func (r *reader) inner(function *ast.FunctionExpr) term {
	c := *r.closure
	c.Syntax, c.scope = compile.Syntax{File: c.File, Function: function}, r.scope
	return term{inner: &c}
}

// target reads what is assigned to, which must not outlive the call.
func (r *reader) target(e ast.Expr) *Node {
	if field, ok := e.(*ast.AttrGetExpr); ok {
		object := r.term(field.Object)
		r.mustBeOwn(object, field.Object)
		return r.entry(r.node(object, e.Line()), r.expression(field.Key), e.Line())
	}
	v := r.lookUp(compile.NameOf(e))
	if v == nil || v.owner != r.function {
		r.refuse(e.Line(), "it assigns to %s, which is declared outside the function", compile.NameOf(e))
	}
	return r.expression(e)
}

// mustBeOwn refuses a change to a table that the call plainly did not make.
func (r *reader) mustBeOwn(object term, e ast.Expr) {
	if object.isFixed() {
		r.refuse(e.Line(), "it changes %s, which it did not make itself", spell(e))
	}
}

func (r *reader) branch(s *ast.IfStmt) *Node {
	line, test := s.Line(), r.term(s.Condition)
	switch {
	case !test.isFixed():
		return &Node{Op: If, Line: line, Args: []*Node{test.node, r.block(s.Then, line), r.block(s.Else, line)}}
	case test.isTrue():
		return r.block(s.Then, line)
	}
	return r.block(s.Else, line)
}

func (r *reader) countingLoop(s *ast.NumberForStmt) *Node {
	line, outer := s.Line(), r.scope
	loop := &Node{Op: For, Line: line, Args: []*Node{r.expression(s.Init), r.expression(s.Limit), numberNode(1, line)}}
	if s.Step != nil {
		loop.Args[2] = r.expression(s.Step)
	}
	loop.Index = r.declare(s.Name, &Node{Type: NumberType}, line).Index
	loop.Args = append(loop.Args, r.block(s.Stmts, line))
	r.scope = outer
	return loop
}

func (r *reader) listLoop(s *ast.GenericForStmt) *Node {
	line, outer := s.Line(), r.scope
	loop := &Node{Op: ForEach, Line: line}
	call, isCall := s.Exprs[0].(*ast.FuncCallExpr)
	if isCall && len(s.Exprs) == 1 && len(s.Names) <= 2 && call.Func != nil && !call.AdjustRet && len(call.Args) == 1 {
		if fn, ok := r.term(call.Func).outside.(*lua.LFunction); ok {
			loop.Text = thread.StandardName(fn)
		}
	}
	if loop.Text != "ipairs" && loop.Text != "pairs" {
		r.refuse(line, "it has a loop over something other than ipairs or pairs")
	}
	list := r.expression(call.Args[0])
	key, valueName := r.declare(s.Names[0], &Node{Type: NumberType}, line), "(unused)"
	if len(s.Names) == 2 {
		valueName = s.Names[1]
	}
	loop.Args = []*Node{key, r.declare(valueName, &Node{Type: AnyType}, line), list, r.block(s.Stmts, line)}
	r.scope = outer
	return loop
}
