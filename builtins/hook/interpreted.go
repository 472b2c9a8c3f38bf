package hook

import (
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/bind"
	"nimlab/builtins/convert"
	"nimlab/builtins/engine/game"
	"nimlab/runtime/vm/watch"
)

// This file runs each kind of hook in gopher-lua. It defines what a hook means, and
// every error about one comes from here.

// A luaHook is a function, with the runtime of its state.
type luaHook struct {
	*Runtime
	fn      *lua.LFunction
	outside *watch.Function
	reads   func() game.Fields
}

// call calls the function, and has read take its first two results. where describes the
// arguments, for an error about the results.
func (h luaHook) call(job *limits.Job, where func() string, read func(first, second lua.LValue) error, in ...lua.LValue) error {
	var first, second lua.LValue
	err := h.binder.Lua.Pure(job, func(L *lua.LState) {
		L.Push(h.fn)
		for _, value := range in {
			L.Push(value)
		}
		L.Call(len(in), 2)
		first, second = L.Get(-2), L.Get(-1)
	})
	if err != nil {
		return err
	}
	if err := read(first, second); err != nil {
		return h.binder.Lua.Blame(h.fn, fmt.Errorf("its result at %s: %w", where(), err))
	}
	return nil
}

// callOn is call for a hook whose first argument is a game.
func (h luaHook) callOn(v view, read func(first, second lua.LValue) error, in ...lua.LValue) error {
	v.hook = h
	defer func() { v.View = nil }()
	return h.call(v.Job, v.Position.Phrase, read, append([]lua.LValue{h.binder.Wrap("View", &v)}, in...)...)
}

func interpretJudge(h luaHook, v *game.View, _ Arguments) (reply Reply, err error) {
	err = h.callOn(view{View: v, mayList: true}, func(winner, reason lua.LValue) (err error) {
		reply.Verdict, err = toVerdict(winner, reason)
		return err
	})
	return reply, err
}

func toVerdict(winner, reason lua.LValue) (v game.Verdict, err error) {
	switch winner {
	case lua.LNil, lua.LFalse:
		return v, nil
	case lua.LNumber(1), lua.LNumber(2):
		v.Winner = game.Winner(winner.(lua.LNumber))
	case lua.LString("draw"):
		v.Winner = game.Draw
	default:
		return v, bind.Mismatch(winner, `1, 2, "draw" or nil`)
	}
	err = bind.Into("reason", &v.Reason, bind.ToText).Read(reason)
	return v, err
}

func (reply *Reply) readTruth(result, _ lua.LValue) error {
	reply.Truth = lua.LVAsBool(result)
	return nil
}

func interpretAllow(h luaHook, v *game.View, in Arguments) (reply Reply, err error) {
	err = h.callOn(view{View: v}, reply.readTruth, h.moveTable(in.Move))
	return reply, err
}

func interpretPoints(h luaHook, v *game.View, in Arguments) (reply Reply, err error) {
	err = h.callOn(view{View: v}, func(points, _ lua.LValue) (err error) {
		reply.Points, err = bind.ToInt(points)
		return err
	}, h.moveTable(in.Move))
	return reply, err
}

func luaNumbers(numbers []int) []lua.LValue {
	values := make([]lua.LValue, len(numbers))
	for i, n := range numbers {
		values[i] = bind.Number(n)
	}
	return values
}

func interpretValid(h luaHook, v *game.View, in Arguments) (reply Reply, err error) {
	err = h.call(v.Job, game.Heaps(in.Numbers).Phrase, reply.readTruth, luaNumbers(in.Numbers)...)
	return reply, err
}

func interpretFormula(h luaHook, v *game.View, _ Arguments) (reply Reply, err error) {
	err = h.callOn(view{View: v, mayList: true}, func(move, heap lua.LValue) error {
		if lua.LVIsFalse(move) {
			return nil
		}
		request, err := convert.ToMoveRequest(move, heap)
		reply.Moves = []game.MoveRequest{request}
		return err
	})
	return reply, err
}

func interpretBoard(h luaHook, v *game.View, _ Arguments) (reply Reply, err error) {
	err = h.callOn(view{View: v, mayList: true}, func(rows, _ lua.LValue) (err error) {
		reply.Rows, err = convert.ToBoard(rows)
		return err
	})
	return reply, err
}

