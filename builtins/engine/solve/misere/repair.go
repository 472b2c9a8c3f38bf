package misere

import (
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/solve/misere/monoid"
)

// repair returns a candidate that is right up to and including the least failure
// of another. Nothing here needs to be trusted, since every candidate is verified.
//
// The failure shares its element with an earlier position. So the monoid is
// multiplied by counters of heaps, until the failure is the least position of its
// element. Each new element takes the outcome of its least position, and then the
// elements that no sum tells apart are merged.
func repair(w *work, moves *heapMoves, wrong *candidate, failure []int) (*candidate, error) {
	var counters []counter
	counted := map[int]bool{}
	for twin := wrong.Least(int(wrong.Product(wrong.classes, failure))); ; {
		if heap, differ := firstDifference(failure, twin); differ {
			counters = append(counters, newCounter(wrong, failure, heap, counted[heap]))
			counted[heap] = true
		}
		p, err := newProduct(w, wrong, counters)
		if err != nil {
			return nil, err
		}
		twin = p.Least(int(p.element(p.codeOf(failure))))
		if slices.Equal(twin, failure) {
			return p.candidate(w, moves)
		}
	}
}

// firstDifference returns the largest heap of which a position has more than an earlier one.
func firstDifference(position, earlier []int) (heap int, differ bool) {
	for i, heap := range position {
		if i == len(earlier) || earlier[i] != heap {
			return heap, true
		}
	}
	return 0, false
}

// A counter adds up the weights of a position's heaps: exactly below a threshold,
// and from there round a cycle.
type counter struct {
	weights          []int
	threshold, cycle int
}

// newCounter returns a counter of one heap, which is exact below the count of the
// failure. It also counts the heap where the class of a later heap contains it, so
// that the two change together, unless alone is set. Counting it alone makes larger
// candidates, but is sure to tell the failure from its twin.
func newCounter(c *candidate, failure []int, heap int, alone bool) counter {
	const longCount, longCycle = 8, 12
	made := counter{weights: make([]int, len(c.classes)), cycle: 2}
	made.weights[heap] = 1
	for later := heap + 1; later < len(c.classes) && !alone; later++ {
		for x := int32(c.classes[later]); x != 0; x = c.Parent[x] {
			if int(c.Top[x]) == heap {
				made.weights[later]++
			}
		}
	}
	for _, part := range failure {
		made.threshold += made.weights[part]
	}
	if made.threshold >= longCount { // parity has not been enough: 0.264 needs a cycle of 6
		made.cycle = longCycle
	}
	return made
}

func (c counter) size() int { return c.threshold + c.cycle }

func (c counter) wrap(count int) int {
	if count < c.size() {
		return count
	}
	return c.threshold + (count-c.threshold)%c.cycle
}

// A code is an element of a candidate with a tally, which has one digit for each counter.
type code struct{ element, tally int32 }

// A product is the part of a candidate times some counters that positions reach.
// Its elements are numbered in the order of their least positions.
type product struct {
	monoid.Words
	base     *candidate
	counters []counter
	tallies  int

	heapCodes []code
	codes     []code  // of each element
	elements  []int32 // of each code, by tally and then by element, or -1
	// sums[a][b] is the sum of two tallies. A row is made when needed.
	sums map[int32][]int32
}

func newProduct(w *work, base *candidate, counters []counter) (*product, error) {
	const mostCodes, codeBytes = 256 * MaxOrder, 36
	p := &product{base: base, counters: counters, tallies: 1, heapCodes: make([]code, len(base.classes)), sums: map[int32][]int32{}}
	for heap, class := range base.classes {
		p.heapCodes[heap].element = int32(class)
	}
	for _, c := range counters {
		for heap, weight := range c.weights {
			p.heapCodes[heap].tally += int32(c.wrap(weight) * p.tallies)
		}
		p.tallies *= c.size()
		if p.tallies*base.Order() > mostCodes {
			return nil, errTooLarge
		}
	}
	size := p.tallies * base.Order()
	if err := w.Reserve(limits.Bytes(size * codeBytes)); err != nil {
		return nil, err
	}
	p.elements = slices.Repeat([]int32{-1}, size)
	p.add(code{}, 0, 0)
	for heap, heapCode := range p.heapCodes {
		if p.element(heapCode) >= 0 {
			continue
		}
		times := p.multiplier(heapCode)
		for x := 0; x < len(p.codes); x++ {
			if next := times.apply(p.codes[x]); p.element(next) < 0 {
				p.add(next, x, heap)
			}
		}
		if err := w.Spend(4*len(p.codes) + p.tallies); err != nil {
			return nil, err
		}
	}
	return p, w.Spend(len(p.heapCodes) * len(counters))
}

func (p *product) add(c code, parent, top int) {
	p.elements[int(c.tally)*p.base.Order()+int(c.element)] = int32(len(p.codes))
	p.codes, p.Parent, p.Top = append(p.codes, c), append(p.Parent, int32(parent)), append(p.Top, int32(top))
}

func (p *product) element(c code) int32 {
	return p.elements[int(c.tally)*p.base.Order()+int(c.element)]
}

func (p *product) codeOf(heaps []int) (c code) {
	for _, heap := range heaps {
		c = p.multiplier(p.heapCodes[heap]).apply(c)
	}
	return c
}

// A multiplier multiplies codes by one fixed code, with two looks into tables.
type multiplier struct {
	elements []monoid.Element
	tallies  []int32
}

func (m multiplier) apply(c code) code {
	return code{element: int32(m.elements[c.element]), tally: m.tallies[c.tally]}
}

func (p *product) multiplier(by code) multiplier {
	sums := p.sums[by.tally]
	if sums == nil {
		sums = append(make([]int32, 0, p.tallies), 0)
		digits := int(by.tally)
		for _, c := range p.counters { // each makes the row as many times longer as it has counts
			place, digit := len(sums), digits%c.size()
			sums = sums[:place*c.size()]
			for count := c.size() - 1; count >= 0; count-- {
				high := int32(c.wrap(count+digit) * place)
				for lower := range place {
					sums[count*place+lower] = sums[lower] + high
				}
			}
			digits /= c.size()
		}
		p.sums[by.tally] = sums
	}
	return multiplier{elements: p.base.Times[by.element], tallies: sums}
}
