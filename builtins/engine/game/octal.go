package game

import (
	"fmt"
	"strings"

	"nimlab/builtins/base/text"
)

// Octal is the code of an octal game. Digit k says what a move that takes k
// tokens from a heap may leave in its place.
type Octal []byte

// The bits of an octal digit.
const (
	LeavesNone = 1 << iota
	LeavesOne
	LeavesTwo
)

// LooksOctal reports whether a name was meant as an octal code, well formed or not.
func LooksOctal(name string) bool {
	before, after, found := strings.Cut(name, ".")
	isDigit := func(s string) bool { return s != "" && s[0] >= '0' && s[0] <= '9' }
	return found && strings.Trim(before, "0123456789") == "" && (isDigit(after) || before != "" && after == "")
}

// ParseOctal reads a code such as "0.77", ".77" or "4.".
func ParseOctal(code string) (Octal, error) {
	const longest = 1000
	before, after, found := strings.Cut(strings.TrimSpace(code), ".")
	why := ""
	switch stray := strings.Trim(after, "01234567"); {
	case !found || before+after == "":
		why = `it needs a dot and digits, as in "0.77"`
	case before != "" && before != "0" && before != "4":
		why = "only 0 or 4 may stand before the dot"
	case stray != "":
		why = fmt.Sprintf("%q is not a digit from 0 to 7", []rune(stray)[0])
	case len(after) > longest:
		why = fmt.Sprintf("it has more than %d digits", longest)
	}
	if why != "" {
		return nil, fmt.Errorf("%q is not an octal code: %s", text.Clip(code, 40), why)
	}
	digits := Octal{0}
	if before == "4" {
		digits[0] = LeavesTwo
	}
	for _, digit := range []byte(strings.TrimRight(after, "0")) {
		digits = append(digits, digit-'0')
	}
	return digits, nil
}

func (o Octal) String() string {
	text := []byte{'0' + o[0], '.'}
	for _, digit := range o[1:] {
		text = append(text, '0'+digit)
	}
	return string(text)
}

// Splits reports whether any move leaves two heaps.
func (o Octal) Splits() bool {
	for _, digit := range o {
		if digit&LeavesTwo != 0 {
			return true
		}
	}
	return false
}

// Takes reports whether count tokens may be taken from a heap without splitting it.
func (o Octal) Takes(heap, count int) bool {
	return count > 0 && count < len(o) && (count == heap && o[count]&LeavesNone != 0 || count < heap && o[count]&LeavesOne != 0)
}
