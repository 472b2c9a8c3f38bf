// Package rules states a ruleset as the linear conditions that package check proves
// things about, or says which key or line cannot be stated so. A theorem is only
// about the script's rules if this translation is right.
package rules

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/proof/check"
)

// MaxHeaps is the most heaps that a proof can be about. The automata's edges grow as a power of it.
const MaxHeaps = 5

// OutOfReach is the error for rules that the prover cannot take.
type OutOfReach struct {
	// Key is the key of the rules that is at fault.
	Key string
	Why error
}

func (e *OutOfReach) Error() string { return fmt.Sprintf("%s is out of reach: %v", e.Key, e.Why) }
func (e *OutOfReach) Unwrap() error { return e.Why }

func outOfReach(key, format string, values ...any) error {
	return &OutOfReach{key, fmt.Errorf(format, values...)}
}

// Linear is a ruleset as linear conditions.
type Linear struct {
	check.Game
	// Ranks orders the families of Moves as the ruleset lists their moves. Families of one rank
	// list theirs together: by rising amounts or, for options, in an order that is not known.
	Ranks []int
	// HasDraws says that a judge can call a draw. The last entry is then 0 where a draw
	// counts as a win for the player to move, as at a start, and 1 where it counts as a loss.
	HasDraws bool

	extras []extra
	states []any
}

// The keys that are translated: in one side, and in the whole rules.
var (
	sideKeys = game.PlainKeys.With("adding vectors", "options", "allow")
	keys     = sideKeys.With("valid", "judge", "left", "right")
)

// ErrSplits is why rules that can split a heap have no linear form.
var ErrSplits = errors.New("a proof is about a fixed number of heaps, and this may split one")

// CheckKeys refuses, without any work, the keys that have no linear form.
func CheckKeys(r *game.Ruleset, heaps int) error {
	if heaps > MaxHeaps {
		return outOfReach("heaps", "a proof is about at most %d heaps, and this game has %d; give it a start with fewer", MaxHeaps, heaps)
	}
	return checkKeys(r, keys)
}

func checkKeys(r *game.Ruleset, accepted game.Keys) error {
	if key := r.KeyBeyond(accepted); key != "" {
		return outOfReach(key, "%s", cmp.Or(map[string]string{
			"sum":    "a proof is about one game; prove each part by itself",
			"loopy":  "a proof needs play to end",
			"points": "a proof is about wins and losses; if the points are the tokens taken, let a judge compare g.taken",
		}[key], "it has no linear form"))
	}
	if r.Octal.Splits() {
		return outOfReach("octal", "%w; a start with one heap is proved by its period", ErrSplits)
	}
	if r.IsPartizan() {
		return cmp.Or(checkKeys(r.Left, sideKeys), checkKeys(r.Right, sideKeys))
	}
	return nil
}

// Read translates the rules for so many heaps. The error is an *OutOfReach, or why the job stopped.
func Read(job *limits.Job, r *game.Ruleset, heaps int) (*Linear, error) {
	if err := CheckKeys(r, heaps); err != nil {
		return nil, err
	}
	h, err := readHooks(job, r, heaps)
	if err != nil {
		return nil, err
	}
	return h.withExtras(job)
}

// Position returns all the entries of a position, with other heaps in place of its own.
// covered is false if play from the start cannot lead to the like of it.
func (l *Linear) Position(heaps []*big.Int, p *game.Position) (entries []*big.Int, covered bool) {
	entries, covered = slices.Clone(heaps), slices.Contains(l.states, any(p.State))
	for _, e := range l.extras {
		value := e.of(p)
		if value < 0 || e.values != nil && !slices.Contains(e.values, e.reduce(value)) {
			return nil, false
		}
		entries = append(entries, big.NewInt(int64(e.reduce(value))))
	}
	return entries, covered
}

// ForWinning returns a position in which a draw counts as a loss, so that its moves into the P-positions win.
func (l *Linear) ForWinning(position []*big.Int) []*big.Int {
	if !l.HasDraws {
		return position
	}
	return append(slices.Clone(position[:len(position)-1]), big.NewInt(1))
}

// StateOf returns the state of a position that has all its entries.
func (l *Linear) StateOf(position []*big.Int) game.State {
	if len(l.states) == 1 {
		return l.states[0]
	}
	return l.states[position[l.Heaps].Int64()]
}
