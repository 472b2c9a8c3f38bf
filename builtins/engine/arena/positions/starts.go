package positions

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// earlyShare is the share of the start's tokens that may have gone, or come, while a game is still young.
const earlyShare = 1.0 / 3

// Starts returns up to count different positions from which to play: the start itself, and
// others that random moves reach from it. Each offers a choice of moves. They are from
// early in the game, and later ones only make up the number. If no position offers a
// choice, the start is the only one.
func Starts(job *limits.Job, start *game.Game, count int, seed uint64) ([]*game.Game, error) {
	s := &startSearch{start: start, random: rand.New(rand.NewPCG(seed, 0)), seen: map[string]bool{}}
	if err := s.add(job, start); err != nil {
		return nil, err
	}
	own := len(s.found) // 1 if the start offers a choice
	for step := 0; step < 1000+100*count && own < count; step++ {
		from := s.next(count)
		if from == nil {
			break
		}
		g, err := s.moveOn(job, from)
		if err == nil {
			err = cmp.Or(s.add(job, g), job.Stopped())
		}
		if err != nil {
			return nil, err
		}
	}
	if len(s.found) == 0 {
		return []*game.Game{start}, nil
	}
	others := s.found[own:]
	shuffle(s.random, others)
	slices.SortStableFunc(others, func(a, b *game.Game) int { return cmp.Compare(s.lateness(a), s.lateness(b)) })
	chosen := s.found[:min(count, len(s.found))]
	shuffle(s.random, chosen[own:])
	return chosen, nil
}

// A startSearch grows a random tree of positions from the start, one move at a time.
type startSearch struct {
	start  *game.Game
	random *rand.Rand
	seen   map[string]bool
	// found has the positions that would do as starts, of which foundEarly are early.
	found      []*game.Game
	foundEarly int
	// early and late have the positions with moves yet to be tried. late is in order of lateness.
	early, late []*branch
}

// A branch is a position in the tree, with its untried moves in random order.
type branch struct {
	*game.Game
	untried []game.Move
	// wide says that there are too many moves to list, so that each untried one stands for a fresh draw.
	wide bool
}

// lateness is 0 for all early positions, and grows as the tokens move further from the start's.
func (s *startSearch) lateness(g *game.Game) float64 {
	atStart := float64(max(1, s.start.Heaps.Tokens()))
	return max(0, math.Abs(float64(g.Heaps.Tokens()-s.start.Heaps.Tokens()))/atStart-earlyShare)
}

// add puts a position into the tree, unless it is there already or the game is over.
func (s *startSearch) add(job *limits.Job, g *game.Game) error {
	const mostListed, mostTried = 1000, 64
	if g.Over() || s.seen[g.Key()] {
		return nil
	}
	s.seen[g.Key()] = true
	moves, all, err := g.Rules.Sample(job, &g.Position, mostListed)
	if err != nil {
		return err
	}
	shuffle(s.random, moves)
	// A draw among the moves of an options hook would list them all.
	b := &branch{Game: g, untried: slices.Clone(moves[:min(mostTried, len(moves))]), wide: !all && g.Rules.Options == nil}
	lateness := s.lateness(g)
	if lateness == 0 {
		s.early = append(s.early, b)
	} else {
		at, _ := slices.BinarySearchFunc(s.late, lateness, func(b *branch, lateness float64) int { return cmp.Compare(s.lateness(b.Game), lateness) })
		s.late = slices.Insert(s.late, at, b)
	}
	if hasChoice := len(moves) > 1 || !all; hasChoice && g.Turn == s.start.Turn {
		s.found = append(s.found, g)
		if lateness == 0 {
			s.foundEarly++
		}
	}
	return nil
}

// next picks the position to make a move from, or nil if there are enough to choose count starts among.
func (s *startSearch) next(count int) *branch {
	plenty := count + min(3*count, 200)
	for len(s.early) > 0 && s.foundEarly < plenty {
		i, last := s.random.IntN(len(s.early)), len(s.early)-1
		if len(s.early[i].untried) > 0 {
			return s.early[i]
		}
		s.early[i], s.early = s.early[last], s.early[:last]
	}
	for ; len(s.late) > 0 && len(s.found) < count; s.late = s.late[1:] {
		if len(s.late[0].untried) > 0 {
			return s.late[0]
		}
	}
	return nil
}

// moveOn plays a branch's next move. Where the past cannot matter it makes a new game of
// the result, so that the first player may begin after any number of moves.
func (s *startSearch) moveOn(job *limits.Job, from *branch) (g *game.Game, err error) {
	move := from.untried[0]
	from.untried = from.untried[1:]
	if from.wide {
		move, err = from.RandomMove(job, s.random)
	}
	if err == nil {
		g, err = from.Play(job, move)
	}
	if err != nil || g.Over() || g.Rules.Reads() != 0 || g.Rules.HasPoints() {
		return g, err
	}
	p := game.Position{Heaps: g.Heaps, Turn: s.start.Turn, State: g.State}
	for _, part := range g.Parts {
		p.Parts = append(p.Parts, game.Part{Size: part.Size, State: part.State})
	}
	return game.New(job, g.Rules, p)
}

func shuffle[T any](random *rand.Rand, list []T) {
	random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
}

// SomeMoves returns from one to most of the moves of a game that is not over.
func SomeMoves(job *limits.Job, g *game.Game, most int) ([]game.Move, error) {
	moves, _, err := g.Rules.Sample(job, &g.Position, most)
	if err == nil && len(moves) == 0 {
		err = game.ImpureError(&g.Position) // they had a move a moment ago, when the game was judged
	}
	return moves, err
}
