package hook

import (
	"math"
	"slices"

	"nimlab/builtins/engine/game"
	"nimlab/runtime/vm/native"
)

// This file reads the results of a native call. Each reader accepts no more than
// its counterpart in interpreted.go does, and makes no errors: it only says
// whether the result was plainly right.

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
	first := len(c.heaps)
	if first+len(values) > cap(c.heaps) {
		c.heaps = slices.Grow(c.heaps, max(len(values), game.HeapsPerCacheLine))
	}
	c.heaps = c.heaps[:first+len(values)]
	heaps, tokens := c.heaps[first:][:len(values):len(values)], 0
	for i, v := range values {
		heap, ok := v.Count()
		if !ok {
			return nil, false
		}
		heaps[i] = heap
		tokens += heap
	}
	return heaps, tokens <= game.MaxTokens
}

func (c *hookCall) readHeapMoves(heap int, moves *[]game.HeapMove) bool {
	items, ok := c.list(c.machine.Result(0))
	*moves = make([]game.HeapMove, len(items))
	for i := 0; i < len(items) && ok; i++ {
		(*moves)[i], ok = c.readHeapMove(heap, items[i])
	}
	return ok
}

// readHeapMove reads an amount, or the parts that are left.
func (c *hookCall) readHeapMove(heap int, entry native.Value) (game.HeapMove, bool) {
	if count, isCount := entry.Count(); isCount && count > 0 {
		return game.HeapMove{Count: count}, true
	}
	values, ok := c.list(entry)
	c.heaps = c.heaps[:0]
	var parts game.Heaps
	if len(values) > 0 && ok {
		parts, ok = c.readHeaps(values)
	}
	move, err := game.Leaving(heap, parts)
	return move, ok && err == nil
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
