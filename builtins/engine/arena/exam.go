package arena

import (
	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/arena/positions"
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
	// Circles says that the move keeps a win but brings it no nearer, so that the
	// other player can make the script go round in a circle.
	Circles bool
	// Printed is what the script printed there.
	Printed string
}

// An examinee is one entrant taking one exam.
type examinee struct {
	*contestant
	Exam
	*positions.Trials
	solver reviewer
	// answered says that the script has come back within its limits. Until it has, one
	// broken limit ends an exam that is its lastChance: it looped all through the others.
	answered, lastChance bool
	// keptWins has, by trial, the moves that kept a win. It is filled only in a loopy game.
	keptWins map[int]answer
}

func newExaminee(c *contestant, exam Exam) *examinee {
	return &examinee{contestant: c, Exam: exam, solver: reviewer{analyzer: exam.Analyzer, unhurried: true}, keptWins: map[int]answer{}}
}

// load readies the entrant's script. If it cannot play, its fault says why.
func (s *examinee) load(job *limits.Job) error {
	return undisturbed(func() error { return s.ready(job) }, s.contestant)
}

// try has the entrant move in one trial, and returns its mistake, or nil if the move
// keeps the outcome. An entrant that cannot play forfeits, and then ran is false.
func (s *examinee) try(job *limits.Job, i int) (mistake *Mistake, ran bool, err error) {
	t := s.List[i]
	if s.lastChance && !s.answered {
		s.broken = mostBrokenLimits - 1
	}
	got, err := s.ask(job, s.Analyzer, t.Start, t.Game)
	if err != nil {
		return nil, false, err
	}
	if !s.answered && (got.forfeit == nil || got.ran && !got.forfeit.BrokeLimit()) {
		s.answered = true
		if s.lastChance {
			s.broken = 0
		}
	}
	if got.forfeit != nil {
		return got.mistake(Step{}), got.ran, nil //nolint:nilerr // a fault is the mistake, and does not end the job
	}
	step, err := s.solver.judge(job, got)
	if err != nil {
		return nil, true, err
	}
	if step.Better == nil {
		if t.Rules.Loopy && step.Had == game.Won {
			s.keptWins[i] = got
		}
		return nil, true, nil
	}
	s.failures++
	if s.failures <= mostAudits {
		err = auditRules(job, t.Game, nil)
	}
	return got.mistake(step), true, err
}
