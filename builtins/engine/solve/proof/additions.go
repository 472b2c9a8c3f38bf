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
	"nimlab/builtins/engine/solve/proof/check"
	"nimlab/builtins/engine/solve/proof/numeration"
	"nimlab/builtins/engine/solve/proof/rules"
)

// This file says which moves can be added to a game without changing its P-positions.

// Obstacle tells whether a move that takes some amounts can be added to the rules, wherever
// the heaps allow it, without changing the P-positions. It returns nil if so. Otherwise it
// returns a position that the move would spoil, and the heaps after that move.
//
// The P-positions stay just if the move joins no two of them. In misère play it must also
// not lead from an end of the game, which is won, to another position that is won.
func (p *Proof) Obstacle(job *limits.Job, amounts []int) (from, to []*big.Int, err error) {
	if p.linear == nil || p.linear.Extras != nil || p.Rules.Judge != nil {
		return nil, nil, errors.New("a move can only be added to rules whose positions are a fixed number of heaps and nothing else, with no judge")
	}
	heaps, lost := p.Set.Tracks, p.theorem.Set(0)
	if len(amounts) != heaps {
		return nil, nil, fmt.Errorf("got %s, but the proof is about %s", text.Count(len(amounts), "amount"), text.Count(heaps, "heap"))
	}
	if game.Heaps(amounts).Tokens() <= 0 {
		return nil, nil, errors.New("the move must lower the total of the heaps")
	}
	added := check.Game{Heaps: heaps, Moves: linear.Condition{rules.Vector(amounts)}}
	if p.mayJoin(job, amounts) {
		from, to, err = added.MoveBetween(job, lost, lost)
	}
	if from != nil || err != nil || !p.linear.Misere {
		return from, to, err
	}
	valid, ends, err := p.linear.Ends(job, p.Set.System)
	if err != nil {
		return nil, nil, err
	}
	won, err := valid.Minus(job, p.Set)
	if err != nil {
		return nil, nil, err
	}
	return added.MoveBetween(job, ends, won)
}

// mayJoin is false only if the move that takes some amounts joins no two P-positions.
// Most moves join none, and the set of all that do says so without a proof for each.
// That set can be too large to build, so it gets one short try.
func (p *Proof) mayJoin(job *limits.Job, amounts []int) bool {
	if !p.triedJoining {
		p.triedJoining = true
		_ = job.Timed(100*time.Millisecond, func(job *limits.Job) (err error) { // without the set, each move gets its proof
			p.joining, err = p.theorem.Set(0).Differences(job)
			return err
		})
	}
	return p.joining == nil || slices.Min(amounts) < 0 || p.joining.Has(numeration.Bigs(amounts...))
}
