// Package text phrases and lays out what nimlab says: lists and counts, spelling
// suggestions, wrapped prose and tables. It also decodes text as editors save it, and
// makes other people's text harmless. It knows neither Lua nor games.
package text

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Or joins items as "1, 2 or 3".
func Or(items []string) string { return series(items, " or ") }

// And joins items as "1, 2 and 3".
func And(items []string) string { return series(items, " and ") }

func series(items []string, last string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + last + items[len(items)-1]
}

// Numbers spells each number in digits.
func Numbers(numbers []int) []string {
	out := make([]string, len(numbers))
	for i, n := range numbers {
		out[i] = strconv.Itoa(n)
	}
	return out
}

// Float spells a number as C's %.14g does, but whole numbers below 2^53 in full.
func Float(n float64) string {
	var room [32]byte
	return string(AppendFloat(room[:0], n))
}

// AppendFloat appends what Float returns.
func AppendFloat(text []byte, n float64) []byte {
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

// Count gives "1 token" or "3 tokens".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Sentence gives a message a capital and a full stop.
func Sentence(s string) string {
	first, size := utf8.DecodeRuneInString(s)
	if size == 0 {
		return s
	}
	s = string(unicode.ToUpper(first)) + s[size:]
	if strings.HasSuffix(s, ".") || strings.HasSuffix(s, "?") {
		return s
	}
	return s + "."
}
