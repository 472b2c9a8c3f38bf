package vm

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

var stringLibrary = library{
	{"byte", stringByte},
	{"char", stringChar},
	{"find", func(a args) int { return stringSearch(a, true) }},
	{"format", stringFormat},
	{"gfind", stringGmatch},
	{"gmatch", stringGmatch},
	{"gsub", stringGsub},
	{"len", func(a args) int { return a.give(lua.LNumber(len(a.text(1)))) }},
	{"lower", shiftCase('A', 'a')},
	{"match", func(a args) int { return stringSearch(a, false) }},
	{"rep", stringRep},
	{"reverse", func(a args) int {
		text := a.bytes(1)
		slices.Reverse(text)
		return a.give(lua.LString(text))
	}},
	{"sub", func(a args) int { return a.give(lua.LString(slice(a.text(1), a.int(2), a.optInt(3, -1)))) }},
	{"upper", shiftCase('a', 'A')},
}

func (vm *VM) openString() {
	meta := vm.install(vm.root.CreateTable(0, len(stringArithmetic)+1), stringArithmetic)
	meta.RawSetString("__index", vm.module("string", stringLibrary))
	vm.root.SetMetatable(lua.LString(""), meta)
}

// bytes copies a string argument.
func (a args) bytes(n int) []byte {
	text := a.text(n)
	reserveString(a.LState, 2*float64(len(text)))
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
	a.room(len(part))
	for i := range len(part) {
		a.Push(lua.LNumber(part[i]))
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
	return a.give(lua.LString(text))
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
		return a.give(lua.LString(text))
	}
}

func stringRep(a args) int {
	text, count := a.text(1), a.int(2)
	if count <= 0 || text == "" {
		return a.give(lua.LString(""))
	}
	reserveString(a.LState, float64(len(text))*float64(count))
	return a.give(lua.LString(strings.Repeat(text, count)))
}

func stringSearch(a args, positions bool) int {
	subject, pattern := a.text(1), a.text(2)
	start := min(max(0, fromEnd(a.optInt(3, 1), len(subject))-1), len(subject))
	if positions && (lua.LVAsBool(a.Get(4)) || !strings.ContainsAny(pattern, "^$*+?.([%-")) {
		found := strings.Index(subject[start:], pattern)
		if found < 0 {
			return a.give(lua.LNil)
		}
		return a.give(lua.LNumber(start+found+1), lua.LNumber(start+found+len(pattern)))
	}
	pattern, anchored := strings.CutPrefix(pattern, "^")
	m := &matcher{job: a.Job(), subject: subject, pattern: pattern}
	for ; start <= len(subject); start++ {
		end := m.matchAt(start)
		switch {
		case end >= 0 && positions:
			return a.give(lua.LNumber(start+1), lua.LNumber(end)) + a.give(m.captured()...)
		case end >= 0:
			return a.give(m.results(start, end)...)
		case anchored:
			return a.give(lua.LNil)
		}
	}
	return a.give(lua.LNil)
}

func stringGmatch(a args) int {
	m, next := &matcher{subject: a.text(1), pattern: a.text(2)}, 0
	return a.give(a.NewFunction(func(L *lua.LState) int {
		m.job = jobOf(L)
		for start := next; start <= len(m.subject); start++ {
			if end := m.matchAt(start); end >= 0 {
				next = max(end, start+1)
				return pushAll(L, m.results(start, end))
			}
		}
		return 0
	}))
}

func stringGsub(a args) int {
	subject, with := a.text(1), a.Get(3)
	pattern, anchored := strings.CutPrefix(a.text(2), "^")
	if kind := with.Type(); kind != lua.LTTable && kind != lua.LTFunction && !lua.LVCanConvToString(with) {
		a.bad(3, "string/function/table expected")
	}
	m := &matcher{job: a.Job(), subject: subject, pattern: pattern}
	out := builder{L: a.LState}
	start, count := 0, 0
	for most := a.optInt(4, len(subject)+1); count < most; {
		end := m.matchAt(start)
		if end >= 0 {
			count++
			replace(&out, m, with, start, end)
		}
		if end <= start {
			if start == len(subject) {
				break
			}
			end = start + 1
			out.add(subject[start:end])
		}
		start = end
		if anchored {
			break
		}
	}
	out.add(subject[start:])
	return a.give(lua.LString(out.text.String()), lua.LNumber(count))
}

// replace writes what takes the place of the match from start to end.
func replace(out *builder, m *matcher, with lua.LValue, start, end int) {
	var value lua.LValue
	switch with.Type() {
	case lua.LTTable:
		value = out.L.GetTable(with, m.result(0, start, end))
	case lua.LTFunction:
		value = callOne(out.L, with, m.results(start, end)...)
	default:
		template, _ := toText(with)
		expand(out, m, template, start, end)
		return
	}
	if lua.LVIsFalse(value) {
		out.add(m.subject[start:end])
	} else if text, ok := toText(value); ok {
		out.add(text)
	} else {
		badPattern("invalid replacement value (a " + value.Type().String() + ")")
	}
}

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
			text, _ := toText(m.result(int(rest[0]-'1'), start, end))
			out.add(text)
		default:
			out.add(rest[:1])
		}
		template = rest[1:]
	}
}

// builder makes a string of unknown size within the memory limit.
type builder struct {
	L    *lua.LState
	text strings.Builder
}

func (b *builder) add(s string) {
	if need := b.text.Len() + len(s); need > b.text.Cap() {
		reserveString(b.L, 1.25*float64(need))
	}
	b.text.WriteString(s)
}
