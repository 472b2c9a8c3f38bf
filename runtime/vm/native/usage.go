package native

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"nimlab/runtime/vm/compile"
)

// Usage says which fields of its records a function can read. It comes from the
// source, so it serves for functions that are interpreted too.
//
// It errs only towards too many fields. A record is followed through locals, "and",
// "or" and calls of known functions, by name and without regard to scope. If it goes
// anywhere else, all its fields count as read.
type Usage struct {
	assumptions
	host     *Host
	read     map[*RecordField]bool
	followed map[followed]bool
}

// A followed is a parameter that may be given a record.
type followed struct {
	fn        *lua.LFunction
	parameter int
	records   recordSet
}

// A recordSet has a bit for each of the host's kinds of record.
type recordSet uint

// UsageOf finds the usage of a function that is called with these arguments.
func UsageOf(fn *lua.LFunction, signature []Argument, host *Host) *Usage {
	u := &Usage{host: host, read: map[*RecordField]bool{}, followed: map[followed]bool{}}
	for i, argument := range signature {
		u.follow(fn, i, u.setOf(argument.Record))
	}
	return u
}

// Reads reports whether the function can read a field.
func (u *Usage) Reads(field *RecordField) bool { return u.read[field] }

// IsCurrent reports whether the function still calls the functions that it did.
func (u *Usage) IsCurrent() bool { return u.hold() }

func (u *Usage) setOf(record string) recordSet {
	if record == "" {
		return 0
	}
	_, index := u.host.record(record)
	return 1 << index
}

// fields visits the fields of some records that have a name, or all of them for "".
func (u *Usage) fields(records recordSet, name string, visit func(*RecordField)) {
	for i, kind := range u.host.Records {
		if records>>i&1 == 0 {
			continue
		}
		for fieldName, field := range kind.Fields {
			if name == "" || name == fieldName {
				visit(field)
			}
		}
	}
}

// lose counts all that can be reached from some records as read.
func (u *Usage) lose(records recordSet) {
	reached := records
	u.fields(records, "", func(field *RecordField) {
		u.read[field] = true
		reached |= u.setOf(field.Record)
	})
	if reached != records {
		u.lose(reached)
	}
}

// follow adds what a function reads of the records in one of its parameters.
func (u *Usage) follow(fn *lua.LFunction, parameter int, records recordSet) {
	if records == 0 || u.followed[followed{fn, parameter, records}] {
		return
	}
	u.followed[followed{fn, parameter, records}] = true
	syntax, ok := compile.SyntaxOf(fn)
	if !ok {
		u.lose(records)
		return
	}
	names := parameters(syntax)
	if parameter >= len(names) {
		if syntax.Function.ParList.HasVargs {
			u.lose(records)
		}
		return
	}
	t := &trail{Usage: u, fn: fn, holds: map[string]recordSet{}, safe: map[ast.Expr]bool{}}
	t.declare(names...)
	t.holds[names[parameter]] = records
	for t.grew = true; t.grew; {
		t.grew = false
		compile.Walk(syntax.Function.Stmts, t.noteLocals)
	}
	compile.Walk(syntax.Function.Stmts, t.noteUses)
}

// A trail follows records through one function.
type trail struct {
	*Usage
	fn *lua.LFunction
	// holds has every name that the function declares, with the records that it may hold.
	holds map[string]recordSet
	grew  bool
	// safe has the expressions whose place in their parent loses no record.
	safe map[ast.Expr]bool
}

func (t *trail) declare(names ...string) {
	for _, name := range names {
		t.holds[name] |= 0
	}
}

func (t *trail) noteLocals(node ast.PositionHolder) bool {
	switch n := node.(type) {
	case *ast.LocalAssignStmt:
		t.declare(n.Names...)
		for i, name := range n.Names[:min(len(n.Names), len(n.Exprs))] {
			if more := t.records(n.Exprs[i]) &^ t.holds[name]; more != 0 {
				t.holds[name] |= more
				t.grew = true
			}
		}
	case *ast.FunctionExpr:
		t.declare(append([]string{"self"}, n.ParList.Names...)...)
	case *ast.NumberForStmt:
		t.declare(n.Name)
	case *ast.GenericForStmt:
		t.declare(n.Names...)
	}
	return true
}

// records returns the records that an expression may be.
func (t *trail) records(expr ast.Expr) (records recordSet) {
	switch e := expr.(type) {
	case *ast.IdentExpr:
		return t.holds[e.Value]
	case *ast.LogicalOpExpr:
		if e.Operator == "or" {
			records = t.records(e.Lhs)
		}
		return records | t.records(e.Rhs)
	case *ast.AttrGetExpr:
		if key, ok := e.Key.(*ast.StringExpr); ok {
			t.fields(t.records(e.Object), key.Value, func(field *RecordField) { records |= t.setOf(field.Record) })
		}
	}
	return records
}

// noteUses sees each node before its parts, and so can mark them as safe in time.
func (t *trail) noteUses(node ast.PositionHolder) bool {
	if expr, ok := node.(ast.Expr); ok && !t.safe[expr] {
		t.lose(t.records(expr))
	}
	switch n := node.(type) {
	case *ast.AttrGetExpr:
		if key, ok := n.Key.(*ast.StringExpr); ok {
			t.fields(t.records(n.Object), key.Value, func(field *RecordField) { t.read[field] = true })
			t.trust(n.Object)
		}
	case *ast.FuncCallExpr:
		t.noteCall(n)
	case *ast.LocalAssignStmt:
		t.trust(n.Exprs...)
	case *ast.LogicalOpExpr:
		t.trust(n.Lhs, n.Rhs)
	case *ast.RelationalOpExpr:
		t.trust(n.Lhs, n.Rhs)
	case *ast.UnaryNotOpExpr:
		t.trust(n.Expr)
	case *ast.IfStmt:
		t.trust(n.Condition)
	case *ast.WhileStmt:
		t.trust(n.Condition)
	case *ast.RepeatStmt:
		t.trust(n.Condition)
	}
	return true
}

func (t *trail) trust(list ...ast.Expr) {
	for _, e := range list {
		t.safe[e] = true
	}
}

func (t *trail) noteCall(call *ast.FuncCallExpr) {
	if call.Func == nil {
		t.trust(call.Receiver) // a record's method is the host's, which accounts for what it reads
		return
	}
	for i, arg := range call.Args {
		if t.records(arg) == 0 {
			continue
		}
		if fn, ok := t.outside(call.Func).(*lua.LFunction); ok {
			t.follow(fn, i, t.records(arg))
			t.trust(arg)
		}
	}
}

// outside returns the value of a name such as limit or lib.limit that comes from
// outside the function, and nil for any other expression.
func (t *trail) outside(expr ast.Expr) (value lua.LValue) {
	switch e := expr.(type) {
	case *ast.IdentExpr:
		if _, declared := t.holds[e.Value]; !declared {
			value, _ = t.variable(t.fn, e.Value)
		}
	case *ast.AttrGetExpr:
		key, isName := e.Key.(*ast.StringExpr)
		if table, ok := t.outside(e.Object).(*lua.LTable); ok && isName {
			value, _ = t.field(table, key.Value)
		}
	}
	return value
}
