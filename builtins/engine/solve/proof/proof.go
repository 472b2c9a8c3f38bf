package proof

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/proof/automaton"
	"nimlab/builtins/engine/solve/proof/check"
	"nimlab/builtins/engine/solve/proof/numeration"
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

	// joining is the amounts of the moves that join two P-positions, or nil if it was not built.
	joining      *automaton.Set
	triedJoining bool
}

// Phrase writes a position as "(3, 5)", or one heap as "3".
func Phrase(position []*big.Int) string {
	var heaps []string
	for _, heap := range position {
		heaps = append(heaps, heap.String())
	}
	if len(heaps) == 1 {
		return heaps[0]
	}
	return "(" + strings.Join(heaps, ", ") + ")"
}

// fits refuses a position, of heaps that are 0 or more, that the proof cannot be asked about.
func (p *Proof) fits(position []*big.Int) error {
	if len(position) != p.Set.Tracks {
		return fmt.Errorf("got %s, but the proof is about %d", text.Count(len(position), "heap"), p.Set.Tracks)
	}
	if slices.MaxFunc(position, (*big.Int).Cmp).Cmp(tooLarge) >= 0 {
		return fmt.Errorf("a heap has more digits than the limit of %d", MaxDigits)
	}
	return nil
}

// Holds reports whether a position is in the set.
func (p *Proof) Holds(position []*big.Int) (bool, error) {
	if err := p.fits(position); err != nil {
		return false, err
	}
	return p.Set.Has(position), nil
}

// First returns up to so many members of the set, those with the fewest tokens first.
// It looks only at positions that a game can have.
func (p *Proof) First(count int) (members []game.Heaps) {
	const mostListed = 1 << 16
	// The bound grows while it has too few members, and in smaller steps if it has too many to sort.
	for bound, step := 0, 1; len(members) < count && bound < game.MaxTokens; {
		var listed []game.Heaps
		p.Set.Each(bound+step, func(member []int) bool {
			listed = append(listed, slices.Clone(member))
			return len(listed) < mostListed
		})
		if len(listed) == mostListed && step > 1 {
			step /= 2
		} else {
			members, bound, step = listed, bound+step, 2*step
		}
	}
	slices.SortFunc(members, func(a, b game.Heaps) int { return cmp.Or(cmp.Compare(a.Tokens(), b.Tokens()), slices.Compare(a, b)) })
	return members[:min(count, len(members))]
}

// Check proves that every member of the set satisfies a condition on its heaps. Otherwise it returns a smallest that does not.
func (p *Proof) Check(job *limits.Job, claim linear.Condition) (counterExample []*big.Int, err error) {
	agreeing, err := p.Set.Where(job, claim)
	if err != nil {
		return nil, err
	}
	others, err := p.Set.Minus(job, agreeing)
	if err != nil {
		return nil, err
	}
	return others.Smallest(), nil
}

// Differs returns a smallest position that is in just one of two sets, or nil if they are the same.
// If they are in two systems, it looks for a few seconds for a proof of each in the other's.
func (p *Proof) Differs(job *limits.Job, other *Proof) ([]*big.Int, error) {
	if p.Set.Tracks != other.Set.Tracks {
		return nil, fmt.Errorf("one proof is about %s, and the other about %d", text.Count(p.Set.Tracks, "heap"), other.Set.Tracks)
	}
	for _, pair := range [][2]*Proof{{p, other}, {other, p}} {
		translated, err := pair[1].in(job, pair[0].Set.System)
		if err != nil {
			return nil, err
		}
		if translated == nil {
			continue
		}
		difference, err := pair[0].Set.Difference(job, translated)
		if err != nil {
			return nil, err
		}
		return difference.Smallest(), nil
	}
	return nil, fmt.Errorf("the sets share no numeration: one is proved in %s and the other in %s, and neither was found in the other's",
		p.Set.System.Name, other.Set.System.Name)
}

// in returns the set in some system, or nil if a short search does not prove it there.
func (p *Proof) in(job *limits.Job, system *numeration.System) (set *automaton.Set, err error) {
	if system.Name == p.Set.System.Name {
		return p.Set, nil
	}
	if p.linear == nil {
		return nil, nil
	}
	bounds := [...]int{1: 1 << 15, 2: 1000, 3: 48, 4: 16, 5: 8} // by the number of heaps
	err = job.Timed(10*time.Second, func(job *limits.Job) error {
		theorem, err := Search(job, &p.linear.Game, p.value, []*numeration.System{system}, bounds[p.Set.Tracks])
		if theorem != nil {
			set = theorem.Set(p.value)
		}
		return err
	})
	if job.Refused(err) {
		err = nil
	}
	return set, err
}
