package proof

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"math/big"
	"slices"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/solve/proof/automaton"
	"nimlab/builtins/engine/solve/proof/check"
	"nimlab/builtins/engine/solve/proof/guess"
	"nimlab/builtins/engine/solve/proof/numeration"
	"nimlab/builtins/engine/solve/proof/rules"
)

// A search guesses from ever larger heaps, until the checker proves a guess. If it
// is stopped, it can go on from the start of its latest round.
type search struct {
	game    *check.Layers
	value   int
	systems []*numeration.System
	table   *guess.Table

	// done is the bound on the heaps in the last round that was finished, or 0.
	done int
	// tried has, for each system, the bound at which it was last tried.
	tried map[*numeration.System]int
	// refuted is the guesses that the checker refuted, and refutation why it did so last.
	refuted    []claims
	refutation *check.Refutation
	// outOfSight says that one of them is right for all the heaps that the table could reach in the time left.
	outOfSight bool
	// checking is the guess that the checker is working on, if any.
	checking claims
	// postponed counts the checks that were put off because they took too long.
	postponed int
	// clock has run since the search last began or went on.
	clock limits.Stopwatch
}

// claims is a guess at the positions of each value.
type claims []check.Positions

func (c claims) system() *numeration.System { return c[0][0].System }

// states counts those of the automata for the highest value.
func (c claims) states() (states int) {
	for _, set := range c[len(c)-1] {
		states += set.States()
	}
	return states
}

// cost is the size of those automata as a table of states and columns.
func (c claims) cost() float64 { return float64(c.states()) * columns(c.system(), c[0][0].Tracks) }

func columns(system *numeration.System, tracks int) float64 {
	return math.Pow(float64(system.Digits), float64(tracks))
}

func (c claims) equal(other claims) bool {
	return slices.EqualFunc(slices.Concat(c...), slices.Concat(other...), (*automaton.Set).Equal)
}

// maxColumns bounds the columns of digits that a position has, so that those of a move fit an automaton's edge.
const maxColumns = 1 << 12

// newSearch leaves out the systems that have too many digits for the game's entries, or do not suit its filters.
func newSearch(g *check.Game, value int, systems []*numeration.System) *search {
	s := &search{game: g.Layers(), value: value, tried: map[*numeration.System]int{}}
	for _, system := range systems {
		if columns(system, max(g.Heaps, len(s.game.Free))) <= maxColumns && (g.Filters == nil || system.Name == numeration.Base(2).Name) {
			s.systems = append(s.systems, system)
		}
	}
	return s
}

// Search looks in some systems for a theorem about a game's positions of the values up to
// value. It returns nil if no guess from heaps below most is proved.
func Search(job *limits.Job, g *check.Game, value int, systems []*numeration.System, most int) (*check.Theorem, error) {
	return newSearch(g, value, systems).run(job, most)
}

// nextBound returns the bound on the heaps for the next round. The bounds double while a round
// costs next to nothing. Then they grow slowly, so as not to overshoot the size that is needed.
func (s *search) nextBound() int {
	const cheapLines = 500
	switch free := len(s.game.Free); {
	case s.done == 0 && free <= 3:
		return 24
	case s.done == 0:
		return 4
	case s.periodBase() != nil && s.table.MustRepeat(), math.Pow(float64(s.done), float64(max(1, free-1))) < cheapLines:
		return 2 * s.done
	}
	return s.done + s.done/8
}

// run goes on until there is a theorem, or the bound passes most. Then it returns nil.
func (s *search) run(job *limits.Job, most int) (_ *check.Theorem, err error) {
	if s.systems == nil {
		return nil, &rules.OutOfReach{Key: "this numeration", Why: errors.New("it has too many digits for so many heaps, or the rules' bit operations need base 2")}
	}
	if s.clock = limits.StartStopwatch(); s.table == nil {
		if err := s.game.Descends(job); err != nil {
			return nil, err
		}
		s.table, err = automaton.Run(job, func(w *automaton.Work) *guess.Table { return guess.NewTable(w, s.game, s.value) })
		if err != nil {
			return nil, err
		}
	}
	for ; s.nextBound() <= most; s.done = s.nextBound() {
		if s.outOfSight {
			return nil, errOutOfSight
		}
		theorem, err := s.round(job, s.nextBound())
		if theorem != nil || err != nil {
			return theorem, err
		}
	}
	return nil, nil
}

// periodBase returns the system in which a period is tried, or nil.
func (s *search) periodBase() *numeration.System {
	if len(s.game.Free) == 1 && len(s.systems[0].Recurrence) == 1 {
		return s.systems[0]
	}
	return nil
}

