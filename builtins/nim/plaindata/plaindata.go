// Package plaindata writes a Lua value as a script that returns it. Equal values give
// equal text, so saved files can be compared. It knows no game, and opens no file.
package plaindata

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/bind"
)

// These keep the text within what can be compiled again.
const (
	mostBytes = 16 << 20
	mostDepth = 100
)

// Script returns a script that returns value. Only numbers, strings, booleans and
// tables of them can be written. A table that is met twice is written twice, and
// its metatable is left out.
func Script(job *limits.Job, value lua.LValue) ([]byte, error) {
	w := &writer{job: job, out: []byte("return ")}
	if err := w.value(value); err != nil {
		return nil, err
	}
	w.write("\n")
	return w.out, w.checkSize()
}

type writer struct {
	job *limits.Job
	out []byte
	// tables are those being written, outermost first, and keys has the key that each is at.
	tables []*lua.LTable
	keys   []lua.LValue
}

func (w *writer) write(code string) { w.out = append(w.out, code...) }

func (w *writer) checkSize() error {
	if len(w.out) > mostBytes {
		return errors.New("the file would be longer than the limit of 16 MiB")
	}
	return w.job.Stopped()
}

// refuse says what is wrong with the value being written, and where that lies.
func (w *writer) refuse(problem string) error {
	path := "value"
	for _, key := range w.keys {
		if isName(key) {
			path += "." + key.String()
		} else {
			path += "[" + bind.Show(key) + "]"
		}
	}
	return fmt.Errorf("%s %s", text.Clip(path, 100), problem)
}

func (w *writer) value(v lua.LValue) error {
	if err := w.checkSize(); err != nil {
		return err
	}
	if t, isTable := v.(*lua.LTable); isTable {
		return w.table(t)
	}
	if !isScalar(v) {
		return w.refuse("is " + bind.Show(v) + "; only numbers, strings, booleans and tables of them can be saved")
	}
	w.write(scalar(v))
	return nil
}

// table writes a short list of scalars on one line, and anything else with a line for each entry.
func (w *writer) table(t *lua.LTable) error {
	const longestLine = 12 // items
	if slices.Contains(w.tables, t) {
		return w.refuse("is a table that holds itself")
	}
	if len(w.tables) == mostDepth {
		return fmt.Errorf("the tables lie more than %d deep", mostDepth)
	}
	entries, listed := sortedEntries(t)
	if listed == len(entries) && listed <= longestLine && !slices.ContainsFunc(entries, func(e entry) bool { return !isScalar(e.value) }) {
		items := make([]string, listed)
		for i, e := range entries {
			items[i] = scalar(e.value)
		}
		w.write("{" + strings.Join(items, ", ") + "}")
		return nil
	}
	indent := strings.Repeat("  ", len(w.tables))
	w.tables = append(w.tables, t)
	w.write("{\n")
	for i, e := range entries {
		w.write(indent + "  ")
		if err := w.entry(e, i < listed); err != nil {
			return err
		}
		w.write(",\n")
	}
	w.write(indent + "}")
	w.tables = w.tables[:len(w.tables)-1]
	return nil
}

func (w *writer) entry(e entry, inList bool) error {
	switch {
	case !isScalar(e.key):
		return w.refuse("has " + bind.Show(e.key) + " as a key; a key must be a number, a string or a boolean")
	case isName(e.key):
		w.write(e.key.String() + " = ")
	case !inList:
		w.write("[" + scalar(e.key) + "] = ")
	}
	w.keys = append(w.keys, e.key)
	err := w.value(e.value)
	w.keys = w.keys[:len(w.keys)-1]
	return err
}

type entry struct{ key, value lua.LValue }

// sortedEntries returns the list part of a table, which has so many items, and then
// its other entries: booleans, numbers and strings as keys, each in ascending order.
func sortedEntries(t *lua.LTable) (entries []entry, listed int) {
	for listed < t.Len() && t.RawGetInt(listed+1) != lua.LNil {
		listed++
		entries = append(entries, entry{lua.LNumber(listed), t.RawGetInt(listed)})
	}
	t.ForEach(func(key, value lua.LValue) {
		n, isNumber := key.(lua.LNumber)
		if inList := isNumber && n >= 1 && n <= lua.LNumber(listed) && n == lua.LNumber(int(n)); !inList {
			entries = append(entries, entry{key, value})
		}
	})
	slices.SortFunc(entries[listed:], func(a, b entry) int {
		if a.key.Type() == lua.LTNumber && b.key.Type() == lua.LTNumber {
			return cmp.Compare(a.key.(lua.LNumber), b.key.(lua.LNumber))
		}
		return cmp.Or(cmp.Compare(a.key.Type(), b.key.Type()), strings.Compare(a.key.String(), b.key.String()))
	})
	return entries, listed
}

func isScalar(v lua.LValue) bool {
	return v.Type() == lua.LTNumber || v.Type() == lua.LTString || v.Type() == lua.LTBool
}

var (
	identifier = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)
	keywords   = strings.Fields("and break do else elseif end false for function goto if in local nil not or repeat return then true until while")
)

// isName reports whether a key can be written without brackets.
func isName(key lua.LValue) bool {
	name, isString := key.(lua.LString)
	return isString && identifier.MatchString(string(name)) && !slices.Contains(keywords, string(name))
}

func scalar(v lua.LValue) string {
	switch v := v.(type) {
	case lua.LNumber:
		return number(float64(v))
	case lua.LString:
		return quote(string(v))
	}
	return v.String()
}

// number gives the shortest text that reads back as exactly n.
func number(n float64) string {
	switch {
	case math.IsNaN(n):
		return "0/0"
	case math.IsInf(n, 1):
		return "1/0"
	case math.IsInf(n, -1):
		return "-1/0"
	case n == math.Trunc(n) && math.Abs(n) <= bind.MaxExact:
		return strconv.FormatFloat(n, 'f', -1, 64)
	}
	return strconv.FormatFloat(n, 'g', -1, 64)
}

// quote spells a string for Lua 5.1, which has only decimal escapes. What is not
// printable text is escaped, so that no editor or terminal acts on it.
func quote(s string) string {
	quoted := []byte{'"'}
	for s != "" {
		character, size := utf8.DecodeRuneInString(s)
		switch {
		case character == '"' || character == '\\':
			quoted = append(quoted, '\\', s[0])
		case character != utf8.RuneError && unicode.IsPrint(character):
			quoted = append(quoted, s[:size]...)
		default:
			for _, b := range []byte(s[:size]) {
				quoted = fmt.Appendf(quoted, `\%03d`, b)
			}
		}
		s = s[size:]
	}
	return string(append(quoted, '"'))
}
