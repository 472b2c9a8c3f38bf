// Package convert turns positions and moves from Lua values into those of package game, and back.
package convert

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/bind"
	"nimlab/builtins/engine/game"
)

// ToHeaps reads a list of heaps.
func ToHeaps(v lua.LValue) (game.Heaps, error) {
	heaps, err := bind.ToCounts(v)
	if err == nil {
		err = game.Heaps(heaps).Check()
	}
	return heaps, err
}

// ToPosition takes a number for one heap.
func ToPosition(v lua.LValue) (game.Heaps, error) {
	if v.Type() == lua.LTTable {
		return ToHeaps(v)
	}
	return ToOneHeap(v)
}

// ToOneHeap reads a number of tokens.
func ToOneHeap(v lua.LValue) (game.Heaps, error) {
	heap, err := bind.ToCount(v)
	return game.Heaps{heap}, err
}

// ToState reads what rules remember.
func ToState(v lua.LValue) (game.State, error) {
	switch v := v.(type) {
	case lua.LString:
		return string(v), nil
	case lua.LNumber:
		if n := float64(v); !math.IsNaN(n) && !math.IsInf(n, 0) {
			return n, nil
		}
	}
	return nil, bind.Mismatch(v, "a number or a string")
}

// ToSeat reads the number of a player.
func ToSeat(v lua.LValue) (int, error) {
	if v != lua.LNumber(1) && v != lua.LNumber(2) {
		return 0, bind.Mismatch(v, "1 or 2")
	}
	return bind.ToInt(v)
}
