package solve_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/engine/solve/canonical"
	"nimlab/builtins/engine/solve/graph"
	"nimlab/builtins/engine/solve/method"
	"nimlab/builtins/engine/solve/solvetest"
)

// randomSides draws normal play in which the players have moves of their own. Unless joined, the heaps are independent.
func randomSides(t *testing.T, rnd *rand.Rand, start game.Heaps, joined bool) *game.Ruleset {
	var sides [2]*game.Ruleset
	vectors := joined && rnd.IntN(2) == 0
	for i := range sides {
		s := solvetest.RandomSpec(rnd, len(start), vectors, joined && rnd.IntN(2) == 0)
		s.Misere, s.Judge, s.Largest = false, nil, joined && s.Largest
		sides[i] = solvetest.Rules(t, s)
	}
	return solvetest.Rules(t, game.Spec{Start: start, State: 1.0, Left: sides[0], Right: sides[1]})
}

func randomPartizanSum(t *testing.T, rnd *rand.Rand) *game.Ruleset {
	if rnd.IntN(2) == 0 {
		return randomSides(t, rnd, game.Heaps{rnd.IntN(9), 1 + rnd.IntN(6), 1 + rnd.IntN(5)}, false)
	}
	parts := []*game.Ruleset{
		randomSides(t, rnd, game.Heaps{rnd.IntN(3), 1 + rnd.IntN(2)}, true), randomSides(t, rnd, game.Heaps{rnd.IntN(5)}, rnd.IntN(2) == 0),
		solvetest.Rules(t, game.Spec{Start: game.Heaps{rnd.IntN(4)}}),
	}
	var s game.Spec
	var summands []game.Summand
	for _, part := range parts {
		summands = append(summands, game.Summand{Rules: part, Start: part.At(part.Start)})
	}
	s.SetSum(summands)
	return solvetest.Rules(t, s)
}

func TestSumsOfValuesAgreeWithSearch(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	job, classes := limits.NewJob(t.Context()), map[solve.Class]int{}
	for seed := range uint64(120) {
		rules := randomPartizanSum(t, rand.New(rand.NewPCG(seed, 24)))
		a, search := solve.NewAnalyzer(rules), method.NewList([]*method.Kind{&graph.Kind}, rules)
		var outcomes [2]game.Outcome
		var g *game.Game
		for i := range outcomes {
			start := rules.At(rules.Start)
			start.Turn = i + 1
			g, _ = game.New(job, rules, start)
			outcomes[i], _ = search.Outcome(job, &start)
			want, _ := rules.List(job, &start)
			want = slices.DeleteFunc(want, func(m game.Move) bool {
				left, _ := search.Outcome(job, new(start.After(m)))
				return left != game.Lost
			})
			got, err := a.Answer(job, g, solve.AskWinning)
			same := slices.EqualFunc(got.Moves, want, func(a, b game.Move) bool { return slices.Equal(a.To, b.To) && a.State == b.State })
			if err != nil || got.Outcome != outcomes[i] || !same || !g.Over() && a.LastWork(job).Method != canonical.Kind.Name {
				t.Fatalf("seed %d, player %d: got %+v by %v, %v; want a %v by %v", seed, i+1, got, a.LastWork(job), err, outcomes[i], want)
			}
		}
		got, err := a.Answer(job, g, solve.AskCanonical)
		want := solve.ClassOf(outcomes[0], outcomes[1])
		if err != nil || solve.ClassOfValue(got.Canonical) != want {
			t.Fatalf("seed %d: got %v, %v; want class %s", seed, got.Canonical, err, want)
		}
		classes[want]++
	}
	if len(classes) < 4 {
		t.Errorf("the rules had only the classes %v", classes)
	}
}

// A heap that a period answers for has the value that it gets, with no period, under the same moves from a function.
func TestPeriodsOfCanonicalValues(t *testing.T) {
	t.Parallel()
	job := limits.NewJob(t.Context())
	for _, codes := range [][2]string{{"0.3", "0.03"}, {"0.33", "0.33"}, {"0.31", "0.13"}, {"0.3", "0.7"}, {"0.303", "0.003"}} {
		var coded, listed [2]*game.Ruleset
		for i, code := range codes {
			coded[i] = solvetest.Rules(t, game.Spec{Shape: game.Shape{Octal: solvetest.Octal(code)}})
			listed[i] = solvetest.Rules(t, game.Spec{Hooks: game.Hooks{Moves: &game.Hook[game.MovesFunc]{Run: func(job *limits.Job, heap int) (moves []game.HeapMove, err error) {
				err = coded[i].EachHeapMove(job, heap, game.AnyCount, func(m game.HeapMove) bool {
					moves = append(moves, game.HeapMove{Count: m.Count, Parts: slices.Clone(m.Parts)})
					return true
				})
				return moves, err
			}}}})
		}
		var names [2][]string
		for i, sides := range [][2]*game.Ruleset{coded, listed} {
			table := testkit.Must(solve.NewAnalyzer(solvetest.Rules(t, game.Spec{Left: sides[0], Right: sides[1]})).TabulateCanonicals(job, game.Heaps{24}))(t)
			_ = table.Each(job, func(_ game.Heaps, entry int) error {
				names[i] = append(names[i], table.Names()[entry])
				return nil
			})
		}
		if !slices.Equal(names[0], names[1]) {
			t.Errorf("%v: got %v, want %v", codes, names[0], names[1])
		}
	}
}
