package describe

import (
	"fmt"

	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/arena/rating"
)

// Starts follows the word "from", and says where some games began. phrase describes the start that was asked for.
func Starts(count int, phrase string) string {
	phrase = text.Clip(phrase, 200)
	if count < 2 {
		return phrase
	}
	return fmt.Sprintf("%d different starts, at or after %s", count, phrase)
}

// Lead says in a sentence whether the first and the second of a tournament really differ. It is "" if there are not two.
func Lead(r *arena.Report) string {
	if len(r.Standings) < 2 || r.Standings[1].SetAside || r.Interrupted {
		return ""
	}
	first, second := r.Standings[0], r.Standings[1]
	a, b := text.Line(first.Name, 120), text.Line(second.Name, 120)
	switch {
	case *first.Rank == *second.Rank:
		return fmt.Sprintf("%s and %s share first place.", a, b)
	case r.Starts < rating.LeastGroups:
		return fmt.Sprintf("The lead of %s over %s may be luck: it takes %d different starts to tell.", a, b, rating.LeastGroups)
	case r.ClearLead != nil && *r.ClearLead:
		return fmt.Sprintf("%s is really ahead of %s: the lead is more than luck explains.", a, b)
	}
	return fmt.Sprintf("The lead of %s over %s may be luck.", a, b)
}
