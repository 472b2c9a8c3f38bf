// Package describe puts rules and moves into sentences. It prints nothing itself.
package describe

import (
	"fmt"
	"slices"
	"strings"

	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
)

// Rules states the rules, for a game of so many heaps, in a few sentences.
func Rules(r *game.Ruleset, heaps int) string {
	sentences := []string{moves(r, heaps)}
	if r.Judge != nil && r.About != "" && !saysItBetter(r) { // the shape gives the moves, and the script the ending
		return sentences[0] + " " + text.Sentence(r.About)
	}
	sentences = append(sentences, ending(r))
	if r.Loopy {
		sentences = append(sentences, "A position that comes for the third time is a draw.")
	}
	return strings.Join(sentences, " ")
}

// saysItBetter reports whether a script's own line describes the moves better than their shape can.
func saysItBetter(r *game.Ruleset) bool {
	opaque := r.Allow != nil || r.Options != nil || r.Valid != nil || hasMoveFunction(r) || r.Octal != nil
	return r.About != "" && (opaque || r.IsPartizan() && (r.Left.HasHooks() || r.Right.HasHooks()))
}

func moves(r *game.Ruleset, heaps int) string {
	switch {
	case saysItBetter(r):
		return text.Sentence(r.About)
	case r.Sum == nil:
		return text.Sentence(waysToMove(r, heaps))
	}
	sentences := []string{text.Sentence(waysToMove(r, heaps))}
	for i, summand := range r.Sum {
		name := fmt.Sprint("Part ", i+1)
		if summand.Rules.Name != "" {
			name += " (" + summand.Rules.Name + ")"
		}
		sentences = append(sentences, name+": "+moves(summand.Rules, len(summand.Start.Heaps)))
	}
	return strings.Join(sentences, " ")
}

// ending says who wins.
func ending(r *game.Ruleset) string {
	last := "makes the last move"
	if r.Allow == nil && r.Options == nil && r.Valid == nil && !r.AddsByVector() && (r.Any || slices.Contains(r.Amounts, 1)) {
		last = "takes the last token"
	}
	switch {
	case r.Judge != nil:
		return "The rules' judge names the winner."
	case r.PointsTaken:
		return "When no move is left, whoever has taken more tokens wins."
	case r.HasPoints():
		return "When no move is left, whoever has more points wins."
	case r.Misere:
		return "Whoever " + last + " loses."
	}
	return "Whoever " + last + " wins."
}

// Title names the rules in a heading.
func Title(r *game.Ruleset) string {
	title := r.Name
	switch {
	case title != "":
	case r.Sum != nil:
		titles := make([]string, len(r.Sum))
		for i, summand := range r.Sum {
			titles[i] = Title(summand.Rules)
		}
		title = strings.Join(titles, " + ")
	case r.Octal != nil && !r.Unequal:
		title = r.Octal.String()
	default:
		title = waysToMove(r, len(r.Start))
	}
	if lower := strings.ToLower(title); r.Misere && !strings.Contains(lower, "misere") && !strings.Contains(lower, "misère") {
		return title + ", misère"
	}
	return title
}
