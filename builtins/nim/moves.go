package nim

import (
	"cmp"
	"errors"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/engine/game"
)

// toWanted reads a move: an amount with an optional heap, or a table.
func toWanted(move, heap lua.LValue) (w game.Wanted, err error) {
	count := key{"count", func(v lua.LValue) (err error) {
		w.Count, err = toInt(v)
		w.HasCount = true
		return err
	}}
	which := into("heap", &w.Heap, toHeapIndex)
	switch {
	case move.Type() != lua.LTTable:
		if _, err := toInt(move); err != nil && move.Type() != lua.LTNumber {
			return w, mismatch(move, "a move: an amount, or a table such as {heap = 2, count = 1}")
		}
		err = cmp.Or(count.read(move), which.read(heap))
		return w, err
	case heap != lua.LNil:
		return w, errors.New("a move given as a table names its heap inside the table")
	}
	ignored := key{"player", func(lua.LValue) error { return nil }}
	err = readKeys(move, count, which, into("to", &w.To, toPosition), into("state", &w.State, toState), ignored)
	if err == nil && !w.HasCount && w.Heap == 0 && w.To == nil && w.State == nil {
		err = errors.New("got an empty table, want a move with a count, a heap or a to")
	}
	return w, err
}

func toHeapIndex(v lua.LValue) (int, error) {
	heap, err := toInt(v)
	if err == nil && heap < 1 {
		err = mismatch(v, "the number of a heap, from 1")
	}
	return heap, err
}

// moveTable makes the table of a move. player is 0 for one not yet made.
func moveTable(L *lua.LState, m game.Move, player int) *lua.LTable {
	t := L.CreateTable(0, 4)
	t.RawSetString("count", number(m.Count))
	if m.Heap != 0 {
		t.RawSetString("heap", number(m.Heap))
	}
	t.RawSetString("to", numbers(L, m.To))
	if m.State != nil {
		t.RawSetString("state", scalar(m.State))
	}
	if player != 0 {
		t.RawSetString("player", number(player))
	}
	return t
}

func moveList(L *lua.LState, moves []game.Move) *lua.LTable {
	return listOf(L, moves, func(m game.Move) lua.LValue { return moveTable(L, m, 0) })
}

// legalMoves is the moves method, of a game or of a hook's view.
func (c call) legalMoves(r *game.Rules, p *game.Position) (moves []game.Move, err error) {
	if c.Get(2) == lua.LNil {
		return r.List(c.Job(), p)
	}
	moves, _, err = r.Sample(c.Job(), p, argument(c, 2, "most", toCount))
	return moves, err
}
