// Package sequence computes Stern's sequence and Beatty sequences in exact
// integer arithmetic. It may not import Lua, and never uses floating point for an answer.
package sequence

import (
	"errors"
	"math/big"
	"math/bits"
	"sync"

	"nimlab/builtins/base/limits"
)

// Fusc returns term n of Stern's sequence.
//
// It keeps a and b such that the answer is a*fusc(n) + b*fusc(n+1) while it halves n.
// An odd n adds a to b and an even n adds b to a, by the sequence's definition.
// When n reaches 0 the answer is b, since fusc(0) = 0 and fusc(1) = 1.
func Fusc(n uint64) uint64 {
	a, b := uint64(1), uint64(0)
	for ; n != 0; n >>= 1 {
		odd := -(n & 1) // all ones or all zeros, so that no branch has to be guessed
		a, b = a+b&^odd, b+a&odd
	}
	return b
}

// wordMatrix is all the steps of Fusc for one word, as a matrix. It multiplies, from
// the lowest bit of n up, [1 1; 0 1] for a one and [1 0; 1 1] for a zero. Its second
// column is fusc(n), fusc(n+1), and the matrix of a longer number is the product of
// those of its words. The entries are at most the 65th Fibonacci number.
func wordMatrix(n uint64) [4]uint64 {
	a, b, c, d := uint64(1), uint64(0), uint64(0), uint64(1)
	for range bits.UintSize {
		odd := -(n & 1)
		a, b, c, d = a+b&^odd, b+a&odd, c+d&^odd, d+c&odd
		n >>= 1
	}
	return [4]uint64{a, b, c, d}
}

// FuscBig returns term n of Stern's sequence, for n >= 0.
func FuscBig(job *limits.Job, n *big.Int) (*big.Int, error) {
	m, err := bigProduct(job, n, 1)
	return m[0][0], err
}

// Ratio returns fusc(n) and fusc(n+1), for n >= 0.
func Ratio(job *limits.Job, n *big.Int) (p, q *big.Int, err error) {
	m, err := bigProduct(job, n, 2)
	return m[0][0], m[1][0], err
}

// A matrix has one or two rows and one or two columns. The rest is nil.
type matrix [2][2]*big.Int

// bigProduct returns the second column of the matrix of n, down to so many rows.
func bigProduct(job *limits.Job, n *big.Int, rows int) (matrix, error) {
	digits := n.Bits()
	if len(digits) < parallelWords {
		return product(job, digits, rows, 1), job.Stopped()
	}
	if err := job.Reserve("fusc of this number", limits.Bytes(n.BitLen())); err != nil {
		return matrix{}, err
	}
	m, err := limits.Detach(job, func() matrix { return product(job, digits, rows, 1) })
	return m, errors.Join(err, job.Stopped())
}

// parallelWords is the length from which the halves of a product are worth a core each.
const parallelWords = 2048

// product multiplies the matrices of words as a balanced tree, so that the work
// lies in a few large multiplications. It keeps only the first rows and the last
// columns, which halves the work along both edges of the tree.
func product(job *limits.Job, words []big.Word, rows, columns int) (m matrix) {
	if len(words) >= parallelWords && job.Err() != nil { // the caller discards a stopped product
		words = nil
	}
	if len(words) <= leafWords {
		return leaf(words, rows, columns)
	}
	var low, high matrix
	half, parallel := len(words)/2, len(words) >= parallelWords
	both(parallel,
		func() { low = product(job, words[:half], rows, 2) },
		func() { high = product(job, words[half:], 2, columns) })
	var terms [2]matrix
	term := func(k int) func() {
		return func() {
			for i := range rows {
				for j := range columns {
					terms[k][i][j] = mul(low[i][k], high[k][j])
				}
			}
		}
	}
	both(parallel, term(0), term(1))
	for i := range rows {
		for j := range columns {
			m[i][j] = terms[0][i][j].Add(terms[0][i][j], terms[1][i][j])
		}
	}
	return m
}

// leafWords is the length up to which multiplying word by word beats a tree.
const leafWords = 40

// leaf is product for a few words. It multiplies each row in place, and allocates little.
func leaf(words []big.Word, rows, columns int) (m matrix) {
	var entries [2][2][]big.Word
	for i := range rows {
		for j := range 2 {
			entries[i][j] = make([]big.Word, 1, len(words)+1)
		}
		entries[i][i][0] = 1
	}
	for _, word := range words {
		factor := wordMatrix(uint64(word))
		for i := range rows {
			entries[i][0], entries[i][1] = timesSmall(entries[i][0], entries[i][1], &factor)
		}
	}
	for i := range rows {
		for j := range columns {
			m[i][j] = new(big.Int).SetBits(entries[i][j+2-columns])
		}
	}
	return m
}

// timesSmall multiplies a row, whose two entries are equally long, by the matrix of one word.
func timesSmall(x, y []big.Word, m *[4]uint64) (_, _ []big.Word) {
	var carryX, carryY uint64
	for i := range x {
		a, b := uint64(x[i]), uint64(y[i])
		x[i], carryX = dot(a, m[0], b, m[2], carryX)
		y[i], carryY = dot(a, m[1], b, m[3], carryY)
	}
	if carryX|carryY != 0 {
		return append(x, big.Word(carryX)), append(y, big.Word(carryY))
	}
	return x, y
}

// dot returns a*p + b*q + carry in two words. p and q are far below 2^63.
func dot(a, p, b, q, carry uint64) (_ big.Word, high uint64) {
	high, low := bits.Mul64(a, p)
	high2, low2 := bits.Mul64(b, q)
	low, over := bits.Add64(low, low2, 0)
	low, over2 := bits.Add64(low, carry, 0)
	return big.Word(low), high + high2 + over + over2
}

// both runs two functions, side by side if parallel is set.
func both(parallel bool, first, second func()) {
	if !parallel {
		first()
		second()
		return
	}
	var wg sync.WaitGroup
	wg.Go(first)
	second()
	wg.Wait()
}

// Index returns the n for which fusc(n)/fusc(n+1) is p/q.
func Index(job *limits.Job, p, q *big.Int) (*big.Int, error) {
	if p.Sign() <= 0 || q.Sign() <= 0 {
		return nil, errors.New("p and q must be at least 1: the list holds the positive rationals")
	}
	// The terms of the continued fraction are the runs of ones and zeros in n, from its lowest bit.
	var runs []int
	var length limits.Bytes
	p, q = new(big.Int).Set(p), new(big.Int).Set(q)
	for run, rest := new(big.Int), new(big.Int); q.Sign() > 0; p, q, rest = q, rest, p {
		run.QuoRem(p, q, rest)
		size, _ := run.Float64()
		length += limits.Bytes(size)
		if err := errors.Join(job.Stopped(), job.Reserve("this index", length/8)); err != nil {
			return nil, err
		}
		runs = append(runs, int(run.Int64()))
	}
	digits, at := make([]big.Word, int(length)/bits.UintSize+1), 0
	for i, run := range runs {
		for end := at + run; i%2 == 0 && at < end; at++ {
			digits[at/bits.UintSize] |= 1 << (at % bits.UintSize)
		}
		at += i % 2 * run
	}
	n := new(big.Int).SetBits(digits)
	return n.SetBit(n, at-1, 1), nil // the top bit is a one, even if the last run is of zeros
}
