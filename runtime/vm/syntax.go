package vm

import (
	"cmp"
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
	// and must not be changed. A number is still its text, for ParseNumber.
	Function *ast.FunctionExpr
	// IsMethod says that it was declared with a colon, and so has a first
	// parameter self that the tree does not list.
	IsMethod bool
}

// SyntaxOf returns the source of a function. There is none for a Go function or
// for a whole chunk. A name that the tree does not declare is the upvalue at its
// index in fn.Proto.DbgUpvalues or, if it is not there, a global in fn.Env.
func SyntaxOf(fn *lua.LFunction) (syntax Syntax, ok bool) {
	if fn.IsG || len(fn.Proto.Constants) == 0 {
		return syntax, false
	}
	data, ok := fn.Proto.Constants[len(fn.Proto.Constants)-1].(*lua.LUserData)
	if !ok {
		return syntax, false
	}
	from := data.Value.(provenance)
	return from.original().functions[from.index], true
}

// provenance says that a compiled function is the one at index among those of
// its chunk. It is kept as the function's last constant, which no instruction loads.
type provenance struct {
	original func() *original
	index    int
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

// returns lists the return statements of the chunk itself, and not of its functions.
func (o *original) returns() (found []*ast.ReturnStmt) {
	Walk(o.tree, func(n node) bool {
		if statement, ok := n.(*ast.ReturnStmt); ok {
			found = append(found, statement)
		}
		_, isStatement := n.(ast.Stmt)
		return isStatement
	})
	return found
}

// LastReturnLine is the line of the chunk's last return, outside its functions.
// Without one, it is the last line that is not blank.
func (c *Chunk) LastReturnLine() int {
	if returns := c.original().returns(); len(returns) > 0 {
		return returns[len(returns)-1].Line()
	}
	return c.FirstLine + strings.Count(strings.TrimRight(c.Text, " \t\r\n"), "\n")
}

// KeyLine is the line that sets a key in the table that the chunk returns, or 0
// if no line names that key.
//
// It prefers a table that is written in the last return or given to the variable
// returned there, and assignments to that variable's fields. Failing those, it
// takes the first field, global or function of that name anywhere.
func (c *Chunk) KeyLine(key string) int {
	o := c.original()
	search := keySearch{key: key}
	if returns := o.returns(); len(returns) > 0 && len(returns[len(returns)-1].Exprs) > 0 {
		result := returns[len(returns)-1].Exprs[0]
		search.variable = nameOf(result)
		search.inTable(result)
	}
	Walk(o.tree, search.visit)
	return cmp.Or(search.returned, search.anywhere)
}

// A keySearch looks for the lines that set a key.
type keySearch struct {
	key      string
	variable string // the name that the chunk returns, or ""
	returned int    // the line that sets the key in the returned table
	anywhere int    // the first line that sets the key in anything
}

func (s *keySearch) visit(n node) bool {
	switch n := n.(type) {
	case *ast.TableExpr:
		s.anywhere = cmp.Or(s.anywhere, s.fieldLine(n))
	case *ast.LocalAssignStmt:
		for i, name := range n.Names {
			if name == s.variable && i < len(n.Exprs) {
				s.inTable(n.Exprs[i])
			}
		}
	case *ast.AssignStmt:
		for i, target := range n.Lhs {
			s.assigned(target)
			if s.isVariable(target) && i < len(n.Rhs) {
				s.inTable(n.Rhs[i])
			}
		}
	case *ast.FuncDefStmt:
		s.assigned(n.Name.Func)
		if n.Name.Method == s.key {
			s.found(n.Name.Receiver, n.Line())
		}
	}
	return true
}

// inTable looks in a constructor that is returned, alone or as a call's last argument.
func (s *keySearch) inTable(value ast.Expr) {
	if call, ok := value.(*ast.FuncCallExpr); ok && len(call.Args) > 0 {
		value = call.Args[len(call.Args)-1]
	}
	if table, ok := value.(*ast.TableExpr); ok {
		s.returned = cmp.Or(s.fieldLine(table), s.returned)
	}
}

func (s *keySearch) fieldLine(table *ast.TableExpr) (line int) {
	for _, field := range table.Fields {
		if s.isKey(field.Key) {
			line = field.Key.Line()
		}
	}
	return line
}

func (s *keySearch) assigned(target ast.Expr) {
	if field, ok := target.(*ast.AttrGetExpr); ok && s.isKey(field.Key) {
		s.found(field.Object, field.Line())
	} else if name := nameOf(target); name != "" && name == s.key {
		s.found(nil, target.Line())
	}
}

func (s *keySearch) found(table ast.Expr, line int) {
	s.anywhere = cmp.Or(s.anywhere, line)
	if s.isVariable(table) {
		s.returned = line
	}
}

func (s *keySearch) isVariable(e ast.Expr) bool { return s.variable != "" && nameOf(e) == s.variable }

func (s *keySearch) isKey(e ast.Expr) bool {
	text, ok := e.(*ast.StringExpr)
	return ok && text.Value == s.key
}

// nameOf returns the name that an expression consists of, or "".
func nameOf(e ast.Expr) string {
	if name, ok := e.(*ast.IdentExpr); ok {
		return name.Value
	}
	return ""
}
