package worker

import (
	"encoding/binary"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
)

// A worker remembers so many of the parent's answers, and only short ones: they
// count against its script's memory.
const mostRemembered, longestKey, mostMoves = 2000, 48, 4

// solve has the parent solve the game in hand. A tournament's games share their
// starts, so most questions come again.
func (s *server) solve(job *limits.Job, g *game.Game, q solve.Question) (solve.Answer, error) {
	if g.Over() && q != solve.AskGrundy {
		return s.analyzer.Answer(job, g, q)
	}
	key := string(g.AppendKey(binary.AppendVarint([]byte{byte(q)}, int64(g.Lead())), game.AllFields))
	known, remembered := s.solved[key]
	if remembered {
		return known, nil
	}
	a, err := s.ask(job, &request{Hook: solveHook, Position: g.Position, Question: q})
	if err == nil && len(s.solved) < mostRemembered && len(key) <= longestKey && len(a.Solved.Moves) <= mostMoves {
		s.solved[key] = a.Solved
	}
	return a.Solved, err
}
