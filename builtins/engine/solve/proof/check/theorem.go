package check

import (
	"math/big"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/solve/proof/automaton"
	"nimlab/builtins/engine/solve/proof/logic"
	"nimlab/builtins/engine/solve/proof/numeration"
)

// Theorem says that some sets are a game's positions of each value, for all sizes.
type Theorem struct {
	// Moves is the moves into the set of the highest value.
	Moves *MovesInto

	layers *Layers
	sets   []Positions      // by value
	starts []*automaton.Set // the same, as Set gives them
}

// Set returns the heaps of the starts that have some value. Those of value 0 are the P-positions.
func (t *Theorem) Set(value int) *automaton.Set { return t.starts[value] }

// Whole returns all the positions of some value, with a track for each entry.
func (t *Theorem) Whole(job *limits.Job, value int) (*automaton.Set, error) {
	return automaton.Run(job, func(w *automaton.Work) *automaton.Set { return t.layers.join(w, t.sets[value], t.layers.Entries()) })
}

// Has reports whether a position, with all its entries, has some value.
func (t *Theorem) Has(value int, position []*big.Int) bool {
	layer, free, exists := t.layers.locate(position)
	return exists && t.sets[value][layer].Has(free)
}

// FinalMoves returns the moves that end the game at a P-position.
func (t *Theorem) FinalMoves(job *limits.Job) (*MovesInto, error) {
	return automaton.Run(job, func(w *automaton.Work) *MovesInto {
		valid, domain := t.layers.Domain(w, numeration.Base(2))
		return t.layers.movesInto(valid, t.layers.ends(w, valid, domain))
	})
}

// join returns, as one set, the first entries of those of some positions whose later entries are as at a start.
func (l *Layers) join(w *automaton.Work, p Positions, tracks int) *automaton.Set {
	if l.Fixed == nil && tracks == l.Entries() {
		return p[0]
	}
	terms := func(entries []int) (terms []logic.Term) {
		for _, entry := range entries {
			if entry < tracks {
				terms = append(terms, logic.Variable(entry))
			} else {
				terms = append(terms, logic.Term{Constant: l.Start[entry-l.Heaps]})
			}
		}
		return terms
	}
	var inSome logic.Or
	for i, layer := range l.List {
		var inLayer logic.And
		for k, term := range terms(l.Fixed) {
			inLayer = append(inLayer, logic.Equal(term, logic.Term{Constant: layer.Values[k]}))
		}
		inSome = append(inSome, append(inLayer, logic.Known(p[i], nil).Has(terms(l.Free)...)))
	}
	return logic.Build(w, p[0].System, inSome, tracks)
}

// position returns all the entries of a position in a layer.
func (l *Layers) position(layer int, free []*big.Int) []*big.Int {
	position := make([]*big.Int, l.Entries())
	for i, value := range numeration.Bigs(l.List[layer].Values...) {
		position[l.Fixed[i]] = value
	}
	for i, entry := range l.Free {
		position[entry] = free[i]
	}
	return position
}

// locate is the inverse of position. A position that is in no layer is not valid.
func (l *Layers) locate(position []*big.Int) (layer int, free []*big.Int, exists bool) {
	values := make([]int, len(l.Fixed))
	for i, entry := range l.Fixed {
		if !position[entry].IsInt64() {
			return 0, nil, false
		}
		values[i] = int(position[entry].Int64())
	}
	for _, entry := range l.Free {
		free = append(free, position[entry])
	}
	layer, exists = l.find(values)
	return layer, free, exists
}

// MovesInto is all the moves of a game that lead into some set.
type MovesInto struct {
	layers        *Layers
	valid, target Positions
	// relations has one for each of a layer's Moves, once a position in that layer has been asked about.
	relations [][]*automaton.Relation
}

func (l *Layers) movesInto(valid, target Positions) *MovesInto {
	return &MovesInto{l, valid, target, make([][]*automaton.Relation, len(l.List))}
}

// Options is the positions that some moves of one family lead to from one position.
type Options struct {
	// Of is the index of the family.
	Of int

	partners *automaton.Partners
	layers   *Layers
	layer    int
}

// From returns the moves from one position, in the order of the families. They may overlap.
func (m *MovesInto) From(job *limits.Job, position []*big.Int) (options []Options, err error) {
	layer, free, exists := m.layers.locate(position)
	if !exists {
		return nil, nil
	}
	most := numeration.Total(position) // no free entry gains more than the heaps lose
	for i, moves := range m.layers.List[layer].Moves {
		if i == len(m.relations[layer]) {
			relation, err := automaton.Run(job, func(w *automaton.Work) *automaton.Relation {
				return moves.between(w, m.valid[layer], m.target[moves.To])
			})
			if err != nil {
				return nil, err
			}
			m.relations[layer] = append(m.relations[layer], relation)
		}
		partners, err := m.relations[layer][i].Partners(job, free, most)
		if err != nil {
			return nil, err
		}
		if partners.Count() > 0 {
			options = append(options, Options{moves.Of, partners, m.layers, moves.To})
		}
	}
	return options, nil
}

// Count returns how many positions there are. It is rounded if it passes 2^53.
func (o Options) Count() float64 { return o.partners.Count() }

// Last returns the position that is last in lexicographic order.
func (o Options) Last() []*big.Int { return o.layers.position(o.layer, o.partners.Last()) }

// Each visits the positions until visit returns false.
func (o Options) Each(visit func(position []*big.Int) bool) {
	o.partners.Each(func(free []*big.Int) bool { return visit(o.layers.position(o.layer, free)) })
}
