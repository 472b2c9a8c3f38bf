package compile

import (
	"strings"
	"sync"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"
)

// Syntax is a Lua function as its author wrote it.
type Syntax struct {
	// File is the name of its chunk.
	File string
	// Function is its tree, with the line numbers that errors use. It is shared,
	// and must not be changed. A number is still its text, for coerce.ParseNumber.
	Function *ast.FunctionExpr
	// IsMethod says that it was declared with a colon, and so has a first
	// parameter self that the tree does not list.
	IsMethod bool
}

// SyntaxOf returns the source of a function. There is none for a Go function or
// for a whole chunk. A name that the tree does not declare is the upvalue at its
// index in fn.Proto.DbgUpvalues or, if it is not there, a global in fn.Env.
func SyntaxOf(fn *lua.LFunction) (syntax Syntax, ok bool) {
	from := provenanceOf(fn)
	if from == nil || from.index == wholeChunk {
		return syntax, false
	}
	return from.original().functions[from.index], true
}

// ChunkNameOf returns the source of a function as debug.getinfo gives it:
// "@" and a file's name, or the name that was given to loadstring.
func ChunkNameOf(fn *lua.LFunction) string {
	if from := provenanceOf(fn); from != nil {
		return from.chunkName
	}
	return "=[C]"
}

// provenance says that a compiled function is the one at index among those of
// its chunk. It is kept as the function's last constant, which no instruction loads.
type provenance struct {
	original  func() *original
	index     int
	chunkName string
}

// wholeChunk is the index of the function that is the chunk itself.
const wholeChunk = -1

// provenanceOf returns nil for a Go function.
func provenanceOf(fn *lua.LFunction) *provenance {
	if fn.IsG {
		return nil
	}
	constants := fn.Proto.Constants
	return constants[len(constants)-1].(*lua.LUserData).Value.(*provenance)
}

// original is the syntax tree of a chunk before any rewriting.
type original struct {
	tree      []ast.Stmt
	functions []Syntax // in the order of Walk
}

// parseLater returns a function that parses the text again, once, when first
// asked. The compiler consumes its tree, and most chunks never need another.
// The text must be known to parse.
func parseLater(file, text string, firstLine int) func() *original {
	return sync.OnceValue(func() *original {
		o := &original{}
		o.tree, _ = parse.Parse(strings.NewReader(text), file)
		var method *ast.FunctionExpr
		Walk(o.tree, func(n node) bool {
			n.SetLine(n.Line() + firstLine - 1)
			if n.LastLine() > 0 {
				n.SetLastLine(n.LastLine() + firstLine - 1)
			}
			switch n := n.(type) {
			case *ast.FuncDefStmt:
				if n.Name.Func == nil {
					method = n.Func
				}
			case *ast.FunctionExpr:
				o.functions = append(o.functions, Syntax{File: file, Function: n, IsMethod: n == method})
			}
			return true
		})
		return o
	})
}
