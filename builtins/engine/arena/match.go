// Package arena referees opponents: matches, verification and tournaments.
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
	// Place is the file and line of its choose function, or "".
	Place() string
	Start(job *limits.Job, a *solve.Analyzer, g *game.Game, seat int) error
	Choose(job *limits.Job, a *solve.Analyzer, g *game.Game) (game.MoveRequest, error)
	Finish(job *limits.Job, a *solve.Analyzer, g *game.Game, seat int) error
}

// Cause is a kind of fault.
type Cause string

// The causes of a forfeit.
const (
	ScriptError Cause = "error"
	IllegalMove Cause = "illegal move"
	TimeLimit   Cause = "time limit"
	MemoryLimit Cause = "memory limit"
	NotLoaded   Cause = "did not load"
)

// Fault is a player's failure, which forfeits the game.
type Fault struct {
	Cause Cause
	Err   error
}

func (f *Fault) Error() string { return f.Err.Error() }
func (f *Fault) Unwrap() error { return f.Err }

// BrokeLimit reports whether the player ran out of time or memory.
func (f *Fault) BrokeLimit() bool { return f.Cause == TimeLimit || f.Cause == MemoryLimit }

// Blameless wraps an error that a player met but did not cause, as when the
// rules of its game fail.
type Blameless struct{ Err error }

func (b *Blameless) Error() string { return b.Err.Error() }
func (b *Blameless) Unwrap() error { return b.Err }

// Charge makes a *Fault of an error from a script, unless it is not the script's
// doing. job is the referee's.
func Charge(job *limits.Job, cause Cause, err error) error {
	if blameless, ok := errors.AsType[*Blameless](err); ok {
		return blameless.Err
	}
	if err == nil || job.Stopped() != nil {
		return err
	}
	if limit, ok := errors.AsType[*limits.LimitError](err); ok && limit.Time {
		cause = TimeLimit
	} else if ok {
		cause = MemoryLimit
	}
	return &Fault{cause, err}
}

// Forfeit is a game lost through a fault.
type Forfeit struct {
	*Fault
	Seat     int
	Choosing bool // it came in place of a move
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

	seen map[string]int // the depths of positions that could come again
	read game.Fields    // what the hooks have been seen to read
}

// settle ends the game against a seat if err is its fault, and returns any other error.
func (m *Match) settle(seat int, err error) error {
	fault, ok := errors.AsType[*Fault](err)
	if !ok {
		return err
	}
	if fault.BrokeLimit() {
		m.Broken[seat-1] = fault
	}
	if m.Forfeit == nil {
		m.Forfeit = &Forfeit{Fault: fault, Seat: seat}
		m.Game = m.Game.Forfeit(seat, fmt.Sprintf("%s forfeits at %s: %v", m.Players[seat-1].Name(), m.Game.Phrase(), fault))
	}
	return nil
}

// Start tells the players that the game begins.
func (m *Match) Start(job *limits.Job) error {
	for _, seat := range []int{m.Game.Turn, 3 - m.Game.Turn} {
		if p := m.Players[seat-1]; p != nil {
			if err := m.settle(seat, p.Start(job, m.Analyzer, m.Game, seat)); err != nil {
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
		if illegal, ok := errors.AsType[*game.IllegalError](err); ok && !isRulesError(err) {
			err = &Fault{IllegalMove, fmt.Errorf("%sillegal move: %w", p.Place(), illegal)}
		}
	}
	err = m.settle(g.Turn, err)
	if m.Forfeit != nil {
		m.Forfeit.Choosing = true
	}
	return err
}

func isRulesError(err error) bool {
	_, ok := errors.AsType[*game.RulesError](err)
	return ok
}

// Take makes a move for whoever is to move.
func (m *Match) Take(job *limits.Job, wanted game.MoveRequest) error {
	next, err := m.Game.Take(job, wanted)
	if err == nil && next.Rules.Options != nil && !next.Over() { // every other kind of move shrinks a heap
		err = m.checkRepetition(job, next)
	}
	if err == nil {
		m.Game = next
	}
	return err
}

func (m *Match) checkRepetition(job *limits.Job, g *game.Game) error {
	read, err := g.Rules.FieldsReadAt(job, &g.Position)
	if err != nil {
		return err
	}
	m.read |= read
	if m.seen == nil {
		m.seen = map[string]int{}
	}
	fields := m.read | game.Turn
	key := string(g.AppendKey([]byte{byte(fields)}, fields))
	if depth, ok := m.seen[key]; ok && depth < g.Depth {
		line := g.Before.Line(depth)
		if string(line[0].AppendKey([]byte{byte(fields)}, fields)) == key { // else that move was taken back
			cycle := make([]game.Position, len(line))
			for i, earlier := range line {
				cycle[i] = earlier.Position
			}
			return game.CycleError(cycle)
		}
	}
	m.seen[key] = g.Depth
	return nil
}

// Finish tells the players how the game ended. One that fails now still forfeits.
func (m *Match) Finish(job *limits.Job) error {
	for i, p := range m.Players {
		if p == nil || m.Broken[i] != nil {
			continue
		}
		if err := m.settle(i+1, p.Finish(job, m.Analyzer, m.Game, i+1)); err != nil {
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
