package native

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// maxCopied is the most entries of outside tables that one tree may hold.
const maxCopied = 1 << 18

// assumptions reads what lies outside a function, and remembers how to tell whether
// it has changed since.
type assumptions struct {
	checks []func() bool
	made   map[any]bool // the subjects of checks, so that none is checked twice
	cost   int          // about how many values the checks look at
}

// hold reports whether all that was read is still the same.
func (a *assumptions) hold() bool {
	for _, check := range a.checks {
		if !check() {
			return false
		}
	}
	return true
}

func (a *assumptions) assume(subject any, check func() bool) {
	if a.made == nil {
		a.made = map[any]bool{}
	}
	if !a.made[subject] {
		a.made[subject] = true
		a.checks = append(a.checks, check)
		a.cost++
	}
}

// variable returns the value of a name that fn does not declare. ok is false if a metatable decides it.
func (a *assumptions) variable(fn *lua.LFunction, name string) (value lua.LValue, ok bool) {
	if i := slices.Index(fn.Proto.DbgUpvalues, name); i >= 0 {
		upvalue := fn.Upvalues[i]
		value = upvalue.Value()
		a.assume(upvalue, func() bool { return upvalue.Value() == value })
		return value, true
	}
	globals := fn.Env
	a.assume(fn, func() bool { return fn.Env == globals })
	return a.field(globals, name)
}

// field returns t[name]. ok is false if a metatable decides it.
func (a *assumptions) field(t *lua.LTable, name string) (value lua.LValue, ok bool) {
	type place struct {
		*lua.LTable
		string
	}
	value = t.RawGetString(name)
	a.assume(place{t, name}, func() bool { return t.RawGetString(name) == value })
	return value, value != lua.LNil || a.metatable(t) == nil
}

// item returns t[i], for an i from 1 to the length of a table without a metatable.
func (a *assumptions) item(t *lua.LTable, i int) lua.LValue {
	type place struct {
		*lua.LTable
		int
	}
	value := t.RawGetInt(i)
	a.assume(place{t, i}, func() bool { return t.RawGetInt(i) == value && i <= t.Len() })
	return value
}

// metatable returns nil if t has none.
func (a *assumptions) metatable(t *lua.LTable) *lua.LTable {
	was := t.Metatable
	a.assume(&t.Metatable, func() bool { return t.Metatable == was })
	meta, _ := was.(*lua.LTable)
	return meta
}

// contents returns all of a table. ok is false if that is too much to copy.
func (a *assumptions) contents(t *lua.LTable) (entries map[lua.LValue]lua.LValue, ok bool) {
	entries, size := map[lua.LValue]lua.LValue{}, 0
	t.ForEach(func(lua.LValue, lua.LValue) { size++ })
	a.cost += size
	if a.cost > maxCopied {
		return nil, false
	}
	t.ForEach(func(key, value lua.LValue) { entries[key] = value })
	a.assume(t, func() bool {
		matched, same := 0, true
		t.ForEach(func(key, value lua.LValue) {
			matched++
			same = same && entries[key] == value
		})
		return same && matched == size
	})
	return entries, true
}

// outsideTerm returns the term for a value from outside.
func (r *reader) outsideTerm(value lua.LValue, line int) term {
	switch v := value.(type) {
	case *lua.LNilType:
		return term{node: nilNode(line)}
	case lua.LBool:
		return term{node: booleanNode(bool(v), line)}
	case lua.LString:
		return term{node: stringNode(string(v), line)}
	case lua.LNumber:
		if math.IsNaN(float64(v)) {
			r.refuse(line, "it uses a value that is not a number (NaN)")
		}
		return term{node: numberNode(float64(v), line)}
	}
	return term{outside: value}
}

// copyTable returns the index of the copy of an outside table, and makes it if need be.
func (r *reader) copyTable(t *lua.LTable, line int) int {
	if index, copied := r.tables[t]; copied {
		return index
	}
	entries, ok := r.contents(t)
	if !ok || r.copying == maxNesting {
		r.refuse(line, "it uses a table that is too large to copy")
	}
	index, copied := len(r.tree.Tables), &Table{}
	r.tables[t], r.tree.Tables = index, append(r.tree.Tables, copied)
	r.copying++
	constant := func(v lua.LValue) *Node { return r.node(r.outsideTerm(v, line), line) }
	for i := lua.LNumber(1); entries[i] != nil; i++ {
		copied.Items = append(copied.Items, constant(entries[i]))
	}
	for key, value := range entries {
		switch n, isNumber := key.(lua.LNumber); {
		case isNumber && n >= 1 && n <= lua.LNumber(len(copied.Items)) && n == lua.LNumber(int(n)):
		case isNumber || key.Type() == lua.LTString || key.Type() == lua.LTBool:
			copied.Pairs = append(copied.Pairs, &Node{Op: Pair, Line: line, Args: []*Node{constant(key), constant(value)}})
		default:
			r.refuse(line, "it uses a table that has a %s as a key", key.Type())
		}
	}
	r.copying--
	return index
}