func interpretMoves(h luaHook, v *game.View, in Arguments) (reply Reply, err error) {
	heap := in.Numbers[0]
	err = h.call(v.Job, func() string { return fmt.Sprint("a heap of ", heap) }, func(list, _ lua.LValue) (err error) {
		reply.HeapMoves, err = bind.ToList(list, func(entry lua.LValue) (game.HeapMove, error) { return toHeapMove(entry, heap) })
		return err
	}, bind.Number(heap))
	return reply, err
}

func toHeapMove(entry lua.LValue, heap int) (game.HeapMove, error) {
	if entry.Type() != lua.LTTable {
		count, err := convert.ToAmount(entry)
		return game.HeapMove{Count: count}, err
	}
	parts, err := bind.ToCounts(entry)
	if err != nil {
		return game.HeapMove{}, err
	}
	return game.Leaving(heap, parts)
}

// interpretVectors asks about a whole row of vectors in one protected call.
func interpretVectors(h luaHook, v *game.View, in Arguments) (reply Reply, err error) {
	prefix := luaNumbers(in.Numbers)
	err = h.binder.Lua.Pure(v.Job, func(L *lua.LState) {
		for _, last := range in.Lasts {
			L.Push(h.fn)
			for _, amount := range prefix {
				L.Push(amount)
			}
			L.Push(bind.Number(last))
			L.Call(len(prefix)+1, 1)
			reply.Truths = append(reply.Truths, lua.LVAsBool(L.Get(-1)))
			L.Pop(1)
		}
	})
	return reply, err
}

// interpretOptions offers the moves that the hook emits, and replies with those that it returns.
func interpretOptions(h luaHook, v *game.View, in Arguments) (reply Reply, err error) {
	e := &emitter{position: v.Position, offer: in.offer}
	defer func() { e.offer = nil }()
	err = h.callOn(view{View: v}, func(list, _ lua.LValue) (err error) {
		if list != lua.LNil {
			reply.Moves, err = bind.ToList(list, e.toOption)
		}
		return err
	}, h.binder.Function(&bind.Builtin{Name: "emit", Run: e.emit}))
	if e.satisfied {
		return Reply{}, v.Job.Stopped()
	}
	return reply, err
}

// An emitter is the emit of one call of an options hook.
type emitter struct {
	position  *game.Position
	offer     func(*game.MoveRequest) bool // nil once the hook has returned
	satisfied bool                         // offer has returned false
}

// errSatisfied unwinds an options hook whose caller has its answer.
var errSatisfied = errors.New("no more moves are needed")

func (e *emitter) emit(c bind.Call) int {
	if e.offer == nil {
		c.Fail("it cannot be used after options has returned")
	}
	if !e.satisfied {
		e.satisfied = !e.offer(new(e.request(c)))
	}
	if e.satisfied {
		c.Check(errSatisfied)
	}
	return 0
}

// request reads the arguments of emit: heaps, a list of heaps, or the table of a move.
func (e *emitter) request(c bind.Call) game.MoveRequest {
	if t, isTable := c.Get(1).(*lua.LTable); isTable {
		if c.GetTop() > 1 {
			c.Fail("too many arguments; give the heaps one by one, or in one list")
		}
		if key, _ := t.Next(lua.LNil); key.Type() == lua.LTString {
			return bind.Must(e.toOption(t))(c)
		}
		return game.MoveRequest{To: bind.Must(convert.ToHeaps(t))(c)}
	}
	heaps := make(game.Heaps, c.GetTop())
	for i := range heaps {
		var err error
		heaps[i], err = bind.ToCount(c.Get(i + 1))
		if err != nil {
			c.Fail("heap %d: %w", i+1, err)
		}
	}
	c.Check(heaps.Check())
	return game.MoveRequest{To: heaps}
}

// toOption reads a move that options gives. One that names no heaps is checked now,
// while an error can still name the function's line.
func (e *emitter) toOption(move lua.LValue) (game.MoveRequest, error) {
	request, err := convert.ToMoveRequest(move, lua.LNil)
	if err == nil && request.To == nil {
		_, err = request.Spell(e.position)
	}
	return request, err
}
