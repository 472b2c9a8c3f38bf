package graph

import (
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/batch"
	"nimlab/builtins/engine/game"
)

// sweepTable solves the table's starts up to twice the first heap of p.
// Doubling keeps the work in proportion, should the rest of the table not be wanted.
func (s *search[V, E]) sweepTable(job *limits.Job, p *game.Position) error {
	if s.memo.outgrown(s.read) {
		s.renew(job, p)
	}
	if !slices.Equal(s.memo.bounds, s.table) {
		s.swept = math.MaxInt
		return nil
	}
	return s.sweepLayers(job, p, min(s.table[0], 2*p.Heaps[0]+3))
}

// sweepLayers solves, on every core, the positions in the box whose first heap is from s.swept up to last.
//
// Positions with the same number of tokens do not depend on one another if every move
// takes some. So it goes layer by layer, from few tokens to many, and the cores share
// each layer. A position that needs more than the layers below is left to the search.
func (s *search[V, E]) sweepLayers(job *limits.Job, p *game.Position, last int) error {
	sweeping, cancel := job.Cancellable()
	defer cancel(nil)
	workers, err := s.layerWorkers(sweeping, p)
	if workers == nil {
		s.swept = math.MaxInt
		return err
	}
	rest := s.memo.bounds[1:]
	task := job.Begin("layers searched", last+rest.Tokens())
	defer task.End()
	// A hook may never return at a position that the question does not lead to, so the sweep gives up on a layer that takes far too long.
	const leastPatience = 2 * time.Second
	began, alarm := time.Now(), time.AfterFunc(leastPatience, func() { cancel(nil) })
	defer alarm.Stop()
	for tokens := s.swept; tokens <= task.Total; tokens++ {
		alarm.Reset(leastPatience + time.Since(began))
		solved, left := solveLayer(workers, tokens, max(s.swept, tokens-rest.Tokens()), min(last, tokens))
		s.solved += solved
		if err := task.Step(tokens); err != nil {
			return err
		}
		if left > solved || sweeping.Stopped() != nil { // these rules do not go by layers
			s.swept = math.MaxInt
			return nil
		}
	}
	s.swept = last + 1
	return nil
}

// solveLayer shares out the starts with so many tokens whose first heap is from first to last.
func solveLayer[V cell, E evaluation[V]](workers []*layerWorker[V, E], tokens, first, last int) (solved, left int) {
	share := 1 // first heaps
	if len(workers[0].heaps) == 2 {
		share = max(16, min(batch.Size, (last-first)/len(workers)+1))
	}
	var taken atomic.Int64
	work := func(w *layerWorker[V, E]) {
		for w.layer = tokens; w.job.Stopped() == nil; {
			from := first + int(taken.Add(int64(share))) - share
			if from > last {
				break
			}
			w.shareOut(0, from, min(last, from+share-1), tokens)
			if share > 1 { // or one core would queue every share before another had woken
				w.batches.flush()
			}
		}
		w.batches.flush()
	}
	var group sync.WaitGroup
	for _, w := range workers[1:min(len(workers), max(0, last-first)/share+1)] {
		group.Go(func() { work(w) })
	}
	work(workers[0])
	group.Wait()
	for _, w := range workers {
		solved, left, w.solved, w.left = solved+w.solved, left+w.left, 0, 0
	}
	return solved, left
}

// A layerWorker is a search with hooks of its own, that never goes deeper than one move.
// It shares the cells of the memo, and writes only those of the positions that it has taken on.
type layerWorker[V cell, E evaluation[V]] struct {
	*search[V, E]
	batches *batchWorker[V, E] // nil if the rules take none
	layer   int                // the tokens of each position in hand
	heaps   game.Heaps         // of the position in hand
	stuck   bool               // the present position has a legal move whose result cannot be had
	left    int                // positions that were stuck
}

// canSweep reports whether layers might fill a box.
func (s *search[V, E]) canSweep(bounds game.Heaps) bool {
	const fewPositions = 2000
	_, shared := any(s.eval).(byGenus) // whose catalogue is for one goroutine
	return !shared && len(bounds) > 1 && bounds.Positions() >= fewPositions && !s.memo.dropEmpty
}

