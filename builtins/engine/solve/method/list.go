package method

import (
	"errors"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/simpler"
)

// Entry is a method that was made for some rules, with its Kind.
type Entry struct {
	*Kind
	Method Method

	kinds []*Kind // all that its list was made from
	// anySize is the next method after it that is of any size, or nil.
	anySize Method
	// original is nil unless the method was made for the rules' WithoutAllow. It is then the rules themselves.
	original *game.Ruleset
}

// List is methods in order of preference. The first that applies to a position
// solves it, and this is the only way in which a method is chosen.
type List []Entry

// NewList makes, of each kind that suits some rules, a method for them. A kind that
// does not accept allow gets rules with the same moves and without that hook, if there are such.
func NewList(kinds []*Kind, rules *game.Ruleset) (list List) {
	plain := simpler.WithoutAllow(rules)
	var anySize Method
	for _, kind := range slices.Backward(kinds) {
		entry := Entry{Kind: kind, kinds: kinds, anySize: anySize}
		if kind.Accepts == nil || rules.UsesOnly(kind.Accepts) {
			entry.Method = kind.New(rules, list)
		} else if plain != nil && plain.UsesOnly(kind.Accepts) {
			entry.Method, entry.original = kind.New(plain, list), rules
		}
		if entry.Method != nil {
			list = append(List{entry}, list...)
		}
		if entry.Method != nil && kind.AnySize {
			anySize = entry.Method
		}
	}
	return list
}

// applies is Method.Applies. But without its allow hook a heap has all its moves listed, and a
// search of one large heap may need only a few of those.
func (e *Entry) applies(job *limits.Job, p *game.Position) bool {
	const manyMoves = 2000
	if r := e.original; r != nil && !r.Octal.Splits() && r.AtLeast(p) > manyMoves {
		if _, lone := p.Heaps.Lone(); lone {
			return false
		}
	}
	return e.Method.Applies(job, p)
}

// declines reports whether an error passes the question on. A table asks allow about
// every smaller heap, so it may fail, or not fit, where a search would not.
func (e *Entry) declines(job *limits.Job, err error) bool {
	return errors.Is(err, ErrDeclined) || e.original != nil && (game.IsRulesError(err) || job.Refused(err))
}

// For makes a whole new list for other rules, from the same kinds as this one. It must not be empty.
func (l List) For(rules *game.Ruleset) List { return NewList(l[0].kinds, rules) }

// Exact returns the methods that take nothing on trust.
func (l List) Exact() List {
	return slices.DeleteFunc(slices.Clone(l), func(e Entry) bool { return e.Trusting })
}

// errNoMethod cannot arise while the list ends in a search, which applies to everything.
var errNoMethod = errors.New("no method can answer this for these rules")

// Try calls use on each method that applies to p and is an M, until one does not return ErrDeclined.
// It returns that method. If p is too large for that one, a later method of any size may still answer.
func Try[M any](job *limits.Job, l List, p *game.Position, use func(M) error) (by Entry, err error) {
	err = errNoMethod
	for i := range l {
		entry := &l[i]
		able, ok := entry.Method.(M)
		if !ok || by.Kind != nil && !entry.AnySize || !entry.applies(job, p) {
			continue
		}
		if _, alike := entry.anySize.(M); alike && entry.anySize.Effort(job, p) == Quick && entry.Method.Effort(job, p) == Hopeless {
			continue // it would only find that out again
		}
		if failure := use(able); failure == nil || !entry.declines(job, failure) {
			if by, err = *entry, failure; err == nil || !job.Refused(err) {
				break
			}
		}
	}
	return by, err
}

// Decide solves p, and returns the method that did.
func (l List) Decide(job *limits.Job, p *game.Position) (outcome game.Outcome, by Entry, err error) {
	by, err = Try(job, l, p, func(m Method) (err error) {
		outcome, err = m.Outcome(job, p)
		return err
	})
	return outcome, by, err
}

// Outcome solves p.
func (l List) Outcome(job *limits.Job, p *game.Position) (game.Outcome, error) {
	outcome, _, err := l.Decide(job, p)
	return outcome, err
}

// Grundy returns the Grundy value of p, and the method that found it.
func (l List) Grundy(job *limits.Job, p *game.Position) (value int, by Entry, err error) {
	by, err = Try(job, l, p, func(m Valuer) (err error) {
		value, err = m.Grundy(job, p)
		return err
	})
	return value, by, err
}

// Effort estimates what the first method that applies to p would take.
func (l List) Effort(job *limits.Job, p *game.Position) (effort Effort) {
	_, err := Try(job, l, p, func(m Method) error {
		effort = m.Effort(job, p)
		return nil
	})
	if err != nil {
		return Hopeless
	}
	return effort
}

// Prepare readies the methods for questions about every start up to that of
// corner, and returns the method that will answer most of them.
func (l List) Prepare(job *limits.Job, corner *game.Position, what Quantity) (Entry, error) {
	return Try(job, l, corner, func(m Method) error {
		if _, hasValues := m.(Valuer); what == Values && !hasValues {
			return ErrDeclined
		}
		if tabulator, ok := m.(Tabulator); ok {
			return tabulator.Prepare(job, corner.Heaps, what)
		}
		return ReserveTable(job, corner.Heaps, what)
	})
}

// ReserveTable refuses a table that could not be stored. Where a method stores no
// such table, its size still measures the work of going through it.
func ReserveTable(job *limits.Job, bounds game.Heaps, what Quantity) error {
	perPosition := 2.0
	if what == Outcomes && len(bounds) > 1 {
		perPosition = 1.0 / 8
	}
	return job.Reserve("this table", limits.Bytes(perPosition*bounds.Positions()))
}
