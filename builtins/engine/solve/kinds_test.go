package solve

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
	"nimlab/builtins/engine/solve/solvetest"
)

func TestEveryKindAgreesWithItsDefinition(t *testing.T) {
	t.Parallel()
	for kind, draw := range solvetest.Kinds {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			job := limits.NewJob(t.Context())
			for seed := range testkit.Rounds(uint64(80)) {
				rnd := rand.New(rand.NewPCG(seed, 15))
				r := solvetest.Rules(t, draw(t, rnd))
				a, node := NewAnalyzer(r), solvetest.Explore(r, r.At(r.Start))
				g, err := r.Begin(job, r.Start, 1)
				for err == nil && !g.Over() {
					err = cmp.Or(sameMoves(job, g, node, rnd), sameResults(job, a, g, node), soundChoices(job, a, g, node))
					if err == nil {
						edge := node.Edges[rnd.IntN(len(node.Edges))]
						g, err = g.Take(job, edge.Move.Request())
						node = edge.To
					}
				}
				if err == nil && !node.Ended() && (!r.Loopy || g.Winner != game.Draw) {
					err = errors.New("the game ends too soon")
				}
				if err != nil {
					t.Fatalf("seed %d, %+v, at %v: %v", seed, r.Spec, g, err)
				}
			}
		})
	}
}

func movesWhere(node *solvetest.Node, wanted func(solvetest.Edge) bool) (moves []game.Move) {
	for _, e := range node.Edges {
		if wanted(e) {
			moves = append(moves, e.Move)
		}
	}
	return moves
}

func unscored(moves []game.Move) []string {
	moves = slices.Clone(moves)
	for i := range moves {
		moves[i].Earned = 0
	}
	return spell(moves)
}

func sameMoves(job *limits.Job, g *game.Game, node *solvetest.Node, rnd *rand.Rand) error {
	want := movesWhere(node, func(solvetest.Edge) bool { return true })
	moves, err := g.Moves(job)
	if err != nil || !slices.Equal(unscored(moves), unscored(want)) {
		return fmt.Errorf("the moves are %v, %w; want %v", moves, err, want)
	}
	children, err := g.Children(job)
	var made []game.Move
	for i := range children {
		made = append(made, children[i].Last())
	}
	if err != nil || !slices.Equal(spell(made), spell(want)) || !slices.EqualFunc(made, moves, func(a, b game.Move) bool { return slices.Equal(a.To, b.To) }) {
		return fmt.Errorf("the children come by %v, %w; want %v", made, err, moves)
	}
	if m, err := g.RandomMove(job, rnd); err != nil || !slices.Contains(unscored(want), fmt.Sprint(m)) {
		return fmt.Errorf("a random move is %v, %w; want one of %v", m, err, want)
	}
	return nil
}

// outcomeAt is a node's outcome for a player who is so many points ahead.
func outcomeAt(r *game.Ruleset, node *solvetest.Node, lead int) game.Outcome {
	if r.HasPoints() {
		return game.OutcomeOfLead(lead + node.LeadToCome)
	}
	return node.Outcome
}

func sameResults(job *limits.Job, a *Analyzer, g *game.Game, node *solvetest.Node) error {
	want := outcomeAt(a.Rules, node, g.Lead())
	if got, err := a.Outcome(job, g); err != nil || got != want {
		return fmt.Errorf("the outcome is %v, %w; want %v", got, err, want)
	}
	if a.Rules.HasPoints() {
		if got, err := a.Answer(job, g, AskMargin); err != nil || got.Value != g.Lead()+node.LeadToCome {
			return fmt.Errorf("the margin is %d, %w; want %d", got.Value, err, g.Lead()+node.LeadToCome)
		}
	} else if got, err := a.Answer(job, g, AskRemoteness); err != nil || got.Outcome != want || want != game.Drawn && got.Value != node.Remoteness {
		return fmt.Errorf("the remoteness is %v, %w; want %d", got, err, node.Remoteness)
	}
	got, err := a.Answer(job, g, AskGrundy)
	hasValues := a.CheckValues() == nil && a.Rules.Reads()&game.Turn == 0
	if (hasValues || !errors.Is(err, method.ErrNoValues)) && (err != nil || got.Value != node.Grundy) {
		return fmt.Errorf("the value is %d, %w; want %d", got.Value, err, node.Grundy)
	}
	return nil
}

func soundChoices(job *limits.Job, a *Analyzer, g *game.Game, node *solvetest.Node) error {
	r := a.Rules
	outcome := outcomeAt(r, node, g.Lead())
	keeps := func(e solvetest.Edge) bool { return outcomeAt(r, e.To, -g.Lead()-e.Move.Earned) == outcome.Opposite() }
	if all, err := a.Answer(job, g, AskWinning); err != nil || outcome == game.Won && !slices.Equal(unscored(all.Moves), unscored(movesWhere(node, keeps))) {
		return fmt.Errorf("the winning moves are %v, %w; want %v", all.Moves, err, movesWhere(node, keeps))
	}
	good := movesWhere(node, func(e solvetest.Edge) bool {
		switch {
		case r.HasPoints():
			return e.Move.Earned-e.To.LeadToCome == node.LeadToCome
		case outcome != game.Drawn && r.Loopy || outcome == game.Won && node.Remoteness == 1:
			return keeps(e) && e.To.Remoteness == node.Remoteness-1
		}
		return keeps(e)
	})
	if best, _, err := a.Best(job, g); err != nil || !slices.Contains(unscored(good), unscored([]game.Move{best})[0]) {
		return fmt.Errorf("the best move is %v, %w; want one of %v", best, err, good)
	}
	return nil
}

