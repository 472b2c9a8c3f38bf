// Package check proves or refutes a claim about all the positions of a game. It
// is the only maker of a Theorem, and trusts nothing about where a claim came from.
//
// It rests on one fact. If play must end, then for any set D just one set S is "the
// members of D with no move into S". (Whether a position is in S depends only on later
// ones, so two such sets have no last difference.)
//
//   - With D all positions, S is the P-positions. D leaves out those that a judge calls won.
//   - In misère play D also leaves out those with no move, unless a judge calls them lost.
//   - With D the positions not of value 0 to v-1, S is those of Grundy value v.
//
// Play must end if every move lowers the total of the heaps, or else keeps it and lowers the first extra entry.
package check

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/proof/automaton"
	"nimlab/builtins/engine/solve/proof/logic"
	"nimlab/builtins/engine/solve/proof/numeration"
)

// Refutation is the error for a claim that is false.
type Refutation struct {
	// At is a position at which the claim contradicts itself or the rules.
	At []*big.Int
	// Claimed says that the claim has this position, although it has a move into the
	// claimed set or cannot belong to it. Otherwise it lacks it, although it has no such move.
	Claimed bool
}

func (r *Refutation) Error() string { return fmt.Sprint("the claim fails at ", r.At) }

// EndlessError is the error for a move that might let play go on for ever. It has the heaps before and after.
type EndlessError struct{ From, To []*big.Int }

func (e *EndlessError) Error() string {
	return fmt.Sprint("the move from ", e.From, " to ", e.To, " does not lower the total")
}

// Positions is a set of positions, as a set of free entries for each layer. All are in one system.
type Positions []*automaton.Set

// Verify proves that claims[v] is the set of positions of value v, for each v. In
// misère play there must be one claim. The claims must be in one system, with a track
// for each entry. The error is a *Refutation, an *EndlessError, or why the job stopped.
func (g *Game) Verify(job *limits.Job, claims []*automaton.Set) (*Theorem, error) {
	inOneLayer := make([]Positions, len(claims))
	for value, claim := range claims {
		inOneLayer[value] = Positions{claim}
	}
	return g.cut(nil, nil).Verify(job, inOneLayer)
}

// Verify is that of the game, for claims that are made layer by layer.
func (l *Layers) Verify(job *limits.Job, claims []Positions) (*Theorem, error) {
	if err := l.Descends(job); err != nil {
		return nil, err
	}
	valid, domain, err := l.Domain(job, claims[0][0].System)
	if err != nil {
		return nil, err
	}
	theorem := &Theorem{layers: l, sets: slices.Clone(claims)}
	for _, claim := range claims {
		rest, err := l.verify(job, valid, domain, claim)
		if err != nil {
			return nil, err
		}
		domain, theorem.Moves = rest, l.movesInto(valid, claim)
	}
	if err := theorem.findStarts(job); err != nil {
		return nil, err
	}
	return theorem, nil
}

// verify proves that a claim is just the members of domain with no move into it, and returns the other members.
func (l *Layers) verify(job *limits.Job, valid, domain, claim Positions) (Positions, error) {
	outside, err := claim.minus(job, domain)
	if err != nil {
		return nil, err
	}
	if at := l.member(outside); at != nil {
		return nil, &Refutation{At: at, Claimed: true}
	}
	// This comes first, since the subsets in the next step can grow without measure on a claim that fails it.
	if from, _, err := l.moveBetween(job, claim, claim); from != nil {
		return nil, &Refutation{At: from, Claimed: true}
	} else if err != nil {
		return nil, err
	}
	for layer := range l.List {
		missed, err := l.withoutMoveInto(job, layer, valid[layer], domain[layer], claim[layer], claim)
		if err != nil {
			return nil, err
		}
		if !missed.IsEmpty() {
			return nil, &Refutation{At: l.position(layer, missed.Smallest())}
		}
	}
	return domain.minus(job, claim)
}

// member returns a smallest of some positions in the first layer that has any, or nil.
func (l *Layers) member(p Positions) []*big.Int {
	for layer, set := range p {
		if !set.IsEmpty() {
			return l.position(layer, set.Smallest())
		}
	}
	return nil
}

// moveBetween returns a move from a member of one set to a member of another, or nil if
// there is none. It is a smallest move of the first family that has one.
func (l *Layers) moveBetween(job *limits.Job, starts, ends Positions) (from, to []*big.Int, err error) {
	for i, layer := range l.List {
		for _, moves := range layer.Moves {
			relation, err := moves.between(job, starts[i], ends[moves.To])
			if err != nil {
				return nil, nil, err
			}
			pairs, err := relation.Pairs(job)
			if err != nil {
				return nil, nil, err
			}
			if move := pairs.Smallest(); move != nil {
				return l.position(i, move[:len(l.Free)]), l.position(moves.To, move[len(l.Free):]), nil
			}
		}
	}
	return nil, nil, nil
}

// between returns those of the moves that lead from one set to another.
func (m Moves) between(job *limits.Job, from, to *automaton.Set) (*automaton.Relation, error) {
	relation, err := automaton.Relate(job, from, to, m.Family)
	if err != nil || m.Filter == nil {
		return relation, err
	}
	pairs, err := relation.Pairs(job)
	if err == nil {
		pairs, err = logic.Compile(job, from.System, logic.And{logic.Known(pairs, nil).HasVariables(0), m.Filter}, pairs.Tracks)
	}
	if err != nil {
		return nil, err
	}
	return pairs.Split(job, from.Tracks)
}

