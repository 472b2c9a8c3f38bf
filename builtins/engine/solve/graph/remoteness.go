package graph

import (
	"errors"
	"math"

	"nimlab/builtins/engine/game"
)

// This file finds the quickest way to win in a gameGraph. Any winning move keeps a win,
// but only one that makes progress is sure to end the game.

// findRemoteness makes the moves of a won or lost node its exact remoteness.
//
// A proof of n moves uses only positions within n moves. So it walks breadth first
// to the depth of the bound that the node has, and then works backwards in order of
// remoteness. It does that whenever the walk has doubled, since a lower bound ends it sooner.
func (x *exploration) findRemoteness(root int32) error {
	if x.nodes[root].exact || x.nodes[root].is(game.Drawn) {
		return nil
	}
	notDrawn := func(n *node) bool { return !n.is(game.Drawn) }
	queue := x.startRound(root)
	var ends []int // where in the queue each depth ends
	for done, timed := 0, 0; ; {
		for end := len(queue); done < end; done++ {
			n := queue[done]
			if x.waiting[n] != nil {
				if !x.canExpand(n) {
					return errTooFar
				}
				if err := x.expand(n); err != nil {
					return err
				}
			}
			queue = x.reach(queue, n, notDrawn)
		}
		ends = append(ends, done)
		closed, depth := done == len(queue), len(ends)-1
		if closed || done >= 2*timed || depth >= int(x.nodes[root].moves) {
			x.shorten(queue[:done])
			timed = done
		}
		if closed || depth >= int(x.nodes[root].moves) {
			x.markExact(queue, ends, closed)
			return nil
		}
	}
}

// shorten lowers the moves of some expanded nodes to their remoteness among themselves.
func (g *gameGraph) shorten(region []int32) {
	type timed struct{ node, moves int32 }
	var queue []timed
	// A decided node has no more use for open, which now counts up to 0 as the children that it waits for come.
	for _, n := range region {
		switch at, children := &g.nodes[n], len(g.childrenOf(n)); {
		case !at.decided || at.is(game.Drawn):
		case children == 0:
			queue = append(queue, timed{n, 0})
		case at.is(game.Won):
			at.open = -1
		default:
			at.open = int32(-children)
		}
	}
	for i := 0; i < len(queue); i++ {
		child := &g.nodes[queue[i].node]
		child.moves = min(child.moves, queue[i].moves)
		for e := child.lastEdge; e != 0; e = g.edges[e].next {
			parent := &g.nodes[g.edges[e].parent]
			if parent.open >= 0 || parent.outcome == child.outcome {
				continue
			}
			parent.open++
			if parent.open == 0 {
				queue = append(queue, timed{g.edges[e].parent, queue[i].moves + 1})
			}
		}
	}
	for _, n := range region {
		g.nodes[n].open = max(0, g.nodes[n].open)
	}
}

// markExact marks the nodes whose whole proofs lie within the walk.
func (g *gameGraph) markExact(queue []int32, ends []int, closed bool) {
	first := 0
	for depth, end := range ends {
		for _, n := range queue[first:end] {
			at := &g.nodes[n]
			at.exact = at.exact || at.decided && (closed || depth+int(at.moves) < len(ends))
		}
		first = end
	}
}

// choose returns the best move from a decided position: the quickest win, a move
// that keeps the draw, or the slowest loss. Among equals it takes the first.
func (x *exploration) choose(p *game.Position, root int32) (best game.Move, err error) {
	x.allowance = min(x.allowance, 1<<16)
	// Where the quickest win lies too far to be sure of, the bounds still make progress.
	if err := x.findRemoteness(root); err != nil && !errors.Is(err, errTooFar) {
		return best, err
	}
	left, bestRank := game.Outcome(x.nodes[root].outcome).Opposite(), int32(math.MinInt32)
	err = x.rules.EachMove(x.job, p, func(m game.Move) bool {
		child := &x.nodes[*x.numbers.cell(x.numbers.locate(new(p.After(m))))]
		rank := child.moves * int32(left-game.Drawn)
		if child.is(left) && rank > bestRank {
			best, bestRank = m.Clone(), rank
		}
		return true
	})
	if err == nil && best.To == nil {
		err = game.ImpureError(p)
	}
	return best, err
}
