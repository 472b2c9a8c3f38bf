package compile

import (
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"nimlab/builtins/base/profile"
	"nimlab/runtime/vm/bytecode"
)

// A rewriter turns a syntax tree into one that means the same and avoids the
// shapes that gopher-lua v1.1.2 compiles wrongly. Each rule names its fault.
// This file has the statements, and rewrite_expr.go the expressions. Once the
// tree is compiled, link.go finishes the code by what the rewriter has noted.
type rewriter struct {
	chunk     *Chunk
	depth     int
	temps     int
	functions int // function expressions seen so far, which come in the order of Walk
	breaks    int // break statements seen so far
	hasGoto   bool
	tags      tags
	literals  map[lua.LValue]bool // those that the compiler will see in the function being rewritten

	profile      *profile.Profile // or nil
	functionLine int              // the first line of the function being rewritten, or 0
}

// function rewrites the body of a function, or a whole script.
func (w *rewriter) function(body []ast.Stmt) []ast.Stmt {
	outer := w.literals
	w.literals = map[lua.LValue]bool{}
	body = w.block(body, true)
	if len(w.literals) == bytecode.ConstantBit {
		// Make the placeholders' name the first constant, so that each search for it
		// is short. As the value of a landing, it is never read.
		line := body[0].Line()
		first := &ast.LocalAssignStmt{Names: []string{landingName}, Exprs: []ast.Expr{ident(placeholderName, line)}}
		body = slices.Insert(body, 0, scope(line, at(first, line)))
	}
	w.literals = outer
	return body
}

// at puts a new node on a line.
func at[T ast.PositionHolder](node T, line int) T {
	node.SetLine(line)
	node.SetLastLine(line)
	return node
}

func ident(name string, line int) ast.Expr { return at(&ast.IdentExpr{Value: name}, line) }

func number(n, line int) ast.Expr { return at(&ast.NumberExpr{Value: strconv.Itoa(n)}, line) }

func scope(line int, body ...ast.Stmt) ast.Stmt { return at(&ast.DoBlockStmt{Stmts: body}, line) }

// declare puts values in n fresh locals, whose names no script can write.
func (w *rewriter) declare(n, line int, values ...ast.Expr) (ast.Stmt, []ast.Expr) {
	names, uses := make([]string, n), make([]ast.Expr, n)
	for i := range names {
		w.temps++
		names[i] = bytecode.TemporaryPrefix + strconv.Itoa(w.temps) + ")"
		uses[i] = ident(names[i], line)
	}
	return at(&ast.LocalAssignStmt{Names: names, Exprs: values}, line), uses
}

// landingName is the local that a landing declares.
const landingName = "(landing)"

// landing is a statement that does nothing, and that linking removes. It has
// two uses. The compiler sends a backward jump astray if it lands on another
// jump, so it lands here. And it shows linking which locals are in scope,
// so one follows every statement that has a block.
func landing(line int) ast.Stmt {
	return scope(line, at(&ast.LocalAssignStmt{Names: []string{landingName}}, line))
}

// enter goes one level down the tree, which must not be so deep that compiling it is slow.
func (w *rewriter) enter(line int) {
	w.depth++
	if w.depth > maxTerms+2*maxDepth {
		panic(tooLong(line))
	}
}

// block rewrites a list of statements. closed says that nothing after them,
// such as an until, can see their locals.
func (w *rewriter) block(body []ast.Stmt, closed bool) []ast.Stmt {
	end := len(body)
	for closed && end > 0 && is[*ast.LabelStmt](body[end-1]) {
		end--
	}
	out := make([]ast.Stmt, 0, len(body))
	for i, s := range body {
		if i == end { // goto may skip locals to reach a final label, which a landing would forbid
			out = []ast.Stmt{scope(s.Line(), out...)}
		}
		if w.profile != nil && !is[*ast.LabelStmt](s) {
			out = append(out, w.reportToProfile(s.Line()))
		}
		w.enter(s.Line())
		s = w.statement(s)
		w.depth--
		out = append(out, s)
		switch s.(type) {
		case *ast.LabelStmt, *ast.DoBlockStmt, *ast.IfStmt, *ast.WhileStmt, *ast.RepeatStmt, *ast.NumberForStmt:
			out = append(out, landing(s.Line()))
		}
	}
	return out
}

// parts rewrites the expressions and the blocks directly inside a node.
func (w *rewriter) parts(parent node) {
	for _, part := range partsOf(parent) {
		switch part := part.(type) {
		case *ast.Expr:
			*part = w.expr(*part)
		case *[]ast.Expr:
			for i, e := range *part {
				(*part)[i] = w.expr(e)
			}
		case *[]ast.Stmt:
			*part = w.block(*part, !is[*ast.RepeatStmt](parent))
		}
	}
}

