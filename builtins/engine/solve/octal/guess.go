package octal

import (
	"bytes"
	"cmp"
	"slices"
)

// Where rare heaps have become scarce, the engine works on a block of heaps at a time:
//
//  1. It finds the common options that come from splitting off a large rare heap,
//     for the whole block at once. The other part lies before the block.
//  2. Heap by heap it adds those from the small rare heaps, and guesses that the
//     value is the least common one still unseen.
//  3. It proves the guesses, by finding a split for each rare value below them,
//     again for the whole block at once. A guess with no proof is thrown away,
//     with all after it, and that heap is computed the long way.
//
// A guess that is kept is the mex: every smaller value, common or rare, has been shown
// to be an option, and steps 1 and 2 saw all the options that are common.

const (
	lanes       = 4 // heaps that are guessed together, each in 16 bits of one word
	everyLane   = 0x0001_0001_0001_0001
	widestGuess = 1024 // the largest bound at which guessing is tried
)

// A guesser holds what guessing needs. All but history is made anew when it is stale.
type guesser struct {
	history
	stale bool

	commonFor [][2]uint64 // for each value, all ones if it is common at even heaps, and at odd ones
	near      []rareHeap  // the rare heaps that far leaves out
	listed    int         // how many rare heaps far was made from
	covered   int         // and how many near was
	far       [][]batch   // by value: the splits with a large rare part
	witnesses [][]batch   // by value: the splits likeliest to have it
	early     [][]int32   // by value: the first heaps that have it
	popular   []int       // the values that have come, the most frequent first
	largest   int
	madeAt    int
	needs     []block // by value
	seen      []byte  // a row for each heap of the block
}

// canGuess reports whether guesses are likely to pay. They are wrong just where a new rare heap comes.
func (e *Engine) canGuess(heap int) bool {
	const calm = 400 // heaps since the last rare one
	return heap > 2*blockHeaps+2*len(e.Octal) && e.bound <= widestGuess && len(e.rare) < heap/4 &&
		(len(e.rare) == 0 || heap > e.rare[len(e.rare)-1].heap+len(e.Octal)+calm)
}

// count returns how many heaps so far have a value.
func (e *Engine) count(value int) int { return e.counts[0][value] + e.counts[1][value] }

// refresh fits the guesser to the present mask and counts.
func (e *Engine) refresh(g []uint16) {
	w := &guesser{
		history: e.guesser.history, seen: e.guesser.seen, listed: len(e.rare), covered: len(e.rare),
		madeAt: len(g), needs: make([]block, e.bound),
		commonFor: make([][2]uint64, e.bound),
		far:       make([][]batch, e.bound), witnesses: make([][]batch, e.bound), early: make([][]int32, e.bound),
	}
	if size := blockHeaps*e.bound + len(e.seen); len(w.seen) < size {
		w.seen = make([]byte, size)
	}
	for heap := 1; heap < min(probeReach/4, (len(g)-len(e.Octal))/2-64); heap++ { // so that the parts differ
		w.early[g[heap]] = append(w.early[g[heap]], int32(heap))
	}
	for value := range e.bound {
		if e.count(value) > 0 {
			w.popular, w.largest = append(w.popular, value), value
		}
		for parity := range 2 {
			if e.common(value, parity) {
				w.commonFor[value][parity] = ^uint64(0)
			}
		}
	}
	slices.SortFunc(w.popular, func(a, b int) int { return cmp.Compare(e.count(b), e.count(a)) })
	for _, r := range e.rare {
		if !e.isFar(r) {
			w.near = append(w.near, r)
		}
	}
	e.guesser = w
}

// addProbesFor adds to the far lists the splits whose other part has a value that has just come for the first time.
func (e *Engine) addProbesFor(value int) {
	w := e.guesser
	w.largest = max(w.largest, value)
	if w.stale {
		return
	}
	for _, r := range e.rare[:w.listed] {
		if target := value ^ int(uint16(r.value)); e.isFar(r) && w.far[target] != nil {
			var list probeList
			for _, k := range e.splitting {
				list.add(r.heap+k, value)
			}
			w.far[target] = append(w.far[target], list.finish()...)
		}
	}
}

