package formula

import (
	"cmp"
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
)

// mostExhaustive is the most heaps for which a comparison tries every start up to its bound.
const mostExhaustive = 6

// compare tests the formula on some hundreds of small starts with so many heaps and, if thorough,
// on ever larger ones until its time is up. It does neither twice, and returns any counter-example.
func (s *solver) compare(job *limits.Job, r *record, heaps int, thorough bool) (err error) {
	if r.wrong != nil {
		return r.wrong
	}
	if r.agreed == 0 {
		err = s.compareUpTo(job, r, heaps, s.firstBound(heaps))
	}
	if err == nil && thorough && !r.thorough {
		err = job.Timed(patience, func(job *limits.Job) (err error) {
			for err == nil { // each round has about twice the starts of the one before
				err = s.compareUpTo(job, r, heaps, max(r.agreed+1, int(float64(r.agreed)*math.Exp2(1/float64(heaps)))))
			}
			return err
		})
		if job.Refused(err) {
			r.thorough, err = true, nil
		}
	}
	if game.IsRulesError(err) {
		r.wrong = err
	}
	return err
}

func (s *solver) firstBound(heaps int) int {
	const starts = 700
	bound := min(64, int(math.Pow(starts, 1/float64(heaps)))-1)
	if !s.UsesOnly(game.Keys{"moves", "octal", "unequal"}) && (s.Octal.Splits() || s.Moves != nil) {
		bound = min(bound, 24/heaps) // splits make a search grow like the partitions of its tokens
	}
	return max(2, bound)
}

// startsUpTo yields the starts with no heap above a bound, but for those that an earlier bound
// has covered. Where the heaps are too many for that, it draws starts with a few heaps that are not empty.
func startsUpTo(heaps, earlier, bound int) iter.Seq[game.Heaps] {
	return func(yield func(game.Heaps) bool) {
		start, bounds := make(game.Heaps, heaps), slices.Repeat(game.Heaps{bound}, heaps)
		if heaps <= mostExhaustive {
			for more := true; more && (earlier > 0 && slices.Max(start) <= earlier || yield(start)); {
				more = game.Next(start, bounds)
			}
			return
		}
		random := rand.New(rand.NewPCG(uint64(bound), 0))
		for range 200 * bound {
			clear(start)
			for range 1 + random.IntN(2+2*bound) {
				start[random.IntN(heaps)] = random.IntN(bound + 1)
			}
			if !yield(start) {
				return
			}
		}
	}
}

// compareUpTo tries the starts up to a bound and, where hooks may read how a position
// was reached, a few of the positions that follow from each.
func (s *solver) compareUpTo(job *limits.Job, r *record, heaps, bound int) error {
	const followersOfAll, followersOfEach = 2000, 4
	if heaps <= mostExhaustive {
		if _, err := s.rest.Prepare(job, new(s.At(slices.Repeat(game.Heaps{bound}, heaps))), method.Outcomes); err != nil {
			return err
		}
	}
	var read game.Fields
	noting, seen, allowed := s.Noting(&read), map[string]bool{}, followersOfAll
	var queue []game.Position
	follow := func(p *game.Position) error {
		return noting.EachMove(job, p, func(m game.Move) bool {
			next := p.After(m.Clone())
			if key := string(next.AppendKey(nil, read)); !seen[key] {
				seen[key], queue = true, append(queue, next)
			}
			return len(seen) < allowed
		})
	}
	for start := range startsUpTo(heaps, r.agreed, bound) {
		queue, allowed = append(queue[:0], s.At(start)), allowed+followersOfEach
		for i := 0; i < len(queue); i++ {
			p := queue[i]
			over, err := s.compareAt(job, &p)
			if err == nil && !over && (s.Reads() != 0 || s.CanRecur()) && len(seen) < allowed {
				err = follow(&p)
			}
			if err = cmp.Or(err, job.Stopped()); err != nil {
				return err
			}
		}
	}
	r.agreed = bound
	return nil
}

// compareAt returns an error if the formula is wrong at p. over says that no move follows it.
func (s *solver) compareAt(job *limits.Job, p *game.Position) (over bool, err error) {
	if valid, err := s.IsValid(job, p); err != nil || !valid {
		return true, err
	}
	if verdict, err := s.Verdict(job, p); err != nil || verdict.Winner != game.Nobody {
		return true, err
	}
	moves, err := s.askFormula(job, p)
	if err != nil {
		return false, err
	}
	if moves == nil {
		outcome, err := s.rest.Outcome(job, p)
		if err == nil && outcome != game.Lost {
			err = wrongFormula(p, "it calls the position lost, but search finds a %v", outcome)
		}
		return false, err
	}
	next := p.After(moves[0])
	outcome, err := s.rest.Outcome(job, &next)
	if err == nil && outcome != game.Lost {
		err = wrongFormula(p, "it moves to %s, but search finds a %v there for the other player", next.Phrase(), outcome)
	}
	return false, err
}
