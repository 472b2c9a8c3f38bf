package count

import (
	"fmt"
	"iter"
	"math/big"

	"nimlab/builtins/base/limits"
)

// A ring is the whole numbers, or their remainders, in which a count is worked out times some divisor.
// Remainders cannot be divided by a factor of the modulus, so it keeps those modulo a multiple of that.
type ring struct {
	// The divisor is exact times invertible. Without a modulus, all of it is exact.
	exact, invertible *big.Int
	// modulus is the one that was asked for, and working is exact times that. Both may be nil.
	modulus, working *big.Int
}

// mostBits is the length of the longest number that a count works with.
const mostBits = 1 << 20

// newRing returns the ring for the divisor 2^twos times the factorial of some number.
func newRing(modulus *big.Int, twos, factorial int, g groups) (*ring, error) {
	tooLong := func(advice string) error {
		return &limits.LimitError{Message: fmt.Sprintf("the count needs numbers of more than %d digits; %s", mostBits*3/10, advice)}
	}
	if modulus == nil {
		if g.heaps*new(big.Int).Add(g.cuts[len(g.cuts)-1], big.NewInt(int64(factorial-1))).BitLen() > mostBits {
			return nil, tooLong("ask for it modulo some number")
		}
		exact := new(big.Int).MulRange(1, int64(factorial))
		return &ring{exact: exact.Lsh(exact, uint(twos))}, nil
	}
	r := &ring{exact: big.NewInt(1), invertible: big.NewInt(1), modulus: modulus}
	var factor, common big.Int
	for i := 1 - twos; i <= factorial; i++ {
		factor.SetInt64(int64(i))
		if i <= 0 {
			factor.SetInt64(2)
		}
		for common.GCD(nil, nil, &factor, modulus).BitLen() > 1 {
			r.exact.Mul(r.exact, &common)
			factor.Quo(&factor, &common)
		}
		r.invertible.Mod(r.invertible.Mul(r.invertible, &factor), modulus)
		if r.exact.BitLen() > mostBits/8 {
			return nil, tooLong("for so many sorted heaps, the modulus must have no small factor")
		}
	}
	r.working = new(big.Int).Mul(modulus, r.exact)
	return r, nil
}

func (r *ring) reduce(n *big.Int) *big.Int {
	if r.working == nil {
		return n
	}
	return n.Rem(n, r.working)
}

// divide returns n over the ring's divisor.
func (r *ring) divide(n *big.Int) *big.Int {
	n.Quo(n, r.exact)
	if r.modulus == nil || r.modulus.BitLen() == 1 {
		return n
	}
	return n.Mul(n, new(big.Int).ModInverse(r.invertible, r.modulus))
}

// tuples returns the sum of the signs of all positions.
func (r *ring) tuples(sums []*big.Int, g groups) *big.Int {
	product := big.NewInt(1)
	for i, size := range g.sizes {
		power := new(big.Int).Sub(sums[i+1], sums[0])
		r.reduce(product.Mul(product, power.Exp(power, big.NewInt(int64(size)), r.working)))
	}
	return product
}

// multisets returns the sum of the signs of the positions whose heaps ascend, times the factorial
// of their number. It chooses the heaps between each two cuts in turn: by the end of a stretch, at
// least those of the groups so far must be chosen. Its result means nothing if the job has stopped.
func (r *ring) multisets(job *limits.Job, sums []*big.Int, g groups) *big.Int {
	var chosen []big.Int // by how many heaps there are so far
	needed := 0
	for i, size := range g.sizes {
		var stretch []big.Int
		for k, sum := range r.series(job, new(big.Int).Sub(g.cuts[i+1], g.cuts[i]), new(big.Int).Sub(sums[i+1], sums[i]), g.heaps) {
			if len(g.sizes) > 1 {
				stretch = append(stretch, *new(big.Int).Set(sum))
			} else if k == g.heaps {
				return sum
			}
		}
		if job.Stopped() != nil {
			return new(big.Int)
		}
		needed += size
		chosen = r.join(chosen, stretch, needed)
	}
	return &chosen[g.heaps]
}

// series yields, for k from 0 to last, k! times the sum of the signs of the multisets of k heaps.
// There are so many sizes to choose from, whose own signs add up to some sum.
//
// With a sizes of sign +1 and b of sign -1, the sums are the coefficients of (1-x)^-a (1+x)^-b,
// and the derivative of that gives the recurrence.
func (r *ring) series(job *limits.Job, sizes, sum *big.Int, last int) iter.Seq2[int, *big.Int] {
	return func(yield func(int, *big.Int) bool) {
		before, now := new(big.Int), big.NewInt(1)
		var small, factor, first, second big.Int
		for k := 0; yield(k, now) && k < last && (k%256 != 255 || job.Stopped() == nil); k++ {
			factor.Mul(first.Add(sizes, small.SetInt64(int64(k-1))), second.SetInt64(int64(k)))
			before.Add(first.Mul(sum, now), second.Mul(&factor, before))
			before, now = now, r.reduce(before)
		}
	}
}

// join multiplies two series that hold k! times their coefficients, and drops the terms below some
// power. The first may be nil, which stands for 1.
func (r *ring) join(first, second []big.Int, least int) []big.Int {
	if first == nil {
		clear(second[:least])
		return second
	}
	joined := make([]big.Int, len(second))
	var binomial, term big.Int
	for k := least; k < len(joined); k++ {
		binomial.SetInt64(1)
		for i := 0; i <= k; i++ {
			joined[k].Add(&joined[k], term.Mul(term.Mul(&first[i], &second[k-i]), &binomial))
			binomial.Quo(binomial.Mul(&binomial, big.NewInt(int64(k-i))), big.NewInt(int64(i+1)))
		}
		r.reduce(&joined[k])
	}
	return joined
}
