package playout

import (
	"math"
	"math/rand/v2"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/solvetest"
)

// chanceToWin is how often the player to move wins a game of even random moves.
func chanceToWin(node *solvetest.Node, known map[*solvetest.Node]float64) float64 {
	chance, ok := known[node]
	if !ok && node.Ended() && node.Outcome == game.Won {
		chance = 1
	}
	for i := 0; !ok && i < len(node.Edges); i++ {
		chance += (1 - chanceToWin(node.Edges[i].To, known)) / float64(len(node.Edges))
	}
	known[node] = chance
	return chance
}

func TestPlayoutsWinAsOftenAsTheyShould(t *testing.T) {
	job := limits.NewJob(t.Context())
	for seed := range testkit.Rounds(uint64(60)) {
		rnd := rand.New(rand.NewPCG(seed, 12))
		spec, games := solvetest.RandomSpec(rnd, 2, seed%3 == 0, false), 1000
		spec.Start = game.Heaps{rnd.IntN(5), rnd.IntN(6)}
		if !spec.HasVectors() && !spec.Largest && spec.Octal == nil && spec.Moves == nil {
			games = 50_000 // the quick path, on several cores
		}
		r := solvetest.Rules(t, spec)
		g, _ := r.Begin(job, r.Start, 1)
		want := chanceToWin(solvetest.Explore(r, g.Position), map[*solvetest.Node]float64{})
		tally, err := Play(job, g, games, seed)
		again, _ := Play(job, g, games, seed)
		deviation := math.Sqrt(max(0, want*(1-want))/float64(games)) + 1e-9
		if err != nil || tally != again || tally[game.Won]+tally[game.Lost] != games || math.Abs(float64(tally[game.Won])/float64(games)-want) > 4.5*deviation {
			t.Errorf("seed %d, %+v: got %v and then %v, %v; want a share of %.3f", seed, spec, tally, again, err, want)
		}
	}
}
