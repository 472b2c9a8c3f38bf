package count

import (
	"math/big"
	"slices"

	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
	"nimlab/builtins/engine/solve/misere"
	"nimlab/builtins/engine/solve/misere/monoid"
	"nimlab/builtins/engine/solve/period"
)

// A census says how many positions have each element of a misère quotient.
type census []big.Int

// A quotientCounter counts in one quotient.
type quotientCounter struct {
	*counter
	groups
	quotient misere.Quotient
	classes  period.Sequence
}

// byQuotient counts independent heaps in misère play.
func (c *counter) byQuotient() (*big.Int, error) {
	if c.Total || !c.rules.Misere || !c.rules.UsesOnly(game.IndependentKeys) || c.isSmall() {
		return nil, method.ErrDeclined
	}
	quotient, err := c.analyzer.QuotientFor(c.job, c.Bounds.Largest())
	if err != nil {
		return nil, err
	}
	q := quotientCounter{counter: c, groups: c.groups(), quotient: quotient, classes: period.Sequence{Period: quotient.Repetition()}}
	listed := quotient.Classes
	if quotient.Period > 0 {
		listed = listed[:quotient.Preperiod+quotient.Period]
	}
	for _, class := range listed {
		q.classes.Entries = append(q.classes.Entries, uint32(class))
	}
	count := q.tuples
	if c.Sorted {
		count = q.multisets
	}
	if c.Modulus == nil { // for the refusal of a count that is too long
		if _, err := newRing(nil, 0, 0, q.groups); err != nil {
			return nil, err
		}
	}
	all, err := count()
	lost := new(big.Int)
	for x := range all {
		if quotient.Lost[x] {
			lost.Add(lost, &all[x])
		}
	}
	return lost, err
}

// between returns the census of the single heaps from one cut up to another.
func (q quotientCounter) between(from, to *big.Int) census {
	return q.classes.Frequencies(from, to, q.quotient.Order())
}

// empty returns the census of the one position with no heap.
func (q quotientCounter) empty() census {
	one := make(census, q.quotient.Order())
	one[monoid.Identity].SetInt64(1)
	return one
}

// addTimes adds to a census the positions of another, each beside so many positions of element x.
func (q quotientCounter) addTimes(to, from census, x monoid.Element, ways *big.Int) {
	var term big.Int
	for y := 0; y < len(from) && ways.Sign() != 0; y++ {
		if sum := &to[q.quotient.Times[x][y]]; from[y].Sign() != 0 {
			sum.Add(sum, term.Mul(&from[y], ways))
			if q.Modulus != nil {
				sum.Rem(sum, q.Modulus)
			}
		}
	}
}

func (q quotientCounter) product(a, b census) census {
	product := make(census, len(a))
	for x := 0; x < len(b) && q.job.Stopped() == nil; x++ {
		q.addTimes(product, a, monoid.Element(x), &b[x])
	}
	return product
}

// tuples raises the census of each group's heaps to the group's size, by repeated squaring.
func (q quotientCounter) tuples() (census, error) {
	all := q.empty()
	for i, size := range q.sizes {
		for power := q.between(q.cuts[0], q.cuts[i+1]); size > 0; size /= 2 {
			if size%2 == 1 {
				all = q.product(all, power)
			}
			if size > 1 {
				power = q.product(power, power)
			}
		}
	}
	return all, q.job.Stopped()
}

// multisets goes through the stretches between the cuts, and in each through the classes.
// Of n sizes in one class, j heaps can be chosen in (n+j-1 choose j) ways.
func (q quotientCounter) multisets() (census, error) {
	classes := len(slices.Compact(slices.Sorted(slices.Values(q.classes.Entries))))
	if err := tooMuch(float64(q.heaps) * float64(q.heaps) / 2 * float64(len(q.sizes)*classes*q.quotient.Order())); err != nil {
		return nil, err
	}
	chosen := make([]census, q.heaps+1) // by how many heaps there are so far
	for k := range chosen {
		chosen[k] = make(census, q.quotient.Order())
	}
	chosen[0] = q.empty()
	needed := 0
	for i, size := range q.sizes {
		stretch := q.between(q.cuts[i], q.cuts[i+1])
		for x := range stretch {
			q.choose(chosen, monoid.Element(x), &stretch[x])
		}
		needed += size
		for _, tooFew := range chosen[needed-size : needed] { // by now, at least those of the groups so far must be chosen
			clear(tooFew)
		}
	}
	return chosen[q.heaps], q.job.Stopped()
}

// choose lets any number of heaps of class x, from so many sizes, join those that are chosen.
func (q quotientCounter) choose(chosen []census, x monoid.Element, sizes *big.Int) {
	if sizes.Sign() == 0 {
		return
	}
	ways, powers := make([]big.Int, len(chosen)), make([]monoid.Element, len(chosen))
	exact := big.NewInt(1)
	for j := 1; j < len(chosen); j++ {
		exact.Quo(exact.Mul(exact, new(big.Int).Add(sizes, big.NewInt(int64(j-1)))), big.NewInt(int64(j)))
		ways[j].Set(exact)
		if q.Modulus != nil {
			ways[j].Mod(exact, q.Modulus)
		}
		powers[j] = q.quotient.Times[powers[j-1]][x]
	}
	for k := len(chosen) - 1; k > 0 && q.job.Stopped() == nil; k-- {
		for j := 1; j <= k; j++ {
			q.addTimes(chosen[k], chosen[k-j], powers[j], &ways[j])
		}
	}
}
