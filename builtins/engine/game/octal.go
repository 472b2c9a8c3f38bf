package game

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"nimlab/builtins/base/text"
)

// Octal is the code of an octal or hexadecimal game. Digit k says what a move that takes k
// tokens from a heap may leave in its place.
type Octal []byte

// The bits of an octal digit.
const (
	LeavesNone = 1 << iota
	LeavesOne
	LeavesTwo
	LeavesThree // only in a hexadecimal code
)

const hexDigits = "0123456789ABCDEF"

// LooksOctal reports whether a name was meant as an octal code, well formed or not.
func LooksOctal(name string) bool {
	if _, err := ParseOctal(name); err == nil {
		return true
	}
	before, after, found := strings.Cut(name, ".")
	isDigit := func(s string) bool { return s != "" && s[0] >= '0' && s[0] <= '9' }
	isHex := before != "" && strings.Trim(strings.ToUpper(after), hexDigits) == ""
	return found && strings.Trim(before, "0123456789") == "" && (isDigit(after) || isHex)
}

// ParseOctal reads a code such as "0.77", ".77", "4." or "0.3F".
func ParseOctal(code string) (Octal, error) {
	const longest = 1000
	before, after, found := strings.Cut(strings.ToUpper(strings.TrimSpace(code)), ".")
	why := ""
	switch stray := strings.Trim(after, hexDigits); {
	case !found || before+after == "":
		why = `it needs a dot and digits, as in "0.77"`
	case !slices.Contains([]string{"", "0", "4", "8", "C"}, before):
		why = "only 0 or 4 may stand before the dot, or 8 or C in a hexadecimal code"
	case stray != "":
		why = fmt.Sprintf("%q is not a digit from 0 to 7, or up to F in a hexadecimal code", []rune(stray)[0])
	case len(after) > longest:
		why = fmt.Sprintf("it has more than %d digits", longest)
	}
	if why != "" {
		return nil, fmt.Errorf("%q is not an octal code: %s", text.Clip(code, 40), why)
	}
	var digits Octal
	for _, digit := range cmp.Or(before, "0") + strings.TrimRight(after, "0") {
		digits = append(digits, byte(strings.IndexRune(hexDigits, digit)))
	}
	return digits, nil
}

func (o Octal) String() string {
	code := []byte{hexDigits[o[0]], '.'}
	for _, digit := range o[1:] {
		code = append(code, hexDigits[digit])
	}
	return string(code)
}

// Splits reports whether any move leaves several heaps.
func (o Octal) Splits() bool { return o.leaves(LeavesTwo | LeavesThree) }

// IsHexadecimal reports whether any move leaves three heaps.
func (o Octal) IsHexadecimal() bool { return o.leaves(LeavesThree) }

func (o Octal) leaves(bits byte) bool {
	return slices.ContainsFunc(o, func(digit byte) bool { return digit&bits != 0 })
}

// Takes reports whether count tokens may be taken from a heap without splitting it.
func (o Octal) Takes(heap, count int) bool {
	return count > 0 && count < len(o) && (count == heap && o[count]&LeavesNone != 0 || count < heap && o[count]&LeavesOne != 0)
}
