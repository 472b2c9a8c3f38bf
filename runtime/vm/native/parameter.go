package native

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"nimlab/runtime/vm"
)

// Parameter is what a function's source shows about one of its parameters. It takes
// in the functions inside, and goes by name without regard to scope.
type Parameter struct {
	// Name is "" if the function declares no such parameter.
	Name string
	// Called says that the function calls it.
	Called bool
	// BesideResult says that the function has a return with a value.
	BesideResult bool
}

// ParameterOf describes a function's parameter, counting from 0.
func ParameterOf(fn *lua.LFunction, index int) (p Parameter) {
	syntax, ok := vm.SyntaxOf(fn)
	if !ok || index >= len(parameters(syntax)) {
		return p
	}
	p.Name = parameters(syntax)[index]
	vm.Walk(syntax.Function.Stmts, func(n ast.PositionHolder) bool {
		switch n := n.(type) {
		case *ast.FuncCallExpr:
			p.Called = p.Called || nameOf(n.Func) == p.Name
		case *ast.ReturnStmt:
			p.BesideResult = p.BesideResult || len(n.Exprs) > 0
		}
		return true
	})
	return p
}
