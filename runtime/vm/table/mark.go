package table

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// Mark is told of every write to the table that bears it. So whoever relies on a table,
// however large, can know at no cost that it has not changed.
//
// It stands first in the order of the table's keys, where it is passed over like a deleted key.
type Mark struct {
	lua.LNilType // only to be a Lua value
	// Listener hears of the writes.
	Listener interface{ Written() }
}

// MarkOf returns the mark of a table, or nil.
func MarkOf(t *lua.LTable) *Mark { return open(t).mark() }

func (l *layout) mark() *Mark {
	if len(l.keys) == 0 {
		return nil
	}
	mark, _ := l.keys[0].(*Mark)
	return mark
}

// SetMark puts a mark on a table that has none, for good.
func SetMark(t *lua.LTable, mark *Mark) { open(t).setMark(mark) }

func (l *layout) setMark(mark *Mark) {
	if mark == nil {
		return
	}
	for key := range l.order() {
		l.k2i[key]++
	}
	l.keys = slices.Insert(l.keys, 0, lua.LValue(mark))
}

// NoteWrite tells the table's mark, if any, of a write. The functions of this package call it
// themselves. Whoever sets a metatable, or overwrites an item of List, must do so too.
func NoteWrite(t *lua.LTable) {
	if len(open(t).keys) > 0 { // which is all that a plain list pays, as this much is inlined
		tellMark(t)
	}
}

//go:noinline
func tellMark(t *lua.LTable) {
	if mark := open(t).mark(); mark != nil {
		mark.Listener.Written()
	}
}
