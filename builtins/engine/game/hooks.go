package game

import (
	"errors"
	"fmt"
	"slices"

	"nimlab/builtins/base/limits"
)

// Winner is 1, 2, Draw, or Nobody while play goes on.
type Winner int

// The winners that are not seats.
const (
	Nobody Winner = 0
	Draw   Winner = 3
)

// Verdict is how a game ended.
type Verdict struct {
	Winner Winner
	Reason string
}

// The reasons for the usual verdicts. Like a judge's, each speaks of the winner.
const (
	tookLast      = "took the last token"
	otherIsStuck  = "the other player has no move"
	otherTookLast = "the other player took the last token"
	isStuck       = "has no move"
)

// IsUsualReason reports whether a reason only repeats the rule for the end of play.
func IsUsualReason(reason string) bool {
	return reason == tookLast || reason == otherIsStuck || reason == otherTookLast || reason == isStuck
}

// View is what a hook sees. It is valid until the hook returns.
type View struct {
	Job      *limits.Job
	Position *Position
	Rules    *Ruleset
	// Aside says that the hook decides no move or verdict, so what it reads does not count.
	Aside bool
}

func (r *Ruleset) view(job *limits.Job, p *Position) *View {
	return &View{Job: job, Position: p, Rules: r}
}

// Note records that the hook has read some fields.
func (v *View) Note(fields Fields) {
	if fields&Taken != 0 {
		fields |= Turn // whose count grows depends on it
	}
	if !v.Aside && v.Rules.noted != nil {
		*v.Rules.noted |= fields
	}
}

// Blame marks the failure of a hook as the fault of the rules. If job has ended,
// the hook was merely running at the time.
func Blame(job *limits.Job, hook string, err error) error {
	if _, blamed := errors.AsType[*RulesError](err); err == nil || blamed || job.Stopped() != nil {
		return err
	}
	return &RulesError{fmt.Errorf("the rules' %s failed: %w", hook, err)}
}

// Allows asks the allow hook about a move from p.
func (r *Ruleset) Allows(job *limits.Job, p *Position, m Move) (bool, error) {
	if r.Allow == nil {
		return true, nil
	}
	allowed, err := r.Allow.Run(r.view(job, p), m)
	return allowed, Blame(job, "allow", err)
}

// Judged asks the judge about p.
func (r *Ruleset) Judged(job *limits.Job, p *Position) (Verdict, error) {
	if r.Judge == nil {
		return Verdict{}, nil
	}
	verdict, err := r.Judge.Run(r.view(job, p))
	return verdict, Blame(job, "judge", err)
}

// Verdict says whether the game is over at p, and how.
func (r *Ruleset) Verdict(job *limits.Job, p *Position) (Verdict, error) {
	if verdict, err := r.Judged(job, p); err != nil || verdict.Winner != Nobody {
		return verdict, err
	}
	if can, err := r.CanMove(job, p); err != nil || can {
		return Verdict{}, err
	}
	winner, reason := 3-p.Turn, otherIsStuck
	switch emptied := p.Moved && p.Heaps.Tokens() == 0 && p.LastCount > 0; {
	case r.Misere && emptied:
		winner, reason = p.Turn, otherTookLast
	case r.Misere:
		winner, reason = p.Turn, isStuck
	case emptied:
		reason = tookLast
	}
	return Verdict{Winner(winner), reason}, nil
}

// options asks the options hook for its moves from p, and checks them.
func (r *Ruleset) options(job *limits.Job, p *Position) ([]Move, error) {
	var wanted []MoveRequest
	err := r.Options.Run(r.view(job, p), func(w MoveRequest) bool {
		w.To = slices.Clone(w.To)
		wanted = append(wanted, w)
		return true
	})
	if err != nil {
		return nil, Blame(job, "options", err)
	}
	moves := make([]Move, 0, len(wanted))
	seen := make(map[string]bool, len(wanted))
	var key []byte
	for _, w := range wanted {
		m, err := w.Spell(p)
		if err == nil && r.HasVectors() && len(m.To) != len(p.Heaps) {
			err = errSplitsWithVectors
		}
		if err != nil {
			return nil, Blame(job, "options", err)
		}
		next := Position{Heaps: m.To, State: m.State}
		key = next.AppendKey(key[:0], 0)
		if !seen[string(key)] {
			seen[string(key)] = true
			moves = append(moves, m)
		}
	}
	return moves, nil
}

// FieldsReadAt returns the fields that the hooks read to find the verdict and all the moves at p.
func (r *Ruleset) FieldsReadAt(job *limits.Job, p *Position) (read Fields, err error) {
	noting := r.Noting(&read)
	if _, err := noting.Judged(job, p); err != nil {
		return 0, err
	}
	err = noting.EachMove(job, p, func(Move) bool { return true })
	return read, err
}
