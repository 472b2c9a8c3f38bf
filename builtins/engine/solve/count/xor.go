package count

import (
	"cmp"
	"fmt"
	"iter"
	"math/big"
	"math/bits"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/huge"
	"nimlab/builtins/engine/solve/method"
	"nimlab/builtins/engine/solve/period"
)

// This file counts the positions whose heaps' values have some XOR.
//
// Each mask of bits gives a value the sign -1 if they share an odd number of bits, and else +1.
// The sign of an XOR is the product of the signs. Averaged over all masks, the sign of 0 is 1
// and that of any other value is 0. So the count is the average, over the masks, of the wanted
// value's sign times the sum of the positions' signs. That sum follows from the sums for single
// heaps, which are the Walsh-Hadamard transform of how often each value occurs.

// A spectrum is that transform, for the masks of so many bits.
type spectrum struct {
	bits  int
	lines []line
	// places finds a line by its sums.
	places map[string]int
}

// A line stands for all the masks that have the same sums.
type line struct {
	// sums has for each cut the sum of the signs of the heaps below it.
	sums []*big.Int
	// weight is the sum, over these masks, of the wanted value's sign.
	weight *big.Int
}

func (s *spectrum) add(sums []*big.Int, weight *big.Int) {
	var key []byte
	for _, sum := range sums {
		key = append(sum.Append(key, 32), ' ')
	}
	place, known := s.places[string(key)]
	if !known {
		place = len(s.lines)
		s.places[string(key)], s.lines = place, append(s.lines, line{sums, new(big.Int)})
	}
	s.lines[place].weight.Add(s.lines[place].weight, weight)
}

func signed(n *big.Int, odd uint64) *big.Int {
	if odd&1 == 1 {
		return new(big.Int).Neg(n)
	}
	return n
}

// byValues counts independent heaps in normal play.
func (c *counter) byValues() (*big.Int, error) {
	const mostRisingBits = 22 // values that rise with the heaps are written out, and the transform is as long
	if c.Total || c.rules.Misere || !c.rules.UsesOnly(game.IndependentKeys) {
		return nil, method.ErrDeclined
	}
	largest := c.Bounds.Largest()
	values, err := c.analyzer.HeapSequence(c.job, largest, method.Values)
	if err != nil {
		return nil, err
	}
	if values.Saltus != 0 {
		if largest.BitLen() > mostRisingBits {
			return nil, method.ErrDeclined
		}
		for heap := len(values.Entries); heap <= int(largest.Int64()); heap++ {
			values.Entries = append(values.Entries, values.Entries[heap-values.Length]+uint32(values.Saltus))
		}
		values.Period = period.Period{}
	}
	g := c.groups()
	s, err := transform(c.job, values, g.cuts, c.wanted())
	if err != nil {
		return nil, err
	}
	return c.average(s, g)
}

func transform(job *limits.Job, values period.Sequence, cuts []*big.Int, wanted int) (*spectrum, error) {
	const bytesEach = 200
	s := &spectrum{bits: bits.Len32(slices.Max(values.Entries)), places: map[string]int{}}
	size := 1 << s.bits
	if wanted >= size {
		return s, nil
	}
	if err := job.Reserve("this count", bytesEach*limits.Bytes(size)*limits.Bytes(len(cuts))); err != nil {
		return nil, err
	}
	columns := make([][]big.Int, len(cuts))
	for i, cut := range cuts {
		column := values.Frequencies(cut, size)
		for half := 1; half < size && cut.Sign() > 0; half *= 2 {
			for low := 0; low < size; low = (low + 1 + half) &^ half {
				x, y := &column[low], &column[low+half]
				x.Add(x, y)
				y.Sub(x, y.Lsh(y, 1))
			}
			if err := job.Stopped(); err != nil {
				return nil, err
			}
		}
		columns[i] = column
	}
	for mask := range size {
		sums := make([]*big.Int, len(cuts))
		for i := range sums {
			sums[i] = &columns[i][mask]
		}
		s.add(sums, signed(big.NewInt(1), uint64(bits.OnesCount(uint(mask&wanted)))))
	}
	return s, nil
}

