package arena

import (
	"sync"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
)

// Exam is the positions in which a script is tried, by Verify and by Grading: all
// that can follow from a start, each in both seats.
type Exam struct {
	// Analyzer has the rules of Start.
	Analyzer *solve.Analyzer
	Start    *game.Game
}

// Mistake is a game in which a script went wrong.
type Mistake struct {
	// Game is the game in which it was to move.
	Game *game.Game
	// Forfeit is why it made no legal move. If it is nil, Step is the bad move and a better one.
	Forfeit *Fault
	Step    Step
	// Stalls says that the move keeps a win but brings it no nearer, so that the
	// other player can make the script go round in a circle.
	Stalls bool
	// Printed is what the script printed there.
	Printed string
}

// prepare solves the start, and finds the trials.
func (e Exam) prepare(job *limits.Job) (*trials, error) {
	if _, err := e.Analyzer.Outcome(job, e.Start); err != nil {
		return nil, err
	}
	return findTrials(job, e.Start)
}

// A sitting is one entrant taking one exam.
type sitting struct {
	side
	Exam
	*trials
	referee sync.Locker
	// answered says that the script has come back within its limits. Until it has, one
	// broken limit ends a sitting that is its lastChance: it looped all through the others.
	answered, lastChance bool
	// keptWins is filled, by trial, only in a loopy game.
	keptWins map[int]keptWin
}

func newSitting(entrant side, exam Exam, referee sync.Locker) *sitting {
	return &sitting{side: entrant, Exam: exam, referee: referee, keptWins: map[int]keptWin{}}
}

// load readies the entrant's script. If it cannot play, its fault says why.
func (s *sitting) load(job *limits.Job) error {
	return undisturbed(func() error { return s.ready(job, s.referee) }, &s.side)
}

// try has the entrant move in one trial, and returns its mistake, or nil if the move
// keeps the outcome. An entrant that cannot play forfeits.
func (s *sitting) try(job *limits.Job, i int) (mistake *Mistake, err error) {
	err = undisturbed(func() (err error) {
		mistake, err = s.tryOnce(job, i)
		return err
	}, &s.side)
	return mistake, err
}

func (s *sitting) tryOnce(job *limits.Job, i int) (*Mistake, error) {
	t := s.list[i]
	if err := s.ready(job, s.referee); err != nil {
		return nil, err
	}
	if s.fault != nil {
		return &Mistake{Game: t.Game, Forfeit: s.fault}, nil //nolint:nilerr // a fault is the mistake, and does not end the job
	}
	s.output() // what it printed earlier is not about this position
	m := NewMatch(s.Analyzer, t.Game, s.player, nil)
	audited := s.failures >= mostAudits
	m.audited[t.Turn-1] = audited
	err := m.settle(job, t.Turn, s.player.Start(job, s.Analyzer, t.start, t.Turn))
	if err == nil && m.Forfeit == nil {
		err = m.Step(job)
	}
	if err != nil {
		return nil, err
	}
	s.answered = s.answered || m.Forfeit == nil || !m.Forfeit.BrokeLimit()
	if m.Forfeit != nil {
		s.failures++
		s.countBroken(m.Forfeit.Fault)
		if s.lastChance && !s.answered {
			s.broken = mostBrokenLimits
		}
		return &Mistake{Game: t.Game, Forfeit: m.Forfeit.Fault, Printed: s.output()}, nil
	}
	step, err := Judge(job, s.Analyzer, m.Game)
	if err != nil {
		return nil, err
	}
	if step.Better == nil {
		if t.Rules.Loopy && step.Had == game.Won {
			s.keptWins[i] = keptWin{after: m.Game, printed: s.output()}
		}
		return nil, nil
	}
	s.failures++
	if !audited {
		err = auditRules(job, t.Game, nil)
	}
	return &Mistake{Game: t.Game, Step: step, Printed: s.output()}, err
}
