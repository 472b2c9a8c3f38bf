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
	// At is a position that the claim has, although it has a move into the claimed set or
	// cannot belong to it. Or else the claim lacks it, although it has no such move.
	At []*big.Int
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
	return g.cut(nil, nil).Verify(job, inOneLayer(claims))
}

// VerifyUpTo is that of the layers, for claims with a track for each entry.
func (g *Game) VerifyUpTo(job *limits.Job, claims []*automaton.Set, total int) error {
	return g.cut(nil, nil).VerifyUpTo(job, inOneLayer(claims), total)
}

func inOneLayer(sets []*automaton.Set) (claims []Positions) {
	for _, set := range sets {
		claims = append(claims, Positions{set})
	}
	return claims
}

// Verify is that of the game, for claims that are made layer by layer.
func (l *Layers) Verify(job *limits.Job, claims []Positions) (*Theorem, error) {
	if err := l.Descends(job); err != nil {
		return nil, err
	}
	return automaton.Run(job, func(w *automaton.Work) *Theorem {
		valid, domain := l.Domain(w, claims[0][0].System)
		l.checkEach(w, valid, domain, claims)
		theorem := &Theorem{Moves: l.movesInto(valid, claims[len(claims)-1]), layers: l, sets: slices.Clone(claims)}
		for _, claim := range claims {
			theorem.starts = append(theorem.starts, l.join(w, claim, l.Heaps))
		}
		return theorem
	})
}

// VerifyUpTo looks for a *Refutation among just the positions whose free entries add up to at most
// some total. It tells where a false claim first goes wrong, and proves no theorem.
func (l *Layers) VerifyUpTo(job *limits.Job, claims []Positions, total int) error {
	isSmall := linear.Condition{{{Weights: slices.Repeat([]int{1}, len(l.Free)), Constant: total}}}
	_, err := automaton.Run(job, func(w *automaton.Work) (smallClaims []Positions) {
		valid, domain := l.Domain(w, claims[0][0].System)
		for _, claim := range claims {
			smallClaims = append(smallClaims, claim.restrict(w, isSmall))
		}
		l.checkEach(w, valid.restrict(w, isSmall), domain.restrict(w, isSmall), smallClaims)
		return smallClaims
	})
	return err
}

// checkEach fails the work with a *Refutation, unless each claim is right for what those before it leave of the domain.
func (l *Layers) checkEach(w *automaton.Work, valid, domain Positions, claims []Positions) {
	for value, claim := range claims {
		if value > 0 {
			domain = domain.minus(w, claims[value-1])
		}
		w.Fail(l.refute(w, valid, domain, claim))
	}
}

