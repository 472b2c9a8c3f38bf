package nim

import (
	"math"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/runtime/vm/native"
)

// This file runs each kind of hook natively. A call that gives up, or whose results
// are not plainly right, goes to the fallback, which has the answer or the error.

func nativeValid(code *hookCode, fallback validFunc) validFunc {
	return func(job *limits.Job, heaps game.Heaps) (bool, error) {
		if valid, ok := code.truthFor(job, heaps); ok {
			return valid, nil
		}
		return fallback(job, heaps)
	}
}

func nativeAllow(code *hookCode, fallback allowFunc) allowFunc {
	return func(v *game.View, move game.Move) (bool, error) {
		if call := code.begin(v.Job); call != nil {
			call.view, call.move = v, move
			if code.end(call, call.finishes()) {
				return call.machine.Result(0).IsTrue(), nil
			}
		}
		return fallback(v, move)
	}
}

func nativePoints(code *hookCode, fallback pointsFunc) pointsFunc {
	return func(v *game.View, move game.Move) (int, error) {
		if call := code.begin(v.Job); call != nil {
			call.view, call.move = v, move
			finished := call.finishes()
			points, isWhole := call.machine.Result(0).Whole()
			if code.end(call, finished && isWhole) {
				return points, nil
			}
		}
		return fallback(v, move)
	}
}

func nativeJudge(code *hookCode, fallback judgeFunc) judgeFunc {
	return func(v *game.View) (game.Verdict, error) {
		if call := code.begin(v.Job); call != nil {
			call.view, call.mayList = v, true
			var verdict game.Verdict
			if code.end(call, call.finishes() && call.readVerdict(&verdict)) {
				return verdict, nil
			}
		}
		return fallback(v)
	}
}

func nativeFormula(code *hookCode, fallback formulaFunc) formulaFunc {
	return func(v *game.View) (*game.MoveRequest, error) {
		if call := code.begin(v.Job); call != nil {
			call.view, call.mayList, call.heaps = v, true, nil // the caller keeps the heaps
			var request *game.MoveRequest
			ok := call.finishes()
			if ok && call.machine.Result(0).IsTrue() {
				request = new(game.MoveRequest)
				*request, ok = call.readRequest(call.machine.Result(0), call.machine.Result(1))
			}
			if code.end(call, ok) {
				return request, nil
			}
		}
		return fallback(v)
	}
}

func nativeMoves(code *hookCode, fallback game.MovesFunc) game.MovesFunc {
	return game.Remembered(func(job *limits.Job, heap int) ([]game.HeapMove, error) {
		if call := code.begin(job); call != nil {
			call.machine.Push(native.Value(heap))
			var moves []game.HeapMove
			ok := call.finishes()
			if ok {
				moves, ok = call.readHeapMoves(heap)
			}
			if code.end(call, ok) {
				return moves, nil
			}
		}
		return fallback(job, heap)
	})
}

// nativeOptions may give up after it has offered some moves. The fallback then
// emits the same moves first, as the function is pure, and those are skipped.
func nativeOptions(code *hookCode, fallback optionsFunc) optionsFunc {
	return func(v *game.View, offer func(game.MoveRequest) bool) error {
		call := code.begin(v.Job)
		if call == nil {
			return fallback(v, offer)
		}
		call.view, call.offer, call.offered = v, offer, 0
		status := call.machine.Run()
		listed := status == native.Finished && call.readOptions()
		if listed {
			game.OfferAll(call.requests, offer)
		}
		if code.end(call, listed || status == native.Halted) {
			return nil
		}
		skip := call.offered
		return fallback(v, func(request game.MoveRequest) bool {
			skip--
			return skip >= 0 || offer(request)
		})
	}
}

func (c *hookCall) finishes() bool { return c.machine.Run() == native.Finished }

// A nativeTest is the game.NativeTest of a vectors function.
type nativeTest struct {
	code *hookCode
	// brief says whether the tree of judged IsBrief.
	judged *native.Program
	brief  bool
}

func (t *nativeTest) Ask(job *limits.Job, v []int) (allowed, ok bool) { return t.code.truthFor(job, v) }

func (t *nativeTest) IsQuick() bool {
	program := t.code.program()
	if program != nil && program != t.judged {
		t.judged, t.brief = program, program.Tree.IsBrief()
	}
	return program != nil && t.brief
}

func (t *nativeTest) Fork() game.NativeTest {
	program, _ := t.code.current()
	if program == nil {
		return nil
	}
	return &nativeTest{code: &hookCode{fixed: program}}
}

// The readers below accept no more than the converters of hook_interpreted.go do.

