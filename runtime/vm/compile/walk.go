package compile

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"
)

// A node is a statement or an expression.
type node = ast.PositionHolder

// Walk visits every node of a syntax tree, each before its parts, in the order
// of the source. It skips the parts of a node for which visit returns false.
// It does not recurse, so a tree of any depth is safe.
func Walk(tree []ast.Stmt, visit func(node) bool) {
	pending := appendNodes(nil, tree...)
	slices.Reverse(pending)
	for len(pending) > 0 {
		last := len(pending) - 1
		next := pending[last]
		pending = pending[:last]
		if visit(next) {
			pending = appendParts(pending, next)
			slices.Reverse(pending[last:])
		}
	}
}

// appendNodes appends the nodes that are present: an optional part is nil.
func appendNodes[T node](list []node, nodes ...T) []node {
	for _, n := range nodes {
		if node(n) != nil {
			list = append(list, n)
		}
	}
	return list
}

// appendParts appends the statements and expressions directly inside a node.
func appendParts(list []node, parent node) []node {
	switch n := parent.(type) {
	case *ast.AssignStmt:
		return appendNodes(appendNodes(list, n.Lhs...), n.Rhs...)
	case *ast.LocalAssignStmt:
		return appendNodes(list, n.Exprs...)
	case *ast.FuncCallStmt:
		return appendNodes(list, n.Expr)
	case *ast.DoBlockStmt:
		return appendNodes(list, n.Stmts...)
	case *ast.WhileStmt:
		return appendNodes(appendNodes(list, n.Condition), n.Stmts...)
	case *ast.RepeatStmt:
		return appendNodes(appendNodes(list, n.Stmts...), n.Condition)
	case *ast.IfStmt:
		return appendNodes(appendNodes(appendNodes(list, n.Condition), n.Then...), n.Else...)
	case *ast.NumberForStmt:
		return appendNodes(appendNodes(list, n.Init, n.Limit, n.Step), n.Stmts...)
	case *ast.GenericForStmt:
		return appendNodes(appendNodes(list, n.Exprs...), n.Stmts...)
	case *ast.FuncDefStmt:
		return appendNodes(list, n.Name.Func, n.Name.Receiver, ast.Expr(n.Func))
	case *ast.ReturnStmt:
		return appendNodes(list, n.Exprs...)
	case *ast.AttrGetExpr:
		return appendNodes(list, n.Object, n.Key)
	case *ast.TableExpr:
		for _, field := range n.Fields {
			list = appendNodes(list, field.Key, field.Value)
		}
	case *ast.FuncCallExpr:
		return appendNodes(appendNodes(list, n.Func, n.Receiver), n.Args...)
	case *ast.LogicalOpExpr:
		return appendNodes(list, n.Lhs, n.Rhs)
	case *ast.RelationalOpExpr:
		return appendNodes(list, n.Lhs, n.Rhs)
	case *ast.StringConcatOpExpr:
		return appendNodes(list, n.Lhs, n.Rhs)
	case *ast.ArithmeticOpExpr:
		return appendNodes(list, n.Lhs, n.Rhs)
	case *ast.UnaryMinusOpExpr:
		return appendNodes(list, n.Expr)
	case *ast.UnaryNotOpExpr:
		return appendNodes(list, n.Expr)
	case *ast.UnaryLenOpExpr:
		return appendNodes(list, n.Expr)
	case *ast.FunctionExpr:
		return appendNodes(list, n.Stmts...)
	}
	return list
}