// round extends the table to a bound. It tries a period first, and then what each system makes of the table.
// The dozens of systems Q(p,q) are not needed if a familiar one gives a theorem.
func (s *search) round(job *limits.Job, bound int) (*check.Theorem, error) {
	if err := s.table.Cover(job, bound); err != nil {
		return nil, err
	}
	s.checking = nil
	if base := s.periodBase(); base != nil {
		periodic, err := automaton.Run(job, func(w *automaton.Work) claims { return s.table.GuessPeriods(w, base) })
		if err != nil {
			return nil, err
		}
		if theorem, _, err := s.tryEach(job, periodic); theorem != nil || err != nil || s.table.MustRepeat() {
			return theorem, err
		}
	}
	if theorem, err := s.learn(job, bound, true); theorem != nil || err != nil {
		return theorem, err
	}
	return s.learn(job, bound, false)
}

// learn guesses in each system that is due, among the familiar ones or else the others, and checks the guesses.
func (s *search) learn(job *limits.Job, bound int, familiar bool) (*check.Theorem, error) {
	var guesses []claims
	tried := maps.Clone(s.tried)
	for _, system := range s.systems {
		if system.IsFamiliar() != familiar || !s.isDue(system, bound) {
			continue
		}
		guessed, err := automaton.Run(job, func(w *automaton.Work) claims { return s.table.Guess(w, system) })
		if err != nil {
			return nil, err
		}
		guesses, tried[system] = append(guesses, guessed), bound
	}
	theorem, postponed, err := s.tryEach(job, guesses...)
	for _, system := range postponed {
		delete(tried, system)
	}
	if err == nil {
		s.tried = tried
	}
	return theorem, err
}

// isDue reports whether the table has grown enough for a system to be tried again. One with many digits
// waits longer while the table is cheap, and so does one that has fitted less than another.
func (s *search) isDue(system *numeration.System, bound int) bool {
	const fewDigits, cheapBound = 2, 4000
	switch tried := s.tried[system]; {
	case system != s.systems[0] && len(system.SmallPlaces(bound)) < min(system.Digits, 4):
		return false
	case !s.table.Leads(system):
		return bound >= 4*tried
	case system.Digits > fewDigits && bound < cheapBound:
		return bound >= 2*tried
	default:
		return 3*bound >= 4*tried
	}
}

// tryEach checks those of some guesses that are new and not nil, the cheapest first. It also
// returns the systems of those whose checks were put off.
func (s *search) tryEach(job *limits.Job, guesses ...claims) (_ *check.Theorem, postponed []*numeration.System, err error) {
	guesses = slices.DeleteFunc(guesses, func(c claims) bool { return c == nil || slices.ContainsFunc(s.refuted, c.equal) })
	slices.SortStableFunc(guesses, func(a, b claims) int { return cmp.Compare(a.cost(), b.cost()) })
	for _, guessed := range guesses {
		s.checking = guessed
		theorem, err := s.verify(job, guessed)
		refutation, refuted := errors.AsType[*check.Refutation](err)
		switch {
		case refuted:
			s.refuted, s.refutation, s.checking = append(s.refuted, guessed), refutation, nil
			s.outOfSight = s.outOfSight || s.failsOutOfSight(job, guessed, refutation)
		case errors.Is(err, errPostponed):
			postponed = append(postponed, guessed.system())
		default:
			return theorem, nil, err
		}
	}
	return nil, postponed, nil
}

var errOutOfSight error = &limits.LimitError{Message: "the heaps that would show a better guess are too large to reach in the time allowed"}

// failsOutOfSight reports whether a refuted guess is right for all that the table could come to hold
// before the job's time is up. Later rounds would then only make the same guess again.
func (s *search) failsOutOfSight(job *limits.Job, guessed claims, refutation *check.Refutation) bool {
	const timePerSize = 100 * time.Nanosecond // several times less than any table takes
	left, timed := job.TimeLeft()
	sight := s.done + int(max(left, time.Second)/timePerSize)
	if !timed || numeration.Total(refutation.At).Cmp(big.NewInt(int64(sight))) <= 0 {
		return false
	}
	// A refutation need not be the least, and a guess that also fails in sight may yet be put right.
	return job.Timed(time.Second, func(job *limits.Job) error { return s.game.VerifyUpTo(job, guessed, sight) }) == nil
}

var errPostponed = errors.New("the check was put off")

// verify checks a guess, but gives up after a while, since a wrong guess can take far longer than
// the right one. If the guess still fits the next round's table, it gets twice the time.
func (s *search) verify(job *limits.Job, guessed claims) (theorem *check.Theorem, err error) {
	err = job.Timed(max(2*time.Second<<min(s.postponed, 20), 4*s.clock.Elapsed()), func(job *limits.Job) error {
		theorem, err = s.game.Verify(job, guessed)
		return err
	})
	if theorem != nil {
		return theorem, nil
	}
	if limit, ok := errors.AsType[*limits.LimitError](err); ok && limit.Time && job.Refused(err) {
		s.postponed++
		return nil, errPostponed
	}
	return nil, err
}
