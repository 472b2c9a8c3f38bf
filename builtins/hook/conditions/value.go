package conditions

import (
	"slices"

	"nimlab/runtime/vm/native"
)

// A value is nil, a bool, a float64, a sum, a string, a *table or a record.
type value any

func isTrue(v value) bool { return v != nil && v != false }

func isNumber(v value) bool {
	switch v.(type) {
	case float64, sum:
		return true
	}
	return false
}

func first(values []value) value {
	if len(values) == 0 {
		return nil
	}
	return values[0]
}

// A table holds no sum as a key, and no nil as a value.
type table struct {
	entries map[value]value
	// shared says that the table outlives the call, so the function may not change it.
	shared bool
	// ofLast says that it is g.last.to.
	ofLast bool
	// nesting is that of the run that made it. A run inside that one may not change it either.
	nesting int
	// openEnded says that it is a list with more items than entries has, which have been offered as moves.
	openEnded bool
	changes   int
}

func (r *reader) newList(items []value) *table {
	t := &table{entries: map[value]value{}, nesting: r.nesting}
	for i, item := range items {
		if item != nil {
			t.entries[float64(i+1)] = item
		}
	}
	return t
}

// numberKeys returns the keys that are numbers, in order.
func (t *table) numberKeys() (keys []float64) {
	for key := range t.entries {
		if number, ok := key.(float64); ok {
			keys = append(keys, number)
		}
	}
	slices.Sort(keys)
	return keys
}

func (r *reader) toTable(v value) *table {
	t, ok := v.(*table)
	if !ok {
		r.fail()
	}
	return t
}

// knownTable is toTable for a table whose entries are wanted.
func (r *reader) knownTable(v value) *table {
	t := r.toTable(v)
	if t.openEnded {
		r.refuse("a list that grows with the heaps can only be appended to and returned")
	}
	return t
}

// items returns the entries at 1, 2, 3 and so on of a table that has no other numbers for keys.
func (r *reader) items(v value) (items []value) {
	t := r.knownTable(v)
	for i, key := range t.numberKeys() {
		if key != float64(i+1) {
			r.refuse("the length of a list with gaps is not defined")
		}
		items = append(items, r.known(t.entries[key], "this list"))
	}
	r.steps += len(items)
	return items
}

// outside returns a table from outside the function.
func (r *reader) outside(index int) *table {
	if t := r.outsides[index]; t != nil {
		return t
	}
	t := &table{entries: map[value]value{}, shared: true}
	r.outsides[index] = t
	for i, item := range r.tree.Tables[index].Items {
		r.put(t, float64(i+1), r.evaluate(item))
	}
	for _, pair := range r.tree.Tables[index].Pairs {
		r.put(t, r.evaluate(pair.Args[0]), r.evaluate(pair.Args[1]))
	}
	return t
}

// construct makes a table, whose pairs come before its items.
func (r *reader) construct(n *native.Node) *table {
	t, parts := r.newList(nil), n.Args
	for ; len(parts) > 0 && parts[0].Op == native.Pair; parts = parts[1:] {
		r.put(t, r.evaluate(parts[0].Args[0]), r.evaluate(parts[0].Args[1]))
	}
	for i, item := range r.evaluateAll(parts) {
		r.put(t, float64(i+1), item)
	}
	return t
}

func (r *reader) put(t *table, key, entry value) {
	if _, varies := key.(sum); varies {
		r.putInRound(t, key, entry)
		return
	}
	if key == opaque || isFromLast(key) {
		r.refuse("a function or a table of g.last as a key is out of reach")
	}
	if !t.shared { // as one from outside the function is, while it is being copied
		r.noteWrite(place{r.knownTable(t), key})
	}
	t.changes++
	switch {
	case key == nil:
		r.fail()
	case entry == nil:
		delete(t.entries, key)
	default:
		t.entries[key] = entry
	}
}

// get reads a field of a record or an entry of a table. A key that depends on the unknowns may be any of the table's.
func (r *reader) get(from, key value) value {
	if rec, ok := from.(record); ok {
		name, _ := key.(string)
		return r.field(rec, name)
	}
	t := r.knownTable(from)
	if _, varies := key.(sum); !varies {
		return r.known(t.entries[key], "this entry")
	}
	for keys := t.numberKeys(); len(keys) > 0; { // a search by halves, so that a run has few forks
		middle := (len(keys) - 1) / 2
		switch {
		case len(keys) == 1 && r.equal(key, keys[0]):
			return r.known(t.entries[keys[0]], "this entry")
		case len(keys) == 1:
			return nil
		case r.atMost(key, keys[middle]):
			keys = keys[:middle+1]
		default:
			keys = keys[middle+1:]
		}
	}
	return nil
}
