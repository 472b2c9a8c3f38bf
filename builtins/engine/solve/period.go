package solve

import (
	"errors"
	"fmt"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/heap"
	"nimlab/builtins/engine/solve/method"
	"nimlab/builtins/engine/solve/misere"
)

// Repetition is what is known of a period in the table of single heaps.
type Repetition struct {
	// Period is all zeros if none was found. Unless Proved, it was merely observed.
	heap.Period
	Proved bool
	// Reached is the largest heap of the proof or, without one, the largest that was looked at.
	Reached int
	// WhyNot says why there is no proof.
	WhyNot string
	// Table reaches at least to the end of the first period. Only FindPeriod sets it.
	Table *Table
}

// NoLimit stands for a few seconds' work, in place of the largest heap to look at.
const NoLimit = heap.NoLimit

// Period looks, among the heaps up to limit, for a proof that the Grundy values of single
// heaps repeat, or under left and right their classes. It observes nothing.
func (a *Analyzer) Period(job *limits.Job, limit int) (Repetition, error) {
	switch {
	case a.Rules.Misere && !a.Rules.IsPartizan():
		return Repetition{WhyNot: "no theorem applies: misère play has no Grundy values; the period command gives the period of its outcomes"}, nil
	case a.Rules.Any && a.Rules.IsPlain() && !a.Rules.HasVectors():
		return Repetition{WhyNot: `no theorem applies to moves = "any", where a heap's value is its size and never repeats`}, nil
	}
	search, err := a.provePeriod(job, limit)
	switch {
	case search.Exempt != "":
		return Repetition{WhyNot: "no theorem applies to " + search.Exempt + "; nim.period can observe a period"}, err
	case search.Period.Period == 0:
		return Repetition{WhyNot: fmt.Sprintf("not yet: no period is proved by heap %d", search.Reached)}, err
	}
	return Repetition{Period: search.Period, Proved: true, Reached: search.Reached}, err
}

// provePeriod asks the method that can prove periods, if the rules have one.
func (a *Analyzer) provePeriod(job *limits.Job, limit int) (search heap.Search, err error) {
	found, err := Use(job, a, func(prover heap.PeriodProver) (err error) {
		search, err = prover.ProvePeriod(job, limit)
		return err
	})
	if !found && err == nil || errors.Is(err, method.ErrDeclined) {
		return heap.Search{Reached: limit, Exempt: beyondTheorems(a.Rules)}, nil
	}
	return search, err
}

// beyondTheorems names what keeps some rules from having a method that proves periods.
func beyondTheorems(rules *game.Ruleset) string {
	switch {
	case rules.HasHooks():
		return "rules with a judge, allow, options, valid or a points function"
	case rules.HasVectors():
		return "vectors or rays"
	case rules.HasPoints():
		return "the margins of these moves"
	case rules.Loopy:
		return "a loopy game"
	case rules.Sum != nil:
		return "a sum"
	case rules.IsPartizan():
		return "left and right with splits or vectors"
	case rules.Largest:
		return `splits with from = "largest"`
	}
	return "splits in misère play"
}

const notYet = "the heaps so far do not meet the conditions of a theorem"

// FindPeriod looks for a period in what TabulateEither gives for single heaps up to
// limit, which may be NoLimit. It proves one if it can, and else tries to observe one.
func (a *Analyzer) FindPeriod(job *limits.Job, limit int) (r Repetition, err error) {
	if a.Rules.Sum != nil || a.Rules.Fits(game.Heaps{0}) != nil || a.Rules.HasValid() {
		return r, errors.New("a period is about single heaps of every size, which these rules do not have")
	}
	search, err := a.provePeriod(job, limit)
	if err == nil && search.Exempt != "" && a.Rules.Misere && a.Rules.Octal != nil && misere.CheckRules(a.Rules) == nil {
		search, err = a.provePeriodByQuotient(job, limit)
	}
	if err != nil {
		return r, err
	}
	r = Repetition{Period: search.Period, Proved: search.Period.Period > 0, Reached: search.Reached}
	if r.Proved {
		r.Table, err = a.TabulateEither(job, game.Heaps{r.Preperiod + r.Period.Period})
		return r, err
	}
	r.WhyNot = notYet
	if search.Exempt != "" {
		r.WhyNot = "no theorem applies to " + search.Exempt
	}
	if limit == NoLimit {
		r.Reached = a.worthObserving(search.Reached)
	}
	err = a.observePeriod(job, &r)
	return r, err
}

// provePeriodByQuotient is for misère play with splits. If the heaps' classes in the
// quotient repeat, so do their outcomes, though perhaps sooner and with a shorter period.
func (a *Analyzer) provePeriodByQuotient(job *limits.Job, limit int) (heap.Search, error) {
	quotientLimit := limit
	if limit == NoLimit {
		quotientLimit = misere.NoLimit
	}
	var q misere.Quotient
	_, err := Use(job, a, func(solver *misere.Solver) (err error) {
		q, err = solver.Quotient(job, quotientLimit)
		return err
	})
	if err != nil || q.Period == 0 {
		return heap.Search{Reached: limit}, err
	}
	outcomes := make([]int, q.Preperiod+2*q.Period)
	for size := range outcomes {
		outcomes[size] = int(q.Outcome(q.Class(size)))
	}
	return heap.Search{Period: heap.Tighten(outcomes, q.Period), Reached: q.Heaps()}, nil
}

// worthObserving chooses the largest heap to look at where the user named none. reached
// is how far a look for a proof came, or NoLimit if there was none.
func (a *Analyzer) worthObserving(reached int) int {
	const most, searched, searchedWithSplits = 1_000_000, 500, 40
	maySplit := func(rules *game.Ruleset) bool { return rules.Octal.Splits() || rules.Moves != nil }
	switch {
	case reached != NoLimit:
		return min(reached, most)
	case maySplit(a.Rules.Side(1)) || maySplit(a.Rules.Side(2)):
		return searchedWithSplits
	}
	return searched
}

// observePeriod fills in the period that the heaps up to r.Reached show.
func (a *Analyzer) observePeriod(job *limits.Job, r *Repetition) (err error) {
	if err := job.Reserve("this table", 24*limits.Bytes(r.Reached)); err != nil {
		return err
	}
	r.Table, err = a.TabulateEither(job, game.Heaps{r.Reached})
	if err != nil {
		return err
	}
	entries := make([]int, 0, r.Reached+1)
	err = r.Table.Each(job, func(_ game.Heaps, entry int) error {
		entries = append(entries, entry)
		return r.Table.Shortfall()
	})
	seen, found := heap.Observe(entries)
	if err != nil || !found || seen.Saltus != 0 && r.Table.Names() != nil { // only numbers can rise
		return err
	}
	r.Period = seen
	if seen.Saltus != 0 && a.Rules.Octal != nil && !a.Rules.Unequal {
		r.WhyNot = "no theorem applies to a code whose values rise with each period"
	}
	// Where a move earns what it takes, a margin depends only on as many before it as the
	// largest amount. So that many margins that come again prove the rest, as with values.
	rules := a.Rules
	if rules.PointsTaken && len(rules.Amounts) > 0 && !rules.HasHooks() && !rules.HasVectors() {
		r.WhyNot = notYet
		needed := seen.Preperiod + seen.Period + slices.Max(rules.Amounts) - 1
		if seen.Saltus == 0 && needed <= r.Reached {
			r.Proved, r.Reached, r.WhyNot = true, needed, ""
		}
	}
	return nil
}
