package worker

import (
	"context"

	"nimlab/builtins/game"
	"nimlab/builtins/solver"
)

// A worker remembers so many of the parent's answers, and only short ones: they
// count against its script's memory.
const mostRemembered, longestKey, mostMoves = 2000, 48, 4

// solve has the parent solve the game in hand. A tournament's games share their
// starts, so most questions come again.
func (s *server) solve(ctx context.Context, g *game.Game, q solver.Question) (solver.Answer, error) {
	if g.Over() && q != solver.AskGrundy {
		return solver.Ask(ctx, g, q)
	}
	key := string(g.AppendKey([]byte{byte(q)}, game.Turn|game.Last|game.Taken))
	if known, ok := s.solved[key]; ok {
		return known, nil
	}
	a, err := s.ask(ctx, &request{Hook: solveHook, Position: g.Position, Question: q})
	if err == nil && len(s.solved) < mostRemembered && len(key) <= longestKey && len(a.Solved.Moves) <= mostMoves {
		s.solved[key] = a.Solved
	}
	return a.Solved, err
}
