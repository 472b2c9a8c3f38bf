package arena

import (
	"math/rand/v2"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// starts returns the start, and then unfinished positions that random moves
// reach from it, as far as possible all different.
func starts(job *limits.Job, start *game.Game, count int, seed uint64) ([]*game.Game, error) {
	mostRepeats := 8 * min(count, 100) // after so many, the game has too few positions
	random := rand.New(rand.NewPCG(seed, 0))
	games, seen := []*game.Game{start}, map[string]bool{start.Key(): true}
	for repeats := 0; len(games) < count; {
		g, err := randomStart(job, start, random)
		if err != nil {
			return nil, err
		}
		if seen[g.Key()] && repeats < mostRepeats {
			repeats++
			continue
		}
		games, seen[g.Key()] = append(games, g), true
	}
	return games, nil
}

// randomStart plays at random, and picks a position of that game in which seat 1 moves.
func randomStart(job *limits.Job, g *game.Game, random *rand.Rand) (*game.Game, error) {
	const longest, mostOptions = 60, 2000
	var line []*game.Game
	for len(line) < longest && !g.Over() {
		line = append(line, g)
		moves, err := someMoves(job, g, mostOptions)
		if err == nil {
			g, err = g.Play(job, moves[random.IntN(len(moves))])
		}
		if err != nil {
			return nil, err
		}
	}
	if !g.Rules.IsPlain() { // how it came about may matter, and so may the seats
		// Where heaps can grow, random play drifts far away, to positions that no solver can decide.
		start := line[0]
		line = slices.DeleteFunc(line, func(g *game.Game) bool { return g.Turn != start.Turn || g.Heaps.Tokens() > start.Heaps.Tokens() })
		return line[random.IntN(len(line))], nil
	}
	return game.New(job, g.Rules, g.Rules.At(line[random.IntN(len(line))].Heaps))
}

// someMoves returns from one to most of the moves of a game that is not over.
func someMoves(job *limits.Job, g *game.Game, most int) ([]game.Move, error) {
	moves, _, err := g.Rules.Sample(job, &g.Position, most)
	if err == nil && len(moves) == 0 {
		err = game.ImpureError(&g.Position) // they had a move a moment ago, when the game was judged
	}
	return moves, err
}
