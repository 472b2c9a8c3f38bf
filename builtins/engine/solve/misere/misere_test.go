package misere

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
	"nimlab/builtins/engine/solve/solvetest"
)

// periodicCodes have a proved period. Some of their moves leave one heap, some two and some three.
var periodicCodes = []string{"0.77", "0.123", "0.15", "0.75", "4.3", "0.F5", "0.B3", "0.B5"}

func TestWinningMovesAreThoseThatLeadToALoss(t *testing.T) {
	job, rnd := limits.NewJob(t.Context()), rand.New(rand.NewPCG(6, 6))
	for _, code := range periodicCodes {
		s := newSolver(t, coded(code))
		q := reach(t, s, MaxHeap, leastSteps)
		if q.Period == 0 {
			t.Fatalf("%s has no period", code)
		}
		checkPeriodHolds(t, s.rules, q)
		for range 20 {
			p := s.rules.At(game.Heaps{q.Heaps() + rnd.IntN(60), rnd.IntN(20), rnd.IntN(2) * rnd.IntN(50)})
			wins := solvetest.CheckMoves(t, s.rules, p, func(visit func(game.Move) bool) error { return s.EachWin(job, &p, visit) },
				func(to game.Heaps) bool { return q.Lost[q.product(to)] })
			if least, err := s.LeastWins(job, &p); err != nil || least > float64(len(wins)) {
				t.Fatalf("%s at %v: got at least %v wins, %v; want %v", code, p.Heaps, least, err, wins)
			}
		}
	}
}

func TestHugeHeapsAreWonWithoutListingTheirMoves(t *testing.T) {
	job, rnd := limits.NewJob(t.Context()), rand.New(rand.NewPCG(7, 7))
	for _, code := range periodicCodes {
		s := newSolver(t, coded(code))
		for range 100 {
			p := s.rules.At(game.Heaps{1e15 + rnd.IntN(1000), rnd.IntN(30), rnd.IntN(2) * rnd.IntN(1e15)})
			outcome, err := s.Outcome(job, &p)
			var wins []game.Move
			err = errors.Join(err, s.EachWin(job, &p, func(m game.Move) bool {
				wins = append(wins, m.Clone())
				return len(wins) < 3
			}))
			if err != nil || (outcome == game.Won) != (wins != nil) {
				t.Fatalf("%s: %v is a %v with the wins %v, %v", code, p.Heaps, outcome, wins, err)
			}
			for _, m := range wins {
				_, illegal := s.rules.Resolve(job, &p, m.Request())
				if left, err := s.Outcome(job, new(p.After(m))); illegal != nil || err != nil || left != game.Lost {
					t.Fatalf("%s: %v to %v leaves a %v, %v", code, p.Heaps, m.To, left, errors.Join(illegal, err))
				}
			}
		}
	}
}

func TestSearchEndsInAPartialQuotient(t *testing.T) {
	for _, code := range []string{"0.07", "0.264", "0.6", "0.77"} {
		s := newSolver(t, coded(code))
		q, plain := reach(t, s, 8, leastSteps), newPlainSearch(t, s.rules)
		eachSum(nil, 20, 20, func(heaps []int) {
			if lost, err := s.isLost(plain.job, q, append(heaps, 0)); err != nil || lost != plain.lost(heaps) {
				t.Fatalf("%s: %v is lost = %t, %v", code, heaps, lost, err)
			}
		})
	}
}

func TestAFunctionMayFailOnAHeapThatPlayNeverReaches(t *testing.T) {
	evenOnly := func(_ *limits.Job, heap int) ([]game.HeapMove, error) {
		if heap%2 == 1 {
			return nil, errors.New("an odd heap")
		}
		return []game.HeapMove{{Count: 2}}, nil
	}
	s := newSolver(t, game.Spec{Hooks: game.Hooks{Moves: &game.Hook[game.MovesFunc]{Run: evenOnly}}})
	job := limits.NewJob(t.Context())
	if _, err := s.Outcome(job, new(s.rules.At(game.Heaps{4, 6}))); !errors.Is(err, method.ErrDeclined) {
		t.Errorf("got %v, want the position left to search", err)
	}
	if _, err := s.Quotient(job, 6); err == nil {
		t.Error("the quotient needs heap 1, but was found")
	}
}

func TestTheAttemptIsSmallWhereSearchIs(t *testing.T) {
	s := newSolver(t, game.Spec{Shape: game.Shape{Amounts: []int{1000, 2500}}})
	_, err := s.Outcome(limits.NewJob(t.Context()), new(s.rules.At(game.Heaps{50_000, 60_000})))
	if err != nil && !errors.Is(err, method.ErrDeclined) || s.finder.spent > 2*leastSteps {
		t.Errorf("it took %d steps, %v", s.finder.spent, err)
	}
}

func TestAMemoryLimitKeepsWhatWasVerified(t *testing.T) {
	s, tight := newSolver(t, coded("0.07")), limits.NewJob(t.Context())
	tight.Memory = limits.Adjustable(limits.MiB)
	partial, err := s.Quotient(tight, 31)
	if err != nil || !partial.Covers(24) || partial.Covers(31) || !strings.Contains(partial.Stopped, "--memory") {
		t.Fatalf("it reached heap %d, %q, %v", partial.Heaps(), partial.Stopped, err)
	}
	if q, err := s.Quotient(limits.NewJob(t.Context()), 31); err != nil || !q.Covers(31) {
		t.Errorf("with more memory it reached heap %d, %v", q.Heaps(), err)
	}
}
