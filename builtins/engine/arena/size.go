package arena

import (
	"fmt"
	"math"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// This file refuses, before any work, games that are plainly too large to referee.

const (
	// gameBytes is about what the referee holds for each position or move.
	gameBytes = 400
	// mostMovesApart is the longest game that fits in a worker, beside its script.
	mostMovesApart = 1_000_000
)

// mostMoves is the limit on the moves of a game between some of these entrants.
func mostMoves(job *limits.Job, entrants []Entrant) int {
	most := int(job.Memory.Limit / gameBytes)
	if slices.ContainsFunc(entrants, func(e Entrant) bool { return e.Apart }) {
		return min(most, mostMovesApart)
	}
	return most
}

func tooLong(what string, most int) error {
	return &limits.LimitError{Message: fmt.Sprintf("%s, and the limit for a game in a tournament is %d moves; start with fewer tokens", what, most)}
}

// checkLength refuses a start from which no game ends within most moves, or whose
// moves are too many to go through at every turn.
func checkLength(job *limits.Job, start *game.Game, most int) error {
	if err := start.Rules.CheckOptions(job, &start.Position); err != nil {
		return err
	}
	least := leastMoves(start.Rules, &start.Position)
	if least <= most {
		return nil
	}
	ends, err := endsEarly(job, start)
	if err != nil || ends {
		return err
	}
	return tooLong(fmt.Sprintf("a game from %s takes at least %d moves", start.Phrase(), least), most)
}

// checkPositions refuses a start from which more positions follow than can be held.
func checkPositions(job *limits.Job, start *game.Game) error {
	r := start.Rules
	least := float64(r.AtLeast(&start.Position)) // each move leads to another position
	if r.Filters() {
		least /= 1000 // few may be legal, but the hook must be asked about each
	}
	if r.Any && !r.Largest && r.IsPlain() {
		least = start.Heaps.Positions()
	}
	if err := reservePositions(job, least); err != nil {
		return err
	}
	refusal := reservePositions(job, float64(leastMoves(start.Rules, &start.Position)))
	if refusal == nil {
		return nil
	}
	ends, err := endsEarly(job, start)
	if err != nil || ends {
		return err
	}
	return refusal
}

func reservePositions(job *limits.Job, count float64) error {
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
	if r.Any || r.Except != nil || r.Rays != nil || r.Test != nil || r.Moves != nil || r.Options != nil {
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

// endsEarly plays from start for a moment, to see whether hooks or a repetition end
// a game that the shape of the rules would not, as a judge does in a race to ten tokens.
func endsEarly(job *limits.Job, start *game.Game) (bool, error) {
	const longest, mostOptions = 20_000, 4
	if !start.Rules.HasHooks() && !start.Rules.CanRecur() {
		return false, nil
	}
	g := start
	for step := 0; step < longest && !g.Over(); step++ {
		moves, err := someMoves(job, g, mostOptions)
		if err != nil {
			return false, err
		}
		g, err = g.Play(job, moves[seedOf(step)>>32%uint64(len(moves))])
		if err != nil {
			return false, err
		}
	}
	return g.Over(), nil
}
