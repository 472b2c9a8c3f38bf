package text

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Plain spells out everything in s that a terminal would obey and not show,
// except newlines and tabs.
func Plain(s string) string {
	var out strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case r == '\n' || r == '\t':
			out.WriteRune(r)
		case size == 1 && (r == utf8.RuneError || unicode.IsControl(r)):
			fmt.Fprintf(&out, `\x%02x`, s[0])
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == 0xFFFE || r == 0xFFFF:
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
		s = s[size:]
	}
	return out.String()
}

// Line makes s one plain line of at most about width bytes.
func Line(s string, width int) string { return unbroken.Replace(Plain(Clip(s, width))) }

var unbroken = strings.NewReplacer("\n", " ", "\t", " ")

// Clip shortens s to width bytes and an ellipsis, between characters.
func Clip(s string, width int) string {
	if len(s) <= width {
		return s
	}
	for width > 0 && !utf8.RuneStart(s[width]) {
		width--
	}
	return s[:width] + "..."
}

// Cell makes s safe in a CSV file, where a spreadsheet would take text that starts
// with =, +, - or @ for a formula, and run it.
func Cell(s string) string {
	if trimmed := strings.TrimSpace(s); trimmed != "" && strings.ContainsRune("=+-@", rune(trimmed[0])) {
		return "'" + s
	}
	return s
}