// isFar reports whether splitting off a rare heap leaves a part before the block, and within the history.
func (e *Engine) isFar(r rareHeap) bool {
	return r.heap >= blockHeaps && r.heap+len(e.Octal) < probeReach
}

// farFor lists the splits with a large rare part that could have a value.
func (e *Engine) farFor(value int) []batch {
	w := e.guesser
	if w.far[value] == nil {
		var list probeList
		for _, r := range e.rare[:w.listed] {
			for _, k := range e.splitting {
				if other := value ^ int(uint16(r.value)); e.isFar(r) && e.count(other) > 0 {
					list.add(r.heap+k, other)
				}
			}
		}
		w.far[value] = list.finish()
	}
	return w.far[value]
}

// witnessesFor lists splits that are likely to have a value: those whose small part is an
// early heap that makes the value together with one of the most frequent values.
func (e *Engine) witnessesFor(value int) []batch {
	const mostPartners, mostProbes = 64, 3000
	w := e.guesser
	if w.witnesses[value] != nil {
		return w.witnesses[value]
	}
	var partners []int
	for _, other := range w.popular {
		if len(w.early[other^value]) > 0 && len(partners) < mostPartners && 16*e.count(other) > e.count(append(partners, other)[0]) {
			partners = append(partners, other)
		}
	}
	var list probeList
	// Neighbouring values are far from independent, so the partners take turns.
	for round, probes, before := 0, 0, -1; probes < min(mostProbes, 64*len(w.popular)) && probes > before; round++ {
		before = probes
		for _, other := range partners {
			if parts := w.early[other^value]; round < len(parts) {
				list.add(int(parts[round])+e.splitting[0], other)
				probes++
			}
		}
	}
	w.witnesses[value] = list.finish()
	return w.witnesses[value]
}

// guess appends what it can prove of the next block, up to heap last. sure says
// that it proved all of it.
func (e *Engine) guess(g []uint16, last int) (_ []uint16, sure bool) {
	if w := e.guesser; w.stale || len(g) > 3*w.madeAt || len(e.rare) > w.listed+w.listed/8+8 {
		e.refresh(g)
	}
	w, first, base := e.guesser, len(g), len(g)/64*64
	end := min(last+1, base+blockHeaps)
	w.near, w.covered = append(w.near, e.rare[w.covered:]...), len(e.rare)
	w.note(g, e.bound)
	e.markFar(base, span(first-base, end-base))
	for sure = true; len(g) < end && sure; {
		g, sure = e.guessLanes(g, w.seen[(len(g)-base)*e.bound:], min(lanes, end-len(g)))
	}
	w.note(g, e.bound)
	proved := e.proved(g, base, span(first-base, len(g)-base))
	if proved < len(g) {
		w.forget(g, proved)
		g, sure = g[:proved], false
	}
	for heap := first; heap < len(g); heap++ {
		e.counts[heap&1][g[heap]]++
	}
	e.Effort += float64((end - first) * (len(e.rare)*len(e.splitting) + 32))
	return g, sure
}

// commonAt keeps those of some heaps at which a value is common.
func (w *guesser) commonAt(value int, heaps block) block {
	const even = 0x5555_5555_5555_5555
	mask := w.commonFor[value][0]&even | w.commonFor[value][1]&(even<<1)
	for i := range heaps {
		heaps[i] &= mask
	}
	return heaps
}

// markFar leaves unseen, in each heap's row, the common values that no large rare part gives it.
func (e *Engine) markFar(base int, heaps block) {
	w := e.guesser
	rows := w.seen[:blockHeaps*e.bound]
	rows[0] = 1
	for filled := 1; filled < len(rows); filled *= 2 {
		copy(rows[filled:], rows[:filled])
	}
	values := w.largest + 1
	e.strikeAll(values, base, e.farFor, func(value int) block { return w.commonAt(value, heaps) })
	for value, unseen := range w.needs[:values] {
		unseen.each(func(i int) { rows[i*e.bound+value] = 0 })
	}
}

