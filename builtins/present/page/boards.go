package page

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/present/describe"
)

// A board is a position to draw, with all of it that the rules can read.
type board struct {
	Parts []part `json:"parts"`
	Note  string `json:"note,omitempty"`
	// Counts continues a sentence that begins with the name of each seat's player: "holds 3 tokens".
	Counts []string `json:"counts,omitempty"`
}

// A part is one game of a sum, or all the heaps of any other game.
type part struct {
	Name  string     `json:"name,omitempty"`
	Heaps game.Heaps `json:"heaps"`
	Note  string     `json:"note,omitempty"`
}

// A reading is what a tournament's rules can read of a position, besides its heaps and its state.
type reading struct {
	fields    game.Fields
	points    bool
	partNames []string
}

func (r reading) has(field game.Fields) bool { return r.fields&field != 0 }

// readingOf goes by what the report says. An older file does not say, so there
// it is everything, unless the rules are plainly of the usual kind.
func readingOf(r *arena.Report) reading {
	read := reading{fields: r.Rules.Fields(), points: len(r.Games) > 0 && r.Games[0].Points != nil, partNames: r.Rules.Parts}
	usual := strings.Contains(r.Rules.Text, " the last ") && !strings.Contains(r.Rules.Text, "the rules")
	if r.Rules.Reads == nil && !usual && !read.points {
		read.fields = game.Turn | game.Last | game.Taken
	}
	return read
}

// partName gives "part 2 (wythoff)" for the index 1.
func (r reading) partName(i int) string {
	name := fmt.Sprint("part ", i+1)
	if i < len(r.partNames) && r.partNames[i] != "" {
		name += " (" + text.Line(r.partNames[i], 60) + ")"
	}
	return name
}

func (r reading) board(p *game.Position) board {
	b := board{Note: r.note(p)}
	if p.Parts == nil {
		b.Parts = []part{{Heaps: p.Heaps}}
	}
	for i := range p.Parts {
		own, _ := p.PartAt(i)
		notes := []string{r.note(&own)}
		if r.has(game.Taken) {
			notes = append(notes, fmt.Sprintf("taken here: %d by the first player, %d by the second", own.Taken[0], own.Taken[1]))
		}
		b.Parts = append(b.Parts, part{Name: r.partName(i), Heaps: own.Heaps, Note: joinFacts(notes, "; ")})
	}
	for seat := range 2 {
		var counts []string
		if r.has(game.Taken) {
			counts = append(counts, "holds "+text.Count(p.Taken[seat], "token"))
		}
		if r.points {
			counts = append(counts, "has "+text.Count(p.Points[seat], "point"))
		}
		if counts != nil {
			b.Counts = append(b.Counts, text.And(counts))
		}
	}
	return b
}

func joinFacts(facts []string, between string) string {
	return text.Line(strings.Join(slices.DeleteFunc(facts, func(fact string) bool { return fact == "" }), between), 500)
}

// note gives the state and the last move of a position or of a part.
func (r reading) note(p *game.Position) string {
	state := ""
	if p.State != nil {
		state = "state: " + game.StateText(p.State)
	}
	return joinFacts([]string{state, r.lastMove(p)}, "; ")
}

func (r reading) lastMove(p *game.Position) string {
	switch {
	case !r.has(game.Last):
		return ""
	case !p.Moved:
		return "no move has been made"
	}
	did := "the last move took " + strconv.Itoa(p.LastCount)
	if p.LastCount < 0 {
		did = "the last move added " + strconv.Itoa(-p.LastCount)
	}
	switch {
	case p.Parts != nil && p.LastPart != 0:
		did += " in " + r.partName(p.LastPart-1)
	case p.LastHeap != 0 && len(p.Heaps) > 1:
		did += " at heap " + game.Letter(p.LastHeap-1)
	}
	return did
}

// details says, to the player who is to move, what a position's phrase leaves out.
func (r reading) details(p *game.Position) string {
	mine, theirs := p.Turn-1, 2-p.Turn
	var facts []string
	if r.has(game.Turn) {
		facts = append(facts, "you are the "+[]string{"first", "second"}[mine]+" player")
	}
	if r.has(game.Taken) {
		facts = append(facts, fmt.Sprintf("you hold %d against %d", p.Taken[mine], p.Taken[theirs]))
	}
	if r.points {
		facts = append(facts, fmt.Sprintf("you have %s against %d", text.Count(p.Points[mine], "point"), p.Points[theirs]))
	}
	facts = append(facts, r.lastMove(p))
	for i := range p.Parts {
		if own, _ := p.PartAt(i); r.has(game.Last) && own.Moved && i+1 != p.LastPart {
			facts = append(facts, "in "+r.partName(i)+" "+r.lastMove(&own))
		}
	}
	return text.Sentence(joinFacts(facts, "; "))
}

// inPart returns a move as the part that it is made in sees it, and words that say which part that is.
// Each part has its own letters, so a split in one does not rename the heaps of another.
func (r reading) inPart(m game.Move, p *game.Position) (_ game.Move, from *game.Position, where string) {
	if m.Part == 0 {
		return m, p, ""
	}
	own, inPart := p.Lower(m)
	return inPart, &own, " in " + r.partName(m.Part-1)
}

// does says what a move does: "takes 2 tokens".
func (r reading) does(m game.Move, p *game.Position) string {
	own, from, where := r.inPart(m, p)
	does := describe.Move(own, from, "s") + where
	if m.Earned != 0 {
		does += ", and earns " + text.Count(m.Earned, "point")
	}
	return does
}

// advice tells a player to make a move: "take 1, which leaves 4".
func (r reading) advice(m game.Move, p *game.Position) string {
	own, from, where := r.inPart(m, p)
	if where == "" {
		return describe.Advice(m, p)
	}
	return describe.Move(own, from, "") + where
}

// splitHeap is the heap that a move splits, from 1 within its part, or 0.
func (r reading) splitHeap(m game.Move, p *game.Position) int {
	if own, from, _ := r.inPart(m, p); len(own.To) > len(from.Heaps) {
		return own.Heap
	}
	return 0
}
