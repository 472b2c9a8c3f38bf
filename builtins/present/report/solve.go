package report

import (
	"io"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/present/describe"
)

func say(out io.Writer, format string, values ...any) { text.Say(out, format, values...) }

// Solution says who wins a game, with which moves, and why.
func Solution(job *limits.Job, out io.Writer, a *solve.Analyzer, g *game.Game) error {
	const mostMoves = 12
	solution, err := a.Solve(job, g, mostMoves+1)
	if err != nil {
		return err
	}
	outcome, moves, why := solution.Outcome, solution.Moves, solution.Why
	say(out, "%s\n", describe.Rules(g.Rules, len(g.Heaps)))
	say(out, "%s is a %v for the player to move.", g.Phrase(), outcome)
	switch {
	case g.Over() && g.Reason != "":
		say(out, "The game is already over (%s).", text.Line(g.Reason, 200))
	case g.Over():
		say(out, "The game is already over.")
	case outcome == game.Lost:
		say(out, "No move wins against best play.")
	case outcome == game.Drawn && len(moves) == 1:
		say(out, "This move keeps the draw:")
	case outcome == game.Drawn:
		say(out, "These moves keep the draw:")
	case solution.MayBeMore:
		say(out, "A winning move:")
	case len(moves) == 1:
		say(out, "The winning move:")
	default:
		say(out, "The winning moves:")
	}
	for _, m := range moves[:min(len(moves), mostMoves)] {
		say(out, "  %s", describe.Advice(m, &g.Position))
	}
	if len(moves) > mostMoves {
		say(out, "  and more")
	}
	if why != nil {
		say(out, "")
	}
	for _, line := range why {
		say(out, "%s", line)
	}
	return nil
}
