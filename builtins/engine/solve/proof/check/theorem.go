package check

import (
	"math/big"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/proof/automaton"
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
	return t.layers.join(job, t.sets[value], t.layers.Entries())
}

// Has reports whether a position, with all its entries, has some value.
func (t *Theorem) Has(value int, position []*big.Int) bool {
	layer, free, exists := t.layers.locate(position)
	return exists && t.sets[value][layer].Has(free)
}

// FinalMoves returns the moves that end the game at a P-position.
func (t *Theorem) FinalMoves(job *limits.Job) (*MovesInto, error) {
	valid, domain, err := t.layers.Domain(job, numeration.Base(2))
	if err != nil {
		return nil, err
	}
	ends, err := t.layers.ends(job, valid, domain)
	if err != nil {
		return nil, err
	}
	return t.layers.movesInto(valid, ends), nil
}

func (t *Theorem) findStarts(job *limits.Job) (err error) {
	t.starts = make([]*automaton.Set, len(t.sets))
	for value := 0; value < len(t.sets) && err == nil; value++ {
		t.starts[value], err = t.layers.join(job, t.sets[value], t.layers.Heaps)
	}
	return err
}

// join returns, as one set, the first entries of those of some positions whose later entries are as at a start.
func (l *Layers) join(job *limits.Job, p Positions, tracks int) (*automaton.Set, error) {
	if l.Fixed == nil && tracks == l.Entries() {
		return p[0], nil
	}
	all, err := automaton.All(job, p[0].System, tracks)
	if err != nil {
		return nil, err
	}
	union := automaton.None(all.System, tracks)
	for layer := 0; layer < len(p) && err == nil; layer++ {
		family, possible := l.placing(layer, tracks)
		if !possible {
			continue
		}
		relation, failure := automaton.Relate(job, all, p[layer], family)
		if failure != nil {
			return nil, failure
		}
		var placed *automaton.Set
		if placed, err = relation.Firsts(job); err == nil {
			union, err = union.Or(job, placed)
		}
	}
	return union, err
}

// placing relates the first entries of a position in a layer to its free entries, if its later entries are as at a start.
func (l *Layers) placing(layer, tracks int) (_ linear.Family, possible bool) {
	variables := tracks + len(l.Free)
	var atoms linear.Family
	for entry := range l.Entries() {
		difference := linear.Is(make([]int, variables), 0) // between the entry as it is shown, and as the layer has it
		if entry < tracks {
			difference.Weights[entry] = 1
		} else {
			difference.Constant = -l.Start[entry-l.Heaps]
		}
		if i := slices.Index(l.Fixed, entry); i >= 0 {
			difference.Constant += l.List[layer].Values[i]
		} else {
			difference.Weights[tracks+slices.Index(l.Free, entry)] = -1
		}
		atoms = append(atoms, difference)
	}
	return linear.Family{}.With(atoms...)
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
			relation, err := moves.between(job, m.valid[layer], m.target[moves.To])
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