// strikeAll leaves in needs, for each of the first values, those of its heaps for which no probe succeeds.
func (e *Engine) strikeAll(values, base int, probes func(value int) []batch, heaps func(value int) block) {
	const group = 4 // neighbouring values share rows of the history, and so a core
	w := e.guesser
	strike := func(i int) {
		for value := group * i; value < min(values, group*(i+1)); value++ {
			w.needs[value] = heaps(value)
			if w.needs[value] != (block{}) {
				w.strike(&w.needs[value], probes(value), base)
			}
		}
	}
	groups := (values + group - 1) / group
	if values > 64 {
		e.secondCore.share(groups, strike)
	} else {
		for i := range groups {
			strike(i)
		}
	}
}

// guessLanes appends count guesses, whose rows start seen. It fails at a value that has not come before.
func (e *Engine) guessLanes(g []uint16, seen []byte, count int) (_ []uint16, ok bool) {
	near, tiny := e.guesser.near, 0
	for tiny < len(near) && near[tiny].heap < lanes {
		tiny++
	}
	for _, k := range e.splitting {
		markLanes((*[1 << 16]byte)(seen), uint64(e.bound)*0x0003_0002_0001_0000, g, len(g)-k, near[tiny:])
	}
	for lane := range count {
		row := seen[lane*e.bound:][:e.bound]
		for _, k := range e.splitting {
			for _, r := range near[:tiny] {
				row[uint16(r.value)^g[len(g)-k-r.heap]] = 1
			}
		}
		e.markTakes(row, g)
		value := bytes.IndexByte(row, 0)
		if value < 0 || e.count(value) == 0 {
			return g, false
		}
		g = append(g, uint16(value))
	}
	return g, true
}

// markLanes marks the splits of rest, and of the next three numbers, that have
// one of some rare parts. rows holds in each lane the offset of that lane's row.
func markLanes(seen *[1 << 16]byte, rows uint64, g []uint16, rest int, rare []rareHeap) {
	for _, r := range rare {
		other := (*[lanes]uint16)(g[rest-r.heap:])
		x := rows ^ r.value ^ (uint64(other[0]) | uint64(other[1])<<16 | uint64(other[2])<<32 | uint64(other[3])<<48)
		seen[uint16(x)], seen[uint32(x)>>16], seen[uint16(x>>32)], seen[x>>48] = 1, 1, 1, 1
	}
}

// proved returns the first of the guessed heaps that lacks a split for some rare
// value below its guess, or the end of g.
func (e *Engine) proved(g []uint16, base int, above block) (end int) {
	w := e.guesser
	values := 0
	for ; above != (block{}); values++ { // above is the guesses above that value
		own, common := w.having(values, base), w.commonAt(values, above)
		for i := range above {
			above[i] &^= own[i]
			w.needs[values][i] = above[i] &^ common[i]
		}
	}
	e.strikeAll(values, base, e.witnessesFor, func(value int) block { return w.needs[value] })
	end = len(g)
	for value, need := range w.needs[:values] {
		need.each(func(i int) {
			if heap := base + i; heap < end && !e.hasOption(g[:heap], value) {
				end = heap
			}
		})
	}
	return end
}

// hasOption reports whether the next heap has a move to some value.
func (e *Engine) hasOption(g []uint16, value int) bool {
	for _, k := range e.taking {
		if e.Octal.Takes(len(g), k) && int(g[len(g)-k]) == value {
			return true
		}
	}
	for a := 1; a <= len(g)/2; a += splitStride {
		for _, k := range e.splitting {
			for a, last := a, min(a+splitStride-1, e.Splits(len(g), k)); a <= last; a++ {
				if int(g[a]^g[len(g)-k-a]) == value {
					return true
				}
			}
		}
	}
	return false
}
