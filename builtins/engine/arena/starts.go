package arena

import (
	"math/rand/v2"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// starts returns the start, and then unfinished positions that random moves
// reach from it, as far as possible all different.
func starts(job *limits.Job, start *game.Game, count int, seed uint64) ([]*game.Game, error) {
	const tries = 8
	rnd := rand.New(rand.NewPCG(seed, 0))
	games, seen := []*game.Game{start}, map[string]bool{start.Key(): true}
	for misses := 0; len(games) < count; {
		g, err := wander(job, start, rnd)
		if err != nil {
			return nil, err
		}
		if seen[g.Key()] && misses < tries*min(count, 100) {
			misses++
			continue
		}
		games, seen[g.Key()] = append(games, g), true
	}
	return games, nil
}

// wander plays at random, and picks a position of that game in which seat 1 moves.
func wander(job *limits.Job, g *game.Game, rnd *rand.Rand) (*game.Game, error) {
	const longest, mostMoves = 60, 2000
	var line []*game.Game
	for len(line) < longest && !g.Over() {
		line = append(line, g)
		moves, _, err := g.Rules.Sample(job, &g.Position, mostMoves)
		if err == nil {
			g, err = g.Play(job, moves[rnd.IntN(len(moves))])
		}
		if err != nil {
			return nil, err
		}
	}
	if g.Rules.HasHooks() { // how it came about may matter, and so may the seats
		return line[2*rnd.IntN((len(line)+1)/2)], nil
	}
	return game.New(job, g.Rules, g.Rules.At(line[rnd.IntN(len(line))].Heaps))
}
