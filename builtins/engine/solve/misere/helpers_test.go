package misere

import (
	"math/rand/v2"
	"slices"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/solvetest"
)

func newSolver(t *testing.T, spec game.Spec) *Solver {
	t.Helper()
	spec.Misere = true
	return Kind.New(solvetest.Rules(t, spec), nil).(*Solver)
}

func coded(code string) game.Spec { return game.Spec{Shape: game.Shape{Octal: solvetest.Octal(code)}} }

func reach(t *testing.T, s *Solver, heap, steps int) Quotient {
	t.Helper()
	return testkit.Must(s.finder.reach(limits.NewJob(t.Context()), heap, steps))(t)
}

// randomSpec draws an octal or hexadecimal code, with or without unequal parts, some amounts or a function.
func randomSpec(rnd *rand.Rand) game.Spec {
	switch rnd.IntN(8) {
	case 0:
		return game.Spec{Shape: game.Shape{Amounts: []int{1 + rnd.IntN(3), 1 + rnd.IntN(5), 1 + rnd.IntN(9)}}}
	case 1:
		return game.Spec{Shape: game.Shape{Octal: solvetest.RandomOctal(rnd, "01234567"), Unequal: true}}
	case 2:
		divisor := 2 + rnd.IntN(3)
		moves := game.Remembered(func(_ *limits.Job, heap int) ([]game.HeapMove, error) {
			list := []game.HeapMove{{Count: 1 + heap%divisor}}
			if heap >= 4 && heap%divisor == 0 {
				list = append(list, game.HeapMove{Parts: []int{1, 1, 1, heap - 3}})
			}
			return list, nil
		})
		return game.Spec{Hooks: game.Hooks{Moves: &game.Hook[game.MovesFunc]{Run: moves}}}
	case 3, 4:
		return game.Spec{Shape: game.Shape{Octal: solvetest.RandomOctal(rnd, "012357789BDF")}}
	}
	return game.Spec{Shape: game.Shape{Octal: solvetest.RandomOctal(rnd, "01234567")}}
}

// plainSearch knows nothing of quotients.
type plainSearch struct {
	job   *limits.Job
	rules *game.Ruleset
	memo  map[string]int
}

func newPlainSearch(t *testing.T, rules *game.Ruleset) *plainSearch {
	return &plainSearch{job: limits.NewJob(t.Context()), rules: rules, memo: map[string]int{}}
}

func (s *plainSearch) eachOption(heaps []int, visit func([]int)) {
	for i, heap := range heaps {
		leave := func(parts ...int) { visit(slices.Concat(heaps[:i], parts, heaps[i+1:])) }
		if heap > 0 {
			_ = s.rules.EachHeapMove(s.job, heap, game.AnyCount, func(m game.HeapMove) bool {
				leave(m.Left(heap)...)
				return true
			})
		}
	}
}

// value is the Grundy value, but with a given value for a position with no move.
func (s *plainSearch) value(heaps []int, atEnd int) int {
	key := []byte{byte(atEnd)}
	for _, heap := range slices.Sorted(slices.Values(heaps)) {
		if heap > 0 {
			key = append(key, byte(heap))
		}
	}
	value, known := s.memo[string(key)]
	if !known {
		var values []int
		s.eachOption(heaps, func(option []int) { values = append(values, s.value(option, atEnd)) })
		for slices.Contains(values, value) {
			value++
		}
		if values == nil {
			value = atEnd
		}
		s.memo[string(key)] = value
	}
	return value
}

func (s *plainSearch) lost(heaps []int) bool { return s.value(heaps, 1) == 0 }

// eachSum visits every sum of at most so many tokens, with its largest heap first.
func eachSum(heaps []int, largest, tokens int, visit func([]int)) {
	visit(heaps)
	for heap := 1; heap <= min(largest, tokens); heap++ {
		eachSum(append(heaps, heap), heap, tokens-heap, visit)
	}
}
