package misere

import (
	"cmp"
	"slices"
	"strconv"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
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

// genera finds genera by search, since those of wild heaps do not add. It makes
// each distinct Genus once, so that pointers can be compared.
type genera struct {
	search sumSearch[*Genus]
	made   map[genusKey]*Genus
}

type genusKey struct {
	symbol string
	tame   bool
}

// Genus returns the genus of a sum of heaps. The caller must not change it.
func (s *Solver) Genus(job *limits.Job, heaps game.Heaps) (*Genus, error) {
	// The search holds all moves of a position at once, and goes as deep as the longest game.
	least := s.rules.AtLeast(new(s.rules.At(heaps)))
	if theorem := s.finder.theorem; theorem.Applies() {
		least = max(least, heaps.Tokens()/theorem.Reach)
	}
	if err := job.Reserve("the search for this genus", stackBytes*limits.Bytes(least)); err != nil {
		return nil, err
	}
	if s.genera == nil {
		s.genera = &genera{made: map[genusKey]*Genus{}}
		s.genera.search = sumSearch[*Genus]{rules: s.rules, combine: s.genera.combine}
	}
	return s.genera.search.solve(job, heaps)
}

// Genera returns the genus of every position up to some bounds, in lexicographic order.
func (s *Solver) Genera(job *limits.Job, bounds game.Heaps) (list []*Genus, err error) {
	const rowBytes = 256 // with what a report takes
	if err := job.Reserve("this table", rowBytes*limits.Bytes(bounds.Positions())); err != nil {
		return nil, err
	}
	task := job.Begin("genera", int(bounds.Positions()))
	defer task.End()
	for heaps, more := make(game.Heaps, len(bounds)), true; more; more = game.Next(heaps, bounds) {
		genus, err := s.Genus(job, heaps)
		if err := cmp.Or(err, task.Step(len(list))); err != nil {
			return nil, err
		}
		list = append(list, genus)
	}
	return list, nil
}

func (g *genera) combine(options []*Genus) *Genus {
	genus := genusOf(options)
	key := genusKey{symbol: genus.String(), tame: genus.Tame}
	if g.made[key] == nil {
		g.made[key] = genus
	}
	return g.made[key]
}

// genusOf applies the rule of the least missing value. Beside one more heap of 2, a
// position can also move to the last value m, or with a heap of 1 to m XOR 1.
func genusOf(options []*Genus) *Genus {
	if len(options) == 0 {
		return &Genus{Misere: []int{1, 2, 0}, Tame: true}
	}
	taken := make([]bool, len(options)+3)
	leastMissing := func(value func(*Genus) int, also ...int) int {
		clear(taken)
		for _, option := range options {
			taken[min(value(option), len(taken)-1)] = true
		}
		missing := 0
		for missing < len(taken)-1 && (taken[missing] || slices.Contains(also, missing)) {
			missing++
		}
		return missing
	}
	longest, tame := 0, true
	for _, option := range options {
		longest, tame = max(longest, len(option.Misere)), tame && option.Tame
	}
	values := []int{leastMissing(func(g *Genus) int { return g.beside(0) })}
	// Once the options alternate, a value that equals the one two before must do so for ever.
	for i := 1; i <= longest || values[i-1] != values[i-3]; i++ {
		values = append(values, leastMissing(func(g *Genus) int { return g.beside(i) }, values[i-1], values[i-1]^1))
	}
	for len(values) > 2 && values[len(values)-1] == values[len(values)-3] {
		values = values[:len(values)-1]
	}
	normal := leastMissing(func(g *Genus) int { return g.Normal })
	likeNim := slices.Equal(values, []int{normal, normal ^ 2}) || normal < 2 && slices.Equal(values, []int{normal ^ 1, normal ^ 2, normal})
	return &Genus{Normal: normal, Misere: values, Tame: tame && likeNim}
}
