package report

import (
	"fmt"
	"io"
	"strings"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/present/describe"
)

// longestFault caps a script's error message.
const longestFault = 1000

// Verification says whether an opponent passed and, if not, where it went wrong.
type Verification struct {
	arena.Verification
	Name  string
	Start *game.Game
}

// Write writes it as Text or JSON.
func (v Verification) Write(_ *limits.Job, out io.Writer, format Format) error {
	if format == JSON {
		return v.writeJSON(out)
	}
	name, start := v.Name, v.Start
	if v.NotLoaded {
		text.Say(out, "%s forfeits every game, since it does not load.", name)
		showFault(out, v.Mistake.Forfeit)
		showPrinted(out, "It printed:", v.Mistake.Printed)
		return nil
	}
	text.Say(out, "%s\n", describe.Rules(start.Rules, len(start.Heaps)))
	positions := text.Count(v.Reachable, "position")
	switch {
	case v.Perfect():
		text.Say(out, "%s is perfect from %s: it passed %s, in both seats.", name, start.Phrase(), positions)
	case v.Mistake == nil:
		text.Say(out, "%s passed a sample of %s, with up to %s.", name, positions, text.Count(v.Largest, "token"))
		text.Say(out, "More can follow from %s than were tried, so it may still go wrong in others.", start.Phrase())
		return nil
	case v.Sampled:
		Mistake(out, name, *v.Mistake, v.Read)
		text.Say(out, "That is the smallest failure in a sample of %s from %s.", positions, start.Phrase())
		return nil
	default:
		Mistake(out, name, *v.Mistake, v.Read)
		text.Say(out, "That is the smallest failure: %d of %s covered.", v.Covered, positions)
	}
	text.Say(out, "This proves nothing of a script that uses chance or memory.")
	return nil
}

func (v Verification) writeJSON(out io.Writer) error {
	record := struct {
		Name      string      `json:"name"`
		Rules     string      `json:"rules"`
		Perfect   bool        `json:"perfect"`
		Sampled   bool        `json:"sampled"`
		Positions int         `json:"positions"`
		Covered   int         `json:"covered"`
		Problem   string      `json:"problem,omitempty"`
		Heaps     game.Heaps  `json:"heaps,omitempty"`
		Move      *moveRecord `json:"move,omitempty"`
		Better    *moveRecord `json:"better,omitempty"`
	}{Name: v.Name, Rules: describe.Title(v.Start.Rules), Perfect: v.Perfect(), Sampled: v.Sampled, Positions: v.Reachable, Covered: v.Covered}
	if m := v.Mistake; m != nil {
		record.Problem, record.Heaps = MistakeLine(*m), m.Game.Heaps
		if m.Forfeit == nil {
			record.Move, record.Better = new(recordOf(m.Step.Move)), new(recordOf(*m.Step.Better))
		}
	}
	return WriteJSON(out, record)
}

// Mistake writes a paragraph on one mistake of the script called name. read is the
// fields that the rules' hooks read: they are part of the position, so it gives them too.
func Mistake(out io.Writer, name string, m arena.Mistake, read game.Fields) {
	g := m.Game
	text.Say(out, "%s %s at %s, as player %d.", name, wrongdoing(m), g.Phrase(), g.Turn)
	if m.Forfeit != nil {
		showFault(out, m.Forfeit)
	} else {
		fmt.Fprintf(out, "  its move:     %s\n", text.Plain(describe.Advice(m.Step.Move, &g.Position)))
		fmt.Fprintf(out, "  %-13s %s\n", betterLabel(m)+":", text.Plain(describe.Advice(*m.Step.Better, &g.Position)))
	}
	if m.Circles {
		text.Say(out, "  Its move leaves a win, but the other player can lead it round in a circle, which draws.")
	}
	if g.Moved && read&game.Last != 0 {
		text.Say(out, "  The move before took %d.", g.LastCount)
	}
	if read&game.Taken != 0 {
		text.Say(out, "  The players had taken %d and %d.", g.Taken[0], g.Taken[1])
	}
	if g.Rules.HasPoints() {
		text.Say(out, "  Player 1 had %s, and player 2 had %d.", text.Count(g.Points[0], "point"), g.Points[1])
	}
	showPrinted(out, "There it printed:", m.Printed)
}

// MistakeLine describes a mistake in one line, which leaves out who made it.
func MistakeLine(m arena.Mistake) string {
	g := m.Game
	where := g.Phrase()
	if g.Rules.IsPartizan() {
		where += fmt.Sprintf(" as player %d", g.Turn)
	}
	if g.Rules.HasPoints() {
		where += fmt.Sprintf(" with %s against %d", text.Count(g.Points[g.Turn-1], "point"), g.Points[2-g.Turn])
	}
	line := fmt.Sprintf("%s at %s: ", wrongdoing(m), where)
	if m.Forfeit != nil {
		return text.Line(line+m.Forfeit.Error(), longestFault)
	}
	line += fmt.Sprintf("its move: %s; %s: %s", describe.Advice(m.Step.Move, &g.Position), betterLabel(m), describe.Advice(*m.Step.Better, &g.Position))
	return text.Line(line, longestFault)
}

func wrongdoing(m arena.Mistake) string {
	switch {
	case m.Forfeit != nil:
		return "forfeits"
	case m.Circles:
		return "makes no progress"
	}
	return fmt.Sprintf("throws away a %v", m.Step.Had)
}

func betterLabel(m arena.Mistake) string {
	if m.Step.Had == game.Drawn {
		return "this draws"
	}
	return "this wins"
}

func showFault(out io.Writer, fault *arena.Fault) {
	fmt.Fprintf(out, "  %s\n", text.Line(fault.Error(), longestFault))
	indent(out, "  ", fault.Excerpt)
}

func showPrinted(out io.Writer, heading, printed string) {
	if printed == "" {
		return
	}
	fmt.Fprintf(out, "  %s\n", heading)
	indent(out, "    ", printed)
}

// indent writes a script's own text, made plain, with a margin before each line.
func indent(out io.Writer, margin, lines string) {
	for line := range strings.Lines(text.Plain(lines)) {
		fmt.Fprintf(out, "%s%s\n", margin, strings.TrimSuffix(line, "\n"))
	}
}
