// Package describe puts rules and moves into sentences. It prints nothing itself.
package describe

import (
	"slices"
	"strings"

	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
)

// Rules states the rules, for a game of so many heaps, in a sentence or two.
func Rules(r *game.Ruleset, heaps int) string {
	sentence := text.Sentence(r.MovesInWords(heaps))
	if r.Allow != nil || r.Options != nil || r.Test != nil || r.Moves != nil || r.Octal != nil {
		if r.About != "" { // the script says it better than the shape can
			sentence = text.Sentence(r.About)
		}
	} else if r.Judge != nil && r.About != "" {
		return sentence + " " + text.Sentence(r.About)
	}
	last := "makes the last move"
	if r.Allow == nil && r.Options == nil && (r.Any || slices.Contains(r.Amounts, 1)) {
		last = "takes the last token"
	}
	switch {
	case r.Judge != nil:
		return sentence + " The rules' judge names the winner."
	case r.Misere:
		return sentence + " Whoever " + last + " loses."
	}
	return sentence + " Whoever " + last + " wins."
}

// Title names the rules in a heading.
func Title(r *game.Ruleset) string {
	title := r.Name
	if title == "" && r.Octal != nil && !r.Unequal {
		title = r.Octal.String()
	} else if title == "" {
		title = r.MovesInWords(len(r.Start))
	}
	if lower := strings.ToLower(title); r.Misere && !strings.Contains(lower, "misere") && !strings.Contains(lower, "misère") {
		return title + ", misère"
	}
	return title
}
