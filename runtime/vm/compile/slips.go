package compile

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"

	"nimlab/runtime/vm/bytecode"
)

// This file recognises what people write who know another language better than Lua.

const hashComment = "a comment starts with --, and not with #"

// foreignWords has the Lua for statements of other languages, by their first word.
var foreignWords = map[string]string{
	"elif":     "write elseif",
	"elsif":    "write elseif",
	"def":      "write function NAME(...), and close it with end",
	"continue": "put the rest of the loop's body inside an if, or write goto next and put ::next:: at the body's end",
	"var":      "write local",
	"let":      "write local",
	"const":    "write local",
}

// foreignSyntax explains a token that the parser has refused, by what came before it. It may return "".
func (n *nesting) foreignSyntax(token ast.Token) string {
	for _, word := range []ast.Token{n.previous, n.firstOfLine} {
		if instead, known := foreignWords[word.Str]; known && word.Type == parse.TIdent {
			return fmt.Sprintf("Lua has no %s; %s", word.Str, instead)
		}
	}
	switch top := n.innermost(); {
	case token.Type == '#':
		return hashComment
	case token.Type == '[' && !slices.Contains(endsValue, n.previous.Type):
		return "a list is written in braces, as in {1, 2}"
	case top.awaits != "" && (token.Type == ':' || n.previous.Type == ':'):
		return fmt.Sprintf("Lua has no colon here; write %s, and close the block with end", top.awaits)
	}
	return ""
}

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
	return isField && isString(field.Key, "heaps") || nameOf(e) == "heaps"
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
