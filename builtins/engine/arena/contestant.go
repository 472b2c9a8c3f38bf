package arena

import (
	"errors"
	"fmt"
	"iter"
	"sync"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/arena/positions"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
)

const (
	// mostBrokenLimits is how many limits a contestant may break before it plays no more.
	mostBrokenLimits = 3
	// mostDisturbances is how often one game is played again after a Disturbance.
	mostDisturbances = 3
	// mostAudits is after how many of an entrant's failures the rules are checked.
	mostAudits = 8
)

// A contestant is an entry at one task: its games against one other, or one exam. Nothing
// that happens to it there, such as a broken limit, carries over to another task.
type contestant struct {
	*entry
	referee  sync.Locker
	seed     uint64 // for loading
	access   limits.Access
	instance Instance // nil until it is loaded, and again after a broken limit
	fault    *Fault   // why it cannot play
	broken   int      // limits
}

// ready loads the script, if it is not loaded and may be. If it cannot play, fault says why.
func (c *contestant) ready(job *limits.Job) error {
	if c.instance != nil || c.fault != nil {
		return nil //nolint:nilerr // a fault forfeits games, and does not end the job
	}
	instance, err := c.Load(job.Restricted(c.access), c.seed, c.referee)
	if fault, ok := errors.AsType[*Fault](err); ok {
		c.fault = fault
		return nil
	}
	if err == nil {
		c.instance = instance
	}
	return err
}

func (c *contestant) unload() {
	if c.instance != nil {
		c.instance.Unload()
		c.instance = nil
	}
}

// countBroken counts a fault, which may be nil, if it is a broken limit. The script must
// then be loaded again, or after too many it is out.
func (c *contestant) countBroken(fault *Fault) {
	if fault == nil || !fault.BrokeLimit() {
		return
	}
	c.unload()
	c.broken++
	if c.broken >= mostBrokenLimits {
		c.fault = &Fault{Cause: fault.Cause, Err: fmt.Errorf("out after %d broken limits, the last being: %w", mostBrokenLimits, fault.Err)}
	}
}

// undisturbed calls attempt until no Disturbance ends it, or a few have. After each
// the contestants lose their scripts, so that it starts afresh.
func undisturbed(attempt func() error, contestants ...*contestant) error {
	for count := 0; ; count++ {
		err := attempt()
		if _, disturbed := errors.AsType[*Disturbance](err); !disturbed || count == mostDisturbances {
			return err
		}
		for _, c := range contestants {
			c.unload()
		}
	}
}

// An answer is what a contestant did when it was asked for one move.
type answer struct {
	from    *game.Game
	after   *game.Game // nil after a forfeit
	forfeit *Fault
	ran     bool // the script was run, and did not forfeit for being unable to play
	printed string
}

// mistake is the answer as a Mistake, given the solver's view of its move.
func (a answer) mistake(step Step) *Mistake {
	if a.forfeit != nil {
		step = Step{} // it made no move
	}
	return &Mistake{Game: a.from, Forfeit: a.forfeit, Step: step, Printed: a.printed}
}

// ask has the contestant make one move in g, which is a game that began as start.
func (c *contestant) ask(job *limits.Job, a *solve.Analyzer, start, g *game.Game) (got answer, err error) {
	err = undisturbed(func() error {
		if err := c.ready(job); err != nil || c.fault != nil {
			got = answer{from: g, forfeit: c.fault}
			return err
		}
		c.instance.Output() // what it printed earlier is not about this position
		m := NewMatch(a, g, c.instance, nil)
		m.audited[g.Turn-1] = c.failures >= mostAudits
		err := m.settle(job, g.Turn, c.instance.Start(job, a, start, g.Turn))
		if err == nil && m.Forfeit == nil {
			err = m.Step(job)
		}
		got = answer{from: g, after: m.Game, ran: true, printed: c.instance.Output()}
		if m.Forfeit != nil {
			got.after, got.forfeit = nil, m.Forfeit.Fault
			c.failures++
			c.countBroken(got.forfeit)
		}
		return err
	}, c)
	return got, err
}

