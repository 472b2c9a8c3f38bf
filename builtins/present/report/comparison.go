package report

import (
	"fmt"
	"io"
	"math"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/arena/rating"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/present/describe"
)

// Comparison is the result of two opponents' pairs of games from around a start. docs/results.md describes its JSON.
type Comparison struct {
	*arena.Compared
	Start *game.Game
	Seed  int64
}

// Write writes it as Text or JSON.
func (c Comparison) Write(_ *limits.Job, out io.Writer, format Format) error {
	if format == JSON {
		return c.writeJSON(out)
	}
	pairs := c.Pairs
	text.Say(out, "%s", describe.Rules(c.Start.Rules, len(c.Start.Heaps)))
	text.Say(out, "%s of games from %s, seed %d.\n", text.Count(pairs.Count(), "pair"), describe.Starts(c.Starts, c.Start.Phrase()), c.Seed)
	text.Say(out, "%s", c.verdict())
	text.Say(out, "  Both games of a pair went to %s %s, and to %s %s.", c.Names[0], text.Count(pairs[4], "time"), c.Names[1], text.Count(pairs[0], "time"))
	text.Say(out, "  The points were %s to %s. %s", describe.Points(pairs.Points()), describe.Points(pairs.Reversed().Points()), c.lead())
	for i, fault := range c.FirstForfeit {
		if fault != nil {
			text.Say(out, "  %s forfeited %s, first by this: %s", c.Names[i], text.Count(c.Forfeits[i], "game"), text.Line(fault.Error(), longestFault))
		}
	}
	if d := c.Difference; d != nil {
		text.Say(out, "\nThe smallest position found in which they chose differently, and it mattered:")
		Mistake(out, c.Names[d.Wrong], d.Mistake, c.Start.Rules.Reads())
		text.Say(out, "There %s would %s.", c.Names[1-d.Wrong], describe.Advice(d.Instead.Move, &d.Game.Position))
	}
	return nil
}

func (c Comparison) verdict() string {
	switch stronger := c.Pairs.Stronger(); {
	case stronger != 0:
		return fmt.Sprintf("%s is stronger than %s.", c.Names[stronger-1], c.Names[2-stronger])
	case c.Interrupted:
		return "The comparison was stopped before either was shown to be stronger."
	case c.Repeating && c.Starts == 1:
		return "Neither is shown to be stronger. They play the same games every time from the one start, so more would tell nothing."
	case c.Repeating:
		return "Neither is shown to be stronger. There are no more starts, and they play the same games every time from each. A larger game has more."
	}
	return "Neither is shown to be stronger. A smaller lead would take more --games to find."
}

// lead states the lead of whoever has it, and its interval.
func (c Comparison) lead() string {
	name, pairs := c.Names[0], c.Pairs
	if pairs.Points() < pairs.Reversed().Points() {
		name, pairs = c.Names[1], pairs.Reversed()
	}
	lead, low, high := wholeElo(pairs)
	interval := fmt.Sprintf("from %d to %d", low, high)
	switch {
	case low == -rating.WidestElo:
		return "That is too few to measure a lead."
	case high == rating.WidestElo:
		interval = fmt.Sprintf("at least %d", low)
	}
	if lead == 0 {
		return fmt.Sprintf("That is a lead of 0 Elo (%s, at 95%% confidence).", interval)
	}
	return fmt.Sprintf("%s leads by %d Elo (%s, at 95%% confidence).", name, lead, interval)
}

// wholeElo rounds the lead, and the ends of its interval so that they keep their signs.
func wholeElo(pairs rating.Pairs) (lead, low, high int) {
	exact, exactLow, exactHigh := pairs.Elo()
	awayFromZero := func(elo float64) int { return int(math.Copysign(math.Ceil(math.Abs(elo)), elo)) }
	low, high = awayFromZero(exactLow), awayFromZero(exactHigh)
	return min(max(int(math.Round(exact)), low), high), low, high
}

type differenceRecord struct {
	Heaps   game.Heaps  `json:"heaps"`
	State   game.State  `json:"state,omitempty"`
	Wrong   string      `json:"wrong"`
	Problem string      `json:"problem"`
	Move    *moveRecord `json:"move,omitempty"`
	Better  moveRecord  `json:"better"`
}

func (c Comparison) writeJSON(out io.Writer) error {
	record := struct {
		Players     [2]string         `json:"players"`
		Rules       string            `json:"rules"`
		Seed        int64             `json:"seed"`
		Interrupted bool              `json:"interrupted,omitempty"`
		Better      *string           `json:"better"`
		Pairs       int               `json:"pairs"`
		Starts      int               `json:"starts"`
		Repeating   bool              `json:"repeating"`
		Swept       [2]int            `json:"swept"`
		Points      [2]float64        `json:"points"`
		Forfeits    [2]int            `json:"forfeits"`
		Elo         int               `json:"elo"`
		EloLow      int               `json:"elo_low"`
		EloHigh     int               `json:"elo_high"`
		Difference  *differenceRecord `json:"difference"`
	}{
		Players: c.Names, Rules: describe.Title(c.Start.Rules), Seed: c.Seed, Interrupted: c.Interrupted,
		Pairs: c.Pairs.Count(), Starts: c.Starts, Repeating: c.Repeating, Swept: [2]int{c.Pairs[4], c.Pairs[0]},
		Points: [2]float64{c.Pairs.Points(), c.Pairs.Reversed().Points()}, Forfeits: c.Forfeits,
	}
	record.Elo, record.EloLow, record.EloHigh = wholeElo(c.Pairs)
	if stronger := c.Pairs.Stronger(); stronger != 0 {
		record.Better = &c.Names[stronger-1]
	}
	if d := c.Difference; d != nil {
		record.Difference = &differenceRecord{
			Heaps: d.Game.Heaps, State: d.Game.State, Wrong: c.Names[d.Wrong], Problem: MistakeLine(d.Mistake), Better: recordOf(d.Instead.Move),
		}
		if d.Forfeit == nil {
			record.Difference.Move = new(recordOf(d.Step.Move))
		}
	}
	return WriteJSON(out, record)
}
