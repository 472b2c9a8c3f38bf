package vm

import (
	"fmt"
	"strconv"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

func (w *rewriter) exprs(list []ast.Expr) {
	for i, e := range list {
		list[i] = w.expr(e)
	}
}

func (w *rewriter) expr(expr ast.Expr) ast.Expr {
	if expr == nil {
		return nil
	}
	w.enter(expr.Line())
	defer func() { w.depth-- }()
	switch e := expr.(type) {
	case *ast.NumberExpr: // the compiler reads 0010 as octal, and 1e999 as NaN
		n, ok := ParseNumber(e.Value)
		if !ok {
			panic(&syntaxError{line: e.Line(), message: fmt.Sprintf("malformed number near '%s'", e.Value)})
		}
		e.Value = strconv.FormatFloat(n, 'e', -1, 64)
	case *ast.AttrGetExpr:
		e.Object, e.Key = w.expr(e.Object), w.expr(e.Key)
	case *ast.FuncCallExpr:
		e.Func, e.Receiver = w.expr(e.Func), w.expr(e.Receiver)
		w.exprs(e.Args)
	case *ast.LogicalOpExpr:
		e.Lhs, e.Rhs = w.expr(e.Lhs), w.expr(e.Rhs)
	case *ast.RelationalOpExpr:
		e.Lhs, e.Rhs = w.expr(e.Lhs), w.expr(e.Rhs)
	case *ast.ArithmeticOpExpr:
		e.Lhs, e.Rhs = w.expr(e.Lhs), w.expr(e.Rhs)
	case *ast.UnaryMinusOpExpr:
		e.Expr = w.expr(e.Expr)
	case *ast.UnaryNotOpExpr:
		e.Expr = w.expr(e.Expr)
	case *ast.UnaryLenOpExpr:
		e.Expr = w.expr(e.Expr)
	case *ast.FunctionExpr:
		w.functions++
		e.Stmts = w.block(e.Stmts, true)
	case *ast.StringConcatOpExpr:
		return w.concatenation(e)
	case *ast.TableExpr:
		return w.constructor(e)
	}
	return expr
}

// single cuts a call or ... down to one value.
func single(expr ast.Expr) ast.Expr {
	switch e := expr.(type) {
	case *ast.FuncCallExpr:
		e.AdjustRet = true
	case *ast.Comma3Expr:
		e.AdjustRet = true
	}
	return expr
}

func isMultiple(expr ast.Expr) bool {
	switch e := expr.(type) {
	case *ast.FuncCallExpr:
		return !e.AdjustRet
	case *ast.Comma3Expr:
		return !e.AdjustRet
	}
	return false
}

func callIntrinsic(name string, line int, in ...ast.Expr) ast.Expr {
	return at(&ast.FuncCallExpr{Func: at(&ast.StringExpr{Value: name}, line), Args: in, AdjustRet: true}, line)
}

// numeric converts a string to a number, as a for must and the VM's does not.
func (w *rewriter) numeric(expr ast.Expr) ast.Expr {
	switch expr = w.expr(expr); expr.(type) {
	case nil, *ast.NumberExpr, *ast.ArithmeticOpExpr, *ast.UnaryMinusOpExpr, *ast.UnaryLenOpExpr:
		return expr
	}
	return callIntrinsic(numericName, expr.Line(), single(expr))
}

// concatenation hands a chain of .. to Go. The VM's own spells fractions with
// 17 digits, and allocates whatever it is asked for.
func (w *rewriter) concatenation(e *ast.StringConcatOpExpr) ast.Expr {
	var parts []ast.Expr
	for {
		parts = append(parts, w.expr(e.Lhs))
		next, ok := e.Rhs.(*ast.StringConcatOpExpr)
		if !ok {
			return callIntrinsic(concatName, parts[0].Line(), append(parts, single(w.expr(e.Rhs)))...)
		}
		e = next
	}
}

// longestRun is the most list items that one constructor can store: from 25,550
// on, the compiler loses count.
const longestRun = 25000

// constructor leaves the compiler only the tables that it gets right. Once 50
// list items have been stored, a keyed field or a final call overwrites some.
// Such a table is built from plain runs, which Go joins.
func (w *rewriter) constructor(e *ast.TableExpr) ast.Expr {
	items := 0
	for _, f := range e.Fields {
		f.Key, f.Value = w.expr(f.Key), w.expr(f.Value)
		if f.Key == nil {
			items++
		} else {
			single(f.Value) // else a final keyed call lands in the list too
		}
	}
	if items < lua.FieldsPerFlush {
		return e
	}
	last := len(e.Fields) - 1
	open := isMultiple(e.Fields[last].Value)
	if items == len(e.Fields) && items <= longestRun && !open {
		return e
	}
	line, stored := e.Line(), 0
	runs := at(&ast.TableExpr{}, line)
	var run *ast.TableExpr
	for i, f := range e.Fields {
		if i == 0 || (f.Key == nil) != (e.Fields[i-1].Key == nil) || len(run.Fields) == longestRun || i == last && open {
			offset := stored
			if f.Key != nil {
				offset = -1
			}
			run = at(&ast.TableExpr{}, line)
			runs.Fields = append(runs.Fields, &ast.Field{Value: number(offset, line)}, &ast.Field{Value: run})
		}
		if i < last {
			single(f.Value)
		}
		run.Fields = append(run.Fields, f)
		if f.Key == nil {
			stored++
		}
	}
	if len(runs.Fields) > longestRun {
		panic(&syntaxError{line: line, message: "this table switches too often between list items and keys"})
	}
	return callIntrinsic(joinName, line, runs)
}

// link finishes compiled code: it puts the intrinsics in place of their names,
// shifts the line numbers, and mends goto.
func (w *rewriter) link(proto *lua.FunctionProto, shift int) {
	for i, constant := range proto.Constants {
		if name, ok := constant.(lua.LString); ok && intrinsics[string(name)] != nil {
			proto.Constants[i] = &lua.LFunction{IsG: true, GFunction: intrinsics[string(name)]}
		}
	}
	for i, line := range proto.DbgSourcePositions {
		proto.DbgSourcePositions[i] = w.lineOf(line) + shift
	}
	if tag := proto.LineDefined; tag < -1 {
		proto.Constants = append(proto.Constants, &lua.LUserData{Value: provenance{w.original, -2 - tag}})
		proto.LineDefined = w.lineOf(tag)
	}
	if proto.LineDefined > 0 {
		proto.LineDefined += shift
		proto.LastLineDefined += shift
	} else if lines := proto.DbgSourcePositions; len(lines) > 1 {
		lines[len(lines)-1] = lines[len(lines)-2] // a chunk's last return is put past its end
	}
	if w.hasGoto {
		mendGotos(proto.Code)
	}
	for _, inner := range proto.FunctionPrototypes {
		w.link(inner, shift)
	}
}

// mendGotos stops a goto from closing every upvalue of its function. It should
// close those from the first register that is free at its label, which is the
// register that the label's landing clears.
func mendGotos(code []uint32) {
	for pc := 0; pc+2 < len(code); pc++ {
		if i := instruction(code[pc]); i.op() != lua.OP_CLOSE || i.a() != 0 {
			continue
		}
		target := pc + 2
		if jump := instruction(code[pc+1]); jump.op() == lua.OP_JMP {
			target += jump.jump()
		} else if jump.op() != lua.OP_NOP {
			continue
		}
		if landing := instruction(code[target]); landing.op() == lua.OP_LOADNIL {
			code[pc] |= uint32(landing.a()) << 18
		}
	}
}