// refute returns a *Refutation, unless a claim is just the members of domain with no move into it.
func (l *Layers) refute(w *automaton.Work, valid, domain, claim Positions) error {
	if at := l.member(claim.minus(w, domain)); at != nil {
		return &Refutation{At: at}
	}
	// This comes first, since the subsets in the next step can grow without measure on a claim that fails it.
	if from, _ := l.moveBetween(w, claim, claim); from != nil {
		return &Refutation{At: from}
	}
	for layer := range l.List {
		if missed := l.withoutMoveInto(w, layer, valid[layer], domain[layer], claim[layer], claim); !missed.IsEmpty() {
			return &Refutation{At: l.position(layer, missed.Smallest())}
		}
	}
	return nil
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
func (l *Layers) moveBetween(w *automaton.Work, starts, ends Positions) (from, to []*big.Int) {
	for i, layer := range l.List {
		for _, moves := range layer.Moves {
			if move := moves.between(w, starts[i], ends[moves.To]).Pairs(w).Smallest(); move != nil {
				return l.position(i, move[:len(l.Free)]), l.position(moves.To, move[len(l.Free):])
			}
		}
	}
	return nil, nil
}

// between returns those of the moves that lead from one set to another.
func (m Moves) between(w *automaton.Work, from, to *automaton.Set) *automaton.Relation {
	relation := automaton.Relate(w, from, to, m.Family)
	if m.Filter == nil {
		return relation
	}
	pairs := logic.Known(relation.Pairs(w), nil)
	return logic.Build(w, from.System, logic.And{pairs.HasVariables(0), m.Filter}, pairs.Arity).Split(w, from.Tracks)
}

// Descends proves that play must end, or returns an *EndlessError.
func (g *Game) Descends(job *limits.Job) error {
	move := linear.Layout{Heaps: g.Heaps, Entries: g.Entries()}
	stalling := linear.Condition{{{Weights: move.Count()}}}
	if len(g.Extras) > 0 {
		stalling = linear.Condition{{{Weights: move.Count(), Constant: -1}}, {linear.Is(move.Count(), 0), {Weights: move.Fall(g.Heaps)}}}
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
	found, err := automaton.Run(job, func(w *automaton.Work) error {
		valid := l.where(w, numeration.Base(2), validOf) // any system decides this, so it uses the cheapest
		if from, to := l.moveBetween(w, valid, valid); from != nil {
			return &EndlessError{from[:g.Heaps], to[:g.Heaps]}
		}
		return nil
	})
	return cmp.Or(err, found)
}

func validOf(layer *Layer) linear.Condition { return layer.Valid }
func wonOf(layer *Layer) linear.Condition   { return layer.Won }
func lostOf(layer *Layer) linear.Condition  { return layer.Lost }

// where returns the positions that satisfy one of each layer's conditions.
func (l *Layers) where(w *automaton.Work, system *numeration.System, condition func(*Layer) linear.Condition) (sets Positions) {
	all := automaton.All(w, system, len(l.Free))
	for _, layer := range l.List {
		sets = append(sets, all.Restrict(w, condition(layer)))
	}
	return sets
}

func (p Positions) restrict(w *automaton.Work, condition linear.Condition) (kept Positions) {
	for _, set := range p {
		kept = append(kept, set.Restrict(w, condition))
	}
	return kept
}

func (p Positions) minus(w *automaton.Work, others Positions) (left Positions) {
	for layer, set := range p {
		left = append(left, set.Minus(w, others[layer]))
	}
	return left
}

// Domain returns the valid positions, and those of them that can be P-positions.
func (l *Layers) Domain(w *automaton.Work, system *numeration.System) (valid, domain Positions) {
	valid = l.where(w, system, validOf)
	domain = valid
	if l.Won != nil {
		domain = domain.minus(w, l.where(w, system, wonOf))
	}
	if l.Misere {
		stuck := l.ends(w, valid, domain)
		if l.Lost != nil {
			stuck = stuck.minus(w, l.where(w, system, lostOf))
		}
		domain = domain.minus(w, stuck)
	}
	return valid, domain
}

// ends returns those of some positions that have no move.
func (l *Layers) ends(w *automaton.Work, valid, among Positions) (ends Positions) {
	for layer, set := range among {
		ends = append(ends, l.withoutMoveInto(w, layer, valid[layer], set, automaton.None(set.System, set.Tracks), valid))
	}
	return ends
}

// withoutMoveInto returns those of some positions of a layer that have no move into target, but for some that are known to have none.
//
// A congruence multiplies the states that are needed to tell where a family has such a move. So those
// families come last, after those that leave the layer, and once the others have left few positions, they are asked only about those.
func (l *Layers) withoutMoveInto(w *automaton.Work, layer int, valid, left, known *automaton.Set, target Positions) *automaton.Set {
	const digits = 24 // of the positions that are counted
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
		if !few && (cost(moves) > 0 || known.IsEmpty()) && 1000*left.RoughCount(digits) < valid.RoughCount(digits) {
			left, few = left.Minus(w, known), true
		}
		from := valid
		if few {
			from = left
		}
		left = left.Minus(w, moves.between(w, from, target[moves.To]).Firsts(w))
	}
	return left.Minus(w, known)
}

// modulus returns the largest of the family's congruences, or 1.
func (m Moves) modulus() int {
	largest := 1
	for _, atom := range m.Family {
		largest = max(largest, atom.Modulus)
	}
	return largest
}