// screen asks a contestant for moves until it makes a legal one: from each start, and then in
// reply to a first move. If it never does, screen returns its faults. The contestant is used up.
func (c *contestant) screen(job *limits.Job, a *solve.Analyzer, starts []*game.Game) (faults []*Fault, _ error) {
	if c.Program == "" {
		return nil, nil // it would remember being asked, so it is judged by its games alone
	}
	defer c.unload()
	for start, g := range firstTurns(job, starts) {
		got, err := c.ask(job, a, start, g)
		if err != nil || got.forfeit == nil {
			return nil, err
		}
		faults = append(faults, got.forfeit)
		if c.fault != nil {
			break
		}
	}
	return faults, nil
}

// firstTurns yields the starts, and then games one move on from them. Each comes with its start.
func firstTurns(job *limits.Job, starts []*game.Game) iter.Seq2[*game.Game, *game.Game] {
	const mostStarts, mostReplies = 20, 8
	starts = starts[:min(mostStarts, len(starts))]
	return func(yield func(start, g *game.Game) bool) {
		for _, start := range starts {
			if !yield(start, start) {
				return
			}
		}
		for _, start := range starts {
			moves, _ := positions.SomeMoves(job, start, mostReplies) // rules that fail here will fail in the games too
			for _, move := range moves {
				if g, err := start.Play(job, move); err == nil && !g.Over() && !yield(start, g) {
					return
				}
			}
		}
	}
}

// A playedGame is a finished game between two contestants.
type playedGame struct {
	start, end *game.Game
	forfeit    *Forfeit
	unplayed   bool      // the forfeit is that of a contestant who could not play
	printed    [2]string // by seat
}

// appendKey appends bytes that are equal for two games from one start just if they had the same moves.
func (p playedGame) appendKey(key []byte) []byte {
	for g := p.end; g.Depth > p.start.Depth; g = g.Before {
		key = g.AppendKey(key, game.AllFields)
	}
	return key
}

// A pairing is two contestants who play each other.
type pairing [2]*contestant

func (p pairing) unload() {
	p[0].unload()
	p[1].unload()
}

// play plays one game from start, in which seat 1 is to move. first indexes the contestant in that seat, and the seeds are by seat.
func (p pairing) play(job *limits.Job, a *solve.Analyzer, start *game.Game, first int, seeds [2]uint64) (played playedGame, err error) {
	seated := pairing{p[first], p[1-first]}
	err = undisturbed(func() error {
		for i, c := range seated {
			if err := c.ready(job); err != nil {
				return err
			}
			if c.fault != nil {
				played = playedGame{start: start, end: start.Forfeit(i+1, ""), forfeit: &Forfeit{Fault: c.fault, Seat: i + 1}, unplayed: true}
				return nil //nolint:nilerr // a fault forfeits the game, and does not end the job
			}
		}
		m := NewMatch(a, start, seated[0].instance, seated[1].instance)
		for i, c := range seated {
			c.instance.Reseed(seeds[i])
			m.audited[i] = c.failures >= mostAudits
		}
		err := m.Run(job, func(g *game.Game) error {
			if err := positions.CheckPace(job, start, g); err != nil {
				return fmt.Errorf("the game of %s against %s was stopped: %w", seated[0].Name, seated[1].Name, err)
			}
			return nil
		})
		if err != nil {
			return err
		}
		played = playedGame{start: start, end: m.Game, forfeit: m.Forfeit}
		for i, c := range seated {
			played.printed[i] = c.instance.Output()
			c.countBroken(m.Broken[i])
		}
		if m.Forfeit != nil {
			seated[m.Forfeit.Seat-1].failures++
		}
		return nil
	}, seated[:]...)
	return played, err
}
