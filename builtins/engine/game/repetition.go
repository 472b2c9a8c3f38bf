package game

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"nimlab/builtins/base/limits"
)

// CycleError describes positions that lead back to the first of them.
func CycleError(cycle []Position) error {
	const shown = 8
	var steps []string
	for i := range cycle {
		if i < shown || i == len(cycle)-1 {
			steps = append(steps, cycle[i].Phrase())
		} else if i == shown {
			steps = append(steps, "...")
		}
	}
	return &RulesError{fmt.Errorf("these rules can repeat a position, so play may never end; the cycle is %s -> %s (if that is meant, give loopy = true)",
		strings.Join(steps, " -> "), steps[0])}
}

// ErrEndless is like a CycleError, where it is known that there is a cycle but not which.
var ErrEndless error = &RulesError{errors.New("these rules can repeat a position, so play may never end (if that is meant, give loopy = true)")}

// timesToDraw is the occurrence of a position that draws a loopy game.
const timesToDraw = 3

// CheckCycle returns a *RulesError if g repeats an earlier position although its
// rules are not loopy. Without that check, such a game could go on for ever.
func (g *Game) CheckCycle(job *limits.Job) error {
	if g.Rules.Loopy || g.Over() {
		return nil
	}
	earlier, err := g.occurrences(job, 1)
	if err != nil || len(earlier) == 0 {
		return err
	}
	var cycle []Position
	for _, step := range g.Before.Line(earlier[0].Depth) {
		cycle = append(cycle, step.Position)
	}
	return CycleError(cycle)
}

// occurrences returns up to most earlier games in the same position as g, latest first.
// Two positions are the same if they agree in the heaps, the state, the seat to
// move and whatever else the hooks have read between them.
func (g *Game) occurrences(job *limits.Job, most int) (found []*Game, _ error) {
	tokens := g.Heaps.Tokens()
	for earlier := g.Before; earlier != nil && earlier.fewest <= tokens && len(found) < most; earlier = earlier.Before {
		if earlier.Turn != g.Turn || earlier.State != g.State || !slices.Equal(earlier.Heaps, g.Heaps) {
			continue
		}
		fields := Turn
		for step := g; step.Depth > earlier.Depth && fields&g.Rules.Reads() != g.Rules.Reads(); step = step.Before {
			read, err := g.Rules.FieldsReadAt(job, &step.Before.Position)
			if err != nil {
				return nil, err
			}
			fields |= read
		}
		if bytes.Equal(earlier.AppendKey(nil, fields), g.AppendKey(nil, fields)) {
			found = append(found, earlier)
		}
	}
	return found, nil
}
