package positions

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// Sampler draws different positions of all sizes from a game that has too many to list.
//
// They come from random games. Where those are too long to reach the small positions, they
// also begin at smaller copies of the start.
type Sampler struct {
	start  *game.Game
	random *rand.Rand
	seen   map[string]bool
	games  int // played so far
	// power is 0 while random games from the start come to an end. After that the
	// heaps of a smaller start are the start's, raised to at most this power.
	power float64
}

// NewSampler returns a sampler that has drawn nothing yet.
func NewSampler(start *game.Game, seed uint64) *Sampler {
	return &Sampler{start: start, random: rand.New(rand.NewPCG(seed, 0)), seen: map[string]bool{}}
}

// Claim reports whether a game is unfinished and has not been drawn, and keeps it from being drawn later.
func (s *Sampler) Claim(g *game.Game) bool {
	key := g.MoverKey()
	isNew := !g.Over() && !s.seen[key]
	s.seen[key] = true
	return isNew
}

// Draw returns up to count new positions with at most so many tokens, smallest first.
func (s *Sampler) Draw(job *limits.Job, count, mostTokens int) (drawn []Trial, _ error) {
	const fromEachGame, mostBarrenGames = 4, 200
	for barren := 0; len(drawn) < count && barren < mostBarrenGames; barren++ {
		line, err := s.randomGame(job)
		if err != nil {
			return nil, err
		}
		before := len(drawn)
		for _, i := range s.random.Perm(len(line)) {
			if len(drawn) < min(count, before+fromEachGame) && line[i].Heaps.Tokens() <= mostTokens && s.Claim(line[i]) {
				drawn, barren = append(drawn, Trial{Game: line[i], Start: line[0]}), 0
			}
		}
	}
	slices.SortStableFunc(drawn, func(a, b Trial) int { return BySize(a.Game, b.Game) })
	return drawn, nil
}

// randomGame returns the first positions of a random game. The seats take turns to begin.
func (s *Sampler) randomGame(job *limits.Job) ([]*game.Game, error) {
	const longest, longestDraw = 60, 250 * time.Millisecond
	s.games++
	p, power := s.start.Position, 1.0
	if s.games%2 == 0 {
		p = p.SwapSeats()
	}
	if s.power > 0 {
		power, p.Heaps = s.power*s.random.Float64(), slices.Clone(p.Heaps)
		for i, heap := range p.Heaps {
			p.Heaps[i] = min(heap, int(math.Round(math.Pow(float64(heap), power))))
		}
	}
	var line []*game.Game
	var g *game.Game
	err := job.Timed(longestDraw, func(job *limits.Job) (err error) {
		g, err = game.New(job, s.start.Rules, p)
		for err == nil && !g.Over() && len(line) < longest {
			var move game.Move
			if move, err = g.RandomMove(job, s.random); err == nil {
				line = append(line, g)
				g, err = g.Play(job, move)
			}
		}
		return err
	})
	switch {
	case job.Refused(err): // its moves are too many to draw from
		s.power = power * 0.9
	case err != nil && s.power == 0:
		return nil, err
	case err != nil: // the rules were not written for that smaller start
		line = nil
	case !g.Over():
		s.power = cmp.Or(s.power, 1)
	}
	return line, job.Stopped()
}
