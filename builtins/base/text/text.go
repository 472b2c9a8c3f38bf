// Package text phrases what nimlab says: lists, counts, spelling suggestions,
// and other people's text made harmless. It knows neither Lua nor games.
package text

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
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

// Nearest returns the candidate that name is probably a slip for, or "".
func Nearest(name string, candidates []string) string {
	const longestName = 60
	if len(name) > longestName {
		return ""
	}
	best, least := "", min(3, (len(name)+2)/3)+1
	typed := strings.ToLower(name)
	for _, candidate := range slices.Sorted(slices.Values(candidates)) {
		if candidate == name || len(candidate) > longestName {
			continue
		}
		lower := strings.ToLower(candidate)
		distance := levenshtein.ComputeDistance(typed, lower)
		if distance == 2 && sameLetters(typed, lower) {
			distance = 1 // two letters swapped
		}
		extends := best != "" && distance == least && strings.HasPrefix(lower, typed) // tokens, not taken, for token
		if (distance < least || extends) && distance < len(name) {
			best, least = candidate, distance
		}
	}
	return best
}

func sameLetters(a, b string) bool {
	x, y := []byte(a), []byte(b)
	slices.Sort(x)
	slices.Sort(y)
	return slices.Equal(x, y)
}

// Suggest returns `; did you mean "x"?`, or "" if no candidate is near.
func Suggest(name string, candidates []string) string {
	if near := Nearest(name, candidates); near != "" {
		return fmt.Sprintf("; did you mean %q?", near)
	}
	return ""
}

// SuggestOrList is Suggest, but lists the candidates if none is near.
func SuggestOrList(name string, candidates []string) string {
	if hint := Suggest(name, candidates); hint != "" {
		return hint
	}
	return "; use " + Or(candidates)
}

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
func Line(s string, width int) string {
	return strings.NewReplacer("\n", " ", "\t", " ").Replace(Plain(Clip(s, width)))
}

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

// Cell makes s safe in a CSV file, where a spreadsheet would run it as a formula.
func Cell(s string) string {
	if trimmed := strings.TrimSpace(s); trimmed != "" && strings.ContainsRune("=+-@", rune(trimmed[0])) {
		return "'" + s
	}
	return s
}
