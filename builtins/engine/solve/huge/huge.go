// Package huge solves starts with 2^53 tokens or more, which no game.Game can hold. That is
// possible wherever Nim's rule, a proved period, a misère quotient or a proof answers.
package huge

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/engine/solve/method"
	"nimlab/builtins/engine/solve/proof"
)

// Heaps are heaps of any size. None is negative, and none is ever changed in place.
type Heaps []*big.Int

// Small returns the same heaps, if a game can have them. If not, it returns as many empty ones.
func (h Heaps) Small() (heaps game.Heaps, ok bool) {
	heaps, tokens := make(game.Heaps, len(h)), 0
	for i, heap := range h {
		heaps[i] = int(heap.Int64())
		tokens += heaps[i]
		if heap.BitLen() > 53 || tokens > game.MaxTokens {
			return make(game.Heaps, len(h)), false
		}
	}
	return heaps, true
}

// Largest returns the largest heap.
func (h Heaps) Largest() *big.Int { return slices.MaxFunc(h, (*big.Int).Cmp) }

// Fit reports whether a game under some rules could start with h, were it not for their size.
func (h Heaps) Fit(rules *game.Ruleset) error {
	if err := rules.Fits(make(game.Heaps, len(h))); err != nil {
		return err
	}
	return proof.CheckDigits(h)
}

// String gives "(3, 4, 5)", or "3" for one heap.
func (h Heaps) String() string { return proof.Phrase(h) }

// Move is a move from some Heaps.
type Move struct {
	Heap int // the one heap that changed, from 1, or 0
	To   Heaps
}

// Solution is all that can be told about a start.
type Solution struct {
	Outcome game.Outcome
	// Moves keep a win or a draw. MayBeMore says that the method knows only some such moves.
	Moves     []Move
	MayBeMore bool
	// Value is the Grundy value, and Margin the final lead in points. Each is nil if it is not known.
	Value  *big.Int
	Margin *int
	Method string
	Why    []string
}

// proofTime is how long to look for a proof.
const proofTime = 10 * time.Second

// Solve returns the solution of the start with some heaps, with up to most moves.
func Solve(job *limits.Job, a *solve.Analyzer, heaps Heaps, most int) (Solution, error) {
	parts, err := partsOf(job, a, heaps)
	switch {
	case errors.Is(err, solve.ErrOutOfReach) && a.Rules.Sum == nil:
		s, proofErr := solveByProof(job, a, heaps)
		return s, beyondReach(err, proofErr)
	case err != nil:
		return Solution{}, beyondReach(err, err)
	case len(parts) == 1 && !parts[0].rises():
		return parts[0].solve(job, most)
	}
	return solveByXOR(job, parts, heaps, most)
}

// Grundy returns the value of the start with some heaps.
func Grundy(job *limits.Job, a *solve.Analyzer, heaps Heaps) (*big.Int, error) {
	if err := a.CheckValues(); err != nil {
		return nil, err
	}
	parts, err := partsOf(job, a, heaps)
	if errors.Is(err, solve.ErrOutOfReach) && a.Rules.Sum == nil {
		value, proofErr := grundyByProof(job, a, heaps)
		return value, beyondReach(err, proofErr)
	}
	if err != nil {
		return nil, beyondReach(err, err)
	}
	_, total, err := valuesOf(job, parts)
	return total, err
}

// errCoupled stands for rules that only a proof could answer for.
var errCoupled = fmt.Errorf("%w, and these heaps are not independent", solve.ErrOutOfReach)

// beyondReach words the error of the last thing that was tried. If the heaps were
// independent, the first says more.
func beyondReach(first, last error) error {
	if !errors.Is(last, solve.ErrOutOfReach) {
		return last
	}
	if !errors.Is(first, errCoupled) {
		last = first
	}
	return fmt.Errorf("this game has 2^53 tokens or more: %w", last)
}

