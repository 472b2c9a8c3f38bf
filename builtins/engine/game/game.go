package game

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"nimlab/builtins/base/limits"
)

// Game is a position, its verdict and the way there. It never changes: a move makes a new one.
type Game struct {
	Rules *Ruleset
	Position
	Verdict
	// Before is the game one move earlier, and Depth the number of moves made.
	Before *Game
	Depth  int
	// Forfeited is the game as it stood, if a forfeit ended it.
	Forfeited *Game

	// fewest is at most the fewest tokens that the game has had. No position with fewer can be a repetition.
	fewest int
}

// New starts a game at p, which is where r.At puts it or a position of an earlier game.
func New(job *limits.Job, r *Ruleset, p Position) (*Game, error) {
	if err := r.FitsPosition(&p); err != nil {
		return nil, err
	}
	valid, err := r.IsValid(job, &p)
	if err != nil {
		return nil, err
	}
	if !valid {
		return nil, fmt.Errorf("a game cannot start at %s: the rules' valid refuses those heaps", p.Phrase())
	}
	g := &Game{Rules: r, Position: p, fewest: p.Heaps.Tokens()}
	if err := g.judge(job); err != nil {
		return nil, err
	}
	return g, nil
}

// Begin starts a game with some heaps, and with the player in a seat to move.
func (r *Ruleset) Begin(job *limits.Job, heaps Heaps, seat int) (*Game, error) {
	start := r.At(heaps)
	start.Turn = seat
	return New(job, r, start)
}

// judge gives a new game its verdict.
func (g *Game) judge(job *limits.Job) (err error) {
	g.Verdict, err = g.Rules.Verdict(job, &g.Position)
	if err != nil || !g.Rules.Loopy || g.Over() {
		return err
	}
	earlier, err := g.occurrences(job, timesToDraw-1)
	if len(earlier) == timesToDraw-1 {
		g.Verdict = Verdict{Winner: Draw, Ending: Repeated}
	}
	return err
}

// Over reports whether the game has ended.
func (g *Game) Over() bool { return g.Winner != Nobody }

// Resolve finds the legal move that w picks, or returns an *IllegalError.
func (g *Game) Resolve(job *limits.Job, w MoveRequest) (Move, error) {
	if g.Over() {
		return Move{}, Illegal("the game is over")
	}
	return g.Rules.Resolve(job, &g.Position, w)
}

// Take returns the game after the move that w picks.
func (g *Game) Take(job *limits.Job, w MoveRequest) (*Game, error) {
	m, err := g.Resolve(job, w)
	if err != nil {
		return nil, err
	}
	return g.Play(job, m)
}

// Play returns the game after a move that is known to be legal.
func (g *Game) Play(job *limits.Job, m Move) (*Game, error) {
	next := new(Game)
	if err := g.playInto(job, &m, next); err != nil {
		return nil, err
	}
	return next, nil
}

func (g *Game) playInto(job *limits.Job, m *Move, next *Game) (err error) {
	if g.Rules.HasPoints() {
		m.Earned, err = g.Rules.Earns(job, &g.Position, *m)
		if err != nil {
			return err
		}
		if total := g.Points[g.Turn-1] + m.Earned; max(total, -total) > MaxTokens {
			return ErrTooManyPoints
		}
	}
	g.followInto(m, next)
	return next.judge(job)
}

// Follow returns the game after a move that has been played elsewhere, with no verdict yet.
func (g *Game) Follow(m Move) *Game {
	next := new(Game)
	g.followInto(&m, next)
	return next
}

func (g *Game) followInto(m *Move, next *Game) {
	g.Step(m, &next.Position)
	next.Rules, next.Before, next.Depth, next.fewest = g.Rules, g, g.Depth+1, min(g.fewest, m.To.Tokens())
}

// childBytes is about what one game of Children takes, once a script holds it.
const childBytes limits.Bytes = 400

// Children returns the games one move on, in the order of Moves. They are
// allocated together, so keeping one keeps the memory of all.
func (g *Game) Children(job *limits.Job) (children []Game, err error) {
	if g.Over() {
		return nil, nil
	}
	if !g.Rules.filters {
		err = job.Reserve("this list of games", limits.Bytes(g.Rules.AtLeast(&g.Position))*childBytes)
	}
	// The moves are listed first, as a verdict cannot be found while a hook is offering moves.
	list := movePool.Get().(*moveList)
	defer list.release()
	if err == nil {
		err = list.fill(job, g.Rules, &g.Position, childBytes)
	}
	if err != nil {
		return nil, err
	}
	children, heaps := make([]Game, len(list.moves)), slices.Clone(list.heaps)
	for i := range children {
		m := &list.moves[i]
		size := len(m.To)
		m.To, heaps = heaps[:size:size], heaps[size:]
		if err := g.playInto(job, m, &children[i]); err != nil {
			return nil, err
		}
	}
	return children, nil
}

// Moves returns the legal moves. There are none once the game is over.
func (g *Game) Moves(job *limits.Job) ([]Move, error) {
	if g.Over() {
		return nil, nil
	}
	return g.Rules.List(job, &g.Position)
}

// Forfeit returns the game ended against a seat.
func (g *Game) Forfeit(seat int, reason string) *Game {
	ended := *g
	ended.Verdict, ended.Forfeited = Verdict{Winner: Winner(3 - seat), Reason: reason}, g
	return &ended
}

// Line returns the games from the one at some depth up to g.
func (g *Game) Line(depth int) []*Game {
	line := make([]*Game, 0, g.Depth-depth+1)
	for ; g != nil && g.Depth >= depth; g = g.Before {
		line = append(line, g)
	}
	slices.Reverse(line)
	return line
}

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
