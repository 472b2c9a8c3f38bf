package compile

import "github.com/yuin/gopher-lua/ast"

// isData reports whether a chunk does nothing but return plain data: constants,
// tables of data, and the spellings of numbers such as -1, 1/0 and math.huge.
func isData(tree []ast.Stmt) bool {
	plain := len(tree) == 1
	Walk(tree, func(n node) bool {
		switch n := n.(type) {
		case *ast.ReturnStmt, ast.ConstExpr, *ast.TableExpr, *ast.UnaryMinusOpExpr, *ast.ArithmeticOpExpr:
			return plain
		case *ast.AttrGetExpr:
			key, ok := n.Key.(*ast.StringExpr)
			plain = plain && ok && key.Value == "huge" && nameOf(n.Object) == "math"
		default:
			plain = false
		}
		return false
	})
	return plain
}
