// Package arena referees opponents: matches, verification, grading and tournaments.
//
// It may not import Lua, and does not know where a player runs. A player's fault
// ends a game; any other error ends the whole job.
package arena

import (
	"errors"
	"fmt"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
)

// Player is an opponent. Its methods return a *Fault for what is its own doing.
type Player interface {
	Name() string
	// Place starts a message about its latest move: the file and line that gave it, or "".
	Place() string
	// Start and Finish tell it that a game begins or has ended, and which seat is its own.
	Start(job *limits.Job, a *solve.Analyzer, g *game.Game, seat int) error
	Finish(job *limits.Job, a *solve.Analyzer, g *game.Game, seat int) error
	// Choose returns its move, which need not be legal.
	Choose(job *limits.Job, a *solve.Analyzer, g *game.Game) (game.MoveRequest, error)
}

// Remembering is a Player that may keep what it remembers where another can see it.
type Remembering interface {
	Player
	// Memory is the same for two players that are really one, and nil for one that may play itself.
	Memory() any
}

// Forfeit is a game lost through a fault.
type Forfeit struct {
	*Fault
	Seat int
}

// Match is a game between players, of which one may be missing.
type Match struct {
	// Analyzer has the rules of Game. The players may ask it.
	Analyzer *solve.Analyzer
	Game     *game.Game
	Players  [2]Player // by seat
	Forfeit  *Forfeit
	// Broken is the limit that each seat has broken, if any, even after the game was decided.
	Broken [2]*Fault

	// audited says, for each seat, that its faults have been checked against the rules often enough.
	audited [2]bool
}

// settle ends the game against a seat if err is its fault, and returns any other error.
func (m *Match) settle(job *limits.Job, seat int, err error) error {
	fault, ok := errors.AsType[*Fault](err)
	if !ok || job.Stopped() != nil {
		return err
	}
	if !m.audited[seat-1] {
		if err := auditRules(job, m.Game, fault); err != nil {
			return err
		}
	}
	if fault.BrokeLimit() {
		m.Broken[seat-1] = fault
	}
	if m.Forfeit == nil {
		m.Forfeit = &Forfeit{Fault: fault, Seat: seat}
		m.Game = m.Game.Forfeit(seat, forfeitReason(m.Players[seat-1].Name(), m.Game, fault.Error()))
	}
	return nil
}

func forfeitReason(name string, g *game.Game, message string) string {
	return fmt.Sprintf("%s forfeits at %s: %s", name, g.Phrase(), message)
}

// Start tells the players that the game begins. It refuses one player in both seats.
func (m *Match) Start(job *limits.Job) error {
	if first, ok := m.Players[0].(Remembering); ok {
		if second, ok := m.Players[1].(Remembering); ok && first.Memory() != nil && first.Memory() == second.Memory() {
			return fmt.Errorf("%s cannot take both seats, since they would share all that it remembers; load it twice", first.Name())
		}
	}
	for _, seat := range []int{m.Game.Turn, 3 - m.Game.Turn} {
		if p := m.Players[seat-1]; p != nil {
			if err := m.settle(job, seat, p.Start(job, m.Analyzer, m.Game, seat)); err != nil {
				return err
			}
		}
	}
	return nil
}

// Step has the player whose turn it is move, or forfeit.
func (m *Match) Step(job *limits.Job) error {
	g, p := m.Game, m.Players[m.Game.Turn-1]
	wanted, err := p.Choose(job, m.Analyzer, g)
	if err == nil {
		err = m.Take(job, wanted)
		if game.IsRulesError(err) { // whatever it may wrap, such as a hook's own illegal move
			return err
		}
		if illegal, ok := errors.AsType[*game.IllegalError](err); ok {
			err = &Fault{Cause: IllegalMove, Err: fmt.Errorf("%sillegal move: %w", p.Place(), illegal)}
		}
	}
	return m.settle(job, g.Turn, err)
}

// Take makes a move for whoever is to move.
func (m *Match) Take(job *limits.Job, wanted game.MoveRequest) error {
	next, err := m.Game.Take(job, wanted)
	if err == nil && next.Rules.CanRecur() {
		err = next.CheckCycle(job)
	}
	if err == nil {
		m.Game = next
	}
	return err
}

// Finish tells the players how the game ended. One that fails now still forfeits.
func (m *Match) Finish(job *limits.Job) error {
	for i, p := range m.Players {
		if p == nil || m.Broken[i] != nil {
			continue
		}
		if err := m.settle(job, i+1, p.Finish(job, m.Analyzer, m.Game, i+1)); err != nil {
			return err
		}
	}
	return nil
}

// NewMatch seats two players so that first moves first.
func NewMatch(a *solve.Analyzer, g *game.Game, first, second Player) *Match {
	m := &Match{Analyzer: a, Game: g}
	m.Players[g.Turn-1], m.Players[2-g.Turn] = first, second
	return m
}

// Run plays the whole match. moved, if not nil, sees the game after each move.
func (m *Match) Run(job *limits.Job, moved func(*game.Game) error) error {
	err := m.Start(job)
	for err == nil && !m.Game.Over() {
		err = m.Step(job)
		if err == nil && m.Forfeit == nil && moved != nil {
			err = moved(m.Game)
		}
		if err == nil {
			err = job.Stopped()
		}
	}
	if err != nil {
		return err
	}
	return m.Finish(job)
}
