package solve

import (
	"errors"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// A Table answers for every position up to some bounds, each as the start of a
// game. It never uses the formula.
type Table struct {
	Rules  *game.Rules
	Bounds game.Heaps
	// Grundy says that its entries are Grundy values. If not, each is an Outcome.
	Grundy bool
}

// Size is the number of positions in a table with these bounds.
func Size(bounds game.Heaps) float64 { return cells(bounds) }

// Tabulate computes a table, or refuses before any work one that cannot fit.
func Tabulate(job *limits.Job, r *game.Rules, bounds game.Heaps, grundy bool) (*Table, error) {
	return with(r, bounds, func(s *solver) (*Table, error) {
		t := &Table{r, bounds, grundy}
		if grundy {
			if err := s.hasValues(); err != nil {
				return nil, err
			}
		}
		// Where no such table is built, its size still measures the work of going through it.
		perCell := 1.0 / 8
		if s.method(bounds) == bySearch {
			perCell = 24
		} else if grundy || len(bounds) == 1 {
			perCell = 2
		}
		if s.method(bounds) != byGrid {
			if err := job.Reserve("this table", limits.Bytes(perCell*cells(bounds))); err != nil {
				return nil, err
			}
		}
		return t, s.prepare(job, bounds, grundy)
	})
}

// TabulateEither computes Grundy values or, where there are none, outcomes.
func TabulateEither(job *limits.Job, r *game.Rules, bounds game.Heaps) (*Table, error) {
	t, err := Tabulate(job, r, bounds, true)
	if err == nil && r.HasHooks() { // which may show only later that there are no values
		err = t.Each(job, func(game.Heaps, int) error { return nil })
	}
	if errors.Is(err, ErrNoValues) {
		return Tabulate(job, r, bounds, false)
	}
	return t, err
}

// prepare sizes the tables once for all positions up to bounds.
func (s *solver) prepare(job *limits.Job, bounds game.Heaps, grundy bool) (err error) {
	switch method := s.method(bounds); {
	case method == byGrid && grundy:
		_, err = s.valuesWithin(job, bounds)
	case method == byGrid:
		_, err = s.lostWithin(job, bounds)
	case method == byHeapSum || method == byHeapTable:
		err = s.cover(job, slices.Max(bounds))
		if errors.Is(err, errSplits) {
			return nil
		}
	}
	return err
}

// At returns the entry for a position within the bounds.
func (t *Table) At(job *limits.Job, heaps game.Heaps) (int, error) {
	return with(t.Rules, heaps, func(s *solver) (int, error) {
		p := t.Rules.At(heaps)
		if t.Grundy {
			return s.grundy(job, &p)
		}
		outcome, err := s.outcome(job, &p)
		return int(outcome), err
	})
}

// Each visits every position, and its entry, in lexicographic order. The heaps
// are valid during the visit only.
func (t *Table) Each(job *limits.Job, visit func(game.Heaps, int) error) error {
	task := job.Begin("positions", int(min(cells(t.Bounds), game.MaxTokens)))
	defer task.End()
	heaps := make(game.Heaps, len(t.Bounds))
	for done, more := 0, true; more; done, more = done+1, game.Next(heaps, t.Bounds) {
		entry, err := t.At(job, heaps)
		if err == nil {
			err = visit(heaps, entry)
		}
		if err == nil && (done%1024 == 0 || t.Rules.HasHooks()) {
			err = task.Step(done)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// EachWith visits the positions whose entry is want, in lexicographic order. If
// sorted, it keeps those whose heaps ascend.
func (t *Table) EachWith(job *limits.Job, want int, sorted bool, visit func(game.Heaps) error) error {
	if t.Grundy || Outcome(want) != Loss || t.Rules.HasHooks() || !t.Rules.HasVectors() {
		return t.Each(job, func(heaps game.Heaps, entry int) error {
			if entry != want || sorted && !slices.IsSorted(heaps) {
				return nil
			}
			return visit(heaps)
		})
	}
	set, err := with(t.Rules, t.Bounds, func(s *solver) (lostSet, error) { return s.lostWithin(job, t.Bounds) })
	if err != nil {
		return err
	}
	set.each(t.Bounds, func(heaps game.Heaps) bool {
		err = job.Stopped()
		if err == nil && (!sorted || slices.IsSorted(heaps)) {
			err = visit(heaps)
		}
		return err == nil
	})
	return err
}

// Claim is what someone says of a position: its Grundy value, or whether it is lost.
type Claim struct {
	IsValue bool
	Value   int
	Lost    bool
}

// Check tests a claim on every position up to bounds, in lexicographic order.
// It returns the first counter-example, or nil.
func Check(job *limits.Job, r *game.Rules, bounds game.Heaps, claim func(game.Heaps) (Claim, error)) (game.Heaps, error) {
	if err := r.Fits(bounds); err != nil {
		return nil, err
	}
	task := job.Begin("positions checked", int(min(cells(bounds), game.MaxTokens)))
	defer task.End()
	tables := map[bool]*Table{}
	heaps := make(game.Heaps, len(bounds))
	for done, more := 0, true; more; done, more = done+1, game.Next(heaps, bounds) {
		c, err := claim(heaps)
		if err == nil && tables[c.IsValue] == nil {
			tables[c.IsValue], err = Tabulate(job, r, bounds, c.IsValue)
		}
		if err != nil {
			return nil, err
		}
		entry, err := tables[c.IsValue].At(job, heaps)
		if err == nil && done%64 == 0 {
			err = task.Step(done)
		}
		if err != nil {
			return nil, err
		}
		if c.IsValue && c.Value != entry || !c.IsValue && c.Lost != (Outcome(entry) == Loss) {
			return heaps, nil
		}
	}
	return nil, nil
}
