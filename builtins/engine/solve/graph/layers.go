package graph

import (
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// sweepTable solves, on every core, the table's starts up to twice the first heap of p.
// Doubling keeps the work in proportion, should the rest of the table not be wanted.
//
// Positions with the same number of tokens do not depend on one another if every move
// takes some. So it goes layer by layer, from few tokens to many, and the cores share
// each layer. A position that needs more than the layers below is left to the search.
func (s *search[V, E]) sweepTable(job *limits.Job, p *game.Position) error {
	if s.memo.outgrown(s.read) {
		s.renew(job, p)
	}
	first, last := s.swept, min(s.table[0], 2*p.Heaps[0]+3)
	workers, err := s.layerWorkers(job, p)
	if workers == nil {
		s.swept = math.MaxInt
		return err
	}
	mostTokens := last + s.table[1:].Tokens()
	task := job.Begin("layers searched", mostTokens)
	defer task.End()
	for tokens := first; tokens <= mostTokens; tokens++ {
		var next atomic.Int64 // the first heap of the positions that nobody has taken on yet
		next.Store(int64(first))
		var group sync.WaitGroup
		for _, w := range workers[1:] {
			group.Go(func() { w.solveLayer(&next, last, tokens) })
		}
		workers[0].solveLayer(&next, last, tokens)
		group.Wait()
		solved, left := 0, 0
		for _, w := range workers {
			solved, left, w.solved, w.left = solved+w.solved, left+w.left, 0, 0
		}
		s.solved += solved
		if err := task.Step(tokens); err != nil {
			return err
		}
		if left > solved { // these rules do not go by layers
			s.swept = math.MaxInt
			return nil
		}
	}
	s.swept = last + 1
	return nil
}

// A layerWorker is a search with hooks of its own, that never goes deeper than one move.
// It shares the cells of the memo, and writes only those of the positions that it has taken on.
type layerWorker[V cell, E evaluation[V]] struct {
	*search[V, E]
	start game.Position
	stuck bool // the present position has a legal move whose result cannot be had
	left  int  // positions that were stuck
}

// layerWorkers returns a worker for each core, or nil if the starts of the table cannot be swept.
func (s *search[V, E]) layerWorkers(job *limits.Job, p *game.Position) (workers []*layerWorker[V, E], _ error) {
	const fewPositions = 2000
	start := s.rules.At(make(game.Heaps, len(s.table)))
	if s.table.Positions() < fewPositions || s.rules.Reads() != 0 || s.memo.dropEmpty || !slices.Equal(s.memo.bounds, s.table) || p.State != start.State {
		return nil, nil
	}
	if at, err := s.memo.add(job, &start); err != nil || at&isLong != inBox {
		return nil, err
	}
	for range runtime.GOMAXPROCS(0) {
		rules := s.rules.Fork()
		if rules == nil {
			return nil, nil
		}
		shared := *s.memo
		shared.key, shared.canonical = nil, game.Position{}
		w := &layerWorker[V, E]{search: newSearch[V, E](rules), start: s.rules.At(append(make(game.Heaps, 0, game.OwnLine), start.Heaps...))}
		w.memo, w.table, w.job, w.frames, w.consider = &shared, s.table, job.Fork(), make([]frame[V], 1), w.considerKnown
		w.view = game.View{Job: w.job, Rules: w.rules}
		workers = append(workers, w)
	}
	return workers, nil
}

// solveLayer solves the starts with so many tokens, one first heap at a time, up to last.
func (w *layerWorker[V, E]) solveLayer(next *atomic.Int64, last, tokens int) {
	for {
		heap := int(next.Add(1)) - 1
		if heap > min(last, tokens) || w.job.Stopped() != nil {
			return
		}
		w.start.Heaps[0] = heap
		w.shareOut(1, tokens-heap)
	}
}

// shareOut solves each start that has so many tokens in the heaps from number i on.
func (w *layerWorker[V, E]) shareOut(i, tokens int) {
	heaps := w.start.Heaps
	if i == len(heaps) {
		w.solveStart()
		return
	}
	least := max(0, tokens-w.table[i+1:].Tokens())
	if w.memo.sorted { // the other orders share its cell
		least = max(least, heaps[i-1])
	}
	for heaps[i] = least; heaps[i] <= min(tokens, w.table[i]); heaps[i]++ {
		w.shareOut(i+1, tokens-heaps[i])
	}
}

func (w *layerWorker[V, E]) solveStart() {
	p, f := &w.start, &w.frames[0]
	f.at = w.memo.locate(p)
	cell := w.memo.cell(f.at)
	if *cell != unknown {
		return
	}
	valid, err := w.rules.IsValid(w.job, p)
	if err == nil && !valid {
		return
	}
	f.Position, f.moved, f.settled, f.seen = *p, false, false, f.seen[:0]
	w.err, w.stuck = err, false
	if err == nil {
		w.listMoves(f)
	}
	if w.err != nil || w.stuck && !f.settled { // the search will meet any error again, and report it
		w.left++
		return
	}
	*cell = 2*w.resultOf(f) + 1
	w.solved++
}

// considerKnown is considerMove for a worker. It must not read a cell of the present layer.
func (w *layerWorker[V, E]) considerKnown(m *game.Move) bool {
	f := &w.frames[0]
	var stored V
	if m.Count > 0 {
		stored = w.lookUp(f, m)
	}
	if stored&1 == 1 {
		w.weigh(f, m, stored>>1)
	} else {
		w.stuck = w.allows(f, m)
	}
	return w.err == nil && !f.settled && !w.stuck
}
