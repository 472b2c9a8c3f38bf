package table

import lua "github.com/yuin/gopher-lua"

// fewKeys is how many keys, live or deleted, are not worth tidying.
const fewKeys = 16

// field returns the value of a field, or Go's nil.
func (l *layout) field(key lua.LValue) lua.LValue {
	if name, ok := key.(lua.LString); ok {
		return l.strdict[string(name)]
	}
	return l.dict[key]
}

func (l *layout) fieldCount() int { return len(l.strdict) + len(l.dict) }

// setField sets or deletes a field. A deleted key keeps its place in the order,
// since a traversal that has just deleted it goes on from there.
func (l *layout) setField(key, value lua.LValue) {
	if IsNil(value) {
		if name, ok := key.(lua.LString); ok {
			delete(l.strdict, string(name))
		} else {
			delete(l.dict, key)
		}
		l.freeIfEmpty()
		return
	}
	before := l.fieldCount()
	l.store(key, value)
	if l.fieldCount() == before {
		return
	}
	if len(l.keys) > before { // some key was deleted, and it may be this one
		if _, known := l.k2i[key]; known {
			return
		}
	}
	full := len(l.keys) == cap(l.keys)
	l.putLast(key)
	if full && len(l.keys) > fewKeys {
		l.tidy()
	}
}

func (l *layout) store(key, value lua.LValue) {
	if name, ok := key.(lua.LString); ok {
		if l.strdict == nil {
			l.strdict = make(map[string]lua.LValue, cap(l.keys))
		}
		l.strdict[string(name)] = value
		return
	}
	if l.dict == nil {
		l.dict = map[lua.LValue]lua.LValue{}
	}
	if l.array == nil {
		l.array = []lua.LValue{} // without a list, gopher-lua's Next starts again after a far key
	}
	l.dict[key] = value
}

// order returns the index of each key in keys, ready to be written.
func (l *layout) order() map[lua.LValue]int {
	if l.k2i == nil {
		l.k2i = map[lua.LValue]int{}
	}
	return l.k2i
}

// putLast gives a new key the last place in the order of traversal.
func (l *layout) putLast(key lua.LValue) {
	l.order()[key] = len(l.keys)
	l.keys = append(l.keys, key)
}

// tidy moves far keys that have become dense to the list, and forgets deleted
// keys once they are the majority. Both disturb a traversal, so it runs only when
// a key is added, which Lua forbids during one. It runs only when keys has had
// to grow, so its cost for each key is constant.
func (l *layout) tidy() {
	if len(l.dict) > 0 {
		l.gatherFarKeys()
	}
	live := l.fieldCount()
	if len(l.keys) <= 2*live {
		return
	}
	mark := l.mark()
	old := *l // Go's maps never shrink, so they are all made anew
	l.dict, l.strdict = nil, nil
	l.keys, l.k2i = make([]lua.LValue, 0, 2*live+fewKeys), make(map[lua.LValue]int, live)
	l.setMark(mark)
	for _, key := range old.keys {
		if value := old.field(key); value != nil {
			l.store(key, value)
			l.putLast(key)
		}
	}
}

// freeIfEmpty lets go of the order of the fields when none is left. A traversal
// that is under way has nothing more to find among them.
func (l *layout) freeIfEmpty() {
	if len(l.keys) > 2*fewKeys && l.fieldCount() == 0 {
		mark := l.mark()
		l.dict, l.strdict, l.keys, l.k2i = nil, nil, nil, nil
		l.setMark(mark)
		l.noteForgotten()
	}
}

// Names returns the first keys that are strings, at most so many, in the order of Next.
func Names(t *lua.LTable, most int) (names []string) {
	l := open(t)
	for _, key := range l.keys {
		if len(names) >= most {
			break
		}
		if name, ok := key.(lua.LString); ok && l.field(key) != nil {
			names = append(names, string(name))
		}
	}
	return names
}
