package count

import (
	"cmp"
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
		column := values.Frequencies(new(big.Int), cut, size)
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
