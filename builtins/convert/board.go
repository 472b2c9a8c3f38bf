package convert

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/bind"
	"nimlab/builtins/engine/game"
)

// ToBoard reads a list of rows. It gives nil for nil or false, and for more than game.MostCells cells.
func ToBoard(v lua.LValue) ([]game.Row, error) {
	if lua.LVIsFalse(v) {
		return nil, nil
	}
	lists, err := bind.ToList(v, func(row lua.LValue) (*lua.LTable, error) {
		return bind.As[*lua.LTable](row, "a row: a list of cells")
	})
	rows, size := make([]game.Row, len(lists)), 0
	for _, list := range lists {
		size += max(1, list.Len())
	}
	if err != nil || size > game.MostCells {
		return nil, err
	}
	for i, list := range lists {
		if rows[i].Cells, err = bind.ToList(list, toCell); err != nil {
			return nil, fmt.Errorf("row %d: %w", i+1, err)
		}
	}
	return rows, nil
}

func toCell(v lua.LValue) (cell game.Cell, err error) {
	if v.Type() != lua.LTTable {
		cell.Text, err = toCellText(v)
		return cell, err
	}
	err = bind.ReadKeys(v, bind.Into("text", &cell.Text, toCellText), bind.Key{Name: "move", Take: func(move lua.LValue) error {
		if move == lua.LFalse {
			return nil
		}
		request, err := ToMoveRequest(move, lua.LNil)
		cell.Request = &request
		return err
	}})
	return cell, err
}

func toCellText(v lua.LValue) (string, error) {
	if !lua.LVCanConvToString(v) {
		return "", bind.Mismatch(v, "a string")
	}
	return bind.Spell(v), nil
}

// BoardTable makes a list of rows, in which each cell is a table with its text and any legal move.
func BoardTable(L *lua.LState, rows []game.Row) *lua.LTable {
	return bind.ListOf(L, rows, func(row game.Row) lua.LValue {
		return bind.ListOf(L, row.Cells, func(cell game.Cell) lua.LValue {
			t := L.CreateTable(0, 2)
			t.RawSetString("text", lua.LString(cell.Text))
			if cell.Move != nil {
				t.RawSetString("move", MoveTable(L, *cell.Move, 0))
			}
			return t
		})
	})
}
