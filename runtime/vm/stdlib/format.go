package stdlib

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/text"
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
		x := a.whole(n)
		return c.integer(c.sign(x < 0), strings.TrimPrefix(strconv.FormatInt(x, 10), "-"))
	case 'o', 'u', 'x', 'X':
		if x := a.number(n); x >= 1<<63 && x < 1<<64 {
			return c.unsigned(uint64(x))
		}
		return c.unsigned(uint64(a.whole(n)))
	case 'e', 'E', 'f', 'g', 'G':
		return c.float(a.number(n))
	case 'q':
		return `"` + escapes.Replace(a.text(n)) + `"`
	case 's':
		if a.GetMetaField(a.Get(n), "__tostring") != lua.LNil { // as from Lua 5.2 on
			a.Replace(n, a.toString(a.Get(n)))
		}
		s := a.text(n)
		if c.precision >= 0 {
			s = s[:min(len(s), c.precision)]
		}
		return c.pad(s)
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

func (c conversion) has(flag string) bool { return strings.Contains(c.flags, flag) }

// sign is what goes before a number that can be negative.
func (c conversion) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case c.has("+"):
		return "+"
	case c.has(" "):
		return " "
	}
	return ""
}

func (c conversion) unsigned(n uint64) string {
	switch c.verb {
	case 'u':
		return c.integer("", strconv.FormatUint(n, 10))
	case 'o':
		return c.integer("", strconv.FormatUint(n, 8))
	}
	prefix := ""
	if c.has("#") && n != 0 {
		prefix = "0" + string(c.verb)
	}
	return c.integer(prefix, fmt.Sprintf("%"+string(c.verb), n))
}

// integer puts as many zeros between a prefix and digits as C would. Go's own
// formatting differs for 0, and leaves a prefix out of the width.
func (c conversion) integer(prefix, digits string) string {
	digits = strings.TrimPrefix(digits, "0")
	least := 1
	if c.precision >= 0 {
		least = c.precision
	} else if c.has("0") && !c.has("-") {
		least = max(1, c.width-len(prefix))
	}
	if c.verb == 'o' && c.has("#") {
		least = max(least, len(digits)+1)
	}
	return c.pad(prefix + strings.Repeat("0", max(0, least-len(digits))) + digits)
}

func (c conversion) float(x float64) string {
	if !math.IsInf(x, 0) && !math.IsNaN(x) { // where Go's formatting agrees with C's
		if c.precision < 0 {
			c.precision = 6
		}
		return fmt.Sprintf("%"+c.flags+"*.*"+string(c.verb), c.width, c.precision, x)
	}
	word := text.Float(math.Abs(x))
	if c.verb < 'a' {
		word = strings.ToUpper(word)
	}
	return c.pad(c.sign(x < 0) + word)
}

// pad counts bytes, where Go would count characters.
func (c conversion) pad(text string) string {
	fill := strings.Repeat(" ", max(0, c.width-len(text)))
	if c.has("-") {
		return text + fill
	}
	return fill + text
}

// escapes spells the bytes that cannot stand in a quoted string.
var escapes = strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", "\\\n", "\r", `\r`, "\x00", `\000`)
