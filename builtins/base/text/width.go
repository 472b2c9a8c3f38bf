package text

import (
	"iter"
	"strings"

	"github.com/clipperhouse/uax29/v2/graphemes"
	"github.com/mattn/go-runewidth"
)

// widths measures alike in every locale. Characters of ambiguous width, such as
// the ● of a token, take one column, as they do in nearly all terminals.
var widths = &runewidth.Condition{StrictEmojiNeutral: true}

// Width is the number of columns that one line of plain text takes in a terminal:
// two for a wide character such as 漢, and none for a combining accent.
func Width(line string) int { return widths.StringWidth(line) }

// Characters yields what a reader takes for the characters of s: a letter comes with its accents.
func Characters(s string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for all := graphemes.FromString(s); all.Next(); {
			if !yield(all.Value()) {
				return
			}
		}
	}
}

// PadRight adds spaces after s until it takes at least so many columns.
func PadRight(s string, columns int) string { return s + padding(s, columns) }

// PadLeft adds spaces before s until it takes at least so many columns.
func PadLeft(s string, columns int) string { return padding(s, columns) + s }

func padding(s string, columns int) string { return strings.Repeat(" ", max(0, columns-Width(s))) }

// Fit shortens s, with an ellipsis, until it takes at most so many columns.
func Fit(s string, columns int) string { return widths.Truncate(s, columns, "...") }
