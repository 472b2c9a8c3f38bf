package nim

import (
	"errors"
	"fmt"
	"strconv"
	"weak"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/bind"
	"nimlab/builtins/engine/game"
)

// This file turns Lua functions into the Go closures that package game calls.
// Only Go values cross, so rules from one Lua state serve games in any other.

func (l *Library) hookID(fn *lua.LFunction) string {
	pointer := weak.Make(fn)
	if l.hookIDs[pointer] == 0 {
		l.hookIDs[pointer] = len(l.hookIDs) + 1
	}
	return l.Origin + "#" + strconv.Itoa(l.hookIDs[pointer])
}

// hook makes a converter for a key whose value is a function.
func hook[F any](l *Library, adapt func(*lua.LFunction) F) func(lua.LValue) (*game.Hook[F], error) {
	return func(v lua.LValue) (*game.Hook[F], error) {
		if v == lua.LFalse { // which takes a hook away
			return nil, nil
		}
		fn, err := bind.ToFunction(v)
		if err != nil {
			return nil, err
		}
		return &game.Hook[F]{Run: adapt(fn), ID: l.hookID(fn)}, nil
	}
}

// consult calls a hook, and converts its first two results.
func consult[T any](job *limits.Job, l *Library, fn *lua.LFunction, where func() string,
	convert func(first, second lua.LValue) (T, error), in ...lua.LValue,
) (result T, err error) {
	var first, second lua.LValue
	err = l.Lua.Pure(job, func(L *lua.LState) {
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
	result, err = convert(first, second)
	if err != nil {
		err = l.Lua.Blame(fn, fmt.Errorf("its result at %s: %w", where(), err))
	}
	return result, err
}

// consultOn is consult for a hook whose first argument is a game.
func consultOn[T any](l *Library, fn *lua.LFunction, v view, convert func(first, second lua.LValue) (T, error), in ...lua.LValue) (T, error) {
	defer func() { v.View = nil }()
	return consult(v.Job, l, fn, v.Position.Phrase, convert, append([]lua.LValue{l.Wrap("View", &v)}, in...)...)
}

func (l *Library) judgeHook(fn *lua.LFunction) func(*game.View) (game.Verdict, error) {
	return func(v *game.View) (game.Verdict, error) { return consultOn(l, fn, view{v, true}, toVerdict) }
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

func (l *Library) allowHook(fn *lua.LFunction) func(*game.View, game.Move) (bool, error) {
	truth := func(allowed, _ lua.LValue) (bool, error) { return lua.LVAsBool(allowed), nil }
	return func(v *game.View, m game.Move) (bool, error) {
		return consultOn(l, fn, view{v, false}, truth, moveTable(l.Lua.State(), m, 0))
	}
}

func (l *Library) pointsHook(fn *lua.LFunction) func(*game.View, game.Move) (int, error) {
	whole := func(points, _ lua.LValue) (int, error) { return bind.ToInt(points) }
	return func(v *game.View, m game.Move) (int, error) {
		return consultOn(l, fn, view{v, false}, whole, moveTable(l.Lua.State(), m, 0))
	}
}

func (l *Library) validHook(fn *lua.LFunction) func(*limits.Job, game.Heaps) (bool, error) {
	truth := func(valid, _ lua.LValue) (bool, error) { return lua.LVAsBool(valid), nil }
	return func(job *limits.Job, heaps game.Heaps) (bool, error) {
		in := make([]lua.LValue, len(heaps))
		for i, heap := range heaps {
			in[i] = bind.Number(heap)
		}
		return consult(job, l, fn, heaps.Phrase, truth, in...)
	}
}

// hookKeys reads the keys whose value is always a function.
func (l *Library) hookKeys(h *game.Hooks) []bind.Key {
	return []bind.Key{
		bind.Into("options", &h.Options, hook(l, l.optionsHook)),
		bind.Into("allow", &h.Allow, hook(l, l.allowHook)),
		bind.Into("judge", &h.Judge, hook(l, l.judgeHook)),
		bind.Into("formula", &h.Formula, hook(l, l.formulaHook)),
	}
}

func (l *Library) toMovesHook(v lua.LValue) (*game.Hook[game.MovesFunc], error) {
	return hook(l, l.movesHook)(v)
}

func (l *Library) toValidHook(v lua.LValue) (*game.Hook[func(*limits.Job, game.Heaps) (bool, error)], error) {
	return hook(l, l.validHook)(v)
}

func (l *Library) toPointsHook(v lua.LValue) (*game.Hook[func(*game.View, game.Move) (int, error)], error) {
	return hook(l, l.pointsHook)(v)
}

func (l *Library) optionsHook(fn *lua.LFunction) func(*game.View, func(game.MoveRequest) bool) error {
	return func(v *game.View, offer func(game.MoveRequest) bool) error {
		p := v.Position
		list, err := consultOn(l, fn, view{v, false}, func(list, _ lua.LValue) ([]game.MoveRequest, error) {
			if list == lua.LNil {
				return nil, nil
			}
			return bind.ToList(list, func(move lua.LValue) (game.MoveRequest, error) {
				w, err := toMoveRequest(move, lua.LNil)
				if err == nil && w.To == nil { // here an error can still name the function's line
					_, err = w.Spell(p)
				}
				return w, err
			})
		})
		game.OfferAll(list, offer)
		return err
	}
}

func (l *Library) formulaHook(fn *lua.LFunction) func(*game.View) (*game.MoveRequest, error) {
	return func(v *game.View) (*game.MoveRequest, error) {
		return consultOn(l, fn, view{v, true}, func(move, heap lua.LValue) (*game.MoveRequest, error) {
			if lua.LVIsFalse(move) {
				return nil, nil
			}
			w, err := toMoveRequest(move, heap)
			return &w, err
		})
	}
}

func (l *Library) movesHook(fn *lua.LFunction) func(*limits.Job, int) ([]game.HeapMove, error) {
	return game.Remembered(func(job *limits.Job, heap int) ([]game.HeapMove, error) {
		where := func() string { return fmt.Sprint("a heap of ", heap) }
		return consult(job, l, fn, where, func(list, _ lua.LValue) ([]game.HeapMove, error) {
			return bind.ToList(list, func(entry lua.LValue) (game.HeapMove, error) { return toHeapMove(entry, heap) })
		}, bind.Number(heap))
	})
}

func toHeapMove(entry lua.LValue, heap int) (game.HeapMove, error) {
	if entry.Type() != lua.LTTable {
		count, err := toAmount(entry)
		return game.HeapMove{Count: count}, err
	}
	parts, err := bind.ToCounts(entry)
	if err != nil {
		return game.HeapMove{}, err
	}
	return game.Leaving(heap, parts)
}

func toAmount(v lua.LValue) (int, error) {
	count, err := bind.ToCount(v)
	if err == nil && count == 0 {
		err = errors.New("an amount of 0 takes nothing; a pass belongs in options")
	}
	return count, err
}

// vectorTest asks about a whole row of vectors in one protected call.
func (l *Library) vectorTest(fn *lua.LFunction) *game.VectorTest {
	test := &game.VectorTest{ID: l.hookID(fn)}
	if !fn.IsG && fn.Proto.IsVarArg == 0 {
		test.Arity = int(fn.Proto.NumParameters)
	}
	test.Run = func(job *limits.Job, prefix, lasts []int) ([]bool, error) {
		answers, in := make([]bool, 0, len(lasts)), []lua.LValue{fn}
		for _, amount := range prefix {
			in = append(in, bind.Number(amount))
		}
		err := l.Lua.Pure(job, func(L *lua.LState) {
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
	return test
}
