package arena

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/arena/positions"
	"nimlab/builtins/engine/game"
)

const (
	// DefaultSample is how many positions Verify tries in a game that is too large to try whole.
	DefaultSample = 1000
	// A game is too large for that if it has more positions than mostTriedWhole, or they take longer than listingTime to list.
	mostTriedWhole = 1_000_000
	listingTime    = 10 * time.Second
	// sampleTime is what the solver gets for the positions of a sample, and again for the script's moves in them.
	sampleTime = 3 * time.Second
)

// Verification is the result of Verify.
type Verification struct {
	// Reachable counts the unfinished positions, or those of the sample. Covered counts those that were tried.
	Reachable, Covered int
	// Sampled says that only some of the positions were to be tried. The largest of them had Largest tokens.
	Sampled bool
	Largest int
	// Mistake is the smallest of those games in which the script went wrong, or nil.
	Mistake *Mistake
	// NotLoaded says that the mistake is a forfeit at the start, as the script did not load.
	NotLoaded bool
	// Read is the fields that the hooks read, and so those that tell positions apart.
	Read game.Fields
}

// Perfect reports whether the script was tried in every position, and made no mistake.
func (v Verification) Perfect() bool { return v.Mistake == nil && !v.Sampled }

// Verify tries the one entrant in a list in each position of an exam, from the fewest tokens
// up, until it forfeits or worsens its outcome. In a loopy game it must also make progress.
//
// If there are more positions than sample, it tries only so many. With 0 for sample,
// it tries all of them if it can, and else DefaultSample.
func Verify(job *limits.Job, entrants []Entrant, exam Exam, sample int, seed uint64) (v Verification, err error) {
	if len(entrants) != 1 {
		return v, fmt.Errorf("it takes one opponent, and that names %d", len(entrants))
	}
	exam.Analyzer = exam.Analyzer.Exact()
	r := newReferee(entrants)
	r.Lock()
	defer r.Unlock()
	s := newExaminee(r.contestant(r.entries[0], seed), exam)
	defer s.unload()
	if err := s.load(job); err != nil {
		return v, err
	}
	if s.fault != nil {
		return Verification{Mistake: &Mistake{Game: exam.Start, Forfeit: s.fault, Printed: s.fault.Printed}, NotLoaded: true}, nil
	}
	if sample > 0 {
		s.Trials, err = positions.All(job, exam.Start, sample)
	} else {
		err = job.Timed(listingTime, func(job *limits.Job) (err error) {
			s.Trials, err = positions.All(job, exam.Start, mostTriedWhole)
			return err
		})
	}
	if err == nil {
		_, err = exam.Analyzer.Outcome(job, exam.Start)
	}
	if v.Sampled = job.Refused(err); v.Sampled {
		s.solver.unhurried, s.solver.allowance = false, sampleTime
		s.Trials, err = s.sample(job, cmp.Or(sample, DefaultSample), seed)
	}
	if err != nil {
		return v, err
	}
	v.Reachable, v.Read = s.Positions, s.Read
	return v, s.verify(job, &v)
}

func (s *examinee) verify(job *limits.Job, v *Verification) error {
	task := job.Begin("positions verified", len(s.List))
	defer task.End()
	unjudged := 0
	for i := 0; i < len(s.List) && v.Mistake == nil; i++ {
		mistake, _, err := s.try(job, i)
		if v.Sampled && job.Refused(err) { // the script's move led beyond the solver's reach
			unjudged++
			v.Reachable--
			continue
		}
		if err = cmp.Or(err, task.Step(i)); err != nil {
			return err
		}
		v.Mistake, v.Largest = mistake, s.List[i].Heaps.Tokens()
		v.Covered = max(v.Covered, s.List[i].Number+1-unjudged) // positions are numbered in this order
	}
	if v.Mistake != nil {
		return nil
	}
	circling, err := s.circlingMoves(job)
	if len(circling) > 0 {
		v.Mistake = circling[slices.Min(slices.Collect(maps.Keys(circling)))]
	}
	return err
}

// sample draws up to count positions that the solver can judge in the time that it has.
func (s *examinee) sample(job *limits.Job, count int, seed uint64) (*positions.Trials, error) {
	const mostRounds, mostRefusals = 4, 20
	sampler, mostTokens := positions.NewSampler(s.Start, seed), math.MaxInt
	var judged []positions.Trial
	for round := 0; round < mostRounds && len(judged) < count; round++ {
		drawn, err := sampler.Draw(job, count-len(judged), mostTokens)
		if err != nil {
			return nil, err
		}
		for i, refusals := 0, 0; i < len(drawn) && refusals < mostRefusals; i++ {
			t := drawn[i]
			err := s.solver.spend(job, 1, func(job *limits.Job) error { return s.solve(job, &t, i%4 == 3, sampler) })
			if job.Refused(err) {
				refusals++
				mostTokens = min(mostTokens, t.Heaps.Tokens()-1) // for the next round
			} else if err != nil {
				return nil, err
			} else {
				judged = append(judged, t)
			}
		}
	}
	if len(judged) == 0 {
		return nil, errors.New("the game is too large to try whole, and the solver could judge no position of a sample")
	}
	s.solver.allowance = sampleTime
	return positions.NewTrials(judged, s.Start.Rules.Reads()), nil
}

// solve has the solver judge a trial. Random play seldom meets a large lost position, so
// with moveOn it puts the position after the best move in its place.
func (s *examinee) solve(job *limits.Job, t *positions.Trial, moveOn bool, sampler *positions.Sampler) error {
	if !moveOn {
		_, err := s.Analyzer.Outcome(job, t.Game)
		return err
	}
	best, _, err := s.Analyzer.Best(job, t.Game)
	if err != nil {
		return err
	}
	next, err := t.Play(job, best)
	if err == nil && sampler.Claim(next) {
		t.Game = next
	}
	return err
}
