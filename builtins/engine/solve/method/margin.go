package method

import (
	"cmp"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
)

// Scorer is a method for rules in which points decide the game.
type Scorer interface {
	// LeadToCome returns how many more points than the other the player to move
	// earns from p on, under best play.
	LeadToCome(job *limits.Job, p *game.Position) (int, error)
}

// KeepMargin returns the first move that keeps the lead to come.
func KeepMargin(job *limits.Job, rules *game.Ruleset, s Scorer, p *game.Position) (game.Move, error) {
	want, err := s.LeadToCome(job, p)
	if err != nil {
		return game.Move{}, err
	}
	moves, err := rules.List(job, p)
	for i := 0; i < len(moves) && err == nil; i++ {
		var earned, reply int
		earned, err = rules.Earns(job, p, moves[i])
		if err == nil {
			reply, err = s.LeadToCome(job, new(p.After(moves[i])))
		}
		if err == nil && earned-reply == want {
			return moves[i], nil
		}
	}
	return game.Move{}, cmp.Or(err, game.ImpureError(p))
}

// ExplainMargin says how a game of points ends.
func ExplainMargin(margin int) string {
	switch {
	case margin > 0:
		return "With best play, the player to move ends " + text.Count(margin, "point") + " ahead."
	case margin < 0:
		return "With best play, the player to move ends " + text.Count(-margin, "point") + " behind."
	}
	return "With best play, the players end with equal points."
}