// byNimsRule counts Nim positions. In misère play, those with no heap above 1 have the other outcome.
func (c *counter) byNimsRule() (*big.Int, error) {
	if c.Total || !c.rules.Any || !c.rules.UsesOnly(game.IndependentKeys) {
		return nil, method.ErrDeclined
	}
	n, err := c.nimPositions(c.wanted())
	if err != nil || !c.rules.Misere || c.Least.BitLen() > 1 {
		return n, err
	}
	ones := *c
	ones.Bounds = make(huge.Heaps, len(c.Bounds))
	for i, bound := range c.Bounds {
		ones.Bounds[i] = big.NewInt(int64(bound.Sign()))
	}
	even, evenErr := ones.nimPositions(0)
	odd, oddErr := ones.nimPositions(1)
	if err := cmp.Or(evenErr, oddErr); err != nil {
		return nil, err
	}
	return n.Add(n, odd.Sub(odd, even)), nil
}

// nimPositions counts those with some nim-sum. Its transform needs no table.
//
// Take a mask whose lowest bit is k. The signs of each whole block of 2^(k+1) heaps cancel, so
// the sum below a cut depends on the cut's lower bits alone, except for its sign. The higher bits
// of the mask give the signs of all the cuts, and of the nim-sum, by a linear map. So each pattern
// of signs in the span of that map belongs to equally many masks.
func (c *counter) nimPositions(nimSum int) (*big.Int, error) {
	const mostPatterns = 1 << 12
	g, wanted := c.groups(), big.NewInt(int64(nimSum))
	s := &spectrum{bits: max(g.cuts[len(g.cuts)-1].BitLen(), wanted.BitLen()), places: map[string]int{}}
	s.add(g.cuts, big.NewInt(1))
	// Bit 0 of a pattern is the sign of the nim-sum, and bit i+1 that of cut i. But where
	// the sums are simply multiplied, only the product of all those signs matters.
	numbers := append([]*big.Int{wanted}, g.cuts...)
	if !c.Sorted && c.Least.Sign() == 0 {
		numbers = []*big.Int{new(big.Int).Set(wanted)}
		for _, bound := range c.Bounds {
			numbers[0].Xor(numbers[0], new(big.Int).Add(bound, big.NewInt(1)))
		}
	}
	span := []uint64{0}
	for k := s.bits - 1; k >= 0; k-- {
		if len(span) > mostPatterns || len(numbers) > 64 {
			return nil, &limits.LimitError{Message: "with sorted or least, Nim can be counted for only about 10 different bounds"}
		}
		masks, sizes := new(big.Int).Lsh(big.NewInt(1), uint(s.bits-k-bits.Len(uint(len(span))))), make([]*big.Int, len(g.cuts))
		for i, cut := range g.cuts {
			sizes[i] = lastBlock(cut, k)
		}
		for _, pattern := range span {
			sums := make([]*big.Int, len(sizes))
			for i, size := range sizes {
				sums[i] = signed(size, pattern>>(i+1))
			}
			s.add(sums, signed(masks, pattern^uint64(wanted.Bit(k))))
		}
		var row uint64
		for i, n := range numbers {
			row |= uint64(n.Bit(k)) << i
		}
		if !slices.Contains(span, row) {
			for _, pattern := range span {
				span = append(span, pattern^row)
			}
		}
	}
	return c.average(s, g)
}

// lastBlock returns by how many the numbers below a cut without bit k exceed those with it.
func lastBlock(cut *big.Int, k int) *big.Int {
	block := new(big.Int).Lsh(big.NewInt(1), uint(k+1))
	rest := new(big.Int).Mod(cut, block)
	if rest.Bit(k) == 1 {
		rest.Sub(block, rest)
	}
	return rest
}

// average returns the count that a spectrum gives.
func (c *counter) average(s *spectrum, g groups) (*big.Int, error) {
	factorial := 0
	if c.Sorted {
		factorial = g.heaps
	}
	r, err := newRing(c.Modulus, s.bits, factorial, g)
	if err != nil {
		return nil, err
	}
	steps := float64(len(g.sizes))
	if c.Sorted {
		steps = float64(g.heaps) * (1 + float64(g.heaps)*(steps-1))
	}
	if err := tooMuch(steps * float64(len(s.lines))); err != nil {
		return nil, err
	}
	task := c.job.Begin("counting", len(s.lines))
	defer task.End()
	total := new(big.Int)
	for done, l := range s.lines {
		if l.weight.Sign() == 0 {
			continue
		}
		var sum *big.Int
		if c.Sorted {
			sum = r.multisets(c.job, l.sums, g)
		} else {
			sum = r.tuples(l.sums, g)
		}
		if err := task.Step(done); err != nil {
			return nil, err
		}
		r.reduce(total.Add(total, sum.Mul(sum, l.weight)))
	}
	return r.divide(total), nil
}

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
