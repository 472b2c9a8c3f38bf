package report

import (
	"fmt"
	"io"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
)

func say(out io.Writer, format string, values ...any) {
	fmt.Fprintln(out, text.Plain(fmt.Sprintf(format, values...)))
}

// Solution says who wins a game, with which moves, and why.
func Solution(job *limits.Job, out io.Writer, g *game.Game) error {
	const mostMoves = 12
	outcome, err := solve.Decide(job, g)
	if err != nil {
		return err
	}
	var why []string
	var moves []game.Move
	if !g.Over() {
		why, err = solve.Explain(job, g)
		if err == nil {
			moves, err = solve.Keeping(job, g, mostMoves+1)
		}
	}
	if err != nil {
		return err
	}
	say(out, "%s\n", g.Rules.Describe(len(g.Heaps)))
	say(out, "%s is a %v for the player to move.", g.Phrase(), outcome)
	switch {
	case g.Over() && g.Reason != "":
		say(out, "The game is already over (%s).", text.Line(g.Reason, 200))
	case g.Over():
		say(out, "The game is already over.")
	case outcome == solve.Loss:
		say(out, "No move wins against best play.")
	case outcome == solve.Draw:
		say(out, "These moves keep the draw:")
	case solve.UsesFormula(g):
		say(out, "A winning move:")
	case len(moves) == 1:
		say(out, "The winning move:")
	default:
		say(out, "The winning moves:")
	}
	for _, m := range moves[:min(len(moves), mostMoves)] {
		say(out, "  %s", m.Advice(&g.Position))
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

// Verification says whether an opponent passed and, if not, where it went wrong.
func Verification(out io.Writer, name string, start *game.Game, v arena.Verification) {
	if v.Failed != nil && v.Reachable == 0 {
		say(out, "%s forfeits every game, since it does not load.\n  %s", name, text.Line(v.Forfeit.Error(), 1000))
		return
	}
	say(out, "%s\n", start.Rules.Describe(len(start.Heaps)))
	if g := v.Failed; g == nil {
		say(out, "%s is perfect from %s: it passed %s, in both seats.", name, start.Phrase(), text.Count(v.Reachable, "position"))
	} else {
		if v.Forfeit != nil {
			say(out, "%s forfeits at %s, as player %d.", name, g.Phrase(), g.Turn)
			say(out, "  %s", text.Line(v.Forfeit.Error(), 1000))
		} else {
			say(out, "%s throws away a %v at %s, as player %d.", name, v.Step.Had, g.Phrase(), g.Turn)
			say(out, "  its move:     %s", v.Step.Move.Advice(&g.Position))
			say(out, "  %-13s %s", map[solve.Outcome]string{solve.Win: "this wins:", solve.Draw: "this draws:"}[v.Step.Had],
				v.Step.Better.Advice(&g.Position))
		}
		if g.Moved && g.Rules.Read&game.Last != 0 {
			say(out, "  The move before took %d.", g.LastCount)
		}
		if g.Rules.Read&game.Taken != 0 {
			say(out, "  The players had taken %d and %d.", g.Taken[0], g.Taken[1])
		}
		say(out, "That is the smallest failure: %d of %s covered.", v.Covered, text.Count(v.Reachable, "position"))
	}
	say(out, "This proves nothing of a script that uses chance or memory.")
}
