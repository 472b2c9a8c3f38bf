package table

import (
	"math/bits"

	lua "github.com/yuin/gopher-lua"
)

const (
	// firstItems is the room that a list starts with.
	firstItems = 4
	// A new key joins the list if it is at most alwaysNear, or at most longestGap past the end.
	alwaysNear = 64
	longestGap = 16
	// Far keys move to the list once they would fill one slot in so many. A
	// slot takes 16 bytes and a field about 130, so the move never wastes memory.
	slotsPerField = 8
)

// setItem sets item i and returns true, unless that key belongs among the fields.
func (l *layout) setItem(i int, value lua.LValue) bool {
	length := len(l.array)
	switch {
	case uint(i-1) < uint(length):
		l.array[i-1] = value
		if i == length && IsNil(value) {
			l.trim()
		}
	case IsNil(value) || i < 1 || i >= lua.MaxArrayIndex || i > max(alwaysNear, length+longestGap):
		return false
	case i == length+1 && l.dict == nil:
		l.makeRoom(i)
		l.array = append(l.array, value)
	case l.dict != nil && l.dict[lua.LNumber(i)] != nil:
		return false // changing a field must not move it, as a traversal may be under way
	default:
		l.extend(i)
		l.array[i-1] = value
	}
	return true
}

// makeRoom lets the list hold length items.
func (l *layout) makeRoom(length int) {
	const doublesBelow = 1 << 22 // a longer list grows by a quarter, to stay near the memory limit
	room := cap(l.array)
	if length <= room {
		return
	}
	if room < doublesBelow {
		room *= 2
	} else {
		room += room / 4
	}
	l.array = append(make([]lua.LValue, 0, max(length, room, firstItems)), l.array...)
}

// extend lengthens the list to at least length. It takes in the far keys on the
// way, and those that then follow without a gap.
func (l *layout) extend(length int) {
	l.makeRoom(length)
	for i := len(l.array) + 1; i < lua.MaxArrayIndex; i++ {
		value := l.takeFarKey(i)
		if i > length && value == nil {
			break
		}
		l.array = append(l.array, orNil(value))
	}
	l.freeIfEmpty()
}

// takeFarKey removes every trace of the field i, and returns its value or Go's nil.
func (l *layout) takeFarKey(i int) lua.LValue {
	if l.dict == nil {
		return nil
	}
	at, known := l.k2i[lua.LNumber(i)]
	if !known {
		return nil
	}
	key := l.keys[at]
	value := l.dict[key]
	delete(l.dict, key)
	delete(l.k2i, key)
	l.keys[at] = lua.LNil // which is no field's key
	return value
}

// trim drops the holes at the end of the list, so that #t need not look past them.
func (l *layout) trim() {
	const worthFreeing = 1024
	length := len(l.array)
	for length > 0 && IsNil(l.array[length-1]) {
		length--
	}
	l.array = l.array[:length]
	if room := cap(l.array); room > worthFreeing && length < room/4 {
		l.array = append(make([]lua.LValue, 0, 2*length), l.array...)
		l.noteForgotten()
	}
}

// gatherFarKeys extends the list as far as the far keys lie densely enough.
func (l *layout) gatherFarKeys() {
	// Group the keys by the number of bits in their distance from the list's end.
	var groups [bits.UintSize + 1]struct{ count, farthest int }
	length := len(l.array)
	for _, key := range l.keys {
		n, _ := key.(lua.LNumber)
		if i := int(n); lua.LNumber(i) == n && i > length && i < lua.MaxArrayIndex {
			group := &groups[bits.Len(uint(i-length))]
			group.count++
			group.farthest = max(group.farthest, i)
		}
	}
	count, best := 0, 0
	for _, group := range groups {
		count += group.count
		if group.count > 0 && group.farthest-length <= count*slotsPerField {
			best = group.farthest
		}
	}
	if best > 0 {
		l.extend(best)
		l.trim() // some of those keys may have been deleted
	}
}

// SetItems stores values from index first on, as a constructor does: they all
// join the list, however many of them are nil.
func SetItems(t *lua.LTable, first int, values []lua.LValue) {
	l := open(t)
	if len(l.array) == first-1 && l.dict == nil {
		l.array = append(l.array, values...)
	} else {
		l.extend(first - 1 + len(values))
		copy(l.array[first-1:], values)
	}
	l.trim()
}

// Insert moves the items from index i to #t up by one, and sets item i, which must be one of them.
func Insert(t *lua.LTable, i int, value lua.LValue) {
	l, length := open(t), Len(t)
	SetInt(t, length+1, l.array[length-1])
	copy(l.array[i:length], l.array[i-1:])
	l.array[i-1] = value
}

// Remove takes out item i, from 1 to #t, and moves those after it down.
func Remove(t *lua.LTable, i int) lua.LValue {
	l, length := open(t), Len(t)
	NoteWrite(t)
	removed := l.array[i-1]
	copy(l.array[i-1:], l.array[i:length])
	l.array[length-1] = lua.LNil
	l.trim()
	return removed
}