func (w *rewriter) statement(stmt ast.Stmt) ast.Stmt {
	if definition, ok := stmt.(*ast.FuncDefStmt); ok { // its name stays as it is
		w.expr(definition.Func)
		return stmt
	}
	functions, breaks := w.functions, w.breaks
	w.parts(stmt)
	switch s := stmt.(type) {
	case *ast.AssignStmt:
		return w.assignment(s)
	case *ast.LocalAssignStmt:
		// "local f = function" is compiled as "local function f", which sees
		// itself. Only the latter has a last line. A spare value tells them apart.
		if len(s.Exprs) == 1 && s.LastLine() == 0 && is[*ast.FunctionExpr](s.Exprs[0]) {
			s.Exprs = append(s.Exprs, at(&ast.NilExpr{}, s.Line()))
		}
	case *ast.IfStmt:
		if len(s.Else) > 0 {
			s.Else = slices.Insert(s.Else, 0, landing(s.Line()))
		}
	case *ast.BreakStmt:
		w.breaks++
	case *ast.GotoStmt:
		w.hasGoto = true
	case *ast.WhileStmt, *ast.RepeatStmt, *ast.NumberForStmt, *ast.GenericForStmt:
		stmt = w.loop(stmt)
		if w.functions > functions && w.breaks > breaks {
			return w.closing(stmt)
		}
	}
	return stmt
}

// assignment evaluates everything into fresh locals before it assigns anything.
// The compiler writes to a local target while it is still reading the values.
func (w *rewriter) assignment(s *ast.AssignStmt) ast.Stmt {
	if len(s.Lhs) == 1 && len(s.Rhs) == 1 && safeTarget(s.Lhs[0]) && safeValue(s.Rhs[0]) {
		return s
	}
	var out []ast.Stmt
	line := s.Line()
	for _, target := range s.Lhs {
		field, ok := target.(*ast.AttrGetExpr)
		if !ok {
			continue
		}
		if is[*ast.StringExpr](field.Key) {
			local, t := w.declare(1, line, field.Object)
			out, field.Object = append(out, local), t[0]
		} else {
			local, t := w.declare(2, line, field.Object, field.Key)
			out, field.Object, field.Key = append(out, local), t[0], t[1]
		}
	}
	local, values := w.declare(len(s.Lhs), line, s.Rhs...)
	out = append(out, local)
	for i, target := range slices.Backward(s.Lhs) {
		out = append(out, at(&ast.AssignStmt{Lhs: []ast.Expr{target}, Rhs: values[i : i+1]}, line))
	}
	return scope(line, out...)
}

// safeTarget reports whether the compiler assigns to target rightly as it stands.
func safeTarget(target ast.Expr) bool {
	if field, ok := target.(*ast.AttrGetExpr); ok {
		switch field.Object.(type) {
		case ast.ConstExpr, *ast.ArithmeticOpExpr, *ast.UnaryMinusOpExpr:
			return false // a constant here is taken for a register
		}
	}
	return true
}

// safeValue reports whether an expression can be compiled straight into a local.
// "and" may leave the old value, and (f()) and (...) clear the locals above it.
func safeValue(value ast.Expr) bool {
	cut := cutToOne(value)
	return !is[*ast.LogicalOpExpr](value) && (cut == nil || !*cut)
}

// loop keeps a loop from starting with a jump, and gives a generic for all three of its values.
func (w *rewriter) loop(stmt ast.Stmt) ast.Stmt {
	line := stmt.Line()
	switch s := stmt.(type) {
	case *ast.WhileStmt:
		if startsWithConstant(s.Condition) { // which may compile to a jump, or to nothing
			always := at(&ast.RelationalOpExpr{Operator: "==", Lhs: number(0, line), Rhs: number(0, line)}, line)
			s.Condition = at(&ast.LogicalOpExpr{Operator: "and", Lhs: always, Rhs: s.Condition}, line)
		}
	case *ast.RepeatStmt:
		s.Stmts = slices.Insert(s.Stmts, 0, landing(line))
	case *ast.GenericForStmt:
		// The loop's three hidden locals are filled by the count of its names, not by three.
		var local ast.Stmt
		local, s.Exprs = w.declare(3, line, s.Exprs...)
		s.Stmts = slices.Insert(s.Stmts, 0, landing(line))
		return scope(line, local, s)
	}
	return stmt
}

func startsWithConstant(e ast.Expr) bool {
	for _, part := range partsOf(e) {
		if first, ok := part.(*ast.Expr); ok && *first != nil {
			return startsWithConstant(*first)
		}
	}
	return is[ast.ConstExpr](e)
}

// closing wraps a loop in a block that closes upvalues on the way out, which a
// break from an inner block fails to do.
func (w *rewriter) closing(loop ast.Stmt) ast.Stmt {
	line := loop.Line()
	captured, use := w.declare(1, line)
	body := []ast.Stmt{at(&ast.ReturnStmt{Exprs: use}, line)}
	closure, _ := w.declare(1, line, at(&ast.FunctionExpr{ParList: &ast.ParList{}, Stmts: body}, line))
	return scope(line, captured, closure, loop)
}