func (c *hookCall) readVerdict(verdict *game.Verdict) (ok bool) {
	winner, reason := c.machine.Result(0), c.machine.Result(1)
	switch text, _ := c.machine.Text(winner); {
	case !winner.IsTrue():
		return true
	case winner == 1 || winner == 2:
		verdict.Winner = game.Winner(winner)
	case text == "draw":
		verdict.Winner = game.Draw
	default:
		return false
	}
	verdict.Reason, ok = c.machine.Text(reason)
	return ok || reason.IsNil()
}

// list returns the items of a table that has nothing else.
func (c *hookCall) list(v native.Value) (items []native.Value, ok bool) {
	items, entries, ok := c.machine.Table(v)
	return items, ok && len(entries) == 0
}

// readHeaps appends heaps to c.heaps, and returns the new part.
func (c *hookCall) readHeaps(values []native.Value) (game.Heaps, bool) {
	if len(values) == 0 || len(values) > game.MaxHeaps {
		return nil, false
	}
	first, tokens := len(c.heaps), 0
	for _, v := range values {
		heap, ok := v.Count()
		if !ok {
			return nil, false
		}
		c.heaps, tokens = append(c.heaps, heap), tokens+heap
	}
	return slices.Clip(c.heaps[first:]), tokens <= game.MaxTokens
}

func (c *hookCall) readHeapMoves(heap int) ([]game.HeapMove, bool) {
	items, ok := c.list(c.machine.Result(0))
	if !ok {
		return nil, false
	}
	moves := make([]game.HeapMove, len(items))
	for i, item := range items {
		if count, isCount := item.Count(); isCount && count > 0 {
			moves[i].Count = count
			continue
		}
		values, ok := c.list(item)
		c.heaps = c.heaps[:0]
		var parts game.Heaps
		if len(values) > 0 && ok {
			parts, ok = c.readHeaps(values)
		}
		var err error
		moves[i], err = game.Leaving(heap, parts)
		if !ok || err != nil {
			return nil, false
		}
	}
	return moves, true
}

// readOptions fills c.requests from the list that options returned, if any.
func (c *hookCall) readOptions() bool {
	result := c.machine.Result(0)
	c.requests, c.heaps = c.requests[:0], c.heaps[:0]
	items, ok := c.list(result)
	for i := 0; i < len(items) && ok; i++ {
		var request game.MoveRequest
		request, ok = c.readOption(items[i])
		c.requests = append(c.requests, request)
	}
	return ok || result.IsNil()
}

func (c *hookCall) readOption(move native.Value) (game.MoveRequest, bool) {
	request, ok := c.readRequest(move, native.NilValue())
	heaps, heap := c.view.Position.Heaps, request.Heap
	plain := request.Part == 0 && heap >= 1 && heap <= len(heaps) && request.Count >= 1 && request.Count <= heaps[heap-1]
	if ok && request.To == nil && !plain {
		_, err := request.Spell(c.view.Position)
		ok = err == nil
	}
	return request, ok
}

// readRequest reads an amount with an optional heap, or the table of a move.
func (c *hookCall) readRequest(move, heap native.Value) (request game.MoveRequest, ok bool) {
	if move.IsNumber() {
		ok = c.readKey(&request, "count", move) && (heap.IsNil() || c.readKey(&request, "heap", heap))
		return request, ok
	}
	items, entries, _ := c.machine.Table(move)
	if len(items) > 0 || !heap.IsNil() {
		return request, false
	}
	for _, entry := range entries {
		key, _ := c.machine.Text(entry.Key)
		if !c.readKey(&request, key, entry.Value) {
			return request, false
		}
	}
	return request, request.HasCount || request.Heap != 0 || request.To != nil || request.State != nil
}

func (c *hookCall) readKey(request *game.MoveRequest, key string, value native.Value) (ok bool) {
	switch key {
	case "count":
		request.Count, ok = value.Whole()
		request.HasCount = true
	case "heap":
		request.Heap, ok = value.Count()
		ok = ok && request.Heap >= 1
	case "to":
		items, isList := c.list(value)
		if !isList {
			items = []native.Value{value} // one heap, or else nothing that readHeaps takes
		}
		request.To, ok = c.readHeaps(items)
	case "state":
		request.State, ok = c.readState(value)
	}
	return ok
}

func (c *hookCall) readState(value native.Value) (game.State, bool) {
	if text, isText := c.machine.Text(value); isText {
		return text, true
	}
	// Infinity is no state, and whether zero has a sign is for the interpreter to say.
	n := float64(value)
	return n, value.IsNumber() && !math.IsInf(n, 0) && (n != 0 || !math.Signbit(n))
}
