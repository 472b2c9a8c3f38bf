package monoid

import (
	"cmp"
	"slices"
	"strconv"
)

// Presentation describes a monoid in letters. A word such as "ab2" is a times b squared.
type Presentation struct {
	// Generators are a, b, c and so on, and GeneratorHeaps the least heap of each.
	Generators     []string
	GeneratorHeaps []int
	// Relations, such as "a2=1", bring every word to the name of its element if
	// they are used from left to right, in any order. Some may follow from others.
	Relations []string
	// Lost names the P-portion.
	Lost []string
}

// Names spells the elements of a monoid.
type Names struct {
	monoid *Monoid
	// generators and heaps hold each generator and its least heap, in rising order.
	generators, heaps []int
}

// Names returns the spelling of m's elements.
func (m *Monoid) Names() Names {
	names := Names{monoid: m, generators: m.Generators()}
	for _, generator := range names.generators {
		names.heaps = append(names.heaps, int(m.Top[generator]))
	}
	return names
}

// Of names an element by its least position. The identity is "1".
func (n Names) Of(x Element) string { return n.spell(n.monoid.Least(int(x))) }

// spell writes a position whose heaps are generators. Once the alphabet is used
// up, a generator is written as its heap in square brackets.
func (n Names) spell(position []int) string {
	word := ""
	for len(position) > 0 {
		heap := position[len(position)-1]
		first := slices.Index(position, heap)
		if letter, _ := slices.BinarySearch(n.heaps, heap); letter < 26 {
			word += string(rune('a' + letter))
		} else {
			word += "[" + strconv.Itoa(heap) + "]"
		}
		if power := len(position) - first; power > 1 {
			word += strconv.Itoa(power)
		}
		position = position[:first]
	}
	return cmp.Or(word, "1")
}

// Presentation lists the generators, relations and P-portion. There is a relation
// for each word that is no least position, but becomes one when any letter is dropped.
func (n Names) Presentation() Presentation {
	m := n.monoid
	p := Presentation{Generators: []string{}, GeneratorHeaps: n.heaps, Relations: []string{}, Lost: n.Lost()}
	for i, generator := range n.generators {
		p.Generators = append(p.Generators, n.Of(Element(generator)))
		for x := 0; x < m.Order() && m.Top[x] <= m.Top[generator]; x++ {
			if n.needsRelation(generator, x) {
				word := append([]int{n.heaps[i]}, m.Least(x)...)
				p.Relations = append(p.Relations, n.spell(word)+"="+n.Of(m.Times[generator][x]))
			}
		}
	}
	return p
}

// Lost names the elements of the P-portion.
func (n Names) Lost() []string {
	names := []string{}
	for x, lost := range n.monoid.Lost {
		if lost {
			names = append(names, n.Of(Element(x)))
		}
	}
	return names
}

// needsRelation looks at the word made of a generator and the least position of x,
// which has no larger heap.
func (n Names) needsRelation(generator, x int) bool {
	m := n.monoid
	staysLeast := func(y Element) bool {
		product := m.Times[generator][y]
		return m.Parent[product] == int32(y) && m.Top[product] == m.Top[generator]
	}
	if staysLeast(Element(x)) {
		return false
	}
	larger := Identity // the product of the letters before the one that is dropped
	for y := int32(x); y != 0; y = m.Parent[y] {
		if !staysLeast(m.Times[larger][m.Parent[y]]) {
			return false
		}
		letter, _ := slices.BinarySearch(n.heaps, int(m.Top[y]))
		larger = m.Times[larger][n.generators[letter]]
	}
	return true
}
