package compile

import (
	"cmp"

	"github.com/yuin/gopher-lua/ast"
)

// lastReturn finds the last return statement of the chunk itself, and not of its functions, or nil.
func (c *Chunk) lastReturn() (last *ast.ReturnStmt) {
	Walk(c.original().tree, func(n node) bool {
		if statement, ok := n.(*ast.ReturnStmt); ok {
			last = statement
		}
		return is[ast.Stmt](n)
	})
	return last
}

// LastReturnLine is the line of the chunk's last return, outside its functions.
// Without one, it is the last line that is not blank.
func (c *Chunk) LastReturnLine() int {
	if last := c.lastReturn(); last != nil {
		return last.Line()
	}
	return c.FirstLine - 1 + lastLine(c.Text)
}

// KeyLine is the line that sets a key in the table that the chunk returns, or 0
// if no line names that key.
//
// It prefers a table that is written in the last return or given to the variable
// returned there, and assignments to that variable's fields. Failing those, it
// takes the first field, global or function of that name anywhere.
func (c *Chunk) KeyLine(key string) int {
	search := keySearch{key: key}
	if last := c.lastReturn(); last != nil && len(last.Exprs) > 0 {
		search.variable = NameOf(last.Exprs[0])
		search.inTable(last.Exprs[0])
	}
	Walk(c.original().tree, search.visit)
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
		if isString(field.Key, s.key) {
			line = field.Key.Line()
		}
	}
	return line
}

func (s *keySearch) assigned(target ast.Expr) {
	if field, ok := target.(*ast.AttrGetExpr); ok && isString(field.Key, s.key) {
		s.found(field.Object, field.Line())
	} else if name := NameOf(target); name != "" && name == s.key {
		s.found(nil, target.Line())
	}
}

func (s *keySearch) found(table ast.Expr, line int) {
	s.anywhere = cmp.Or(s.anywhere, line)
	if s.isVariable(table) {
		s.returned = line
	}
}

func (s *keySearch) isVariable(e ast.Expr) bool { return s.variable != "" && NameOf(e) == s.variable }
