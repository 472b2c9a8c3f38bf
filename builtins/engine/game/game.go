package game

import (
	"fmt"
	"slices"
	"strings"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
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
}

// New starts a game at p.
func New(job *limits.Job, r *Ruleset, p Position) (*Game, error) {
	if err := r.Fits(p.Heaps); err != nil {
		return nil, err
	}
	return (&Game{Rules: r, Position: p}).judge(job)
}

func (g *Game) judge(job *limits.Job) (_ *Game, err error) {
	g.Verdict, err = g.Rules.Verdict(job, &g.Position)
	if err != nil {
		return nil, err
	}
	return g, nil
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
func (g *Game) Play(job *limits.Job, m Move) (*Game, error) { return g.Follow(m).judge(job) }

// Follow returns the game after a legal move, with no verdict yet.
func (g *Game) Follow(m Move) *Game {
	return &Game{Rules: g.Rules, Position: g.After(m), Before: g, Depth: g.Depth + 1}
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
	ended.Verdict, ended.Forfeited = Verdict{Winner(3 - seat), reason}, g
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

// Key returns text that is equal for two games only if they are bound to go on alike.
func (g *Game) Key() string {
	key := fmt.Sprintf("%s;%d", strings.Join(text.Numbers(g.Heaps), ","), g.Turn)
	if g.Rules.HasHooks() { // which may yet read anything
		key += fmt.Sprintf(";%d,%d;%t,%d,%d", g.Taken[0], g.Taken[1], g.Moved, g.LastCount, g.LastHeap)
	}
	if g.State != nil {
		key += ";" + StateText(g.State)
	}
	return key + ";" + g.Rules.play.label
}

func (g *Game) String() string {
	switch g.Winner {
	case Nobody:
		return fmt.Sprintf("%s, player %d to move", g.Phrase(), g.Turn)
	case Draw:
		return g.Phrase() + ", drawn"
	}
	return fmt.Sprintf("%s, won by player %d", g.Phrase(), g.Winner)
}
