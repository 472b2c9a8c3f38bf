package convert

import (
	"cmp"
	"errors"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/bind"
	"nimlab/builtins/engine/game"
)

// ToMoveRequest reads a move: an amount with an optional heap, or a table.
func ToMoveRequest(move, heap lua.LValue) (w game.MoveRequest, err error) {
	count := bind.Key{Name: "count", Take: func(v lua.LValue) (err error) {
		w.Count, err = bind.ToInt(v)
		w.HasCount = true
		return err
	}}
	which := indexKey("heap", &w.Heap)
	switch {
	case move.Type() != lua.LTTable:
		if _, err := bind.ToInt(move); err != nil && move.Type() != lua.LTNumber {
			return w, bind.Mismatch(move, "a move: an amount, or a table such as {heap = 2, count = 1}")
		}
		err = cmp.Or(count.Read(move), which.Read(heap))
		return w, err
	case heap != lua.LNil:
		return w, errors.New("a move given as a table names its heap inside the table")
	}
	ignored := bind.Key{Name: "player", Take: func(lua.LValue) error { return nil }}
	err = bind.ReadKeys(move, count, which, bind.Into("to", &w.To, ToPosition), bind.Into("state", &w.State, ToState),
		indexKey("part", &w.Part), ignored)
	if err == nil && !w.HasCount && w.Heap == 0 && w.To == nil && w.State == nil {
		err = errors.New("got an empty table, want a move with a count, a heap or a to")
	}
	return w, err
}

// indexKey is the key that gives the number of a heap or of a part.
func indexKey(noun string, index *int) bind.Key {
	return bind.Key{Name: noun, Take: func(v lua.LValue) (err error) {
		if *index, err = bind.ToInt(v); err == nil && *index < 1 {
			err = bind.Mismatch(v, "the number of a "+noun+", from 1")
		}
		return err
	}}
}

// MoveTable makes the table of a move. player is 0 for one not yet made.
func MoveTable(L *lua.LState, m game.Move, player int) *lua.LTable {
	t := L.CreateTable(0, 4)
	t.RawSetString("count", bind.Number(m.Count))
	if m.Heap != 0 {
		t.RawSetString("heap", bind.Number(m.Heap))
	}
	t.RawSetString("to", bind.Numbers(L, m.To))
	if m.State != nil {
		t.RawSetString("state", bind.Scalar(m.State))
	}
	if m.Part != 0 {
		t.RawSetString("part", bind.Number(m.Part))
	}
	if player != 0 {
		t.RawSetString("player", bind.Number(player))
	}
	return t
}

// MoveList makes a list of the tables of moves that are not yet made.
func MoveList(L *lua.LState, moves []game.Move) *lua.LTable {
	return bind.ListOf(L, moves, func(m game.Move) lua.LValue { return MoveTable(L, m, 0) })
}

// LegalMoves is the moves method, of a game or of a hook's view.
func LegalMoves(c bind.Call, r *game.Ruleset, p *game.Position) (moves []game.Move, err error) {
	if c.Get(2) == lua.LNil {
		return r.List(c.Job(), p)
	}
	moves, _, err = r.Sample(c.Job(), p, bind.Argument(c, 2, "most", bind.ToCount))
	return moves, err
}

// ToAmount reads a number of tokens to take.
func ToAmount(v lua.LValue) (int, error) {
	count, err := bind.ToCount(v)
	if err == nil && count == 0 {
		err = errors.New("an amount of 0 takes nothing; a pass belongs in options")
	}
	return count, err
}
