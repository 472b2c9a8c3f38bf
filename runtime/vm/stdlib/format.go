package stdlib

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"nimlab/runtime/vm/coerce"
	"nimlab/runtime/vm/fault"
)

// A conversion is one %... of a format string.
type conversion struct {
	flags     string
	width     int
	precision int // -1 if none
	verb      byte
}

func stringFormat(a args) int {
	format, out, n := a.text(1), builder{thread: a.Thread}, 1
	for {
		plain, rest, found := strings.Cut(format, "%")
		out.add(plain)
		if !found {
			return a.Give(lua.LString(out.text.String()))
		}
		if strings.HasPrefix(rest, "%") {
			out.add("%")
			format = rest[1:]
			continue
		}
		n++
		if n > a.GetTop() {
			a.bad(n, "no value")
		}
		var c conversion
		c, format = a.conversion(rest)
		out.add(a.convert(c, n))
	}
}

func (a args) conversion(text string) (c conversion, rest string) {
	rest = strings.TrimLeft(text, "-+ #0")
	c.flags = text[:len(text)-len(rest)]
	if len(c.flags) > 5 {
		fault.Fail("invalid format (repeated flags)")
	}
	digits := func() int {
		after := strings.TrimLeft(rest, "0123456789")
		if len(rest)-len(after) > 2 {
			fault.Fail("invalid format (width or precision too long)")
		}
		n, _ := strconv.Atoi(rest[:len(rest)-len(after)]) // no digits mean 0
		rest = after
		return n
	}
	c.width, c.precision = digits(), -1
	if strings.HasPrefix(rest, ".") {
		rest = rest[1:]
		c.precision = digits()
	}
	if rest == "" {
		fault.Fail("invalid option '%%' to 'format'")
	}
	c.verb = rest[0]
	return c, rest[1:]
}

func (a args) convert(c conversion, n int) string {
	switch c.verb {
	case 'c':
		return c.pad(string([]byte{byte(a.int(n))}))
	case 'd', 'i':
		if c.precision == 0 && a.whole(n) == 0 && strings.ContainsAny(c.flags, "+ ") { // C keeps the sign
			return c.pad(strings.TrimSuffix(conversion{precision: -1}.print('d', c.flags, 0), "0"))
		}
		return c.print('d', strings.ReplaceAll(c.flags, "#", ""), a.whole(n))
	case 'o', 'u', 'x', 'X':
		var value uint64
		if x := a.number(n); x >= 1<<63 && x < 1<<64 {
			value = uint64(x)
		} else {
			value = uint64(a.whole(n))
		}
		flags := strings.NewReplacer("+", "", " ", "").Replace(c.flags)
		if value == 0 || c.verb == 'u' {
			flags = strings.ReplaceAll(flags, "#", "")
		}
		if c.verb == 'u' {
			return c.print('d', flags, value)
		}
		return c.print(c.verb, flags, value)
	case 'e', 'E', 'f', 'g', 'G':
		return c.float(a.number(n))
	case 'q':
		return quote(a.text(n))
	case 's':
		if a.GetMetaField(a.Get(n), "__tostring") != lua.LNil { // as from Lua 5.2 on
			a.Replace(n, a.toString(a.Get(n)))
		}
		text := a.text(n)
		if c.precision >= 0 {
			text = text[:min(len(text), c.precision)]
		}
		return c.pad(text)
	}
	fault.Fail("invalid option '%%%c' to 'format'", c.verb)
	return ""
}

// whole truncates, as C does, but refuses where C would print nonsense.
func (a args) whole(n int) int64 {
	x := a.number(n)
	if !(x >= -1<<63 && x < 1<<63) {
		a.bad(n, "number has no integer representation")
	}
	return int64(x)
}

func (c conversion) float(x float64) string {
	if !math.IsInf(x, 0) && !math.IsNaN(x) {
		if c.precision < 0 {
			c.precision = 6
		}
		return c.print(c.verb, c.flags, x)
	}
	text := coerce.FormatNumber(x)
	if c.verb < 'a' {
		text = strings.ToUpper(text)
	}
	if text[0] != '-' && strings.Contains(c.flags, "+") {
		text = "+" + text
	}
	return c.pad(text)
}

// print uses Go's formatting, where it agrees with C's.
func (c conversion) print(verb byte, flags string, value any) string {
	format := "%" + flags
	if c.width > 0 {
		format += strconv.Itoa(c.width)
	}
	if c.precision >= 0 {
		format += "." + strconv.Itoa(c.precision)
	}
	return fmt.Sprintf(format+string(rune(verb)), value)
}

// pad counts bytes, where Go would count characters.
func (c conversion) pad(text string) string {
	fill := strings.Repeat(" ", max(0, c.width-len(text)))
	if strings.Contains(c.flags, "-") {
		return text + fill
	}
	return fill + text
}

func quote(text string) string {
	return `"` + strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", "\\\n", "\r", `\r`, "\x00", `\000`).Replace(text) + `"`
}
