package proof

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/proof/automaton"
	"nimlab/builtins/engine/solve/proof/check"
	"nimlab/builtins/engine/solve/proof/logic"
	"nimlab/builtins/engine/solve/proof/numeration"
	"nimlab/builtins/engine/solve/proof/rules"
)

// This file offers a proof's set, and a game's moves, to formulas.

// Members returns the proved set. Where a formula needs it in another system, it is proved again there if a short search can.
func (p *Proof) Members() *logic.Set {
	if p.members == nil {
		p.members = logic.Known(p.Set, p.proveIn)
	}
	return p.members
}

func (p *Proof) proveIn(job *limits.Job, system *numeration.System) (set *automaton.Set, err error) {
	if p.linear == nil {
		return nil, nil
	}
	bounds := [...]int{1: 1 << 15, 2: 1000, 3: 48, 4: 16, 5: 8} // by the number of heaps
	err = job.Timed(10*time.Second, func(job *limits.Job) error {
		theorem, err := Search(job, &p.linear.Game, p.value, []*numeration.System{system}, bounds[p.Set.Tracks])
		if theorem != nil {
			set = theorem.Set(p.value)
		}
		return err
	})
	if job.Refused(err) {
		err = nil
	}
	return set, err
}

// IsAboutStarts reports whether a position has more to it than its heaps, so that the set has only those of a game's start.
func (p *Proof) IsAboutStarts() bool { return p.linear != nil && p.linear.Extras != nil }

// Valid returns the heaps that a game can start with, or nil if it can start with any.
func (p *Proof) Valid() linear.Condition {
	if p.linear == nil || p.Rules.Valid == nil {
		return nil
	}
	return validStarts(&p.linear.Game)
}

func validStarts(g *check.Game) linear.Condition {
	return g.Valid.Given(linear.Run(g.Heaps, len(g.Extras)), g.Start).Resized(g.Heaps, g.Heaps)
}

// Relation returns the legal moves on so many heaps, as the heaps before and then the heaps after.
func Relation(job *limits.Job, r *game.Ruleset, heaps int) (*logic.Set, error) {
	l, err := rules.Read(job, r, heaps)
	if err != nil {
		return nil, err
	}
	if l.Extras != nil {
		return nil, fmt.Errorf("these moves depend on %s, and a relation has only the heaps", text.And(l.Extras))
	}
	return logic.Define(job, legalMoves(&l.Game), 2*heaps)
}

// legalMoves is on the entries before a move, and then those after it.
func legalMoves(g *check.Game) logic.Formula {
	after := g.Valid.Renumbered(2*g.Entries(), linear.Run(g.Entries(), g.Entries()))
	return logic.And{logic.OfCondition(g.Valid), logic.OfCondition(after), g.MovesFormula()}
}

// Obstacle tells whether a move that takes some amounts can be added to the rules, wherever
// the heaps allow it, without changing the P-positions. It returns nil if so. Otherwise it
// returns a position that the move would spoil, and the heaps after that move.
//
// The P-positions stay just if the move joins no two of them. In misère play it must also
// not lead from an end of the game, which is won, to another position that is won.
func (p *Proof) Obstacle(job *limits.Job, amounts []int) (from, to []*big.Int, err error) {
	heaps := p.Set.Tracks
	switch {
	case p.linear == nil || p.linear.Extras != nil || p.Rules.Judge != nil:
		return nil, nil, errors.New("a move can only be added to rules whose positions are a fixed number of heaps and nothing else, with no judge")
	case len(amounts) != heaps:
		return nil, nil, fmt.Errorf("got %s, but the proof is about %s", text.Count(len(amounts), "amount"), text.Count(heaps, "heap"))
	case game.Heaps(amounts).Tokens() <= 0:
		return nil, nil, errors.New("the move must lower the total of the heaps")
	}
	added := rules.Vector(&linear.Layout{Heaps: heaps, Entries: heaps}, amounts)
	lost, spoils := logic.Known(p.theorem.Set(0), nil), logic.Or{}
	if p.mayJoin(job, lost, amounts) {
		spoils = append(spoils, logic.And{logic.OfFamily(added), lost.HasVariables(0), lost.HasVariables(heaps)})
	}
	if g := p.linear.Game; g.Misere {
		moves := logic.Exists{Variables: linear.Run(heaps, heaps), Body: legalMoves(&g)}
		g.Moves, g.Filters = linear.Condition{added}, nil
		spoils = append(spoils, logic.And{legalMoves(&g), logic.Not{Body: moves}, logic.Not{Body: lost.HasVariables(heaps)}})
	}
	if len(spoils) == 0 {
		return nil, nil, nil
	}
	move, err := logic.Example(job, spoils, 2*heaps)
	if move == nil {
		return nil, nil, err
	}
	return move[:heaps], move[heaps:], nil
}

// mayJoin is false only if the move that takes some amounts joins no two P-positions.
// Most moves join none, and the set of all that do says so without a proof for each.
// That set can be too large to build, so it gets one short try.
func (p *Proof) mayJoin(job *limits.Job, lost *logic.Set, amounts []int) bool {
	if !p.triedJoining {
		p.triedJoining = true
		var before []logic.Term
		for heap := range lost.Arity {
			before = append(before, logic.Variable(heap).Plus(1, logic.Variable(lost.Arity+heap)))
		}
		joins := logic.Exists{Variables: linear.Run(lost.Arity, lost.Arity), Body: logic.And{lost.Has(before...), lost.HasVariables(lost.Arity)}}
		_ = job.Timed(100*time.Millisecond, func(job *limits.Job) (err error) { // without the set, each move gets its proof
			p.joining, err = logic.Compile(job, lost.System, joins, lost.Arity)
			return err
		})
	}
	return p.joining == nil || slices.Min(amounts) < 0 || p.joining.Has(numeration.Bigs(amounts...))
}
