package solve

import (
	"errors"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
	"nimlab/builtins/engine/solve/period"
)

// Repetition is what is known of a period in the table of single heaps.
type Repetition struct {
	// Period is all zeros if none was found. Unless Proved, it was merely observed.
	period.Period
	Proved bool
	// Reached is the largest heap of the proof or, without one, the largest that was looked at.
	Reached int
	// WhyNot says why there is no proof.
	WhyNot string
	// Table reaches at least to the end of the first period, if there is one.
	Table *Table
}

// NoLimit stands for a few seconds' work, in place of the largest heap to look at.
const NoLimit = period.NoLimit

// ProvePeriod looks for a proof that what TabulateEither gives for single heaps
// repeats, among the heaps up to limit, which may be NoLimit.
func (a *Analyzer) ProvePeriod(job *limits.Job, limit int) (r Repetition, err error) {
	if !hasSingleHeaps(a.Rules) {
		return Repetition{WhyNot: "no theorem applies, as " + errNoSingleHeaps.Error()}, nil
	}
	search, err := a.askProver(job, limit)
	r = Repetition{Period: search.Period, Proved: search.Length > 0, Reached: search.Reached}
	switch {
	case err != nil:
	case r.Proved:
		r.Table, err = a.TabulateEither(job, game.Heaps{r.Preperiod + r.Length})
	case search.Exempt != "":
		r.WhyNot = "no theorem applies to " + search.Exempt
	default:
		r.WhyNot = "the heaps so far do not meet the conditions of a theorem"
	}
	return r, err
}

// FindPeriod is ProvePeriod, but without a proof it goes on to observe a period, which can take far longer.
func (a *Analyzer) FindPeriod(job *limits.Job, limit int) (Repetition, error) {
	if !hasSingleHeaps(a.Rules) {
		return Repetition{}, errNoSingleHeaps
	}
	r, err := a.ProvePeriod(job, limit)
	if err != nil || r.Proved {
		return r, err
	}
	if limit == NoLimit {
		r.Reached = a.worthObserving(r.Reached)
	}
	err = a.observePeriod(job, &r)
	return r, err
}

var errNoSingleHeaps = errors.New("a period is about single heaps of every size, which these rules do not have")

func hasSingleHeaps(rules *game.Ruleset) bool {
	return rules.Sum == nil && rules.Fits(game.Heaps{0}) == nil && !rules.HasValid()
}

// askProver asks the first method that can prove periods, if the rules have one.
func (a *Analyzer) askProver(job *limits.Job, limit int) (search period.Search, err error) {
	found, err := Use(job, a, func(prover period.Prover) (err error) {
		search, err = prover.ProvePeriod(job, limit)
		return err
	})
	if !found && err == nil || errors.Is(err, method.ErrDeclined) {
		return period.Search{Reached: limit, Exempt: beyondTheorems(a.Rules)}, nil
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

// worthObserving chooses the largest heap to look at where the user named none. reached
// is how far the search for a proof came, or NoLimit if there was none.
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
	entries, err := entriesOf[int](job, r.Table)
	seen, found := period.Observe(entries)
	if err != nil || !found || seen.Saltus != 0 && r.Table.Names() != nil { // only numbers can rise
		return err
	}
	r.Period = seen
	if seen.Saltus != 0 && a.Rules.Octal != nil && !a.Rules.Unequal {
		r.WhyNot = "no theorem applies to a code whose values rise with each period"
	}
	return nil
}

// entriesOf lists a table of single heaps.
func entriesOf[T int | uint32](job *limits.Job, t *Table) ([]T, error) {
	entries := make([]T, 0, t.Bounds[0]+1)
	err := t.Each(job, func(_ game.Heaps, entry int) error {
		entries = append(entries, T(entry))
		return t.Shortfall()
	})
	return entries, err
}