// Each question is put to an analyzer of its own, and then all to one analyzer, in random orders.
func TestAnswersDoNotDependOnEarlierQuestions(t *testing.T) {
	t.Parallel()
	job := limits.NewJob(t.Context())
	for seed := range testkit.Rounds(uint64(250)) {
		rnd := rand.New(rand.NewPCG(seed, 11))
		heaps := 1 + rnd.IntN(2)
		spec := solvetest.RandomSpec(rnd, heaps, seed%5 == 0, seed%4 != 0)
		if seed%10 == 1 {
			spec = solvetest.Kinds["loopy"](t, rnd)
		}
		r := solvetest.Rules(t, spec)
		var questions []func(*Analyzer) string
		for range 10 {
			start, q := slices.Clone(r.Start), Question(rnd.IntN(int(AskMargin)))
			for i := range start {
				start[i] = rnd.IntN(10 / len(start))
			}
			questions = append(questions, func(a *Analyzer) string {
				g, err := r.Begin(job, start, 1)
				if err != nil {
					return err.Error()
				}
				answer, err := a.Answer(job, g, q)
				if err != nil {
					answer = Answer{}
				}
				return fmt.Sprint(start, " question ", q, ": ", answer, err)
			})
		}
		var alone []string
		for _, ask := range questions {
			alone = append(alone, ask(NewAnalyzer(r)))
		}
		for range 3 {
			shared := NewAnalyzer(r)
			for _, i := range rnd.Perm(len(questions)) {
				if got := questions[i](shared); got != alone[i] {
					t.Fatalf("seed %d: alone %s; after others %s", seed, alone[i], got)
				}
			}
		}
	}
}

// The heaps are large enough that moves are drawn, and not picked from a list.
func TestRandomMovesAreEquallyLikely(t *testing.T) {
	t.Parallel()
	job := limits.NewJob(t.Context())
	for seed := range testkit.Rounds(uint64(40)) {
		rnd := rand.New(rand.NewPCG(seed, 13))
		spec := solvetest.RandomSpec(rnd, 2, seed%2 == 0, seed%3 == 0)
		if seed%5 == 1 {
			spec = solvetest.Kinds["one heap"](t, rnd)
		}
		spec.Start, spec.Judge = game.Heaps{13, 9}, nil
		if seed%7 == 2 {
			part := solvetest.Rules(t, spec)
			spec = game.Spec{}
			spec.SetSum(slices.Repeat([]game.Summand{{Rules: part, Start: part.At(part.Start)}}, 2))
			if part.Misere {
				continue
			}
		}
		r := solvetest.Rules(t, spec)
		g, _ := r.Begin(job, r.Start, 1)
		moves, _ := g.Moves(job)
		const each = 60
		counts, chiSquare := map[string]float64{}, 0.0
		for range each * len(moves) {
			m := testkit.Must(g.RandomMove(job, rnd))(t)
			counts[fmt.Sprint(m)]++
		}
		for _, m := range moves {
			chiSquare += math.Pow(counts[fmt.Sprint(m)]-each, 2) / each
		}
		if n := float64(len(moves)); len(counts) != len(moves) || chiSquare > n+6*math.Sqrt(2*n) {
			t.Errorf("seed %d, %+v: %d of %d moves came, with chi-square %.0f", seed, spec, len(counts), len(moves), chiSquare)
		}
	}
}

// Past 4,096 moves one heap is swept from below, so the test needs a reference that does not recurse.
func TestLongGamesOfOneHeap(t *testing.T) {
	const last = 30_000
	job := limits.NewJob(t.Context())
	for seed := range uint64(6) {
		rnd := rand.New(rand.NewPCG(seed, 14))
		amounts := []int{1 + rnd.IntN(2), 1 + rnd.IntN(5), 1 + rnd.IntN(7)}
		leads := make([]int, last+1)
		for heap := range leads {
			leads[heap] = slowMargin(leads[:heap], amounts)
		}
		r := solvetest.Rules(t, game.Spec{Shape: game.Shape{Amounts: amounts, PointsTaken: true}})
		a := NewAnalyzer(r)
		for _, heap := range []int{50, last - 1001, last, last - 7} {
			g, _ := r.Begin(job, game.Heaps{heap}, 1)
			if got, err := a.Answer(job, g, AskMargin); err != nil || got.Value != leads[heap] {
				t.Errorf("%v from %d: got %d, %v; want %d", amounts, heap, got.Value, err, leads[heap])
			}
		}
	}
}
