package solve

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/genus"
	"nimlab/builtins/engine/solve/solvetest"
)

// The genera of Kayles are those in Winning Ways, chapter 13.
func TestGeneraOfKayles(t *testing.T) {
	const want = "[0^120 1^031 2^20 3^31 1^031 4^146 3^31 2^20 1^13 4^046 2^20 6^46 4^046]"
	genera, err := NewAnalyzer(solvetest.Rules(t, game.Spec{Shape: game.Shape{Octal: solvetest.Octal("0.77")}})).Genera(limits.NewJob(t.Context()), game.Heaps{12})
	if err != nil || fmt.Sprint(genera) != want || slices.IndexFunc(genera, func(g *genus.Genus) bool { return !g.Tame }) != 5 {
		t.Errorf("got %v, %v", genera, err)
	}
}

func TestNimIsTame(t *testing.T) {
	genera, err := NewAnalyzer(solvetest.Rules(t, game.Spec{Shape: game.Shape{Any: true}})).Genera(limits.NewJob(t.Context()), game.Heaps{3, 12})
	if err != nil || slices.ContainsFunc(genera, func(g *genus.Genus) bool { return !g.Tame }) ||
		!strings.Contains(fmt.Sprint(genera), " 8^8(10) 9^9(11) 10^(10)8 ") {
		t.Errorf("got %v, %v", genera, err)
	}
}

// A nimSummand is a position beside some Nim heaps of 2 and of 1.
type nimSummand struct {
	node       *solvetest.Node
	twos, ones int
}

// value is the Grundy value by the definition, but with a given value for a position with no move.
func (s nimSummand) value(atEnd int, known map[nimSummand]int) (mex int) {
	if value, ok := known[s]; ok {
		return value
	}
	var options []nimSummand
	for _, edge := range s.node.Edges {
		options = append(options, nimSummand{edge.To, s.twos, s.ones})
	}
	if s.twos > 0 {
		options = append(options, nimSummand{s.node, s.twos - 1, s.ones}, nimSummand{s.node, s.twos - 1, s.ones + 1})
	}
	if s.ones > 0 {
		options = append(options, nimSummand{s.node, s.twos, s.ones - 1})
	}
	seen := map[int]bool{}
	for _, option := range options {
		seen[option.value(atEnd, known)] = true
	}
	for seen[mex] {
		mex++
	}
	if options == nil {
		mex = atEnd
	}
	known[s] = mex
	return mex
}

func TestGenusAgreesWithItsDefinition(t *testing.T) {
	t.Parallel()
	job, found := limits.NewJob(t.Context()), 0
	for seed := range testkit.Rounds(uint64(240)) {
		rnd := rand.New(rand.NewPCG(seed, 8))
		spec := solvetest.RandomSpec(rnd, 2, seed%2 == 0, seed%3 == 0)
		spec.Start, spec.Judge = game.Heaps{rnd.IntN(6), rnd.IntN(6)}, nil
		if seed%4 == 3 {
			spec = solvetest.Kinds[[]string{"sum", "valid", "one heap"}[seed%3]](t, rnd)
		}
		r := solvetest.Rules(t, spec)
		got, err := NewAnalyzer(r).Genus(job, r.Start)
		if err != nil && strings.Contains(err.Error(), "must be impartial") && !r.UsesOnly(game.PlainKeys) {
			continue
		}
		node, known := solvetest.Explore(r, r.At(r.Start)), map[nimSummand]int{}
		if err != nil || got.Normal != (nimSummand{node: node}).value(0, map[nimSummand]int{}) {
			t.Fatalf("seed %d: got %v, %v", seed, got, err)
		}
		for twos, values := 0, slices.Clone(got.Misere); twos < 6; twos++ {
			values = append(values, values[len(values)-2])
			if want := (nimSummand{node, twos, 0}).value(1, known); values[twos] != want {
				t.Fatalf("seed %d: the genus is %v, but the value is %d beside %d twos", seed, got, want, twos)
			}
		}
		found++
	}
	if found < testkit.Rounds(180) {
		t.Errorf("only %d games had a genus", found)
	}
}
