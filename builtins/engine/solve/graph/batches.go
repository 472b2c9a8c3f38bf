package graph

import (
	"math"
	"slices"

	"nimlab/builtins/engine/batch"
	"nimlab/builtins/engine/game"
)

// A batchWorker solves the positions of a layer a batch at a time. It does for each lane
// what a layerWorker does for one position, and leaves to that the batches that the rules refuse.
type batchWorker[V cell, E evaluation[V]] struct {
	*layerWorker[V, E]
	rules    *batch.Rules
	question batch.Question
	// count positions are waiting, and the cell of each is at its place in the box.
	count  int
	places [batch.Size]int

	tallies [batch.Size]tally[V]
	// A lane is settled once no further move can matter, and stuck if it has a legal move whose result cannot be had.
	settled, stuck [batch.Size]bool
	refused        bool
	// tried and failed count the batches.
	tried, failed int

	// Of the move in hand, in each lane: the place that it leads to, the tokens left, and what is stored there.
	targets, tokens batch.Cells
	after           [batch.Size]V
	sorted          batch.Heaps

	valid, mattering, wanting [batch.Size]uint8
}

// newBatchWorker returns nil if the rules take no batches.
func newBatchWorker[V cell, E evaluation[V]](w *layerWorker[V, E]) *batchWorker[V, E] {
	heaps := len(w.memo.bounds)
	rules := batch.For(w.rules, heaps)
	if rules == nil {
		return nil
	}
	b := &batchWorker[V, E]{layerWorker: w, rules: rules, sorted: batch.NewHeaps(heaps)}
	b.question = batch.Question{From: batch.NewHeaps(heaps), State: w.start.State, Emit: b.takeMoves}
	return b
}

// isUseful reports whether most batches have been taken so far.
func (b *batchWorker[V, E]) isUseful() bool { return b != nil && b.failed <= 16+b.tried/2 }

// addRun takes on some positions, each of which has one token more than the one before in the last heap but one, and one fewer in the last.
func (b *batchWorker[V, E]) addRun(first game.Heaps, length int) {
	last := len(first) - 1
	place, stride := b.memo.index(first), b.memo.bounds[last]
	for done := 0; done < length; {
		lane, room := b.count, min(length-done, batch.Size-b.count)
		for i, heap := range first {
			cells, rise := b.question.From[i].Cells[lane:lane+room], 0
			if i >= last-1 {
				rise = 2*(last-i) - 1
			}
			for j := range cells {
				cells[j] = float64(heap + rise*(done+j))
			}
		}
		for j := range room {
			b.places[uint8(lane+j)] = place + stride*(done+j)
		}
		if b.count, done = b.count+room, done+room; b.count == batch.Size {
			b.flush()
		}
	}
}

// flush solves the positions that are waiting.
func (b *batchWorker[V, E]) flush() {
	lanes := batch.First(b.count)
	if b.count = 0; len(lanes) == 0 {
		return
	}
	b.tried++
	if b.solveLanes(lanes) {
		return
	}
	b.failed++
	heaps := slices.Clone(b.start.Heaps)
	for _, lane := range lanes {
		for i, heap := range b.question.From {
			b.start.Heaps[i] = int(heap.At(lane))
		}
		b.solveStart()
	}
	copy(b.start.Heaps, heaps)
}

func (b *batchWorker[V, E]) solveLanes(lanes batch.Lanes) (ok bool) {
	lanes, ok = b.rules.Valid(b.job, b.question.From, lanes)
	if !ok || len(lanes) == 0 {
		return ok
	}
	lanes = append(b.valid[:0], lanes...)
	for _, lane := range lanes {
		t := &b.tallies[lane]
		if t.moved = false; len(t.seen) > 0 {
			t.seen = t.seen[:0]
		}
	}
	b.settled, b.stuck, b.refused, b.question.Lanes = [batch.Size]bool{}, [batch.Size]bool{}, false, lanes
	if !b.rules.EachCandidate(b.job, &b.question) || b.refused {
		return false
	}
	box, ended := b.memo.box, b.eval.ended(game.WonIf(b.search.rules.Misere))
	for _, lane := range lanes {
		switch t := &b.tallies[lane]; {
		case b.stuck[lane] && !b.settled[lane]:
			b.left++
			continue
		case t.moved:
			box[b.places[lane]] = 2*b.eval.result(t) + 1
		default:
			box[b.places[lane]] = 2*ended + 1
		}
		b.solved++
	}
	return true
}

// takeMoves takes in one candidate move for each of some lanes, and returns those that are not settled.
func (b *batchWorker[V, E]) takeMoves(to batch.Heaps, lanes batch.Lanes) batch.Lanes {
	if b.refused || b.job.Stopped() != nil {
		b.refused = true
		return nil
	}
	b.lookUpAll(to, lanes)
	from, legal, layer, ok := b.question.From, lanes, float64(b.layer), true
	if !b.eager && b.search.rules.Filters() {
		legal = b.mattering[:0]
		for _, lane := range lanes {
			if b.after[lane]&1 == 0 || b.eval.matters(&b.tallies[lane], b.after[lane]>>1, int(layer-b.tokens[lane])) {
				legal = append(legal, lane)
			}
		}
	}
	legal, ok = b.rules.Allowed(b.job, from, to, legal)
	var points batch.Column
	if ok && len(legal) > 0 && b.search.rules.Points != nil {
		points, ok = b.rules.Points(b.job, from, to, legal)
	}
	if b.refused = !ok; b.refused {
		return nil
	}
	settles := false
	for _, lane := range legal {
		earned := layer - b.tokens[lane]
		if points.Cells != nil {
			earned = points.At(lane)
		}
		if b.after[lane]&1 == 0 {
			b.stuck[lane] = true
		} else if b.eval.add(&b.tallies[lane], b.after[lane]>>1, int(earned)) {
			b.settled[lane], settles = true, true
		}
	}
	if !settles {
		return lanes
	}
	return slices.DeleteFunc(append(b.wanting[:0], lanes...), func(lane uint8) bool { return b.settled[lane] })
}

// lookUpAll fills in after. That is unknown for a move that leaves the box, and for one that takes nothing, whose cell another core may be writing.
func (b *batchWorker[V, E]) lookUpAll(to batch.Heaps, lanes batch.Lanes) {
	if b.memo.sorted {
		to = b.ascending(to, lanes)
	}
	layer, box := float64(b.layer), b.memo.box
	for i, heap := range to {
		bound := float64(b.memo.bounds[i])
		for _, lane := range lanes {
			size := heap.At(lane)
			target, tokens := size, size
			if i > 0 {
				target, tokens = b.targets[lane]*(bound+1)+size, b.tokens[lane]+size
			}
			if size > bound {
				target = math.Inf(1)
			}
			b.targets[lane], b.tokens[lane] = target, tokens
		}
	}
	for _, lane := range lanes {
		b.after[lane] = unknown
		if b.tokens[lane] < layer && b.targets[lane] < float64(len(box)) {
			b.after[lane] = box[int(b.targets[lane])]
		}
	}
}

func (b *batchWorker[V, E]) ascending(heaps batch.Heaps, lanes batch.Lanes) batch.Heaps {
	for end, heap := range heaps {
		for _, lane := range lanes {
			b.sorted[end].Cells[lane] = heap.At(lane)
		}
		for i := end; i > 0; i-- {
			low, high := b.sorted[i-1].Cells, b.sorted[i].Cells
			for _, lane := range lanes {
				low[lane], high[lane] = min(low[lane], high[lane]), max(low[lane], high[lane])
			}
		}
	}
	return b.sorted
}
