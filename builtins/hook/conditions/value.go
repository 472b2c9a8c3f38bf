package conditions

import (
	"slices"

	"nimlab/runtime/vm/native"
)

// A value is nil, a bool, a float64, a sum, a string, a *table or a record.
type value any

// A record is one of a hook's arguments, or anything of which nothing is known.
type record string

// The records. The first two have the names that the tree gives them.
const (
	viewRecord record = "view"
	moveRecord record = "move"
	opaque     record = ""
)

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
	// nesting is that of the run that made it. A run inside that one may not change it either.
	nesting int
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

// items returns the entries at 1, 2, 3 and so on of a table that has no other numbers for keys.
func (r *reader) items(v value) (items []value) {
	t := r.toTable(v)
	for i, key := range t.numberKeys() {
		if key != float64(i+1) {
			r.refuse("the length of a list with gaps is not defined")
		}
		items = append(items, t.entries[key])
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

func (r *reader) construct(n *native.Node) *table {
	isPair := func(entry *native.Node) bool { return entry.Op == native.Pair }
	t, count := r.newList(nil), 0.0
	for i, entry := range n.Args {
		if isPair(entry) {
			r.put(t, r.evaluate(entry.Args[0]), r.evaluate(entry.Args[1]))
			continue
		}
		items := r.evaluateAll(n.Args[i : i+1])
		if i < len(n.Args)-1 {
			items = []value{first(items)}
		}
		for _, item := range items {
			count++
			r.put(t, count, item)
		}
	}
	return t
}

func (r *reader) put(t *table, key, entry value) {
	if _, varies := key.(sum); varies {
		r.refuse("storing under a key that depends on the heaps is out of reach")
	}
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
	t := r.toTable(from)
	if _, varies := key.(sum); !varies {
		return t.entries[key]
	}
	for keys := t.numberKeys(); len(keys) > 0; { // a search by halves, so that a run has few forks
		middle := (len(keys) - 1) / 2
		switch {
		case len(keys) == 1 && r.equal(key, keys[0]):
			return t.entries[keys[0]]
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

// field reads the game or the move that an allow hook is given.
func (r *reader) field(of record, name string) value {
	heaps := r.given / 2
	before, after := r.variables(0, heaps), r.variables(heaps, 2*heaps)
	switch string(of) + "." + name {
	case "view.heaps":
		return r.newList(before)
	case "view.tokens":
		return r.total(before)
	case "move.to":
		return r.newList(after)
	case "move.count":
		return r.arithmetic(native.Sub, r.total(before), r.total(after))
	case "move.heap":
		return r.onlyChange(before, after)
	case "view.state", "move.state": // rules with a state are not read at all
		return nil
	}
	r.refuse("this line reads %s, and a proof needs moves that depend on the heaps alone", name)
	return nil
}

func (r *reader) total(numbers []value) value {
	total := value(0.0)
	for _, n := range numbers {
		total = r.arithmetic(native.Add, total, n)
	}
	return total
}

// onlyChange returns the number of the one heap that a move changes, or nil.
func (r *reader) onlyChange(before, after []value) (heap value) {
	for i := range before {
		if r.equal(before[i], after[i]) {
			continue
		}
		if heap != nil {
			return nil
		}
		heap = float64(i + 1)
	}
	return heap
}
