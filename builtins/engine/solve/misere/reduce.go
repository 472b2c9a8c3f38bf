package misere

import (
	"cmp"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/solve/misere/monoid"
)

// A generator is a heap that is the least position of an element of a product.
type generator struct {
	// times[x] is the element x with one more such heap.
	times []int32
	// options multiply by what each of its moves leaves.
	options []multiplier
}

// candidate gives each element of a product an outcome, and merges those that play alike.
func (p *product) candidate(w *work, moves *heapMoves) (*candidate, error) {
	generators, byHeap, err := p.generators(w, moves)
	if err != nil {
		return nil, err
	}
	lost, err := p.outcomes(w, byHeap)
	if err != nil {
		return nil, err
	}
	blocks, err := merge(w, lost, generators)
	if err != nil {
		return nil, err
	}
	return p.tabulate(w, blocks, lost, byHeap)
}

// generators returns the generators as a list, and by their heaps.
func (p *product) generators(w *work, moves *heapMoves) (list, byHeap []*generator, err error) {
	byHeap = make([]*generator, len(p.heapCodes))
	for _, x := range p.Generators() {
		var options []code
		seen := map[code]bool{}
		err := moves.each(w, int(p.Top[x]), func(parts []int) {
			if option := p.codeOf(parts); !seen[option] {
				seen[option], options = true, append(options, option)
			}
		})
		size := len(p.codes) + len(options)*p.tallies
		if err = cmp.Or(err, w.Spend(2*size), w.Reserve(limits.Bytes(4*size))); err != nil {
			return nil, nil, err
		}
		g, times := &generator{times: make([]int32, len(p.codes))}, p.multiplier(p.codes[x])
		for y, c := range p.codes {
			g.times[y] = p.element(times.apply(c))
		}
		for _, option := range options {
			g.options = append(g.options, p.multiplier(option))
		}
		list, byHeap[p.Top[x]] = append(list, g), g
	}
	return list, byHeap, nil
}

// outcomes calls an element lost if its least position has moves, and none to a
// lost element. Moves lead to earlier elements, so one pass decides them all.
func (p *product) outcomes(w *work, byHeap []*generator) ([]bool, error) {
	const batch = 1024
	lost, steps := make([]bool, len(p.codes)), 0
	var larger []*generator // the heaps before the one that moves
	for x := 1; x < len(lost); x++ {
		lost[x], larger = true, larger[:0]
		for y := int32(x); y != 0 && lost[x]; y = p.Parent[y] {
			g := byHeap[p.Top[y]]
			if len(larger) == 0 || larger[len(larger)-1] != g {
				others := p.Parent[y]
				for _, heap := range larger {
					others = heap.times[others]
				}
				lost[x] = !p.reachesLost(g, p.codes[others], lost)
				steps += len(larger) + 2*len(g.options)
			}
			larger = append(larger, g)
		}
		if x%batch == 0 {
			if err := w.Spend(steps); err != nil {
				return nil, err
			}
			steps = 0
		}
	}
	return lost, w.Spend(steps)
}

func (p *product) reachesLost(g *generator, others code, lost []bool) bool {
	for i := range g.options {
		if lost[p.element(g.options[i].apply(others))] {
			return true
		}
	}
	return false
}

// merge puts elements in one block unless some multiplier gives them different
// outcomes. As in minimising an automaton, it starts from the lost and the won, and
// splits blocks until no generator takes the members of one to two different blocks.
func merge(w *work, lost []bool, generators []*generator) ([]monoid.Element, error) {
	blocks, next := make([]monoid.Element, len(lost)), make([]monoid.Element, len(lost))
	for x := range blocks {
		if lost[x] {
			blocks[x] = 1
		}
	}
	pieces := make([]piece, 2)
	for turn, idle := 0, 0; idle < len(generators); turn++ {
		before := len(pieces)
		pieces = splitBlocks(pieces, blocks, next, generators[turn%len(generators)].times)
		if len(pieces) > MaxOrder {
			return nil, errTooLarge
		}
		if err := w.Spend(2 * len(blocks)); err != nil {
			return nil, err
		}
		blocks, next = next, blocks
		idle++
		if len(pieces) > before {
			idle = 0
		}
	}
	return blocks, nil
}

// A piece is the members of a block that a generator takes to the block target.
// sibling is the next piece of the same block, or 0.
type piece struct{ target, sibling int32 }

// splitBlocks writes each element's new block to next, and returns a piece for each
// block. It gives up once there are too many.
func splitBlocks(pieces []piece, blocks, next []monoid.Element, times []int32) []piece {
	const unused = -1
	for i := range pieces {
		pieces[i] = piece{target: unused}
	}
	for x, product := range times {
		at, target := int32(blocks[x]), int32(blocks[product])
		for pieces[at].target != target {
			switch {
			case pieces[at].target == unused:
				pieces[at].target = target
			case pieces[at].sibling != 0:
				at = pieces[at].sibling
			case len(pieces) > MaxOrder:
				return pieces
			default:
				pieces[at].sibling = int32(len(pieces))
				pieces = append(pieces, piece{target: target})
			}
		}
		next[x] = monoid.Element(at)
	}
	return pieces
}

// tabulate makes the candidate whose elements are the blocks, numbered by their first members.
func (p *product) tabulate(w *work, blocks []monoid.Element, lost []bool, byHeap []*generator) (*candidate, error) {
	m := new(monoid.Monoid)
	var firsts []int
	numbers := slices.Repeat([]int32{-1}, MaxOrder)
	for x, block := range blocks {
		if numbers[block] < 0 {
			numbers[block], firsts = int32(len(firsts)), append(firsts, x)
			m.Lost, m.Parent, m.Top = append(m.Lost, lost[x]), append(m.Parent, numbers[blocks[p.Parent[x]]]), append(m.Top, p.Top[x])
		}
	}
	merged := func(x int32) monoid.Element { return monoid.Element(numbers[blocks[x]]) }
	order := m.Order()
	if err := cmp.Or(w.Spend(order*order+len(numbers)), w.Reserve(limits.Bytes(3*order*order))); err != nil {
		return nil, err
	}
	table := make([]monoid.Element, order*order)
	var timesTop []monoid.Element // elements come in the order of their largest heaps, each led by its generator
	for x := range order {
		row := table[x*order:][:order]
		switch {
		case x == 0:
			for y := range row {
				row[y] = monoid.Element(y)
			}
		case m.Parent[x] == 0:
			for y, first := range firsts {
				row[y] = merged(byHeap[m.Top[x]].times[first])
			}
			timesTop = row
		default:
			compose(row, timesTop, m.Times[m.Parent[x]])
		}
		m.Times = append(m.Times, row)
	}
	made := &candidate{Monoid: m}
	for _, heapCode := range p.heapCodes {
		made.classes = append(made.classes, merged(p.element(heapCode)))
	}
	return made, nil
}

// compose fills a row of the table with outer after inner. Most of a repair is spent
// here, and the loop is faster with registers of its own.
//
//go:noinline
func compose(row, outer, inner []monoid.Element) {
	for ; len(row) >= 4 && len(inner) >= 4; row, inner = row[4:], inner[4:] { // a shorter loop is at the mercy of its alignment
		row[0], row[1], row[2], row[3] = outer[inner[0]], outer[inner[1]], outer[inner[2]], outer[inner[3]]
	}
	for y, product := range inner {
		row[y] = outer[product]
	}
}