// Descends proves that play must end, or returns an *EndlessError.
func (g *Game) Descends(job *limits.Job) error {
	move := linear.Layout{Heaps: g.Heaps, Entries: g.Entries()}
	stalling := linear.Condition{{{Weights: move.Count()}}}
	if len(g.Extras) > 0 {
		fall := linear.Plus(move.Before(g.Heaps), -1, move.After(g.Heaps))
		stalling = linear.Condition{{{Weights: move.Count(), Constant: -1}}, {linear.Is(move.Count(), 0), {Weights: fall}}}
	}
	endless := *g
	endless.Moves, endless.Filters = nil, nil
	for _, family := range g.Moves {
		for _, stalls := range stalling {
			if both := slices.Concat(family, stalls); !both.IsEmpty() {
				endless.Moves = append(endless.Moves, both)
			}
		}
	}
	if endless.Moves == nil {
		return nil
	}
	l := endless.Layers()
	valid, err := l.where(job, numeration.Base(2), validOf) // any system decides this, so it uses the cheapest
	if err != nil {
		return err
	}
	from, to, err := l.moveBetween(job, valid, valid)
	if from != nil {
		return &EndlessError{from[:g.Heaps], to[:g.Heaps]}
	}
	return err
}

func validOf(layer *Layer) linear.Condition { return layer.Valid }

// where returns the positions that satisfy one of each layer's conditions.
func (l *Layers) where(job *limits.Job, system *numeration.System, condition func(*Layer) linear.Condition) (Positions, error) {
	all, err := automaton.All(job, system, len(l.Free))
	sets := make(Positions, len(l.List))
	for i := 0; i < len(sets) && err == nil; i++ {
		sets[i], err = all.Where(job, condition(l.List[i]))
	}
	return sets, err
}

func (p Positions) minus(job *limits.Job, others Positions) (left Positions, err error) {
	left = make(Positions, len(p))
	for i := 0; i < len(p) && err == nil; i++ {
		left[i], err = p[i].Minus(job, others[i])
	}
	return left, err
}

// Domain returns the valid positions, and those of them that can be P-positions.
func (l *Layers) Domain(job *limits.Job, system *numeration.System) (valid, domain Positions, err error) {
	valid, err = l.where(job, system, validOf)
	domain = valid
	if err == nil && l.Won != nil {
		domain, err = l.without(job, domain, func(layer *Layer) linear.Condition { return layer.Won })
	}
	if err != nil || !l.Misere {
		return valid, domain, err
	}
	stuck, err := l.ends(job, valid, domain)
	if err == nil && l.Lost != nil {
		stuck, err = l.without(job, stuck, func(layer *Layer) linear.Condition { return layer.Lost })
	}
	if err == nil {
		domain, err = domain.minus(job, stuck)
	}
	return valid, domain, err
}

// without returns those of some positions that do not satisfy one of each layer's conditions.
func (l *Layers) without(job *limits.Job, p Positions, condition func(*Layer) linear.Condition) (Positions, error) {
	satisfying, err := l.where(job, p[0].System, condition)
	if err != nil {
		return nil, err
	}
	return p.minus(job, satisfying)
}

// ends returns those of some positions that have no move.
func (l *Layers) ends(job *limits.Job, valid, among Positions) (ends Positions, err error) {
	ends = make(Positions, len(among))
	for layer := 0; layer < len(ends) && err == nil; layer++ {
		ends[layer], err = l.withoutMoveInto(job, layer, valid[layer], among[layer], automaton.None(valid[0].System, len(l.Free)), valid)
	}
	return ends, err
}

// withoutMoveInto returns those of some positions of a layer that have no move into target, but for some that are known to have none.
//
// A congruence multiplies the states that are needed to tell where a family has such a move. So those
// families come last, after those that leave the layer, and once the others have left few positions, they are asked only about those.
func (l *Layers) withoutMoveInto(job *limits.Job, layer int, valid, left, known *automaton.Set, target Positions) (_ *automaton.Set, err error) {
	families, few := slices.Clone(l.List[layer].Moves), false
	cost := func(m Moves) int {
		if m.To == layer {
			return 2 * (m.modulus() - 1)
		}
		return 2*m.modulus() - 1
	}
	slices.SortStableFunc(families, func(a, b Moves) int { return cmp.Compare(cost(a), cost(b)) })
	for _, moves := range families {
		if left.Equal(known) || left.IsEmpty() {
			break
		}
		if !few && (cost(moves) > 0 || known.IsEmpty()) && 1000*members(left) < members(valid) {
			if left, err = left.Minus(job, known); err != nil {
				return nil, err
			}
			few = true
		}
		from := valid
		if few {
			from = left
		}
		relation, err := moves.between(job, from, target[moves.To])
		if err != nil {
			return nil, err
		}
		movers, err := relation.Firsts(job)
		if err == nil {
			left, err = left.Minus(job, movers)
		}
		if err != nil {
			return nil, err
		}
	}
	return left.Minus(job, known)
}

// modulus returns the largest of the family's congruences, or 1.
func (m Moves) modulus() int {
	largest := 1
	for _, atom := range m.Family {
		largest = max(largest, atom.Modulus)
	}
	return largest
}

// members counts, roughly, those of a set that have up to 24 digits.
func members(set *automaton.Set) float64 {
	const digits = 24
	endings, longer := make([]float64, set.States()), make([]float64, set.States())
	for length := range digits + 1 {
		for state := range int32(set.States()) {
			if longer[state] = 0; length == 0 && set.Accepts(state) {
				longer[state] = 1
			}
			for _, edge := range set.Edges(state) {
				longer[state] += endings[edge.To]
			}
		}
		endings, longer = longer, endings
	}
	return endings[0]
}
