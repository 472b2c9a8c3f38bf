package game

import (
	"encoding/binary"
	"errors"
	"math/bits"
	"runtime"
	"slices"
	"sync"

	"nimlab/builtins/base/limits"
)

// VectorTest is a function that says which vectors may be taken. It is never asked
// about the vector of all zeros. Its answers are kept, and it is asked about each
// vector at most once; but a quick test keeps only some answers for small vectors,
// which a search wants again and again.
type VectorTest struct {
	// Run answers for the vectors that begin with prefix and end in each of lasts,
	// in order. With an error it returns the answers that it has.
	Run func(job *limits.Job, prefix, lasts []int) ([]bool, error)
	// Native, if not nil, is a faster way to the same answers.
	Native NativeTest
	// Arity is the number of heaps that it takes, or 0 for any number.
	Arity int
	// Fingerprint and Code are as for a Hook.
	Fingerprint func() uint64
	Code        Code

	pages   map[string]*page
	key     []byte
	version uint64 // of Native, when the pages were begun
	// recent is the first page of recentPrefix, or nil. A walk stays on one page for long.
	recent       *page
	recentPrefix []int
}

// NativeTest is a vectors function that runs without its script. It is for one
// goroutine at a time.
type NativeTest interface {
	// Ask answers for one vector, which it does not keep. If ok is false, only Run can answer.
	Ask(job *limits.Job, v []int) (allowed, ok bool)
	// Status returns a version that changes if the function does, as through an
	// upvalue, and whether Ask is about as quick as finding a page of answers.
	Status() (version uint64, quick bool)
	// Fork returns a copy for another goroutine, which is good until a script next
	// runs. It returns nil if the function cannot run natively.
	Fork() NativeTest
}

// ErrNeedsScript is a fork's error for a vector that only Allows can answer for.
var ErrNeedsScript = errors.New("the script itself must be asked about this vector")

// IsNative reports whether the test is quick, so that its memory does not grow with what it is asked.
func (t *VectorTest) IsNative() bool {
	if t.Native == nil {
		return false
	}
	version, quick := t.Native.Status()
	if version != t.version {
		t.version, t.pages, t.recent = version, nil, nil
	}
	return quick
}

// Fork returns an Allows for one other goroutine, or nil if the test cannot run on
// one. Its only error is ErrNeedsScript.
func (t *VectorTest) Fork() func(job *limits.Job, v []int) (bool, error) {
	fork := t.forkNative()
	if fork == nil {
		return nil
	}
	return func(job *limits.Job, v []int) (bool, error) {
		if isZero(v) {
			return false, nil
		}
		allowed, ok := fork.Ask(job, v)
		if !ok {
			return false, ErrNeedsScript
		}
		return allowed, nil
	}
}

func (t *VectorTest) forkNative() NativeTest {
	if t.Native == nil {
		return nil
	}
	return t.Native.Fork()
}

func isZero(v []int) bool { return Heaps(v).Tokens() == 0 }

// Allows reports whether a vector may be taken. It does not keep v.
func (t *VectorTest) Allows(job *limits.Job, v []int) (bool, error) {
	const mostSmall, mostPages = 1024, 1 << 14 // for a quick test
	prefix, last, quick := v[:len(v)-1], v[len(v)-1], t.IsNative()
	p, word, bit := t.recent, uint(last)%pageSize/64, uint64(1)<<(uint(last)%64)
	if p == nil || last >= 64*len(p.asked) || !slices.Equal(prefix, t.recentPrefix) {
		tokens := Heaps(v).Tokens()
		if quick && tokens > 0 && (tokens > mostSmall || len(t.pages) >= mostPages) {
			if allowed, ok := t.Native.Ask(job, v); ok {
				return allowed, nil
			}
		}
		p = t.page(prefix, last)
		if last < pageSize {
			t.recent, t.recentPrefix = p, append(t.recentPrefix[:0], prefix...)
		}
	}
	if p.asked[word]&bit == 0 {
		one := stretch{prefix: prefix, first: last - last%64, open: []uint64{bit}, allowed: p.allowed[word : word+1]}
		if err := t.answer(job, one); err != nil {
			return false, err
		}
		p.asked[word] |= bit
	}
	return p.allowed[word]&bit != 0, nil
}

