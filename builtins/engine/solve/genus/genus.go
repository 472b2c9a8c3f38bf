// Package genus holds Conway's genus, which tells how an impartial position plays in misère sums.
package genus

import (
	"encoding/binary"
	"slices"
	"strconv"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/mex"
)

// Genus is Conway's symbol for how a position plays beside Nim heaps of 2.
type Genus struct {
	// Normal is the Grundy value in normal play.
	Normal int
	// Misere[i] is the misère Grundy value beside i Nim heaps of 2. The last two alternate for ever.
	Misere []int
	// Tame says that the position, and all that it can become, has the genus of a Nim position.
	Tame bool
}

// String gives "4^146". A value above 9 after the caret stands in brackets: "8^8(10)".
func (g *Genus) String() string {
	symbol := strconv.Itoa(g.Normal) + "^"
	for _, value := range g.Misere {
		if value > 9 {
			symbol += "(" + strconv.Itoa(value) + ")"
		} else {
			symbol += strconv.Itoa(value)
		}
	}
	return symbol
}

// beside returns the misère Grundy value beside so many heaps of 2.
func (g *Genus) beside(twos int) int {
	if last := len(g.Misere) - 1; twos > last {
		twos = last - (twos-last)%2
	}
	return g.Misere[twos]
}

// Finder is a method that finds genera.
type Finder interface {
	Genus(job *limits.Job, p *game.Position) (*Genus, error)
}

// Catalogue numbers the distinct genera that a search meets, from 0.
type Catalogue struct {
	genera  []*Genus
	numbers map[symbol]int
	// ofOptions remembers the results of Number, as few sets of options occur.
	ofOptions map[string]int
	key       []byte
}

type symbol struct {
	text string
	tame bool
}

// Genus returns the genus with some number. The caller must not change it.
func (c *Catalogue) Genus(number int) *Genus { return c.genera[number] }

// Number returns that of the genus of a position, given those of its options in ascending order.
func (c *Catalogue) Number(options []int) int {
	const mostRemembered = 1 << 16
	c.key = c.key[:0]
	for _, option := range options {
		c.key = binary.AppendUvarint(c.key, uint64(option))
	}
	if number, known := c.ofOptions[string(c.key)]; known {
		return number
	}
	if c.numbers == nil {
		c.numbers, c.ofOptions = map[symbol]int{}, map[string]int{}
	}
	genera := make([]*Genus, len(options))
	for i, option := range options {
		genera[i] = c.genera[option]
	}
	genus := genusOf(genera)
	name := symbol{genus.String(), genus.Tame}
	number, known := c.numbers[name]
	if !known {
		number = len(c.genera)
		c.numbers[name], c.genera = number, append(c.genera, genus)
	}
	if len(c.ofOptions) < mostRemembered {
		c.ofOptions[string(c.key)] = number
	}
	return number
}

// genusOf applies the rule of the least missing value. Beside one more heap of 2, a
// position can also move to the last value m, or with a heap of 1 to m XOR 1.
func genusOf(options []*Genus) *Genus {
	if len(options) == 0 {
		return &Genus{Misere: []int{1, 2, 0}, Tame: true}
	}
	var taken mex.Set
	leastMissing := func(value func(*Genus) int) int {
		for _, option := range options {
			taken.Add(value(option))
		}
		return taken.Take()
	}
	longest, tame := 0, true
	for _, option := range options {
		longest, tame = max(longest, len(option.Misere)), tame && option.Tame
	}
	values := []int{leastMissing(func(g *Genus) int { return g.beside(0) })}
	// Once the options alternate, a value that equals the one two before must do so for ever.
	for i := 1; i <= longest || values[i-1] != values[i-3]; i++ {
		taken.Add(values[i-1])
		taken.Add(values[i-1] ^ 1)
		values = append(values, leastMissing(func(g *Genus) int { return g.beside(i) }))
	}
	for len(values) > 2 && values[len(values)-1] == values[len(values)-3] {
		values = values[:len(values)-1]
	}
	normal := leastMissing(func(g *Genus) int { return g.Normal })
	likeNim := slices.Equal(values, []int{normal, normal ^ 2}) || normal < 2 && slices.Equal(values, []int{normal ^ 1, normal ^ 2, normal})
	return &Genus{Normal: normal, Misere: values, Tame: tame && likeNim}
}
