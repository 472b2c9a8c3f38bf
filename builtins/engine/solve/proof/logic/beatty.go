package logic

import (
	"fmt"
	"math/big"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/sequence"
	"nimlab/builtins/engine/solve/proof/automaton"
	"nimlab/builtins/engine/solve/proof/numeration"
)

// BeattyFloors returns the pairs (n, floor(n*alpha)), and the pairs (n, floor(n*beta)).
// They have automata in each Q(p,1) and Q(p,-1) whose root has the same square root in it as alpha.
func BeattyFloors(b *sequence.Beatty) (floors [2]*Set, err error) {
	slopes, exact := b.Quadratics()
	for _, system := range numeration.Units() {
		if !exact || floorFormula(slopes[0], system) == nil || floorFormula(slopes[1], system) == nil {
			continue
		}
		for i, slope := range slopes {
			floors[i] = &Set{Arity: 2, System: system, Name: "the Beatty pair of " + b.Text, Definition: floorFormula(slope, system)}
			floors[i].build = func(job *limits.Job, wanted *numeration.System) (*automaton.Set, error) {
				if f := floorFormula(slope, wanted); f != nil {
					return Compile(job, wanted, f, 2)
				}
				return nil, nil
			}
		}
		return floors, nil
	}
	return floors, fmt.Errorf("nimlab has no numeration for the Beatty pair of %s", b.Text)
}

// floorFormula says that variable 1 is floor(slope * variable 0). It is nil if the system cannot say so.
//
// Let t be the system's root. Writing one more zero after k gives shift(k), which is close to k*t.
// In Q(p,-1) the excess is from 0 to below 1, so floor(k*t) = shift(k) - 1 for k > 0. In Q(p,1) it is
// between t-p-1 and t-1, and shift(k) - k is a multiple of p, so p*floor(k*t) = shift(p*k - 1) + 1.
// The slope is (a + b*t)/c, and its floor needs only that of b*n*t.
func floorFormula(slope sequence.Quadratic, system *numeration.System) Formula {
	a, b, c, ok := inTermsOfRoot(slope, system)
	if !ok {
		return nil
	}
	n, result, floor := Variable(0), Variable(1), Variable(2)
	k, p := n.Times(max(b, -b)), system.Recurrence[0]
	isFloor := Shift(system).Has(k, floor.Shifted(1))
	if system.Recurrence[1] == 1 {
		isFloor = Shift(system).Has(k.Times(p).Shifted(-1), floor.Times(p).Shifted(-1))
	}
	numerator := n.Times(a).Plus(1, floor)
	if b < 0 {
		numerator = n.Times(a).Plus(-1, floor).Shifted(-1)
	}
	return Or{
		And{Equal(n, Term{}), Equal(result, Term{})},
		And{Less(Term{}, n), Exists{[]int{2}, And{isFloor, AtMost(result.Times(c), numerator), Less(numerator, result.Shifted(1).Times(c))}}},
	}
}

// inTermsOfRoot writes x as (a + b*t)/c with small whole numbers and c > 0, where t = (p + sqrt(p² + 4q))/2 is the root of Q(p,q), for q = 1 or -1.
func inTermsOfRoot(x sequence.Quadratic, system *numeration.System) (a, b, c int, ok bool) {
	if len(system.Recurrence) != 2 || system.Recurrence[1]*system.Recurrence[1] != 1 {
		return 0, 0, 0, false
	}
	p := big.NewInt(int64(system.Recurrence[0]))
	discriminant := big.NewInt(p.Int64()*p.Int64() + 4*int64(system.Recurrence[1]))
	product := new(big.Int).Mul(x.D, discriminant)
	root := new(big.Int).Sqrt(product)
	if new(big.Int).Mul(root, root).Cmp(product) != 0 {
		return 0, 0, 0, false
	}
	// sqrt(D) is root*(2t - p)/discriminant.
	scale := new(big.Int).Mul(x.Q, root)
	whole := []*big.Int{new(big.Int).Mul(x.P, discriminant), new(big.Int).Lsh(scale, 1), new(big.Int).Mul(x.R, discriminant)}
	whole[0].Sub(whole[0], scale.Mul(scale, p))
	common := new(big.Int).GCD(nil, nil, whole[0], whole[1])
	common.GCD(nil, nil, common, whole[2])
	for _, n := range whole {
		if n.Quo(n, common).CmpAbs(big.NewInt(automaton.MaxWeight/p.Int64())) > 0 {
			return 0, 0, 0, false
		}
	}
	return int(whole[0].Int64()), int(whole[1].Int64()), int(whole[2].Int64()), true
}
