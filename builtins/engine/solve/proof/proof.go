package proof

import (
	"fmt"
	"math/big"
	"slices"

	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/proof/automaton"
	"nimlab/builtins/engine/solve/proof/check"
	"nimlab/builtins/engine/solve/proof/logic"
	"nimlab/builtins/engine/solve/proof/rules"
)

// MaxDigits is the most decimal digits that a heap may have in a question to a proof.
const MaxDigits = 2000

var tooLarge = new(big.Int).Exp(big.NewInt(10), big.NewInt(MaxDigits), nil)

// Proof is a set that is proved to be some rules' P-positions, or their positions of one
// Grundy value, for all heap sizes. It is for one goroutine at a time.
type Proof struct {
	Rules *game.Ruleset
	// Value is the Grundy value that was asked for, or nil for the P-positions.
	Value *int
	Set   *automaton.Set

	// linear and theorem are nil for a set that comes from the period of a game with splits.
	linear  *rules.Linear
	theorem *check.Theorem
	value   int // of Set; 0 for the P-positions

	members *logic.Set // made when it is first asked for
	// joining is the amounts of the moves that join two P-positions, or nil if it was not built.
	joining      *automaton.Set
	triedJoining bool
}

func newProof(r *game.Ruleset, l *rules.Linear, theorem *check.Theorem, value int) *Proof {
	return &Proof{Rules: r, Set: theorem.Set(value), linear: l, theorem: theorem, value: value}
}

// Phrase writes a position as "(3, 5)", or one heap as "3".
func Phrase(position []*big.Int) string {
	if len(position) == 1 {
		return position[0].String()
	}
	return game.Abridged(len(position), func(i int) string { return position[i].String() })
}

// CheckDigits refuses a tuple that has a number of more than MaxDigits digits.
func CheckDigits(tuple []*big.Int) error {
	if slices.MaxFunc(tuple, (*big.Int).Cmp).Cmp(tooLarge) >= 0 {
		return fmt.Errorf("a number has more digits than the limit of %d", MaxDigits)
	}
	return nil
}