func solveByProof(job *limits.Job, a *solve.Analyzer, heaps Heaps) (s Solution, err error) {
	found, err := a.ProofFor(job, len(heaps), nil, proofTime)
	if err != nil {
		return s, err
	}
	lost, to, err := consult(job, found, heaps)
	s = Solution{Outcome: game.WonIf(!lost), Method: proof.Kind.Name}
	s.Why = []string{"The P-positions are proved for all heap sizes: an automaton tells them by their digits in " + found.Set.System.Name + "."}
	if to != nil {
		s.Moves, s.MayBeMore = []Move{{onlyChange(heaps, to), to}}, true
	}
	return s, err
}

// consult reports whether some heaps are in a proved set and, if not, finds a move into it.
func consult(job *limits.Job, found *proof.Proof, heaps Heaps) (holds bool, to Heaps, err error) {
	if found.Set.Has(heaps) {
		return true, nil, nil
	}
	to, err = found.Move(job, heaps)
	if err == nil && to == nil && found.Rules.HasHooks() { // without them, this is a win in misère play
		err = fmt.Errorf("%v is not lost, yet no move from it wins: it is a draw, the game is over, or the rules' valid refuses those heaps", heaps)
	}
	return false, to, err
}

// grundyByProof proves the set of each value in turn, until one holds the heaps.
func grundyByProof(job *limits.Job, a *solve.Analyzer, heaps Heaps) (*big.Int, error) {
	for value := range proof.MaxValue + 1 {
		found, err := a.ProofFor(job, len(heaps), &value, proofTime/time.Duration(value+1))
		if err != nil {
			return nil, err
		}
		if holds, _, err := consult(job, found, heaps); holds || err != nil {
			return big.NewInt(int64(value)), err
		}
	}
	return nil, fmt.Errorf("the value is above %d, the most that a proof can find", proof.MaxValue)
}

// onlyChange returns the one heap that differs, from 1, or 0.
func onlyChange(from, to Heaps) (heap int) {
	for i := range from {
		if from[i].Cmp(to[i]) == 0 {
			continue
		}
		if heap != 0 {
			return 0
		}
		heap = i + 1
	}
	return heap
}

// valuesOf returns the Grundy value of each part, and their XOR.
func valuesOf(job *limits.Job, parts []*part) (values []*big.Int, total *big.Int, err error) {
	total = new(big.Int)
	for _, p := range parts {
		value, err := p.grundy(job)
		if err != nil {
			return nil, nil, err
		}
		values = append(values, value)
		total.Xor(total, value)
	}
	return values, total, nil
}

// solveByXOR solves a sum, or heaps whose values rise, by the Sprague-Grundy theorem.
func solveByXOR(job *limits.Job, parts []*part, heaps Heaps, most int) (s Solution, err error) {
	values, total, err := valuesOf(job, parts)
	if errors.Is(err, method.ErrNoValues) {
		err = beyondReach(errCoupled, errCoupled)
	}
	if err != nil {
		return s, err
	}
	s = Solution{Outcome: game.WonIf(total.Sign() != 0), Value: total, Method: "the XOR of Grundy values"}
	offset := 0
	for i, p := range parts {
		end := offset + len(p.heaps)
		if s.Outcome == game.Won && len(s.Moves) < most && err == nil {
			err = p.eachMoveToValue(job, new(big.Int).Xor(values[i], total), func(m Move) bool {
				s.Moves = append(s.Moves, Move{min(m.Heap, 1) * (offset + m.Heap), slices.Concat(heaps[:offset], m.To, heaps[end:])})
				return len(s.Moves) < most
			})
		}
		s.Why, offset = append(s.Why, p.explain(offset)...), end
	}
	verdict := fmt.Sprintf("The nim-sum (XOR) of the Grundy values is %v, and a position is lost just if it is 0.", total)
	if parts[0].analyzer.Rules.Misere {
		s.Value, verdict = nil, strings.TrimSuffix(verdict, ".")+". Misère play differs only once no heap exceeds 1."
	}
	s.Why = append(s.Why, verdict)
	return s, err
}
