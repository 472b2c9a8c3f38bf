package hook

import (
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/bind"
	"nimlab/builtins/convert"
	"nimlab/builtins/engine/game"
)

// This file runs each kind of hook in gopher-lua. It defines what a hook means, and
// every error about one comes from here.

// consult calls a hook, and converts its first two results. where describes the
// arguments, for an error about the results.
func consult[T any](job *limits.Job, rt *Runtime, fn *lua.LFunction, where func() string,
	read func(first, second lua.LValue) (T, error), in ...lua.LValue,
) (result T, err error) {
	var first, second lua.LValue
	err = rt.binder.Lua.Pure(job, func(L *lua.LState) {
		L.Push(fn)
		for _, value := range in {
			L.Push(value)
		}
		L.Call(len(in), 2)
		first, second = L.Get(-2), L.Get(-1)
	})
	if err != nil {
		return result, err
	}
	result, err = read(first, second)
	if err != nil {
		err = rt.binder.Lua.Blame(fn, fmt.Errorf("its result at %s: %w", where(), err))
	}
	return result, err
}

// consultOn is consult for a hook whose first argument is a game.
func consultOn[T any](rt *Runtime, fn *lua.LFunction, v view, read func(first, second lua.LValue) (T, error), in ...lua.LValue) (T, error) {
	defer func() { v.View = nil }()
	return consult(v.Job, rt, fn, v.Position.Phrase, read, append([]lua.LValue{rt.binder.Wrap("View", &v)}, in...)...)
}

func (rt *Runtime) interpretJudge(fn *lua.LFunction) judgeFunc {
	return func(v *game.View) (game.Verdict, error) {
		return consultOn(rt, fn, view{View: v, mayList: true}, toVerdict)
	}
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

func (rt *Runtime) interpretAllow(fn *lua.LFunction) allowFunc {
	truth := func(allowed, _ lua.LValue) (bool, error) { return lua.LVAsBool(allowed), nil }
	return func(v *game.View, m game.Move) (bool, error) {
		return consultOn(rt, fn, view{View: v}, truth, convert.MoveTable(rt.binder.Lua.State(), m, 0))
	}
}

func (rt *Runtime) interpretPoints(fn *lua.LFunction) pointsFunc {
	whole := func(points, _ lua.LValue) (int, error) { return bind.ToInt(points) }
	return func(v *game.View, m game.Move) (int, error) {
		return consultOn(rt, fn, view{View: v}, whole, convert.MoveTable(rt.binder.Lua.State(), m, 0))
	}
}

func (rt *Runtime) interpretValid(fn *lua.LFunction) validFunc {
	truth := func(valid, _ lua.LValue) (bool, error) { return lua.LVAsBool(valid), nil }
	return func(job *limits.Job, heaps game.Heaps) (bool, error) {
		in := make([]lua.LValue, len(heaps))
		for i, heap := range heaps {
			in[i] = bind.Number(heap)
		}
		return consult(job, rt, fn, heaps.Phrase, truth, in...)
	}
}

func (rt *Runtime) interpretFormula(fn *lua.LFunction) formulaFunc {
	return func(v *game.View) (*game.MoveRequest, error) {
		return consultOn(rt, fn, view{View: v, mayList: true}, func(move, heap lua.LValue) (*game.MoveRequest, error) {
			if lua.LVIsFalse(move) {
				return nil, nil
			}
			w, err := convert.ToMoveRequest(move, heap)
			return &w, err
		})
	}
}

func (rt *Runtime) interpretMoves(fn *lua.LFunction) game.MovesFunc {
	return func(job *limits.Job, heap int) ([]game.HeapMove, error) {
		where := func() string { return fmt.Sprint("a heap of ", heap) }
		return consult(job, rt, fn, where, func(list, _ lua.LValue) ([]game.HeapMove, error) {
			return bind.ToList(list, func(entry lua.LValue) (game.HeapMove, error) { return toHeapMove(entry, heap) })
		}, bind.Number(heap))
	}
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

// interpretTest asks about a whole row of vectors in one protected call.
func (rt *Runtime) interpretTest(fn *lua.LFunction) func(job *limits.Job, prefix, lasts []int) ([]bool, error) {
	return func(job *limits.Job, prefix, lasts []int) ([]bool, error) {
		answers, in := make([]bool, 0, len(lasts)), []lua.LValue{fn}
		for _, amount := range prefix {
			in = append(in, bind.Number(amount))
		}
		err := rt.binder.Lua.Pure(job, func(L *lua.LState) {
			for _, last := range lasts {
				for _, value := range in {
					L.Push(value)
				}
				L.Push(bind.Number(last))
				L.Call(len(in), 1)
				answers = append(answers, lua.LVAsBool(L.Get(-1)))
				L.Pop(1)
			}
		})
		return answers, err
	}
}

func (rt *Runtime) interpretOptions(fn *lua.LFunction) optionsFunc {
	return func(v *game.View, offer func(*game.MoveRequest) bool) error {
		e := &emitter{position: v.Position, offer: offer}
		defer func() { e.offer = nil }()
		toList := func(list, _ lua.LValue) ([]game.MoveRequest, error) {
			if list == lua.LNil {
				return nil, nil
			}
			return bind.ToList(list, e.toOption)
		}
		emit := rt.binder.Function(&bind.Builtin{Name: "emit", Run: e.emit})
		list, err := consultOn(rt, fn, view{View: v}, toList, emit)
		if e.satisfied {
			return v.Job.Stopped()
		}
		game.OfferAll(list, offer)
		return err
	}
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
