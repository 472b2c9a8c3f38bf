package stdlib

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"nimlab/runtime/vm/coerce"
	"nimlab/runtime/vm/core"
	"nimlab/runtime/vm/fault"
	"nimlab/runtime/vm/table"
	"nimlab/runtime/vm/thread"
)

var stringLibrary = functions{
	{"byte", stringByte},
	{"char", stringChar},
	{"find", func(a args) int { return stringSearch(a, true) }},
	{"format", stringFormat},
	{"gmatch", stringGmatch},
	{"gsub", stringGsub},
	{"len", func(a args) int { return a.giveNumber(float64(len(a.text(1)))) }},
	{"lower", shiftCase('A', 'a')},
	{"match", func(a args) int { return stringSearch(a, false) }},
	{"rep", stringRep},
	{"reverse", func(a args) int {
		text := a.bytes(1)
		slices.Reverse(text)
		return a.Give(lua.LString(text))
	}},
	{"sub", func(a args) int { return a.Give(lua.LString(slice(a.text(1), a.int(2), a.optInt(3, -1)))) }},
	{"upper", shiftCase('a', 'A')},
}

func openString(vm *core.VM) {
	meta := table.New(0, 1)
	library := newModule(vm, "string", stringLibrary)
	library.RawSetString("gfind", library.RawGetString("gmatch"))
	meta.RawSetString("__index", library)
	vm.State().SetMetatable(lua.LString(""), meta)
}

// bytes copies a string argument.
func (a args) bytes(n int) []byte {
	text := a.text(n)
	a.ReserveString(2 * float64(len(text)))
	return []byte(text)
}

// fromEnd turns a negative position into one counted from the start.
func fromEnd(position, length int) int {
	if position < 0 {
		return max(0, position+length+1)
	}
	return position
}

func slice(s string, first, last int) string {
	first, last = max(1, fromEnd(first, len(s))), min(len(s), fromEnd(last, len(s)))
	if first > last {
		return ""
	}
	return s[first-1 : last]
}

func stringByte(a args) int {
	first := a.optInt(2, 1)
	part := slice(a.text(1), first, a.optInt(3, first))
	a.checkResults(len(part))
	for i := range len(part) {
		a.giveNumber(float64(part[i]))
	}
	return len(part)
}

func stringChar(a args) int {
	text := make([]byte, a.GetTop())
	for i := range text {
		code := a.int(i + 1)
		if code < 0 || code > 255 {
			a.bad(i+1, "invalid value")
		}
		text[i] = byte(code)
	}
	return a.Give(lua.LString(text))
}

// shiftCase changes ASCII letters only, as the C locale does.
func shiftCase(from, to byte) func(args) int {
	return func(a args) int {
		text := a.bytes(1)
		for i, c := range text {
			if c-from < 26 {
				text[i] = c - from + to
			}
		}
		return a.Give(lua.LString(text))
	}
}

func stringRep(a args) int {
	text, count := a.text(1), a.int(2)
	if count <= 0 || text == "" {
		return a.Give(lua.LString(""))
	}
	a.ReserveString(float64(len(text)) * float64(count))
	return a.Give(lua.LString(strings.Repeat(text, count)))
}

// stringSearch is string.find if it returns positions, and else string.match.
func stringSearch(a args, positions bool) int {
	subject, pattern := a.text(1), a.text(2)
	start := min(max(0, fromEnd(a.optInt(3, 1), len(subject))-1), len(subject))
	if positions && (lua.LVAsBool(a.Get(4)) || !strings.ContainsAny(pattern, "^$*+?.([%-")) {
		found := strings.Index(subject[start:], pattern)
		if found < 0 {
			return a.Give(lua.LNil)
		}
		return a.Give(lua.LNumber(start+found+1), lua.LNumber(start+found+len(pattern)))
	}
	pattern, anchored := strings.CutPrefix(pattern, "^")
	m := &matcher{job: a.Job(), subject: subject, pattern: pattern}
	start, end := m.find(start, anchored)
	switch {
	case end < 0:
		return a.Give(lua.LNil)
	case positions:
		return a.Give(lua.LNumber(start+1), lua.LNumber(end)) + a.Give(m.captured()...)
	}
	return a.Give(m.results(start, end)...)
}

func stringGmatch(a args) int {
	m, next := &matcher{subject: a.text(1), pattern: a.text(2)}, 0
	return a.Give(a.NewFunction(func(L *lua.LState) int {
		caller := thread.Of(L)
		m.job = caller.Job()
		start, end := m.find(next, false)
		if end < 0 {
			return 0
		}
		next = max(end, start+1)
		return caller.Give(m.results(start, end)...)
	}))
}

func stringGsub(a args) int {
	subject, with := a.text(1), a.Get(3)
	pattern, anchored := strings.CutPrefix(a.text(2), "^")
	if kind := with.Type(); kind != lua.LTTable && kind != lua.LTFunction && !lua.LVCanConvToString(with) {
		a.bad(3, "string/function/table expected")
	}
	m := &matcher{job: a.Job(), subject: subject, pattern: pattern}
	out := builder{thread: a.Thread}
	most := a.optInt(4, len(subject)+1)
	if anchored {
		most = min(most, 1)
	}
	count, copied := 0, 0
	for next := 0; count < most; count++ {
		start, end := m.find(next, anchored)
		if end < 0 {
			break
		}
		out.add(subject[copied:start])
		replace(&out, m, with, start, end)
		copied, next = end, max(end, start+1)
	}
	out.add(subject[copied:])
	return a.Give(lua.LString(out.text.String()), lua.LNumber(count))
}

// replace writes what takes the place of the match from start to end.
func replace(out *builder, m *matcher, with lua.LValue, start, end int) {
	var value lua.LValue
	switch with.Type() {
	case lua.LTTable:
		value = out.thread.Index(with, m.result(0, start, end))
	case lua.LTFunction:
		value = out.thread.CallOne(with, m.results(start, end)...)
	default:
		template, _ := coerce.ToText(with)
		expand(out, m, template, start, end)
		return
	}
	if lua.LVIsFalse(value) {
		out.add(m.subject[start:end])
	} else if text, ok := coerce.ToText(value); ok {
		out.add(text)
	} else {
		fault.Fail("invalid replacement value (a %s)", value.Type())
	}
}

// expand writes a replacement string, with the captures in place of %0 to %9.
func expand(out *builder, m *matcher, template string, start, end int) {
	for {
		plain, rest, escaped := strings.Cut(template, "%")
		out.add(plain)
		switch {
		case !escaped:
			return
		case rest == "": // Lua 5.1 reads the C string's terminator
			out.add("\x00")
			return
		case rest[0] == '0':
			out.add(m.subject[start:end])
		case rest[0] >= '1' && rest[0] <= '9':
			text, _ := coerce.ToText(m.result(int(rest[0]-'1'), start, end))
			out.add(text)
		default:
			out.add(rest[:1])
		}
		template = rest[1:]
	}
}

// builder makes a string of unknown size within the memory limit.
type builder struct {
	thread *thread.Thread
	text   strings.Builder
}

func (b *builder) add(s string) {
	if need := b.text.Len() + len(s); need > b.text.Cap() {
		b.thread.ReserveString(1.25 * float64(need))
	}
	b.text.WriteString(s)
}
