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
	for _, part := range partsOf(parent) {
		switch part := part.(type) {
		case *ast.Expr:
			list = appendNodes(list, *part)
		case *[]ast.Expr:
			list = appendNodes(list, *part...)
		case *[]ast.Stmt:
			list = appendNodes(list, *part...)
		case *[]*ast.Field:
			for _, field := range *part {
				list = appendNodes(list, field.Key, field.Value)
			}
		case *ast.FunctionExpr:
			list = append(list, part)
		}
	}
	return list
}

// parts points to the fields of a node that hold other nodes, in the order of the source. Spare slots are nil.
type parts [4]any

func partsOf(parent node) parts {
	switch n := parent.(type) {
	case *ast.AssignStmt:
		return parts{&n.Lhs, &n.Rhs}
	case *ast.LocalAssignStmt:
		return parts{&n.Exprs}
	case *ast.FuncCallStmt:
		return parts{&n.Expr}
	case *ast.DoBlockStmt:
		return parts{&n.Stmts}
	case *ast.WhileStmt:
		return parts{&n.Condition, &n.Stmts}
	case *ast.RepeatStmt:
		return parts{&n.Stmts, &n.Condition}
	case *ast.IfStmt:
		return parts{&n.Condition, &n.Then, &n.Else}
	case *ast.NumberForStmt:
		return parts{&n.Init, &n.Limit, &n.Step, &n.Stmts}
	case *ast.GenericForStmt:
		return parts{&n.Exprs, &n.Stmts}
	case *ast.FuncDefStmt:
		return parts{&n.Name.Func, &n.Name.Receiver, n.Func}
	case *ast.ReturnStmt:
		return parts{&n.Exprs}
	case *ast.AttrGetExpr:
		return parts{&n.Object, &n.Key}
	case *ast.TableExpr:
		return parts{&n.Fields}
	case *ast.FuncCallExpr:
		return parts{&n.Func, &n.Receiver, &n.Args}
	case *ast.LogicalOpExpr:
		return parts{&n.Lhs, &n.Rhs}
	case *ast.RelationalOpExpr:
		return parts{&n.Lhs, &n.Rhs}
	case *ast.StringConcatOpExpr:
		return parts{&n.Lhs, &n.Rhs}
	case *ast.ArithmeticOpExpr:
		return parts{&n.Lhs, &n.Rhs}
	case *ast.UnaryMinusOpExpr:
		return parts{&n.Expr}
	case *ast.UnaryNotOpExpr:
		return parts{&n.Expr}
	case *ast.UnaryLenOpExpr:
		return parts{&n.Expr}
	case *ast.FunctionExpr:
		return parts{&n.Stmts}
	}
	return parts{}
}

// AssignedNames returns the names to which a tree assigns anywhere, whatever their scope.
func AssignedNames(tree []ast.Stmt) map[string]bool {
	names := map[string]bool{}
	Walk(tree, func(n node) bool {
		switch n := n.(type) {
		case *ast.AssignStmt:
			for _, target := range n.Lhs {
				names[NameOf(target)] = true
			}
		case *ast.FuncDefStmt:
			names[NameOf(n.Name.Func)] = true
		}
		return true
	})
	return names
}

// NameOf returns the name that an expression consists of, or "".
func NameOf(e ast.Expr) string {
	if name, ok := e.(*ast.IdentExpr); ok {
		return name.Value
	}
	return ""
}

// isString reports whether an expression is a literal for this very string.
func isString(e ast.Expr, text string) bool {
	literal, ok := e.(*ast.StringExpr)
	return ok && literal.Value == text
}

// is reports whether a node is of the type T.
func is[T any](n node) bool {
	_, ok := n.(T)
	return ok
}
