package proof

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/proof/check"
	"nimlab/builtins/engine/solve/proof/rules"
)

// This file finds the moves into a proved set, at any size.

// Move returns the heaps after the first of the rules' moves that leads from a start into the set, or nil if none does.
func (p *Proof) Move(job *limits.Job, heaps []*big.Int) ([]*big.Int, error) {
	if len(heaps) != p.Set.Tracks {
		return nil, fmt.Errorf("got %s, but the proof is about %d", text.Count(len(heaps), "heap"), p.Set.Tracks)
	}
	if err := CheckDigits(heaps); err != nil {
		return nil, err
	}
	if p.theorem == nil {
		return nil, &rules.OutOfReach{Key: "a move", Why: rules.ErrSplits}
	}
	start, _ := p.linear.Position(heaps, new(p.Rules.At(nil)))
	to, err := p.firstMove(job, p.theorem.Moves, start)
	if to == nil {
		return nil, err
	}
	return to[:len(heaps)], nil
}

// firstMove returns the position after the first of some moves from a position, in the order of the rules.
func (p *Proof) firstMove(job *limits.Job, moves *check.MovesInto, from []*big.Int) (to []*big.Int, err error) {
	families, err := moves.From(job, p.linear.ForWinning(from))
	for _, options := range families {
		if p.linear.Ranks[options.Of] != p.linear.Ranks[families[0].Of] {
			break
		}
		if last := options.Last(); slices.CompareFunc(last, to, (*big.Int).Cmp) > 0 { // which takes the least
			to = last
		}
	}
	return to, err
}

// A destination is where a move leads, with what fixes its place among the rules' moves.
type destination struct {
	rank int
	game.MoveRequest
}

// request asks for the move to a position.
func (p *Proof) request(to []*big.Int) game.MoveRequest {
	heaps := make(game.Heaps, p.linear.Heaps)
	for i := range heaps {
		heaps[i] = int(to[i].Int64()) // no move raises the total, which fits
	}
	return game.MoveRequest{To: heaps, State: p.linear.StateOf(to)}
}

// movesInto lists the moves from a position into the set, each once, in the order of the rules.
func (p *Proof) movesInto(job *limits.Job, from []*big.Int) ([]destination, error) {
	families, err := p.theorem.Moves.From(job, p.linear.ForWinning(from))
	if err != nil {
		return nil, err
	}
	var moves []destination
	for _, options := range families {
		if err := job.Reserve("this list of moves", 100*limits.Bytes(options.Count())); err != nil {
			return nil, err
		}
		options.Each(func(to []*big.Int) bool {
			moves = append(moves, destination{p.linear.Ranks[options.Of], p.request(to)})
			return job.Stopped() == nil
		})
	}
	slices.SortStableFunc(moves, func(a, b destination) int { return cmp.Or(cmp.Compare(a.rank, b.rank), slices.Compare(b.To, a.To)) })
	seen := map[string]bool{}
	return slices.DeleteFunc(moves, func(d destination) bool {
		key := string((&game.Position{Heaps: d.To, State: d.State}).AppendKey(nil, 0))
		repeated := seen[key]
		seen[key] = true
		return repeated
	}), job.Stopped()
}
