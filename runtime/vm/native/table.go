package native

import (
	"slices"

	"nimlab/builtins/base/limits"
)

// The tables of a call are not collected until it ends, so their memory is counted.
const (
	valueBytes  = 8
	tableWeight = 16      // what an empty table counts for, in values
	freelyHeld  = 1 << 16 // values that tables may take before the job is asked
	mostKept    = 1 << 21 // values that are kept for the next call
)

// maxEntries is the most keys outside a table's list. They are searched one by one.
const maxEntries = 128

// A table is a list without holes, and some other keys. A machine keeps its tables
// from call to call, so that their memory is used again.
type table struct {
	items   []Value
	entries []Entry
	// lookup stands in for a search of the entries of a large constant table.
	lookup map[uint64]Value
	// frozen says that Lua would keep a change after the call, so a change gives up.
	frozen bool
	// sparse says that some entry's key is a number of 1 or more. gopher-lua may
	// count such a key in the length, which is therefore not known.
	sparse bool
}

// Entry is a key outside a table's list, with its value, which is not nil.
type Entry struct{ Key, Value Value }

// Table returns the list and the other entries of a value that is a table. They are
// valid until the function goes on, and must not be changed.
func (m *Machine) Table(v Value) (items []Value, entries []Entry, ok bool) {
	if t := m.table(v); t != nil {
		return t.items, t.entries, true
	}
	return nil, nil, false
}

// Get returns t[key], for a t that is a table.
func (m *Machine) Get(t, key Value) Value { return m.table(t).get(key) }

// table returns nil unless v is a table. The pointer is valid until the next table is made.
func (m *Machine) table(v Value) *table {
	if i := v.bits() - tableBits; i < uint64(len(m.tables)) {
		return &m.tables[i]
	}
	return nil
}

// list is table for one whose length is known.
func (m *Machine) list(v Value) *table {
	if t := m.table(v); t != nil && !t.sparse {
		return t
	}
	return nil
}

// hold counts memory that tables have taken.
func (m *Machine) hold(values int) {
	m.held += values
	if m.held > m.allowance {
		m.extendAllowance()
	}
}

// extendAllowance gives up, and does not fail, if memory is short: most of the
// tables may be garbage that the interpreter would have let go.
func (m *Machine) extendAllowance() {
	size := limits.Bytes(m.held) * valueBytes
	if m.status != Finished || size > m.Job.Memory.Limit/3 || m.Job.Reserve("these tables", size) != nil {
		m.Refuse()
		return
	}
	m.allowance = m.held + m.held/4
}

// IsBloated reports whether the machine holds so much memory that it should not be
// used again, once the results of its call have been read.
func (m *Machine) IsBloated() bool { return m.held > min(mostKept, m.allowance) }

// newTable makes a table with a list of some length, which the caller fills.
func (m *Machine) newTable(length int) (Value, *table) {
	n := len(m.tables)
	if n == cap(m.tables) {
		m.tables = slices.Grow(m.tables, 1)
		m.hold(tableWeight * (cap(m.tables) - n))
	}
	m.tables = m.tables[:n+1]
	t := &m.tables[n]
	if length > cap(t.items) {
		m.hold(length)
		t.items = make([]Value, length, max(length, 8)) // a whole cache line, which no other core writes to
	}
	t.items = t.items[:length]
	t.entries = t.entries[:0]
	t.frozen, t.sparse = false, false
	return fromBits(tableBits + uint64(n)), t
}

// listOf makes a table of some values, none of which may be nil.
func (m *Machine) listOf(items []Value, line int) Value {
	v, t := m.newTable(len(items))
	for i, item := range items {
		if item.IsNil() {
			m.giveUpAt(line)
		}
		t.items[i] = item
	}
	return v
}

// copyList makes a table of a host's list.
func (m *Machine) copyList(list []int, frozen bool) Value {
	v, t := m.newTable(len(list))
	t.frozen = frozen
	items := t.items[:len(list)]
	for i, n := range list {
		items[i] = Value(n)
	}
	return v
}

// item returns the place of table[key] if that is in a list, and else nil.
func (t *table) item(key Value) *Value {
	if i := int(key); Value(i) == key && uint(i-1) < uint(len(t.items)) {
		return &t.items[i-1]
	}
	return nil
}

// lookupKey gives equal keys equal bits: adding 0 turns -0 into 0.
func lookupKey(key Value) uint64 {
	if key.IsNumber() {
		key += 0
	}
	return key.bits()
}

func (t *table) find(key Value) int {
	return slices.IndexFunc(t.entries, func(e Entry) bool { return same(e.Key, key) })
}

// get returns t[key].
func (t *table) get(key Value) Value {
	if item := t.item(key); item != nil {
		return *item
	}
	if t.lookup != nil {
		if value, found := t.lookup[lookupKey(key)]; found {
			return value
		}
	} else if i := t.find(key); i >= 0 {
		return t.entries[i].Value
	}
	return NilValue()
}

// index returns object[key], for any object.
func (m *Machine) index(object, key Value, line int) Value {
	if t := m.table(object); t != nil {
		return t.get(key)
	}
	name, isName := m.Text(key)
	if object.kind() != recordBits || !isName {
		return m.giveUpAt(line)
	}
	kind := m.program.host.Records[object.bits()-recordBits]
	if field := kind.Fields[name]; field != nil {
		return field.value(m)
	}
	return m.giveUpAt(line)
}

// store does object[key] = value.
func (m *Machine) store(object, key, value Value, line int) {
	t := m.table(object)
	if t == nil || t.frozen || key.IsNil() || key.IsReference() {
		m.giveUpAt(line)
		return
	}
	last := len(t.items)
	switch item := t.item(key); {
	case item != nil && !value.IsNil():
		*item = value
	case item != nil && key == Value(last):
		t.items = t.items[:last-1]
	case item != nil: // a hole
		m.giveUpAt(line)
	case key == Value(last+1) && !value.IsNil():
		m.append(t, value)
		if t.sparse {
			m.absorb(t)
		}
	default:
		m.storeEntry(t, key, value, line)
	}
}

func (m *Machine) append(t *table, value Value) {
	if len(t.items) == cap(t.items) {
		m.hold(len(t.items) + 1)
	}
	t.items = append(t.items, value)
}

func (m *Machine) storeEntry(t *table, key, value Value, line int) {
	switch i := t.find(key); {
	case i >= 0 && value.IsNil():
		t.entries = slices.Delete(t.entries, i, i+1)
	case i >= 0:
		t.entries[i].Value = value
	case value.IsNil():
	case len(t.entries) == maxEntries:
		m.giveUpAt(line)
	default:
		if len(t.entries) == cap(t.entries) {
			m.hold(2 * (len(t.entries) + 1))
		}
		t.entries = append(t.entries, Entry{key, value})
		t.sparse = t.sparse || key >= 1
	}
}

// absorb moves into a list that has just grown the entries that now continue it.
func (m *Machine) absorb(t *table) {
	for {
		i := t.find(Value(len(t.items) + 1))
		if i < 0 {
			break
		}
		m.append(t, t.entries[i].Value)
		t.entries = slices.Delete(t.entries, i, i+1)
	}
	t.sparse = slices.ContainsFunc(t.entries, func(e Entry) bool { return e.Key >= 1 })
}
