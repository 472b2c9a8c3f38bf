package repl

import (
	"fmt"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/runtime/vm"
)

// Where an echo is cut short.
const (
	mostItems     = 1000
	deepestTable  = 8
	longestString = 2000
	widestLine    = 100
)

type echo struct {
	job      *limits.Job
	machine  *vm.VM
	terminal bool
	items    int
	open     map[*lua.LTable]bool
	err      error
}

// Echo shows values, and tables by their contents. For a terminal it quotes
// strings and breaks wide tables into lines. Else plain values look as print shows them.
func Echo(job *limits.Job, machine *vm.VM, values []lua.LValue, terminal bool) (string, error) {
	e := &echo{job: job, machine: machine, terminal: terminal, open: map[*lua.LTable]bool{}}
	var texts []string
	for _, v := range values[:min(len(values), mostItems)] {
		if text, ok := v.(lua.LString); ok && !terminal {
			texts = append(texts, string(text))
		} else {
			texts = append(texts, e.value(v, 0))
		}
	}
	if len(values) > mostItems {
		texts = append(texts, "...")
	}
	return strings.Join(texts, "\t"), e.err
}

func (e *echo) value(v lua.LValue, depth int) string {
	if method := e.machine.State().GetMetaField(v, "__tostring"); method != lua.LNil && e.err == nil {
		var out []lua.LValue
		out, e.err = e.machine.Call(e.job, method, v)
		if len(out) > 0 && !e.terminal && depth == 0 {
			return out[0].String()
		} else if len(out) > 0 {
			return text.Plain(text.Clip(out[0].String(), longestString))
		}
	}
	switch v := v.(type) {
	case lua.LNumber:
		return vm.FormatNumber(float64(v))
	case lua.LString:
		e.items += min(len(v), longestString) / 20
		if len(v) > longestString {
			return fmt.Sprintf("%q (%d bytes)", text.Clip(string(v), longestString), len(v))
		}
		return strconv.Quote(string(v))
	case *lua.LTable:
		return e.table(v, depth)
	}
	return v.String()
}

func (e *echo) table(t *lua.LTable, depth int) string {
	if e.open[t] {
		return "<cycle>"
	}
	if depth >= deepestTable {
		return "{...}"
	}
	e.open[t] = true
	defer delete(e.open, t)
	var entries []string
	add := func(prefix string, v lua.LValue) bool {
		e.items++
		if e.items > mostItems {
			entries = append(entries, "...")
			return false
		}
		entries = append(entries, prefix+e.value(v, depth+1))
		return true
	}
	going, listed := true, 0
	if zero := t.RawGet(lua.LNumber(0)); zero != lua.LNil {
		going = add("[0] = ", zero)
	}
	for ; going && t.RawGetInt(listed+1) != lua.LNil; listed++ {
		going = add("", t.RawGetInt(listed+1))
	}
	for key, v := t.Next(lua.LNil); going && key != lua.LNil; key, v = t.Next(key) {
		if n, ok := key.(lua.LNumber); !ok || n < 0 || n > lua.LNumber(listed) || n != lua.LNumber(int(n)) {
			going = add(e.key(key, depth)+" = ", v)
		}
	}
	return e.layOut(entries, depth)
}

func (e *echo) key(key lua.LValue, depth int) string {
	const letters = "_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	if name, ok := key.(lua.LString); ok && name != "" && len(name) < 100 &&
		strings.ContainsRune(letters, rune(name[0])) && strings.Trim(string(name), letters+"0123456789") == "" {
		return string(name)
	}
	return "[" + e.value(key, depth+1) + "]"
}

// layOut gives the entries of a wide table a line each, unless they are short.
func (e *echo) layOut(entries []string, depth int) string {
	const short = 16
	line := "{" + strings.Join(entries, ", ") + "}"
	if !e.terminal || len(line) <= widestLine || len(line) < short*len(entries) {
		return line
	}
	indent := "\n" + strings.Repeat("  ", depth)
	return "{" + indent + "  " + strings.Join(entries, ","+indent+"  ") + indent + "}"
}
