package game

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"nimlab/builtins/base/limits"
)

// VectorTest is a function that says which vectors may be taken. It is asked
// about each vector at most once.
type VectorTest struct {
	// Run answers for the vectors that begin with prefix and end in each of lasts,
	// in order. With an error it returns the answers that it has.
	Run func(job *limits.Job, prefix, lasts []int) ([]bool, error)
	// Arity is the number of heaps that it takes, or 0 for any number.
	Arity int
	// ID and Code are as for a Hook.
	ID   string
	Code Code

	pages map[string]*page
	key   []byte
}

// A page holds the answers for pageSize vectors that differ in their last amount only.
type page struct{ asked, allowed []uint64 }

const (
	pageWords = 64
	pageSize  = 64 * pageWords
)

// page returns the page for a vector, long enough to hold it.
func (t *VectorTest) page(prefix []int, last int) *page {
	t.key = t.key[:0]
	for _, amount := range prefix {
		t.key = binary.AppendUvarint(t.key, uint64(amount))
	}
	t.key = binary.AppendUvarint(t.key, uint64(last/pageSize))
	p := t.pages[string(t.key)]
	if p == nil {
		p = new(page)
		if t.pages == nil {
			t.pages = map[string]*page{}
		}
		t.pages[string(t.key)] = p
		if last < pageSize && Heaps(prefix).Tokens() == 0 {
			p.asked, p.allowed = []uint64{1}, []uint64{0} // the test never sees all zeros
		}
	}
	if more := last%pageSize/64 + 1 - len(p.asked); more > 0 {
		p.asked, p.allowed = append(p.asked, make([]uint64, more)...), append(p.allowed, make([]uint64, more)...)
	}
	return p
}

func (t *VectorTest) ask(job *limits.Job, p *page, prefix, lasts []int) error {
	answers, err := t.Run(job, prefix, lasts)
	for i, allowed := range answers {
		word, bit := lasts[i]%pageSize/64, uint64(1)<<(lasts[i]%64)
		p.asked[word] |= bit
		if allowed {
			p.allowed[word] |= bit
		}
	}
	return Blame(job, "vectors", err)
}

// Allows reports whether a vector may be taken.
func (t *VectorTest) Allows(job *limits.Job, v []int) (bool, error) {
	prefix, last := v[:len(v)-1], v[len(v)-1]
	p, word := t.page(prefix, last), last%pageSize/64
	if p.asked[word]>>(last%64)&1 == 0 {
		if err := t.ask(job, p, prefix, []int{last}); err != nil {
			return false, err
		}
	}
	return p.allowed[word]>>(last%64)&1 == 1, nil
}

// Row returns, as a bitset, the last amounts up to bound that may follow prefix.
func (t *VectorTest) Row(job *limits.Job, prefix []int, bound int) ([]uint64, error) {
	row := make([]uint64, 0, bound/64+1)
	var lasts []int
	for first := 0; first <= bound; first += pageSize {
		end := min(bound, first+pageSize-1)
		p := t.page(prefix, end)
		lasts = slices.Grow(lasts[:0], end-first+1)
		for word := range (end-first)/64 + 1 {
			for open := ^p.asked[word]; open != 0; open &= open - 1 {
				if last := first + 64*word + bits.TrailingZeros64(open); last <= end {
					lasts = append(lasts, last)
				}
			}
		}
		if len(lasts) > 0 {
			if err := t.ask(job, p, prefix, lasts); err != nil {
				return nil, err
			}
		}
		row = append(row, p.allowed[:(end-first)/64+1]...)
	}
	row[bound/64] &= ^uint64(0) >> (63 - bound%64)
	return row, nil
}

// Reach returns how many times a vector can be taken from the heaps.
func Reach(heaps Heaps, v []int) int {
	times := MaxTokens
	for i, amount := range v {
		if amount > 0 {
			times = min(times, heaps[i]/amount)
		}
	}
	return times
}

// onRay reports whether v is a positive multiple of ray.
func onRay(v, ray []int) bool {
	times := Reach(v, ray)
	for i := range v {
		if v[i] != times*ray[i] {
			return false
		}
	}
	return times > 0
}

// Next steps v to its successor among the lists from all zeros up to bounds, in
// lexicographic order. After the last it returns false.
func Next(v, bounds []int) bool {
	for i := len(v) - 1; i >= 0; i-- {
		if v[i] < bounds[i] {
			v[i]++
			return true
		}
		v[i] = 0
	}
	return false
}

// eachWithSum visits the ways to fill v[i:], within bounds, that add up to sum.
func eachWithSum(v, bounds []int, i, sum int, visit func() bool) bool {
	if i == len(v) {
		return sum != 0 || visit()
	}
	for v[i] = max(0, sum-Heaps(bounds[i+1:]).Tokens()); v[i] <= min(sum, bounds[i]); v[i]++ {
		if !eachWithSum(v, bounds, i+1, sum-v[i], visit) {
			return false
		}
	}
	return true
}
