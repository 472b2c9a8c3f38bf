// Package playout plays many random games quickly, as Monte Carlo opponents need.
package playout

import (
	"cmp"
	"math/bits"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// Tally counts games by their outcome.
type Tally [3]int

// Play plays count games from g, each move drawn as by RandomMove, and counts
// how they end for the player to move. The same seed gives the same tally.
func Play(job *limits.Job, g *game.Game, count int, seed uint64) (tally Tally, err error) {
	r := g.Rules
	switch {
	case g.Over():
		tally[g.Winner.OutcomeFor(g.Turn)] = count
	case r.Moves == nil && r.UsesOnly(game.Keys{"moves", "misere"}):
		tally[game.Won], err = playAmounts(job, g, count, seed)
		tally[game.Lost] = count - tally[game.Won]
	default:
		random := rand.New(rand.NewPCG(seed, 0))
		for played := 0; played < count && err == nil; played++ {
			var outcome game.Outcome
			outcome, err = playOne(job, g, random)
			tally[outcome]++
		}
	}
	return tally, err
}

func playOne(job *limits.Job, g *game.Game, random *rand.Rand) (game.Outcome, error) {
	at, canRecur := g, g.Rules.CanRecur()
	for !at.Over() {
		m, err := at.RandomMove(job, random)
		if err == nil {
			at, err = at.Play(job, m)
		}
		if err == nil && canRecur {
			err = at.CheckCycle(job)
		}
		if err = cmp.Or(err, job.Stopped()); err != nil {
			return game.Lost, err
		}
		if !canRecur {
			at.Before = nil // no position can come again, so a long game needs no history
		}
	}
	return at.Winner.OutcomeFor(g.Turn), nil
}

// playAmounts is Play for rules that only take amounts from one heap, and
// returns the wins. The games come in batches, each with a random stream of its
// own, so that the result does not depend on how many cores play them.
func playAmounts(job *limits.Job, g *game.Game, count int, seed uint64) (int, error) {
	const batch = 1 << 13
	var next, wins atomic.Int64
	play := func() {
		player := quickPlayer{job: job, amounts: g.Rules.Amounts, heaps: make([]int, len(g.Heaps), len(g.Heaps)+16)}
		for job.Stopped() == nil {
			first := int(next.Add(batch)) - batch
			if first >= count {
				return
			}
			player.random.Seed(seed, uint64(first))
			won := 0
			for range min(batch, count-first) {
				if player.makesLastMove(g.Heaps) != g.Rules.Misere {
					won++
				}
			}
			wins.Add(int64(won))
		}
	}
	var others sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0)-1, (count-1)/batch) {
		others.Go(play)
	}
	play()
	others.Wait()
	return int(wins.Load()), job.Stopped()
}

// A quickPlayer plays random games on one list of heaps, which it changes in place.
type quickPlayer struct {
	job     *limits.Job
	amounts []int // nil if any amount may be taken
	heaps   []int
	random  rand.PCG
}

// makesLastMove plays one game, and reports whether the first player made its last move.
func (q *quickPlayer) makesLastMove(start game.Heaps) bool {
	heaps := q.heaps
	copy(heaps, start)
	if q.amounts != nil {
		return q.movesByAmounts(heaps)%2 == 1
	}
	// Number the tokens. Taking a token and all before it in its heap is one move for each.
	moves := 0
	for tokens := start.Tokens(); tokens > 0; moves++ {
		pick := q.below(tokens) + 1
		for i, heap := range heaps {
			// taken is pick if that token is in this heap, and else 0. A branch would be mispredicted.
			taken := pick & ((pick - heap - 1) & -pick >> 63)
			heaps[i], tokens, pick = heap-taken, tokens-taken, pick-heap
		}
	}
	return moves%2 == 1
}

// movesByAmounts plays one game of listed amounts, and returns its length.
func (q *quickPlayer) movesByAmounts(heaps []int) (moves int) {
	fitting := func(heap int) int {
		count := len(q.amounts)
		if count > 0 && heap < q.amounts[count-1] {
			count, _ = slices.BinarySearch(q.amounts, heap+1)
		}
		return count
	}
	total := 0
	for _, heap := range heaps {
		total += fitting(heap)
	}
	for ; total > 0 && (moves%4096 != 0 || q.job.Stopped() == nil); moves++ {
		pick, i := q.below(total), 0
		for ; pick >= fitting(heaps[i]); i++ {
			pick -= fitting(heaps[i])
		}
		total -= fitting(heaps[i])
		heaps[i] -= q.amounts[pick]
		total += fitting(heaps[i])
	}
	return moves
}

// below draws a number from 0 to n-1 evenly. It is rand.IntN (Lemire's method)
// without the call through an interface, which would cost as much as the move.
func (q *quickPlayer) below(n int) int {
	for {
		high, low := bits.Mul64(q.random.Uint64(), uint64(n))
		if low >= uint64(n) || low >= -uint64(n)%uint64(n) {
			return int(high)
		}
	}
}
