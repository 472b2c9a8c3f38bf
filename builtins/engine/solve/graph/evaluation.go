package graph

import (
	"cmp"

	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/mex"
)

// A cell is how the memo stores the result for one position.
type cell interface{ ~int8 | ~int32 | ~int64 }

// An evaluation is what a search computes. A position's result follows from the
// results one move on, and the evaluation says how.
type evaluation[V cell] interface {
	// ended is the result where the game is over, with that outcome for the player to move.
	ended(game.Outcome) V
	// matters reports whether the tally would change by a move that earns some points
	// and leads to a position with the result after.
	matters(t *tally[V], after V, earned int) bool
	// add takes in such a move, and reports whether no other can matter now.
	add(t *tally[V], after V, earned int) (settled bool)
	// result is that of a position with at least one move, all of them taken in.
	result(t *tally[V]) V
}

// A tally is what is known of the moves from one position.
type tally[V cell] struct {
	moved bool // it has a legal move
	best  V
	seen  mex.Set
}

// improvedBy reports whether the player would rather make a move of some worth than those so far.
func (t *tally[V]) improvedBy(worth V) bool { return !t.moved || worth > t.best }

func (t *tally[V]) keepBest(worth V) {
	if t.improvedBy(worth) {
		t.moved, t.best = true, worth
	}
}

// maximum is the part of an evaluation in which a player picks the move of most worth.
type maximum[V cell] struct{}

func (maximum[V]) result(t *tally[V]) V { return t.best }

// An outcome is a game.Outcome in one byte.
type outcome int8

// byOutcome finds who wins. One winning move settles a position.
type byOutcome struct{ maximum[outcome] }

func (byOutcome) ended(o game.Outcome) outcome { return outcome(o) }

func (byOutcome) matters(t *tally[outcome], after outcome, _ int) bool {
	return t.improvedBy(after.before())
}

func (byOutcome) add(t *tally[outcome], after outcome, _ int) bool {
	t.keepBest(after.before())
	return game.Outcome(t.best) == game.Won
}

// before is what a move to a position with this outcome is worth to its player.
func (o outcome) before() outcome { return outcome(game.Outcome(o).Opposite()) }

// A grundy is a Grundy value.
type grundy int32

// byGrundy finds Grundy values: the least that no move leads to.
type byGrundy struct{}

func (byGrundy) ended(game.Outcome) grundy { return 0 }

func (byGrundy) matters(t *tally[grundy], after grundy, _ int) bool { return !t.seen.Has(int(after)) }

func (byGrundy) add(t *tally[grundy], after grundy, _ int) bool {
	t.moved = true
	t.seen.Add(int(after))
	return false
}

func (byGrundy) result(t *tally[grundy]) grundy { return grundy(t.seen.Take()) }

// A timedOutcome is an outcome with its remoteness, in one number that is greater if it
// is better: a win in n moves is longest-n, a loss in n is n-longest, and a draw is 0.
type timedOutcome int32

// longest is more moves than a search has the memory to follow.
const longest timedOutcome = 1<<30 - 1

func (t timedOutcome) split() (game.Outcome, int) {
	if t == 0 {
		return game.Drawn, 0
	}
	return game.WonIf(t > 0), int(longest - max(t, -t))
}

// byRemoteness finds how long play lasts if the winner hurries and the loser delays.
type byRemoteness struct{ maximum[timedOutcome] }

func (byRemoteness) ended(o game.Outcome) timedOutcome { return longest * timedOutcome(o-game.Drawn) }

func (byRemoteness) matters(t *tally[timedOutcome], after timedOutcome, _ int) bool {
	return t.improvedBy(after.before())
}

func (byRemoteness) add(t *tally[timedOutcome], after timedOutcome, _ int) bool {
	t.keepBest(after.before())
	return false
}

// before changes sides, and counts one more move by stepping towards 0.
func (t timedOutcome) before() timedOutcome { return timedOutcome(cmp.Compare(t, 0)) - t }

// A lead is how many more points the player to move will earn than the other.
// Most fit the shorter type, which halves the memory.
type lead interface{ int32 | int64 }

// byMargin finds the lead to come. It does not depend on the points so far.
type byMargin[L lead] struct{ maximum[L] }

func (byMargin[L]) ended(game.Outcome) L { return 0 }

func (byMargin[L]) matters(t *tally[L], after L, earned int) bool {
	return t.improvedBy(leadBefore(after, earned))
}

func (byMargin[L]) add(t *tally[L], after L, earned int) bool {
	t.keepBest(leadBefore(after, earned))
	return false
}

// leadBefore is the lead of a player who earns some points by a move to one with another. It is
// held within tooLarge, so that a long game cannot overflow it.
func leadBefore[L lead](after L, earned int) L {
	most := tooLarge[L]()
	if max(int(after), -int(after)) >= most {
		return L(most)
	}
	return L(max(-most, min(most, earned-int(after))))
}

// tooLarge is a lead that a cell, or else Lua, could not hold exactly. Once it arises, it is the result of all that depends on it.
func tooLarge[L lead]() int {
	if past := int64(game.MaxTokens + 1); int64(L(past)) == past {
		return int(past)
	}
	return 1<<30 - 1
}
