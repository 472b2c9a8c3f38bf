// Package packed searches small games of one-heap moves with each position in one
// machine word. It finds the same outcomes as package graph, several times sooner.
package packed

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
)

// packedTokens is the most tokens with which every position fits a pack.
const packedTokens = 62

// A pack is the heaps of a small position, in any order and without the empty
// ones. With the heaps ascending, number i sets bit size+i. So a one stands for
// a heap, and the zeros below it count its tokens.
type pack uint64

// without takes out the heap at some bit.
func (p pack) without(bit int) pack {
	low := p & (1<<uint(bit&63) - 1)
	return low | p>>uint(bit&63)>>1<<uint(bit&63)
}

// with puts in a heap at some bit.
func (p pack) with(bit int) pack {
	low := p & (1<<uint(bit&63) - 1)
	return low | 1<<uint(bit&63) | (p-low)<<1
}

// A packedSearch finds outcomes depth first, with a memo.
// It recurses, since no such game lasts more than twice packedTokens moves.
type packedSearch struct {
	rules *game.Ruleset
	// leaves lists, for a heap of each size, what its moves leave of it, larger parts first.
	leaves [packedTokens + 1][][]uint8
	slots  []uint64 // 0, or a pack above a bit that says whether it is won
	count  int

	job  *limits.Job
	task *limits.Task
	err  error
}

// Kind is the method of this package.
var Kind = method.Kind{
	Name:    "search over packed positions",
	Suits:   "one-heap moves in misère play or with `from`, up to 62 tokens in all",
	How:     "a search with each position in one machine word",
	Reach:   "10^7 positions",
	Accepts: game.OneHeapKeys,
	New: func(rules *game.Ruleset, _ method.List) method.Method {
		return &packedSearch{rules: rules, slots: make([]uint64, 64)}
	},
}

func (*packedSearch) Applies(_ *limits.Job, p *game.Position) bool {
	return p.Heaps.Tokens() <= packedTokens
}

func (k *packedSearch) Effort(_ *limits.Job, p *game.Position) method.Effort {
	if p.Heaps.Positions() > 200 || k.rules.Octal.Splits() && p.Heaps.Tokens() > 30 {
		return method.Slow
	}
	return method.Quick
}

func (k *packedSearch) Visited() int { return k.count }

func (k *packedSearch) Explain(_ *limits.Job, _ *game.Position, outcome game.Outcome) ([]string, error) {
	return []string{fmt.Sprintf("A search went through %s.", text.Count(k.count, "position")), method.OneMoveOn(outcome)}, nil
}

func (k *packedSearch) Outcome(job *limits.Job, start *game.Position) (game.Outcome, error) {
	var p pack
	for _, heap := range slices.Sorted(slices.Values(start.Heaps)) {
		if heap > 0 {
			p |= 1 << (heap + bits.OnesCount64(uint64(p)))
		}
	}
	k.job, k.task, k.err = job, job.Begin("positions searched", 0), nil
	defer k.task.End()
	won := k.wins(p)
	if limit, ok := errors.AsType[*limits.LimitError](k.err); ok && !limit.Time {
		k.slots, k.count = make([]uint64, 64), 0
	}
	return game.WonIf(won), k.err
}

// slot returns where a pack is, or belongs.
func (k *packedSearch) slot(p pack) *uint64 {
	mask := uint64(len(k.slots) - 1)
	for i := uint64(p) * 0x9e3779b97f4a7c15 >> (bits.LeadingZeros64(mask) & 63); ; i++ {
		if slot := &k.slots[i&mask]; *slot == 0 || pack(*slot>>1) == p {
			return slot
		}
	}
}

func (k *packedSearch) wins(p pack) bool {
	if p == 0 {
		return k.rules.Misere
	}
	if known := *k.slot(p); known != 0 {
		return known&1 == 1
	}
	var room [64]pack
	open, won := k.expand(p, room[:0])
	for i := len(open) - 1; i >= 0 && !won && k.err == nil; i-- {
		won = !k.wins(open[i])
	}
	if k.err == nil {
		k.remember(p, won)
	}
	return won
}

// expand appends to open the moves from p whose outcomes are unknown, unless p is plainly won.
func (k *packedSearch) expand(p pack, open []pack) (_ []pack, won bool) {
	var below [packedTokens + 1]uint8 // how many heaps are smaller than each size
	moved, size := false, 0
	for rest, index := p, 0; rest != 0; rest, index = rest&(rest-1), index+1 {
		bit := bits.TrailingZeros64(uint64(rest))
		if bit-index == size {
			continue // it is like the one before
		}
		for size < bit-index {
			size++
			below[size] = uint8(index)
		}
		if k.rules.Largest && size < bits.Len64(uint64(p))-bits.OnesCount64(uint64(p)) {
			continue
		}
		others := p.without(bit)
		for _, parts := range k.leavesOf(size) {
			next := others
			for _, part := range parts {
				next = next.with(int(part + below[part]))
			}
			moved = true
			if known := *k.slot(next); known == 0 {
				open = append(open, next)
			} else if known&1 == 0 {
				return nil, true
			}
		}
	}
	return open, !moved && k.rules.Misere
}

func (k *packedSearch) leavesOf(size int) [][]uint8 {
	if k.leaves[size] != nil || k.err != nil {
		return k.leaves[size]
	}
	leaves, grows := [][]uint8{}, false
	k.err = k.rules.EachHeapMove(k.job, size, game.AnyCount, func(m game.HeapMove) bool {
		grows = grows || m.Count < 0
		var parts []uint8
		for _, part := range slices.Backward(m.Left(size)) {
			if part > 0 {
				parts = append(parts, uint8(part))
			}
		}
		leaves = append(leaves, parts)
		return true
	})
	if grows && k.err == nil { // as in turning coins, where a position could outgrow its word
		k.err = method.ErrDeclined
	}
	if k.err == nil {
		k.leaves[size] = leaves
	}
	return k.leaves[size]
}

func (k *packedSearch) remember(p pack, won bool) {
	if 2*k.count >= len(k.slots) {
		k.err = k.job.Reserve("this search", 16*limits.Bytes(len(k.slots)))
		if k.err != nil {
			return
		}
		old := k.slots
		k.slots = make([]uint64, 2*len(old))
		for _, entry := range old {
			if entry != 0 {
				*k.slot(pack(entry >> 1)) = entry
			}
		}
	}
	*k.slot(p) = uint64(p)<<1 | uint64(game.WonIf(won)/game.Won)
	k.count++
	if k.count%1024 == 0 {
		k.err = k.task.Step(k.count)
	}
}
