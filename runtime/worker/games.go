package worker

import (
	"slices"

	"nimlab/builtins/engine/game"
)

// A script may read a game's whole history, so the worker needs the game with all
// those before it. To send them with each order would make a verification quadratic.
// Instead both ends number the games that have been sent, and an order has only the
// moves that lead on from one of those.

// spareGames is how many games a worker keeps, besides twice those of the line in hand.
const spareGames = 100_000

// A gameOrder describes a game to the worker.
type gameOrder struct {
	// Forget has it drop the games that it has, and number afresh.
	Forget bool
	// The game is Root, if set, or else the one numbered From, and then Moves. Root
	// and the game after each move get the next numbers.
	Root    *game.Position
	From    int
	Moves   []game.Move
	Verdict game.Verdict
}

// sentGames is the parent's record of the games that a worker has.
type sentGames struct {
	numbers map[*game.Game]int // nil if the worker is to forget them
}

// forget has the worker drop its games with the next order.
func (s *sentGames) forget() { s.numbers = nil }

func (s *sentGames) describe(g *game.Game) gameOrder {
	o := gameOrder{Verdict: g.Verdict}
	if s.numbers == nil || len(s.numbers) > spareGames+2*g.Depth {
		s.numbers, o.Forget = map[*game.Game]int{}, true
	}
	var unsent []*game.Game
	for ; g != nil; g = g.Before {
		number, sent := s.numbers[g]
		if sent {
			o.From = number
			break
		}
		unsent = append(unsent, g)
	}
	for _, g := range slices.Backward(unsent) {
		s.numbers[g] = len(s.numbers)
		if g.Before == nil {
			o.Root = &g.Position
		} else {
			o.Moves = append(o.Moves, g.Last())
		}
	}
	return o
}

// heldGames is the worker's games, by number.
type heldGames []*game.Game

func (h *heldGames) rebuild(rules *game.Ruleset, o *gameOrder) *game.Game {
	if o.Forget {
		*h = nil
	}
	var g *game.Game
	if o.Root != nil {
		g = &game.Game{Rules: rules, Position: *o.Root}
		*h = append(*h, g)
	} else {
		g = (*h)[o.From]
	}
	for _, move := range o.Moves {
		g = g.Follow(move)
		*h = append(*h, g)
	}
	judged := *g
	judged.Verdict = o.Verdict
	return &judged
}
