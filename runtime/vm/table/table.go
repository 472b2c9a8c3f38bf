// Package table reads and writes gopher-lua's tables without their three traps:
// a far key such as t[6e7] fills the list up to itself, a first field costs
// kilobytes, and a deleted key is never freed.
//
// A table has a list part, for the keys from 1 up, and fields. This package keeps
// a whole-number key among the fields while the list would be mostly holes, and
// holds to one rule: such a far key is always more than one past the list's end.
// So a table with the keys 1 to n has them all in its list, in whatever order
// they were set.
//
// gopher-lua's own Len, Next and ForEach stay right on such a table, and so do
// its RawGet and RawGetInt up to Len. For any other whole-number key in a table
// that a script has had, use Get and Set. Nothing here calls a metamethod.
package table

import (
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// layout is lua.LTable with its private fields in view. A test pins it.
type layout struct {
	Metatable lua.LValue
	array     []lua.LValue              // the list, with lua.LNil in its holes
	dict      map[lua.LValue]lua.LValue // fields whose keys are not strings
	strdict   map[string]lua.LValue     // fields whose keys are strings
	keys      []lua.LValue              // the fields' keys in the order of next, deleted ones too
	k2i       map[lua.LValue]int        // the index of each in keys
}

func open(t *lua.LTable) *layout { return (*layout)(unsafe.Pointer(t)) }

// IsNil is v == lua.LNil, without the call that comparing two interfaces costs.
func IsNil(v lua.LValue) bool {
	_, isNil := v.(*lua.LNilType)
	return isNil
}

// New makes a table with room for so many list items and fields.
func New(items, fields int) *lua.LTable {
	var t *lua.LTable
	if items > 0 && items <= firstItems { // one allocation for both
		both := new(struct {
			table lua.LTable
			room  [firstItems]lua.LValue
		})
		t = &both.table
		open(t).array = both.room[:0]
	} else {
		t = new(lua.LTable)
		if items > 0 {
			open(t).array = make([]lua.LValue, 0, items)
		}
	}
	t.Metatable = lua.LNil
	if fields > 0 {
		open(t).keys = make([]lua.LValue, 0, fields)
		open(t).k2i = make(map[lua.LValue]int, fields)
	}
	return t
}

// List returns the list part itself: item i is at i-1, and a hole is lua.LNil.
// An item that is there may be overwritten with any value but nil, after NoteWrite.
func List(t *lua.LTable) []lua.LValue { return open(t).array }

// Field returns t[name], and whether that is set. If not, the value is Go's nil.
func Field(t *lua.LTable, name string) (value lua.LValue, found bool) {
	value, found = open(t).strdict[name]
	return value, found
}

// Get returns t[key].
func Get(t *lua.LTable, key lua.LValue) lua.LValue {
	l := open(t)
	switch k := key.(type) {
	case lua.LString:
		return orNil(l.strdict[string(k)])
	case lua.LNumber:
		if i := int(k); uint(i-1) < uint(len(l.array)) && lua.LNumber(i) == k {
			return l.array[i-1]
		}
	}
	if len(l.dict) == 0 {
		return lua.LNil
	}
	return orNil(l.dict[key])
}

// GetInt returns t[i].
func GetInt(t *lua.LTable, i int) lua.LValue {
	l := open(t)
	if uint(i-1) < uint(len(l.array)) {
		return l.array[i-1]
	}
	if len(l.dict) == 0 {
		return lua.LNil
	}
	return orNil(l.dict[lua.LNumber(i)])
}

func orNil(v lua.LValue) lua.LValue {
	if v == nil {
		return lua.LNil
	}
	return v
}

// Set does t[key] = value. The key must be neither nil nor NaN.
func Set(t *lua.LTable, key, value lua.LValue) {
	NoteWrite(t)
	l := open(t)
	if k, ok := key.(lua.LNumber); ok {
		if i := int(k); lua.LNumber(i) == k && l.setItem(i, value) {
			return
		}
	}
	l.setField(key, value)
}

// SetInt does t[i] = value.
func SetInt(t *lua.LTable, i int, value lua.LValue) {
	NoteWrite(t)
	if l := open(t); !l.setItem(i, value) {
		l.setField(lua.LNumber(i), value)
	}
}

// Next is one step of a traversal: it finds what follows key, or comes first if
// key is nil. For a list item it returns the index, which spares making a Lua
// number. For a field it returns 0 and the key. At the end, value is lua.LNil.
// If the table never had the key, value is Go's nil.
//
// guess saves a lookup when it is left as the previous step set it. Any value is safe.
func Next(t *lua.LTable, key lua.LValue, guess *int) (index int, nextKey, value lua.LValue) {
	l := open(t)
	item, field, valid := l.after(key, *guess)
	if !valid {
		return 0, nil, nil
	}
	for ; item < len(l.array); item++ {
		if value = l.array[item]; !IsNil(value) {
			return item + 1, nil, value
		}
	}
	for ; field < len(l.keys); field++ {
		nextKey = l.keys[field]
		if value = l.field(nextKey); value != nil {
			*guess = field
			return 0, nextKey, value
		}
	}
	return 0, lua.LNil, lua.LNil
}

// after returns the offsets in the list and in keys at which to go on after key.
// After an item that has been trimmed off the list, or a key that has been
// forgotten, the fields start from the first.
func (l *layout) after(key lua.LValue, guess int) (item, field int, valid bool) {
	trimmed := false
	switch k := key.(type) {
	case *lua.LNilType:
		return 0, 0, true
	case lua.LNumber:
		i := int(k)
		if uint(i-1) < uint(len(l.array)) && lua.LNumber(i) == k {
			return i, 0, true
		}
		trimmed = uint(i-1) < uint(cap(l.array)) && lua.LNumber(i) == k
	}
	if uint(guess) < uint(len(l.keys)) && l.keys[guess] == key {
		return len(l.array), guess + 1, true
	}
	if at, known := l.k2i[key]; known {
		return len(l.array), at + 1, true
	}
	_, forgot := l.k2i[lua.LNil]
	return len(l.array), 0, trimmed || forgot
}

// noteForgotten records that the table has let go of deleted keys, from any of
// which a traversal may still go on. The record is under nil, which is no field's key.
func (l *layout) noteForgotten() { l.order()[lua.LNil] = 0 }

// Len returns #t: the index of the list's last item.
func Len(t *lua.LTable) int {
	list := open(t).array
	length := len(list)
	for length > 0 && IsNil(list[length-1]) { // only gopher-lua's own setters leave holes there
		length--
	}
	return length
}
