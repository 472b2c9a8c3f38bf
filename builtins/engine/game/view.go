package game

import (
	"errors"
	"fmt"

	"nimlab/builtins/base/limits"
)

// View is what a hook sees. It is valid until the hook returns.
type View struct {
	Job      *limits.Job
	Position *Position
	Rules    *Ruleset
	// Aside says that the hook decides no move or verdict, so what it reads does not count.
	Aside bool
	// Ignores, if not nil, says that a move which leaves some heaps and keeps the state is of
	// no interest. An options hook may then skip it, which is far quicker than to offer it.
	Ignores func(to Heaps) bool
}

func (r *Ruleset) view(job *limits.Job, p *Position) *View {
	return &View{Job: job, Position: p, Rules: r}
}

// Note records that the hook has read some fields.
func (v *View) Note(fields Fields) {
	if !v.Aside && v.Rules.noted != nil {
		*v.Rules.noted |= fields.withTurnIfTaken()
	}
}

// Blame marks the failure of a hook as the fault of the rules. If job has ended,
// the hook was merely running at the time.
func Blame(job *limits.Job, hook string, err error) error {
	if err == nil {
		return nil
	}
	if IsRulesError(err) || job.Stopped() != nil {
		return err
	}
	return &RulesError{fmt.Errorf("the rules' %s failed: %w", hook, err)}
}

// Filters reports whether Allows can ever refuse a move.
func (r *Ruleset) Filters() bool { return r.filters }

// Allows reports whether a candidate move from p is legal: whether every allow
// hook in force approves it, and whether the heaps that it leaves are valid.
func (r *Ruleset) Allows(job *limits.Job, p *Position, m Move) (bool, error) {
	if !r.filters {
		return true, nil
	}
	return r.AllowsIn(r.view(job, p), &m)
}

// AllowsIn is Allows for a loop that keeps one View, and so allocates nothing.
func (r *Ruleset) AllowsIn(v *View, m *Move) (allowed bool, err error) {
	allowed = true
	switch {
	case r.IsPartizan():
		allowed, err = r.Side(v.Position.Turn).Allows(v.Job, v.Position, *m)
	case r.Sum != nil:
		own, inPart := v.Position.Lower(*m)
		allowed, err = r.Sum[m.Part-1].Rules.Allows(v.Job, &own, inPart)
	}
	if allowed && err == nil && r.Valid != nil {
		if allowed, err = r.Valid.Run(v.Job, m.To); err != nil {
			return false, Blame(v.Job, "valid", err)
		}
	}
	if allowed && err == nil && r.Allow != nil {
		if allowed, err = r.Allow.Run(v, *m); err != nil {
			return false, Blame(v.Job, "allow", err)
		}
	}
	return allowed && err == nil, err
}

// HasValid reports whether a valid hook, here or in a part, may rule some heaps out.
func (s *Spec) HasValid() bool { return s.anywhere(func(s *Spec) bool { return s.Valid != nil }) }

// IsValid reports whether a position can occur, as far as the valid hooks say.
func (r *Ruleset) IsValid(job *limits.Job, p *Position) (bool, error) {
	for i, summand := range r.Sum {
		own, _ := p.PartAt(i)
		if valid, err := summand.Rules.IsValid(job, &own); err != nil || !valid {
			return false, err
		}
	}
	if r.Valid == nil {
		return true, nil
	}
	valid, err := r.Valid.Run(job, p.Heaps)
	return valid, Blame(job, "valid", err)
}

// Earns returns the points that a legal move from p earns its player.
func (r *Ruleset) Earns(job *limits.Job, p *Position, m Move) (int, error) {
	switch {
	case r.PointsTaken:
		return m.Count, nil
	case r.Points == nil:
		return 0, nil
	}
	points, err := r.Points.Run(r.view(job, p), m)
	return points, Blame(job, "points", err)
}

// ErrTooManyPoints reports a score that Lua's numbers could not hold exactly.
var ErrTooManyPoints error = &RulesError{errors.New("the points add up to 2^53 or more, which is past the limit")}

// ImpureError reports that the hooks answered the same question about p in two ways.
func ImpureError(p *Position) error {
	return &RulesError{errors.New("the rules gave two answers for " + p.Phrase() + ": hooks must depend on their arguments alone")}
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

// Fields is a set of the parts of a position that only hooks can see. A key
// leaves out those that make no difference, so that more positions share it.
type Fields uint8

// The members of Fields.
const (
	Turn Fields = 1 << iota
	Last
	Taken

	AllFields = Turn | Last | Taken
)

// Field is a number that a hook can read, besides the heaps and the state. A hook's view gets each
// through View.Read, and keys are made of them all, so nothing that a hook sees is missing from a key.
type Field uint8

// The fields.
const (
	TurnField Field = iota
	TakenByFirst
	TakenBySecond
	MovedField // 1 if there is a last move, and else 0
	lastCount
	lastHeap
	lastPart
	lastPlayer
)

// LastFields are those of the last move. Its to and its state follow from the position and its part.
var LastFields = []Field{lastCount, lastHeap, lastPart, lastPlayer}

var hookFields = [...]struct {
	name     string
	needs    Fields
	optional bool
}{
	TurnField:     {name: "turn", needs: Turn},
	TakenByFirst:  {name: "taken", needs: Taken | Turn}, // the turn says whose count grows next
	TakenBySecond: {name: "taken", needs: Taken | Turn},
	MovedField:    {name: "last", needs: Last},
	lastCount:     {name: "count", needs: Last},
	lastHeap:      {name: "heap", needs: Last, optional: true},
	lastPart:      {name: "part", needs: Last, optional: true},
	lastPlayer:    {name: "player", needs: Last | Turn},
}

func (p *Position) field(f Field) int {
	switch f {
	case TurnField:
		return p.Turn
	case TakenByFirst, TakenBySecond:
		return p.Taken[f-TakenByFirst]
	case MovedField:
		return min(1, p.LastPlayer)
	case lastCount:
		return p.LastCount
	case lastHeap:
		return p.LastHeap
	case lastPart:
		return p.LastPart
	}
	return p.LastPlayer
}

// Name is the field's name in a hook's g or g.last.
func (f Field) Name() string { return hookFields[f].name }

// Needs is what a key must have to include the field. To read the field is to read all of that.
func (f Field) Needs() Fields { return hookFields[f].needs }

// IsOptional reports whether a hook sees nil in the place of 0.
func (f Field) IsOptional() bool { return hookFields[f].optional }

// Read returns a field of the position, and notes that the hook has read it.
func (v *View) Read(f Field) int {
	v.Note(f.Needs())
	return v.Position.field(f)
}

// fieldsOfKey lists, for each set, the fields that a key with that set includes.
var fieldsOfKey = func() (lists [AllFields + 1][]Field) {
	for set := range AllFields + 1 {
		for f := range Field(len(hookFields)) {
			if f.Needs()&^set.withTurnIfTaken() == 0 {
				lists[set] = append(lists[set], f)
			}
		}
	}
	return lists
}()

func (set Fields) withTurnIfTaken() Fields {
	if set&Taken != 0 {
		return set | Turn
	}
	return set
}
