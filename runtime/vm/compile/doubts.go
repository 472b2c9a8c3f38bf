package compile

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"nimlab/runtime/vm/bytecode"
)

// This file finds likely mistakes in a script that compiles.

// Doubt is a line that is sound Lua, but seldom does what its author meant.
type Doubt struct {
	Line   int
	Advice string
}

// Doubts finds a ^ that was probably meant as XOR, and lists of heaps that are read from index 0.
func (c *Chunk) Doubts() (doubts []Doubt) {
	mayMeanXor := strings.Contains(c.Text, "heaps") && !strings.Contains(c.Text, "bxor")
	Walk(c.original().tree, func(n node) bool {
		switch n := n.(type) {
		case *ast.ArithmeticOpExpr:
			if n.Operator == "^" && mayMeanXor && !is[*ast.NumberExpr](n.Lhs) && !is[*ast.NumberExpr](n.Rhs) {
				doubts = append(doubts, Doubt{n.Line(), "a ^ b is a to the power b; for the XOR of heaps, write bit.bxor(a, b)"})
			}
		case *ast.AttrGetExpr:
			if index, ok := n.Key.(*ast.NumberExpr); ok && index.Value == "0" && isHeaps(n.Object) {
				doubts = append(doubts, Doubt{n.Line(), "Lua's lists start at 1, so heaps[0] is nil; the first heap is g.heaps[1]"})
			}
		}
		return true
	})
	return doubts
}

// isHeaps reports whether an expression is a variable or a field named heaps.
func isHeaps(e ast.Expr) bool {
	field, isField := e.(*ast.AttrGetExpr)
	return isField && isString(field.Key, "heaps") || NameOf(e) == "heaps"
}

// EachGlobal visits every place where the chunk reads or sets a global.
func (c *Chunk) EachGlobal(visit func(name string, line int, sets bool)) {
	for pending := []*lua.FunctionProto{c.proto}; len(pending) > 0; pending = append(pending[1:], pending[0].FunctionPrototypes...) {
		proto := pending[0]
		for pc, word := range proto.Code {
			if i := bytecode.Instruction(word); i.Op() == lua.OP_GETGLOBAL || i.Op() == lua.OP_SETGLOBAL {
				visit(proto.Constants[i.Bx()].String(), proto.DbgSourcePositions[pc], i.Op() == lua.OP_SETGLOBAL)
			}
		}
	}
}
