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
			plain = plain && isString(n.Key, "huge") && NameOf(n.Object) == "math"
		default:
			plain = false
		}
		return false
	})
	return plain
}

// onlyLocals lists the locals that a chunk declares, if it does nothing else.
func onlyLocals(tree []ast.Stmt) (names []string) {
	for _, statement := range tree {
		local, ok := statement.(*ast.LocalAssignStmt)
		if !ok {
			return nil
		}
		names = append(names, local.Names...)
	}
	return names
}
