// Package coerce turns numbers into text and text into numbers as Lua 5.1 does.
// gopher-lua's own conversions follow Go: they print 17 digits, and read "010" as 8.
package coerce

import (
	"errors"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/text"
)

// Spaces are the characters that C's isspace accepts.
const Spaces = " \t\n\v\f\r"

// ParseNumber reads a decimal or hexadecimal number, with any spaces around it.
func ParseNumber(s string) (n float64, ok bool) {
	s = strings.ToLower(strings.Trim(s, Spaces))
	if strings.Contains(s, "_") { // Go's digit separator
		return 0, false
	}
	if strings.HasPrefix(strings.TrimLeft(s, "+-"), "0x") && !strings.Contains(s, "p") {
		s += "p0" // Go wants an exponent on a hexadecimal float
	}
	n, err := strconv.ParseFloat(s, 64)
	return n, err == nil || errors.Is(err, strconv.ErrRange)
}

// ToNumber converts a number, or a string that spells one.
func ToNumber(v lua.LValue) (n float64, ok bool) {
	switch v := v.(type) {
	case lua.LNumber:
		return float64(v), true
	case lua.LString:
		return ParseNumber(string(v))
	}
	return 0, false
}

// ToText converts a string or a number.
func ToText(v lua.LValue) (s string, ok bool) {
	switch v := v.(type) {
	case lua.LString:
		return string(v), true
	case lua.LNumber:
		return text.Float(float64(v)), true
	}
	return "", false
}
