package check

import (
	"cmp"
	"slices"

	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/proof/logic"
)

// Game is a game whose rules are linear conditions. A position is a tuple of entries:
// a fixed number of heaps, and then whatever else the rules depend on.
type Game struct {
	Heaps int
	// Extras names the entries after the heaps, and Start gives their values at the start of a game.
	Extras []string
	Start  []int
	// Valid says which positions can occur. A move to any other is no move.
	Valid linear.Condition
	// Moves relates the entries before a move to the entries after it.
	Moves linear.Condition
	// Filters is nil, or has an item for each family of Moves. If that is not nil, only the moves whose
	// amounts are in it count. Such a set has an automaton in base 2, and perhaps in no other system.
	Filters []*logic.Set
	// Won and Lost are the positions at which a judge ends the game, for the player to move. They have no Moves.
	Won, Lost linear.Condition
	Misere    bool
}

// Entries returns the length of a position.
func (g *Game) Entries() int { return g.Heaps + len(g.Extras) }

// MovesFormula returns the moves, with their filters.
func (g *Game) MovesFormula() logic.Formula {
	moves := logic.Or{}
	for i, family := range g.Moves {
		moves = append(moves, logic.AllOf(logic.OfFamily(family), cmp.Or(g.filter(i, logic.Variable), logic.True)))
	}
	return moves
}

// filter returns the filter of one family, or nil. term gives each variable of the move.
func (g *Game) filter(family int, term func(variable int) logic.Term) logic.Formula {
	if g.Filters == nil || g.Filters[family] == nil {
		return nil
	}
	amounts := make([]logic.Term, g.Heaps)
	for heap := range amounts {
		amounts[heap] = term(heap).Plus(-1, term(g.Entries()+heap))
	}
	return g.Filters[family].Has(amounts...)
}

// Layers is a game cut up by the entries that take only a few values, such as the turn or a
// heap that valid bounds. Several small automata are far easier to guess and to check than
// one that reads those entries too.
type Layers struct {
	*Game
	// Fixed is the entries that are the same all through a layer, and Free the others, in order.
	Fixed, Free []int
	// List is in lexicographic order of the layers' values.
	List []*Layer
}

// A Layer is the positions with the same fixed entries. Its conditions are on the free entries.
type Layer struct {
	// Values has the value of each fixed entry.
	Values           []int
	Valid, Won, Lost linear.Condition
	Moves            []Moves
}

// Moves is the part of one of the game's families of moves that leads from one layer to another.
type Moves struct {
	linear.Family
	// Filter, if not nil, is a further condition on the same variables.
	Filter logic.Formula
	// Of is the index of that family, and To the index of the layer that the moves lead to.
	Of, To int
}

// Limits on cutting a game into layers.
const (
	maxLayers     = 512
	maxHeapValues = 32      // of a heap that is fixed
	maxFixedValue = 1 << 30 // so that no term with it overflows
)

// Layers fixes as many entries as it can, the extras first. One heap always stays free.
func (g *Game) Layers() *Layers {
	var fixed []int
	var choices [][]int
	layers, freeHeaps := 1, g.Heaps
	for i := range g.Entries() {
		entry, most := (g.Heaps+i)%g.Entries(), maxLayers/layers
		if entry < g.Heaps {
			most = min(most, maxHeapValues)
		}
		values, few := g.Valid.Values(linear.Unit(g.Entries(), entry), most)
		if !few || len(values) == 0 || slices.Max(values) > maxFixedValue || entry < g.Heaps && freeHeaps == 1 {
			continue
		}
		fixed, choices, layers = append(fixed, entry), append(choices, values), layers*len(values)
		if entry < g.Heaps {
			freeHeaps--
		}
	}
	return g.cut(fixed, choices)
}

// cut makes the layers in which some entries have each of some choices of value.
func (g *Game) cut(fixed []int, choices [][]int) *Layers {
	l, entries := &Layers{Game: g, Fixed: fixed}, g.Entries()
	for entry := range entries {
		if !slices.Contains(fixed, entry) {
			l.Free = append(l.Free, entry)
		}
	}
	places := linear.PlacesAmong(l.Free, entries)
	eachChoice(g.Valid, fixed, choices, nil, func(values []int, valid linear.Condition) {
		onFree := func(c linear.Condition) linear.Condition {
			return c.Given(fixed, values).Renumbered(len(l.Free), places)
		}
		l.List = append(l.List, &Layer{Values: slices.Clone(values), Valid: onFree(valid), Won: onFree(g.Won), Lost: onFree(g.Lost)})
	})
	fixedAfter := slices.Clone(fixed)
	for i := range fixedAfter {
		fixedAfter[i] += entries
	}
	for _, layer := range l.List {
		for of := range g.Moves {
			eachChoice(g.Moves[of:of+1].Given(fixed, layer.Values), fixedAfter, choices, nil, func(values []int, moves linear.Condition) {
				to, exists := l.find(values)
				if moves = moves.Renumbered(2*len(l.Free), places); fixed != nil {
					moves = moves.Tidy()
				}
				if exists && len(moves) > 0 {
					filter := g.filter(of, func(variable int) logic.Term {
						if i := slices.Index(slices.Concat(fixed, fixedAfter), variable); i >= 0 {
							return logic.Term{Constant: slices.Concat(layer.Values, values)[i]}
						}
						return logic.Variable(places[variable])
					})
					layer.Moves = append(layer.Moves, Moves{moves[0], filter, of, to})
				}
			})
		}
	}
	return l
}

// eachChoice visits, in order, the values of some variables that leave anything of a condition, with what they leave.
func eachChoice(c linear.Condition, variables []int, choices [][]int, chosen []int, visit func(values []int, left linear.Condition)) {
	switch next := len(chosen); {
	case len(c) == 0 && len(variables) > 0:
	case next == len(variables):
		visit(chosen, c)
	default:
		for _, value := range choices[next] {
			eachChoice(c.Given(variables[next:next+1], []int{value}), variables, choices, append(chosen, value), visit)
		}
	}
}

// find returns the index of the layer with some values.
func (l *Layers) find(values []int) (index int, exists bool) {
	return slices.BinarySearchFunc(l.List, values, func(layer *Layer, values []int) int { return slices.Compare(layer.Values, values) })
}
