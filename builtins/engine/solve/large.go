package solve

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/method"
	"nimlab/builtins/engine/solve/misere"
	"nimlab/builtins/engine/solve/period"
	"nimlab/builtins/engine/solve/proof"
	"nimlab/builtins/engine/solve/proof/automaton"
	"nimlab/builtins/engine/solve/proof/numeration"
)

// This file hands out what the methods know of all heaps at once. Packages count and
// huge build on it to answer questions that are too large for any table.

// ErrOutOfReach is wrapped by the errors that say why nothing is known of heaps of all sizes.
var ErrOutOfReach = errors.New("that needs Nim's rule, a period, a quotient or a proof")

var errNoProof = fmt.Errorf("%w, and there is none for these rules", ErrOutOfReach)

// limitFor returns how far to look for a period, for the sake of heaps up to some size.
func limitFor(largest *big.Int) int {
	const mostInBits = 24
	if largest.BitLen() > mostInBits {
		return NoLimit
	}
	return int(largest.Int64())
}

// HeapSequence returns what a table holds for single heaps up to some size: by a proved
// period if there is one, and else in full.
func (a *Analyzer) HeapSequence(job *limits.Job, largest *big.Int, what method.Quantity) (s period.Sequence, err error) {
	r, err := a.ProvePeriod(job, limitFor(largest))
	last := int(largest.Int64())
	switch {
	case err != nil:
		return s, err
	case r.Proved && (r.Saltus == 0 || what == method.Values):
		s.Period, last = r.Period, r.Preperiod+r.Length-1
	case largest.Cmp(big.NewInt(game.MaxTokens)) > 0:
		return s, fmt.Errorf("%w, and no period is proved", ErrOutOfReach)
	}
	if err := job.Reserve("this table", 4*limits.Bytes(last)); err != nil {
		return s, err
	}
	table, err := a.Tabulate(job, game.Heaps{last}, what)
	if err != nil {
		return s, err
	}
	s.Entries, err = entriesOf[uint32](job, table)
	return s, err
}

// QuotientFor returns a misère quotient that covers the heaps up to some size.
func (a *Analyzer) QuotientFor(job *limits.Job, largest *big.Int) (q misere.Quotient, err error) {
	size := game.MaxTokens
	if largest.IsInt64() {
		size = min(size, int(largest.Int64()))
	}
	_, err = Use(job, a, func(solver *misere.Solver) (err error) {
		q, err = solver.Covering(job, size)
		return err
	})
	if err == nil && !q.Covers(size) {
		err = fmt.Errorf("%w, and the misère quotient is verified only up to heap %d", ErrOutOfReach, q.Heaps())
	}
	return q, err
}

// ProofFor returns a proof about the starts with so many heaps: of those with a Grundy value or,
// if value is nil, of the P-positions. It looks for one for at most some processor time.
// Given no time, it returns one that was found before, or nil.
func (a *Analyzer) ProofFor(job *limits.Job, heaps int, value *int, limit time.Duration) (*proof.Proof, error) {
	if a.Rules.Sum != nil {
		return nil, errNoProof
	}
	spec := a.Rules.Spec
	spec.Start = make(game.Heaps, heaps)
	varied, err := a.Vary(spec)
	if err != nil {
		return nil, err
	}
	found, err := varied.Prove(job, proof.Request{Value: value, Time: limit, Known: limit == 0})
	if failure, ok := errors.AsType[*proof.Failure](err); ok {
		err = fmt.Errorf("%w, and there is no proof: %s", ErrOutOfReach, failure.Why)
	}
	return found, err
}

// Effort estimates what it would take to solve the start with some heaps.
func (a *Analyzer) Effort(job *limits.Job, heaps game.Heaps) (method.Effort, error) {
	if err := a.enter(job, heaps); err != nil {
		return method.Hopeless, err
	}
	defer a.lock.Release()
	return a.exact.Effort(job, new(a.Rules.At(heaps))), nil
}

// EachMoveToValue visits the moves from p to positions of some Grundy value, until visit returns false.
func (a *Analyzer) EachMoveToValue(job *limits.Job, p *game.Position, value int, visit func(game.Move) bool) error {
	if err := a.enterAt(job, p); err != nil {
		return err
	}
	defer a.lock.Release()
	return a.exact.EachMoveToValue(job, a.Rules, p, value, visit)
}

// ProvedSet is the set of ProofFor. If sorted, it keeps the members whose heaps ascend.
func (a *Analyzer) ProvedSet(job *limits.Job, heaps int, value *int, sorted bool, limit time.Duration) (*automaton.Set, error) {
	if a.Rules.HasSides() { // where a proof is about Left to move, and a P-position is lost for both
		return nil, errNoProof
	}
	found, err := a.ProofFor(job, heaps, value, limit)
	if found == nil {
		return nil, err
	}
	return ascending(job, found.Set, sorted)
}

func ascending(job *limits.Job, set *automaton.Set, sorted bool) (*automaton.Set, error) {
	if !sorted {
		return set, nil
	}
	var order linear.Family
	for i := 1; i < set.Tracks; i++ {
		order = append(order, linear.Atom{Weights: linear.Plus(linear.Unit(set.Tracks, i-1), -1, linear.Unit(set.Tracks, i))})
	}
	return automaton.Run(job, func(w *automaton.Work) *automaton.Set { return set.Restrict(w, linear.Condition{order}) })
}

// TabulateFor returns a table that serves EachWith, for the positions with a Grundy value or, if
// value is nil, the P-positions. It lists them from a proof if there is one, or if no table would fit.
func (a *Analyzer) TabulateFor(job *limits.Job, bounds game.Heaps, value *int) (t *Table, err error) {
	const fewPositions, proofTime = 1e6, 10 * time.Second
	if err := a.Rules.Fits(bounds); err != nil {
		return nil, err
	}
	var set *automaton.Set
	if bounds.Positions() > fewPositions {
		set, _ = a.ProvedSet(job, len(bounds), value, false, 0) // whatever is wrong, the table will say
	}
	if set == nil {
		t, err = a.Tabulate(job, bounds, TableFor(value))
		if !job.Refused(err) {
			return t, err
		}
		set, _ = a.ProvedSet(job, len(bounds), value, false, proofTime)
	}
	if set == nil {
		return nil, cmp.Or(job.Stopped(), err)
	}
	return &Table{Rules: a.Rules, Bounds: bounds, Of: TableFor(value), analyzer: a, proved: set}, nil
}

func (t *Table) eachProved(job *limits.Job, sorted bool, visit func(game.Heaps) error) error {
	set, err := ascending(job, t.proved, sorted)
	if err != nil {
		return err
	}
	heaps := make(game.Heaps, len(t.Bounds))
	failure := set.List(job, automaton.Box{Most: numeration.Bigs(t.Bounds...)}, func(member []*big.Int) bool {
		for i, heap := range member {
			heaps[i] = int(heap.Int64())
		}
		err = visit(heaps)
		return err == nil
	})
	return cmp.Or(err, failure)
}