// layerWorkers returns a worker for each core, or nil if the box cannot be swept.
func (s *search[V, E]) layerWorkers(job *limits.Job, p *game.Position) (workers []*layerWorker[V, E], _ error) {
	if !s.canSweep(s.memo.bounds) {
		return nil, nil
	}
	start := *p
	start.Heaps = make(game.Heaps, len(s.memo.bounds))
	for start.Turn = 2; start.Turn > 0; start.Turn-- { // so that there are planes to fill
		if at, err := s.memo.add(job, &start, s.memo.locate(&start)); err != nil || at&isLong != inBox {
			return nil, err
		}
	}
	for range runtime.GOMAXPROCS(0) {
		rules := s.rules.Fork()
		if rules == nil {
			return nil, nil
		}
		shared := *s.memo
		shared.key, shared.canonical = nil, game.Position{}
		w := &layerWorker[V, E]{search: newSearch[V, E](rules), heaps: append(make(game.Heaps, 0, game.HeapsPerCacheLine), start.Heaps...)}
		w.memo, w.job, w.frames, w.consider = &shared, job.Fork(), make([]frame[V], 1), w.considerKnown
		w.view = game.View{Job: w.job, Rules: w.rules}
		w.batches = newBatchWorker(w)
		workers = append(workers, w)
	}
	return workers, nil
}

// shareOut solves each start that has so many tokens in the heaps from number i on, and from least to most in that one.
func (w *layerWorker[V, E]) shareOut(i, least, most, tokens int) {
	heaps, bounds := w.heaps, w.memo.bounds
	least, most = max(least, tokens-bounds[i+1:].Tokens()), min(most, bounds[i], tokens)
	if w.memo.sorted { // the other orders share its cell
		most = min(most, tokens/(len(heaps)-i))
	}
	for heaps[i] = least; heaps[i] <= most; heaps[i]++ {
		switch heaps[i+1] = tokens - heaps[i]; {
		case i+2 < len(heaps) && w.memo.sorted:
			w.shareOut(i+1, heaps[i], tokens, tokens-heaps[i])
		case i+2 < len(heaps):
			w.shareOut(i+1, 0, tokens, tokens-heaps[i])
		case w.batches.isUseful():
			w.batches.addRun(heaps, most-heaps[i]+1)
			return
		default:
			w.solveHeaps()
		}
	}
}

// solveHeaps solves the heaps in hand in each plane of the box.
func (w *layerWorker[V, E]) solveHeaps() {
	f := &w.frames[0]
	f.Position = w.memo.planes[0].example
	f.Heaps = w.heaps
	valid, err := w.rules.IsValid(w.job, &f.Position)
	if err != nil {
		w.left++
	}
	for plane := 0; valid && err == nil && plane < len(w.memo.planes); plane++ {
		f.Position = w.memo.planes[plane].example
		f.Heaps = w.heaps
		if f.at = w.memo.locate(&f.Position); f.at&isLong != inBox || *w.memo.cell(f.at) != unknown {
			continue
		}
		if result, ok := w.solveFrame(f); ok {
			*w.memo.cell(f.at) = 2*result + 1
			w.solved++
		} else {
			w.left++
		}
	}
}

// solveFrame gives up on an error, which the search will meet again and report if it matters, and
// if a hook reads a field by which the memo does not tell positions apart.
func (w *layerWorker[V, E]) solveFrame(f *frame[V]) (result V, ok bool) {
	f.moved, f.settled, f.seen, w.stuck, w.read = false, false, f.seen[:0], false, w.memo.fields
	var verdict game.Verdict
	if verdict, w.err = w.rules.Judged(w.job, &f.Position); verdict.Winner != game.Nobody {
		result = w.eval.ended(verdict.Winner.OutcomeFor(f.Turn))
	} else if w.err == nil {
		w.listMoves(f)
		result = w.resultOf(f)
	}
	return result, w.err == nil && w.read == w.memo.fields && (!w.stuck || f.settled)
}

// considerKnown is considerMove for a worker. It must not read a cell of the present layer.
func (w *layerWorker[V, E]) considerKnown(m *game.Move) bool {
	f := &w.frames[0]
	var stored V
	if m.Count > 0 {
		stored, _ = w.lookUp(f, m)
	}
	if stored&1 == 1 {
		w.weigh(f, m, stored>>1)
	} else {
		w.stuck = w.allows(f, m)
	}
	return w.err == nil && !f.settled && !w.stuck
}
