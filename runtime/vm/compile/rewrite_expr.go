package compile

import (
	"slices"
	"strconv"

	"nimlab/runtime/vm/bytecode"
	"nimlab/runtime/vm/coerce"
	"nimlab/runtime/vm/table"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

func (w *rewriter) expr(expr ast.Expr) ast.Expr {
	if expr == nil {
		return nil
	}
	w.enter(expr.Line())
	defer func() { w.depth-- }()
	switch e := expr.(type) {
	case *ast.NumberExpr: // the compiler reads 0010 as octal, and 1e999 as NaN
		n, ok := coerce.ParseNumber(e.Value)
		if !ok {
			panic(malformedNumber(e.Value, e.Line()))
		}
		if !w.admit(lua.LNumber(n)) {
			return w.tags.placeholder(lua.LNumber(n), e.Line())
		}
		e.Value = strconv.FormatFloat(n, 'e', -1, 64)
	case *ast.StringExpr:
		if !w.admit(lua.LString(e.Value)) {
			return w.tags.placeholder(lua.LString(e.Value), e.Line())
		}
	case *ast.FunctionExpr:
		outer := w.functionLine
		w.functionLine = e.Line() + w.chunk.FirstLine - 1
		w.tags.attach(e, tag{function: w.functions})
		w.functions++
		e.Stmts = w.function(e.Stmts)
		w.functionLine = outer
	case *ast.TableExpr:
		return w.constructor(e)
	default:
		w.parts(e)
	}
	return expr
}

// cutToOne points to the flag that cuts a call or ... down to one value, as
// brackets do. Any other expression has one value anyway, and no flag.
func cutToOne(expr ast.Expr) *bool {
	switch e := expr.(type) {
	case *ast.FuncCallExpr:
		return &e.AdjustRet
	case *ast.Comma3Expr:
		return &e.AdjustRet
	}
	return nil
}

// admit reports whether the compiler may see a literal. It searches all of a
// function's constants for each, which takes quadratic time, so later ones go
// round it as placeholders. That costs nothing, as only the first 256 constants
// can be operands anyway.
func (w *rewriter) admit(literal lua.LValue) bool {
	if len(w.literals) < bytecode.ConstantBit {
		w.literals[literal] = true
	}
	return w.literals[literal]
}

// longestRun is the most list items that one constructor can store: from 25,550
// on, the compiler loses count.
const longestRun = 25000

// constructor leaves the compiler only the tables that it gets right. Once 50
// list items have been stored, a keyed field or a final call overwrites some.
// Such a table is built from plain runs, which Go joins.
func (w *rewriter) constructor(e *ast.TableExpr) ast.Expr {
	items, last := 0, len(e.Fields)-1
	open := false // it ends with any number of values
	for i, f := range e.Fields {
		f.Key, f.Value = w.expr(f.Key), w.expr(f.Value)
		if f.Key == nil {
			items++
		}
		if cut := cutToOne(f.Value); cut != nil {
			*cut = *cut || i < last || f.Key != nil // else a final keyed call lands in the list too
			open = !*cut
		}
	}
	if items < lua.FieldsPerFlush || items == len(e.Fields) && items <= longestRun && !open {
		return e
	}
	line, stored := e.Line(), 0
	runs := at(&ast.TableExpr{}, line)
	var run *ast.TableExpr
	for i, f := range e.Fields {
		if i == 0 || (f.Key == nil) != (e.Fields[i-1].Key == nil) || len(run.Fields) == longestRun || i == last && open {
			offset := stored
			if f.Key != nil {
				offset = keyedRun
			}
			run = at(&ast.TableExpr{}, line)
			runs.Fields = append(runs.Fields, &ast.Field{Value: w.tags.placeholder(lua.LNumber(offset), line)}, &ast.Field{Value: run})
		}
		run.Fields = append(run.Fields, f)
		if f.Key == nil {
			stored++
		}
	}
	if len(runs.Fields) > longestRun {
		panic(&syntaxError{line: line, message: "this table switches too often between list items and keys"})
	}
	return at(&ast.FuncCallExpr{Func: w.tags.placeholder(joinRuns, line), Args: []ast.Expr{runs}, AdjustRet: true}, line)
}

// keyedRun is the offset that marks a run of keyed fields.
const keyedRun = -1

// joinRuns builds a table from a list of offsets and runs. As in Lua 5.1, list items win over keys.
var joinRuns = &lua.LFunction{IsG: true, GFunction: func(L *lua.LState) int {
	runs, joined := table.List(L.CheckTable(1)), table.New(0, 0)
	for pair := range slices.Chunk(runs, 2) {
		if run := pair[1].(*lua.LTable); pair[0] == lua.LNumber(keyedRun) {
			for key, value := run.Next(lua.LNil); key != lua.LNil; key, value = run.Next(key) {
				table.Set(joined, key, value)
			}
		}
	}
	for pair := range slices.Chunk(runs, 2) {
		if offset := pair[0].(lua.LNumber); offset != keyedRun {
			table.SetItems(joined, int(offset)+1, table.List(pair[1].(*lua.LTable)))
		}
	}
	L.Push(joined)
	return 1
}}