// Row returns, as a bitset, the last amounts up to bound that may follow prefix.
func (t *VectorTest) Row(job *limits.Job, prefix []int, bound int) ([]uint64, error) {
	if t.IsNative() {
		whole := stretch{prefix: prefix, open: upTo(bound), allowed: make([]uint64, bound/64+1)}
		if isZero(prefix) {
			whole.open[0] &^= 1
		}
		if err := t.answer(job, whole); err != nil {
			return nil, err
		}
		return whole.allowed, nil
	}
	row := make([]uint64, 0, bound/64+1)
	for first := 0; first <= bound; first += pageSize {
		end := min(bound, first+pageSize-1)
		p, wanted := t.page(prefix, end), upTo(end-first)
		part := stretch{prefix: prefix, first: first, open: slices.Clone(wanted), allowed: p.allowed}
		for word := range wanted {
			part.open[word] &^= p.asked[word]
		}
		if err := t.answer(job, part); err != nil {
			return nil, err
		}
		for word := range wanted {
			p.asked[word] |= wanted[word]
			row = append(row, p.allowed[word]&wanted[word])
		}
	}
	return row, nil
}

// upTo returns the bitset of the numbers from 0 to bound.
func upTo(bound int) []uint64 {
	set := slices.Repeat([]uint64{^uint64(0)}, bound/64+1)
	set[bound/64] >>= 63 - bound%64
	return set
}

// A page holds the answers for pageSize vectors that differ in their last amount only.
type page struct{ asked, allowed []uint64 }

const pageSize = 64 * 64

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
		if last < pageSize && isZero(prefix) {
			p.asked, p.allowed = []uint64{1}, []uint64{0} // the test never sees all zeros
		}
	}
	more := last%pageSize/64 + 1 - len(p.asked)
	if more > 0 {
		p.asked, p.allowed = append(p.asked, make([]uint64, more)...), append(p.allowed, make([]uint64, more)...)
	}
	return p
}

// A stretch is some vectors that differ in their last amount only. In its bitsets,
// bit i stands for the last amount first + i.
type stretch struct {
	prefix  []int
	first   int
	open    []uint64 // those that have no answer yet
	allowed []uint64
}

// answer fills in the allowed vectors among those that are open. It asks natively
// first, and then asks the script about any that are left.
func (t *VectorTest) answer(job *limits.Job, s stretch) error {
	if t.Native != nil {
		t.answerNatively(job, s)
	}
	var lasts []int
	for start := 0; start < len(s.open); start += pageSize / 64 {
		lasts = lasts[:0]
		for word := start; word < min(len(s.open), start+pageSize/64); word++ {
			for open := s.open[word]; open != 0; open &= open - 1 {
				lasts = append(lasts, s.first+64*word+bits.TrailingZeros64(open))
			}
		}
		if len(lasts) == 0 {
			continue
		}
		answers, err := t.Run(job, s.prefix, lasts)
		if err != nil {
			return Blame(job, "vectors", err)
		}
		for i, allowed := range answers {
			if allowed {
				s.allowed[(lasts[i]-s.first)/64] |= 1 << (lasts[i] % 64)
			}
		}
	}
	return nil
}

// answerNatively gives each core an equal share of a stretch that is long enough to repay that.
func (t *VectorTest) answerNatively(job *limits.Job, s stretch) {
	const leastShare = 32 // words
	open := 0
	for _, word := range s.open {
		open += bits.OnesCount64(word)
	}
	var helpers sync.WaitGroup
	end := len(s.open)
	if open >= 2*64*leastShare {
		for shares := min(runtime.GOMAXPROCS(0), open/64/leastShare); shares > 1; shares-- {
			fork := t.Native.Fork()
			if fork == nil {
				break
			}
			from, to := end-end/shares, end
			helpers.Go(func() { s.ask(job, fork, from, to) })
			end = from
		}
	}
	s.ask(job, t.Native, 0, end)
	helpers.Wait()
}

// ask puts the open vectors in some words to a test, and closes those that it answers.
func (s stretch) ask(job *limits.Job, test NativeTest, from, to int) {
	v := append(slices.Clone(s.prefix), 0)
	for word := from; word < to; word++ {
		for open := s.open[word]; open != 0; open &= open - 1 {
			bit := open & -open
			v[len(v)-1] = s.first + 64*word + bits.TrailingZeros64(open)
			allowed, ok := test.Ask(job, v)
			if ok {
				s.open[word] &^= bit
			} else if job.Stopped() != nil {
				return
			}
			if ok && allowed {
				s.allowed[word] |= bit
			}
		}
	}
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
