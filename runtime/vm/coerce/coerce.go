// Package coerce turns numbers into text and text into numbers as Lua 5.1 does.
// gopher-lua's own conversions follow Go: they print 17 digits, and read "010" as 8.
package coerce

import (
	"errors"
	"math"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// Spaces are the characters that C's isspace accepts.
const Spaces = " \t\n\v\f\r"

// FormatNumber spells a number as Lua 5.1 does, but whole numbers below 2^53 in full.
func FormatNumber(n float64) string {
	var room [32]byte
	return string(AppendNumber(room[:0], n))
}

// AppendNumber appends what FormatNumber returns.
func AppendNumber(text []byte, n float64) []byte {
	switch {
	case n == 0 && math.Signbit(n):
		return append(text, "-0"...)
	case math.Abs(n) < 1<<53 && n == float64(int64(n)):
		return strconv.AppendInt(text, int64(n), 10)
	case math.IsNaN(n):
		return append(text, "nan"...)
	case math.IsInf(n, 1):
		return append(text, "inf"...)
	case math.IsInf(n, -1):
		return append(text, "-inf"...)
	}
	return strconv.AppendFloat(text, n, 'g', 14, 64)
}

// ParseNumber reads a decimal or hexadecimal number, with any spaces around it.
func ParseNumber(text string) (n float64, ok bool) {
	text = strings.ToLower(strings.Trim(text, Spaces))
	if strings.Contains(text, "_") { // Go's digit separator
		return 0, false
	}
	if strings.HasPrefix(strings.TrimLeft(text, "+-"), "0x") && !strings.Contains(text, "p") {
		text += "p0" // Go wants an exponent on a hexadecimal float
	}
	n, err := strconv.ParseFloat(text, 64)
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
func ToText(v lua.LValue) (text string, ok bool) {
	switch v := v.(type) {
	case lua.LString:
		return string(v), true
	case lua.LNumber:
		return FormatNumber(float64(v)), true
	}
	return "", false
}
