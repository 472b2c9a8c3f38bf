package positions

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

const (
	// gameBytes is about what the referee holds for each position or move.
	gameBytes = 400
	// trialMoves is how many moves are played to learn whether a game that looks too long will end early.
	trialMoves = 20_000
)

// LongestGame is the limit on the moves of a game between two scripts. So many fit in a worker, beside its script.
func LongestGame(job *limits.Job) int { return min(1_000_000, int(job.Memory.Limit/gameBytes)) }

func tooLong(job *limits.Job, why string) error {
	return &limits.LimitError{Message: fmt.Sprintf("%s, and the limit for a game in a tournament is %d moves; start with fewer tokens", why, LongestGame(job))}
}

// CheckPace refuses a game that has reached LongestGame, or has gone on for long at a
// pace that would take it far beyond. Hooks can hide that pace from CheckLength.
func CheckPace(job *limits.Job, start, g *game.Game) error {
	moves, left := g.Depth-start.Depth, g.Heaps.Tokens()
	if g.Over() {
		return nil
	}
	if moves >= LongestGame(job) {
		return tooLong(job, "it is not over")
	}
	if taken := start.Heaps.Tokens() - left; moves == trialMoves && taken > 0 && left/taken > 10*LongestGame(job)/moves {
		return tooLong(job, fmt.Sprintf("%d moves have taken only %d of %d tokens", moves, taken, taken+left))
	}
	return nil
}

// CheckLength refuses a start from which no game ends within LongestGame, or whose
// moves are too many to go through at every turn.
func CheckLength(job *limits.Job, start *game.Game) error {
	if err := start.Rules.CheckOptions(job, &start.Position); err != nil {
		return err
	}
	least := leastMoves(start.Rules, &start.Position)
	if least <= LongestGame(job) {
		return nil
	}
	return unlessItEndsEarly(job, start, tooLong(job, fmt.Sprintf("a game from %s takes at least %d moves", start.Phrase(), least)))
}

// checkCount refuses a start from which more positions plainly follow than most, or than can be held.
func checkCount(job *limits.Job, start *game.Game, most int) error {
	r := start.Rules
	least := float64(r.AtLeast(&start.Position)) // each move leads to another position
	if r.Filters() {
		least /= 1000 // few may be legal, but the hook must be asked about each
	}
	if r.Any && !r.Largest && r.UsesOnly(game.PlainKeys) {
		least = start.Heaps.Positions()
	}
	if err := reservePositions(job, least, most); err != nil {
		return err
	}
	return unlessItEndsEarly(job, start, reservePositions(job, float64(leastMoves(start.Rules, &start.Position)), most))
}

func reservePositions(job *limits.Job, count float64, most int) error {
	if count-1 > float64(most) && most < math.MaxInt { // one of them may be the end of the game
		return tooMany(most)
	}
	return job.Reserve(fmt.Sprintf("trying %.2g positions or more", count), limits.Bytes(count)*gameBytes)
}

// leastMoves is a lower bound on the moves of any game from p, so far as the shape of
// the rules shows it; a hook may end play sooner.
//
// Play cannot end while some one move is still possible, and where no move takes more
// than a few tokens, it takes many moves to make that one impossible.
func leastMoves(r *game.Ruleset, p *game.Position) (least int) {
	for i, summand := range r.Sum {
		own, _ := p.PartAt(i)
		least += leastMoves(summand.Rules, &own)
	}
	if r.Sum != nil {
		return least
	}
	first, second := r.Side(1), r.Side(2)
	most := max(mostTaken(first), mostTaken(second))
	return min(movesToBlock(first, p.Heaps, most), movesToBlock(second, p.Heaps, most))
}

// mostTaken is an upper bound, from 1 up, on the tokens that one move removes.
func mostTaken(r *game.Ruleset) int {
	if r.Any || r.Except != nil || r.Rays != nil || r.AllowsVector != nil || r.Moves != nil || r.Options != nil {
		return math.MaxInt
	}
	most := max(1, len(r.Octal)-1)
	for _, amount := range r.Amounts {
		most = max(most, amount)
	}
	for _, vector := range r.Vectors {
		taken := 0
		for _, amount := range vector {
			taken += max(0, amount)
		}
		most = max(most, taken)
	}
	return most
}

// movesToBlock is a lower bound on the moves, of up to most tokens, after which r has no move left.
func movesToBlock(r *game.Ruleset, heaps game.Heaps, most int) (least int) {
	if len(r.Amounts) > 0 {
		least = (slices.Max(heaps) - r.Amounts[0]) / most
	}
	for taken := range r.Octal {
		// A digit above 1 lets any large heap be played, so at the end every heap is small.
		if r.Octal[taken] > 1 {
			least = max(least, (heaps.Tokens()-game.MaxHeaps*(taken+3))/most)
		}
	}
	for _, vector := range r.Vectors {
		spare := math.MaxInt // tokens that must go before the vector no longer fits
		for i, amount := range vector {
			if amount > 0 {
				spare = min(spare, heaps[i]-amount)
			}
		}
		if spare != math.MaxInt {
			least = max(least, spare/most)
		}
	}
	return max(0, least)
}

// unlessItEndsEarly returns a refusal, which may be nil, that rests on the shape of the rules. But it first plays from
// start for a moment, as hooks or a repetition may end the game sooner, like a judge in a race to ten tokens.
func unlessItEndsEarly(job *limits.Job, start *game.Game, refusal error) error {
	const mostOptions = 4
	if refusal == nil || !start.Rules.HasHooks() && !start.Rules.CanRecur() {
		return refusal
	}
	g, random := start, rand.New(rand.NewPCG(0, 0))
	for step := 0; !g.Over(); step++ {
		if step == trialMoves {
			return refusal
		}
		moves, err := SomeMoves(job, g, mostOptions)
		if err == nil {
			g, err = g.Play(job, moves[random.IntN(len(moves))])
		}
		if err != nil {
			return err
		}
	}
	return nil
}
