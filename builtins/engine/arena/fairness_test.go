package arena

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// gamesByPair plays a tournament, and lists its games by who moved first and second.
func gamesByPair(t *testing.T, names ...string) map[[2]string][]Record {
	t.Helper()
	pickers := map[string]picker{
		"chancy": pickAtRandom, "dicey": pickAtRandom, "late": pickAtRandom, "plain": pickFirst,
		"counting": func(p *standIn, _ *game.Game, moves []game.Move) (game.Move, error) {
			return moves[p.moved%len(moves)], nil
		},
		"slow": func(p *standIn, g *game.Game, moves []game.Move) (game.Move, error) {
			if p.random.IntN(12) == 0 {
				return game.Move{}, &Fault{Cause: TimeLimit, Err: limits.Overtime(time.Second)}
			}
			return pickAtRandom(p, g, moves)
		},
	}
	exam := examOf(t, game.Spec{Start: game.Heaps{20}})
	tournament := Tournament{Analyzer: exam.Analyzer, Start: exam.Start, Games: 3, Seed: 9}
	for _, name := range names {
		tournament.Entrants = append(tournament.Entrants, standInEntrant(name, pickers[name]))
	}
	report, err := tournament.Run(limits.NewJob(t.Context()))
	if err != nil {
		t.Fatal(err)
	}
	if first := report.Games[0]; first.First != names[0] || first.Second != names[1] || len(report.Games) != 3*len(names)*(len(names)-1) {
		t.Errorf("%v: %d games, and the first is %s against %s", names, len(report.Games), first.First, first.Second)
	}
	games := map[[2]string][]Record{}
	for _, g := range report.Games {
		pair := [2]string{g.First, g.Second}
		g.ID = 0
		games[pair] = append(games[pair], g)
	}
	return games
}

func TestOrderOfEntrantsChangesNoGame(t *testing.T) {
	names, random := []string{"chancy", "counting", "dicey", "plain", "slow"}, rand.New(rand.NewPCG(3, 4))
	want := gamesByPair(t, names...)
	for range 10 {
		random.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
		if !reflect.DeepEqual(gamesByPair(t, names...), want) {
			t.Fatalf("the order %v gives other games", names)
		}
	}
}

func TestLateEntrantChangesNoOtherGame(t *testing.T) {
	with := gamesByPair(t, "late", "plain", "dicey", "counting", "chancy")
	for pair, want := range gamesByPair(t, "chancy", "counting", "dicey", "plain") {
		if !reflect.DeepEqual(with[pair], want) {
			t.Errorf("the games of %v changed", pair)
		}
	}
}

// shortestGame finds the fewest moves that end a game, level by level.
func shortestGame(job *limits.Job, start *game.Game) int {
	for moves, level := 0, []*game.Game{start}; ; moves++ {
		if slices.ContainsFunc(level, (*game.Game).Over) {
			return moves
		}
		seen, next := map[string]bool{}, []*game.Game(nil)
		for _, g := range level {
			children, _ := g.Children(job)
			for i := range children {
				if key := children[i].Heaps.String(); !seen[key] {
					seen[key], next = true, append(next, &children[i])
				}
			}
		}
		level = next
	}
}

func TestNoGameIsShorterThanItsBound(t *testing.T) {
	job, random, useful := limits.NewJob(t.Context()), rand.New(rand.NewPCG(5, 6)), 0
	for range 100 {
		spec := randomSmallRules(random)
		if spec.Octal == nil {
			spec.Start = game.Heaps{random.IntN(30), random.IntN(30)}
		}
		start := examOf(t, spec).Start
		bound, shortest := leastMoves(start.Rules, &start.Position), shortestGame(job, start)
		if bound > shortest {
			t.Fatalf("%+v: the bound is %d moves, and a game takes %d", spec, bound, shortest)
		}
		if bound > shortest/4 {
			useful++
		}
	}
	if useful < 30 {
		t.Errorf("the bound was near the truth only %d times in 100", useful)
	}
}
