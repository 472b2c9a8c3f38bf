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
	// Positions wait in ready for a batch to fill. Under a valid hook they first wait in unchecked, so that none takes a lane for nothing.
	ready, unchecked queue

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

// A queue is up to a batch of positions, with the place of each one's cell in the box.
type queue struct {
	heaps  batch.Heaps
	places [batch.Size]int
	count  int
}

// newBatchWorker returns nil if the rules take no batches, or the positions differ in more than their heaps.
func newBatchWorker[V cell, E evaluation[V]](w *layerWorker[V, E]) *batchWorker[V, E] {
	heaps := len(w.memo.bounds)
	rules := batch.For(w.rules, heaps)
	if rules == nil || w.memo.fields != 0 || len(w.memo.planes) > 1 || w.memo.planes[0].example.State != w.rules.State {
		return nil
	}
	b := &batchWorker[V, E]{layerWorker: w, rules: rules, sorted: batch.NewHeaps(heaps)}
	b.ready.heaps, b.unchecked.heaps = batch.NewHeaps(heaps), batch.NewHeaps(heaps)
	b.question = batch.Question{From: b.ready.heaps, State: w.rules.State, Emit: b.takeMoves}
	return b
}

// isUseful reports whether most batches have been taken so far.
func (b *batchWorker[V, E]) isUseful() bool { return b != nil && b.failed <= 16+b.tried/2 }

// addRun takes on some positions, each of which has one token more than the one before in the last heap but one, and one fewer in the last.
func (b *batchWorker[V, E]) addRun(first game.Heaps, length int) {
	q, empty := &b.ready, b.solveReady
	if b.search.rules.Valid != nil {
		q, empty = &b.unchecked, b.check
	}
	last := len(first) - 1
	place, stride := b.memo.index(first), b.memo.bounds[last]
	for done := 0; done < length; {
		lane, room := q.count, min(length-done, batch.Size-q.count)
		for i, heap := range first {
			cells, rise := q.heaps[i].Cells[lane:lane+room], 0
			if i >= last-1 {
				rise = 2*(last-i) - 1
			}
			for j := range cells {
				cells[j] = float64(heap + rise*(done+j))
			}
		}
		for j := range room {
			q.places[uint8(lane+j)] = place + stride*(done+j)
		}
		if q.count, done = q.count+room, done+room; q.count == batch.Size {
			empty()
		}
	}
}

// flush solves the positions that are waiting. A nil worker has none.
func (b *batchWorker[V, E]) flush() {
	if b != nil {
		b.check()
		b.solveReady()
	}
}

// check makes the valid ones of the unchecked positions ready.
func (b *batchWorker[V, E]) check() {
	from, to := &b.unchecked, &b.ready
	valid, ok := b.rules.Valid(b.job, from.heaps, batch.First(from.count))
	if !ok {
		b.solveSingly(from)
		return
	}
	from.count = 0
	for _, lane := range append(b.valid[:0], valid...) {
		for i, heap := range from.heaps {
			to.heaps[i].Cells[uint8(to.count)] = heap.Cells[lane]
		}
		to.places[uint8(to.count)] = from.places[lane]
		if to.count++; to.count == batch.Size {
			b.solveReady()
		}
	}
}

func (b *batchWorker[V, E]) solveReady() {
	if b.ready.count == 0 {
		return
	}
	if b.tried++; !b.solveLanes(batch.First(b.ready.count)) {
		b.solveSingly(&b.ready)
	}
	b.ready.count = 0
}

// solveSingly empties a queue that the rules have refused.
func (b *batchWorker[V, E]) solveSingly(q *queue) {
	heaps := slices.Clone(b.heaps)
	for lane := range q.count {
		for i, heap := range q.heaps {
			b.heaps[i] = int(heap.Cells[lane])
		}
		b.solveHeaps()
	}
	copy(b.heaps, heaps)
	q.count, b.failed = 0, b.failed+1
}

func (b *batchWorker[V, E]) solveLanes(lanes batch.Lanes) (ok bool) {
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
		case box[b.ready.places[lane]] != unknown: // the search has been there
			continue
		case b.stuck[lane] && !b.settled[lane]:
			b.left++
			continue
		case t.moved:
			box[b.ready.places[lane]] = 2*b.eval.result(t) + 1
		default:
			box[b.ready.places[lane]] = 2*ended + 1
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
	from, legal, layer := b.question.From, lanes, float64(b.layer)
	if !b.eager && b.search.rules.Filters() {
		legal = b.mattering[:0]
		for _, lane := range lanes {
			if b.after[lane]&1 == 0 || b.eval.matters(&b.tallies[lane], b.after[lane]>>1, int(layer-b.tokens[lane])) {
				legal = append(legal, lane)
			}
		}
	}
	legal, ok := b.rules.Allowed(b.job, from, to, legal)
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
	clear(b.targets[:])
	clear(b.tokens[:])
	for i, heap := range to {
		addHeap(&b.targets, &b.tokens, heap, float64(b.memo.bounds[i]), lanes)
	}
	layer, box, targets, tokens, after := float64(b.layer), b.memo.box, &b.targets, &b.tokens, &b.after
	for _, lane := range lanes {
		if after[lane] = unknown; tokens[lane] < layer && targets[lane] >= 0 {
			after[lane] = box[int(targets[lane])]
		}
	}
}

// addHeap takes one more heap into the place and the tokens of each lane. The place is negative from a heap that is past its bound on.
func addHeap(places, tokens *batch.Cells, heap batch.Column, bound float64, lanes batch.Lanes) {
	for _, lane := range lanes {
		size := heap.At(lane)
		places[lane], tokens[lane] = places[lane]*(bound+1)+size, tokens[lane]+size
		if size > bound {
			places[lane] = math.Inf(-1)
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
