package proof

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/solve/proof/automaton"
	"nimlab/builtins/engine/solve/proof/check"
	"nimlab/builtins/engine/solve/proof/guess"
	"nimlab/builtins/engine/solve/proof/numeration"
)

// A search guesses from ever larger heaps, until the checker proves a guess. If it
// is stopped, it can go on from the start of its latest round.
type search struct {
	game    *check.Game
	value   int
	systems []*numeration.System
	table   *guess.Table

	// done is the bound on the heaps in the last round that was finished, or 0.
	done int
	// digits says, for each system, from how many digits it has been tried.
	digits map[*numeration.System]int
	// refuted is the guesses that the checker refuted, and refutation why it did so last.
	refuted    [][]*automaton.Set
	refutation *check.Refutation
	// checking is the guess that the checker is working on, if any.
	checking *automaton.Set
	// postponed counts the checks that were put off because they took too long.
	postponed int
}

// Search looks in some systems for a theorem about a game's positions of the values up to
// value. It returns nil if no guess from heaps below most is proved.
func Search(job *limits.Job, g *check.Game, value int, systems []*numeration.System, most int) (*check.Theorem, error) {
	return (&search{game: g, value: value, systems: systems}).run(job, most)
}

// nextBound returns the bound on the heaps for the next round. The bounds double while a round
// costs next to nothing. Then they grow slowly, so as not to overshoot the size that is needed.
func (s *search) nextBound() int {
	const first, cheapLines = 24, 500
	lines := s.done
	if s.game.Heaps == 3 {
		lines *= s.done
	}
	if lines < cheapLines {
		return max(first, 2*s.done)
	}
	return s.done + s.done/8
}

// run goes on until there is a theorem, or the bound passes most. Then it returns nil.
func (s *search) run(job *limits.Job, most int) (_ *check.Theorem, err error) {
	if s.table == nil {
		if err := s.game.Descends(job); err != nil {
			return nil, err
		}
		s.table, err = guess.NewTable(job, s.game, s.value)
		if err != nil {
			return nil, err
		}
	}
	for ; s.nextBound() <= most; s.done = s.nextBound() {
		theorem, err := s.round(job, s.nextBound())
		if theorem != nil || err != nil {
			return theorem, err
		}
	}
	return nil, nil
}

// round guesses, in each system, from the most digits that stay below a bound, and
// checks the guesses, the cheapest first.
func (s *search) round(job *limits.Job, bound int) (*check.Theorem, error) {
	if err := s.table.Cover(job, bound); err != nil {
		return nil, err
	}
	var guesses [][]*automaton.Set
	tried := map[*numeration.System]int{}
	for _, system := range s.systems {
		tried[system] = len(system.SmallPlaces(bound)) - 1
		if tried[system] == s.digits[system] {
			continue
		}
		sets, err := s.table.Guess(job, system, tried[system])
		if err != nil {
			return nil, err
		}
		if sets != nil && !s.wasRefuted(sets) {
			guesses = append(guesses, sets)
		}
	}
	s.checking = nil
	slices.SortStableFunc(guesses, func(a, b []*automaton.Set) int { return cmp.Compare(cost(a[s.value]), cost(b[s.value])) })
	for _, sets := range guesses {
		s.checking = sets[s.value]
		theorem, err := s.verify(job, sets)
		refutation, refuted := errors.AsType[*check.Refutation](err)
		switch {
		case refuted:
			s.refuted, s.refutation, s.checking = append(s.refuted, sets), refutation, nil
		case errors.Is(err, errPostponed):
			delete(tried, sets[0].System)
		default:
			return theorem, err
		}
	}
	s.digits = tried
	return nil, nil
}

var errPostponed = errors.New("the check was put off")

// verify checks a guess, but gives up after a while, since a wrong guess can take far longer than
// the right one. If the guess still fits the next round's table, it gets twice the time.
func (s *search) verify(job *limits.Job, sets []*automaton.Set) (theorem *check.Theorem, err error) {
	err = job.Timed(2*time.Second<<min(s.postponed, 20), func(job *limits.Job) error {
		theorem, err = s.game.Verify(job, sets)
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

func (s *search) wasRefuted(sets []*automaton.Set) bool {
	return slices.ContainsFunc(s.refuted, func(old []*automaton.Set) bool { return slices.EqualFunc(old, sets, (*automaton.Set).Equal) })
}

// cost is the size of a set's automaton as a table of states and columns.
func cost(set *automaton.Set) int {
	size := set.States()
	for range set.Tracks {
		size *= set.System.Digits
	}
	return size
}
