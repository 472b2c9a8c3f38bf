package report

import (
	"io"

	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/present/describe"
)

// Verification says whether an opponent passed and, if not, where it went wrong.
func Verification(out io.Writer, name string, start *game.Game, v arena.Verification) {
	if v.Failed != nil && v.Reachable == 0 {
		say(out, "%s forfeits every game, since it does not load.\n  %s", name, text.Line(v.Forfeit.Error(), 1000))
		return
	}
	say(out, "%s\n", describe.Rules(start.Rules, len(start.Heaps)))
	if g := v.Failed; g == nil {
		say(out, "%s is perfect from %s: it passed %s, in both seats.", name, start.Phrase(), text.Count(v.Reachable, "position"))
	} else {
		if v.Forfeit != nil {
			say(out, "%s forfeits at %s, as player %d.", name, g.Phrase(), g.Turn)
			say(out, "  %s", text.Line(v.Forfeit.Error(), 1000))
		} else {
			say(out, "%s throws away a %v at %s, as player %d.", name, v.Step.Had, g.Phrase(), g.Turn)
			say(out, "  its move:     %s", describe.Advice(v.Step.Move, &g.Position))
			say(out, "  %-13s %s", map[game.Outcome]string{game.Won: "this wins:", game.Drawn: "this draws:"}[v.Step.Had],
				describe.Advice(*v.Step.Better, &g.Position))
		}
		if g.Moved && v.Read&game.Last != 0 {
			say(out, "  The move before took %d.", g.LastCount)
		}
		if v.Read&game.Taken != 0 {
			say(out, "  The players had taken %d and %d.", g.Taken[0], g.Taken[1])
		}
		say(out, "That is the smallest failure: %d of %s covered.", v.Covered, text.Count(v.Reachable, "position"))
	}
	say(out, "This proves nothing of a script that uses chance or memory.")
}
