// Package show writes Lua values for people, and tables by their contents. It is
// the prompt's echo, and print in a sandbox. However large or tangled a table
// is, the text has a bounded length.
package show

import (
	"fmt"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/text"
	"nimlab/runtime/vm/table"
	"nimlab/runtime/vm/thread"
)

// Where the text is cut short.
const (
	mostItems     = 1000
	deepestTable  = 8
	longestString = 2000
	widestLine    = 100
)

// Values shows values with tabs between them. For a terminal it quotes strings
// and breaks wide tables into lines. Else plain values look as print shows them.
// It calls __tostring on t, unprotected.
func Values(t *thread.Thread, values []lua.LValue, terminal bool) string {
	w := &writer{thread: t, terminal: terminal, open: map[*lua.LTable]bool{}}
	var shown []string
	for _, v := range values[:min(len(values), mostItems)] {
		if plain, ok := v.(lua.LString); ok && !terminal {
			shown = append(shown, string(plain))
		} else {
			shown = append(shown, w.value(v, 0))
		}
	}
	if len(values) > mostItems {
		shown = append(shown, "...")
	}
	return strings.Join(shown, "\t")
}

type writer struct {
	thread   *thread.Thread
	terminal bool
	items    int                  // shown so far, with long strings counting as several
	open     map[*lua.LTable]bool // the tables that the current value is inside
}

func (w *writer) value(v lua.LValue, depth int) string {
	if method := w.thread.GetMetaField(v, "__tostring"); method != lua.LNil {
		return w.described(v, w.thread.CallOne(method, v).String(), depth)
	}
	switch v := v.(type) {
	case lua.LNumber:
		return text.Float(float64(v))
	case lua.LString:
		w.items += min(len(v), longestString) / 20
		if len(v) > longestString {
			return fmt.Sprintf("%q (%d bytes)", text.Clip(string(v), longestString), len(v))
		}
		return strconv.Quote(string(v))
	case *lua.LTable:
		return w.table(v, depth)
	}
	return v.String()
}

// described shows what __tostring has said of v. A userdata may quote a stranger's
// script, so its escape codes are always spelt out.
func (w *writer) described(v lua.LValue, description string, depth int) string {
	switch {
	case w.terminal || depth > 0:
		return text.Plain(text.Clip(description, longestString))
	case v.Type() == lua.LTUserData:
		return text.Plain(description)
	}
	return description
}

// table shows item 0, then the list up to its first hole, and then the other keys.
func (w *writer) table(t *lua.LTable, depth int) string {
	if w.open[t] {
		return "<cycle>"
	}
	if depth >= deepestTable {
		return "{...}"
	}
	w.open[t] = true
	defer delete(w.open, t)
	var entries []string
	add := func(prefix string, v lua.LValue) (hasRoom bool) {
		w.items++
		if w.items > mostItems {
			entries = append(entries, "...")
			return false
		}
		entries = append(entries, prefix+w.value(v, depth+1))
		return true
	}
	hasRoom, listed := true, 0
	if zero := table.GetInt(t, 0); zero != lua.LNil {
		hasRoom = add("[0] = ", zero)
	}
	for ; hasRoom && table.GetInt(t, listed+1) != lua.LNil; listed++ {
		hasRoom = add("", table.GetInt(t, listed+1))
	}
	for key, v := w.thread.Next(t, lua.LNil); hasRoom && key != lua.LNil; key, v = w.thread.Next(t, key) {
		if n, ok := key.(lua.LNumber); !ok || n < 0 || n > lua.LNumber(listed) || n != lua.LNumber(int(n)) {
			hasRoom = add(w.key(key, depth)+" = ", v)
		}
	}
	return w.layOut(entries, depth)
}

// key shows a key as a constructor would have it.
func (w *writer) key(key lua.LValue, depth int) string {
	const letters, longestName = "_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", 100
	if name, ok := key.(lua.LString); ok && name != "" && len(name) < longestName &&
		strings.ContainsRune(letters, rune(name[0])) && strings.Trim(string(name), letters+"0123456789") == "" {
		return string(name)
	}
	return "[" + w.value(key, depth+1) + "]"
}

// layOut gives the entries of a wide table a line each, unless they are short.
func (w *writer) layOut(entries []string, depth int) string {
	const short = 16
	line := "{" + strings.Join(entries, ", ") + "}"
	if !w.terminal {
		return line
	}
	if width := text.Width(line); width <= widestLine || width < short*len(entries) {
		return line
	}
	indent := "\n" + strings.Repeat("  ", depth)
	return "{" + indent + "  " + strings.Join(entries, ","+indent+"  ") + indent + "}"
}
