package lanes

import (
	"math"
	"slices"

	"nimlab/builtins/engine/batch"
	"nimlab/runtime/vm/native"
)

// A list is a table that the function has made. It has one length in all lanes, no holes and no other keys.
type list struct {
	items []variable
	// makers is how many lanes it was made in, or 0 if it may not be changed.
	makers int
}

// show makes the list stand for some heaps of the question.
func (l *list) show(heaps []column) {
	l.items = l.items[:0]
	for _, heap := range heaps {
		l.items = append(l.items, variable{column: heap})
	}
}

// newList returns a list of columns that will not change during the run.
func (h *hook) newList(items []column, makers int, name *batch.Cells) (*list, column) {
	l := h.lists.next()
	l.show(items)
	l.makers, name[0] = makers, math.Float64frombits(native.SpareBits+uint64(h.lists.used-1))
	return l, column{Cells: name}
}

// changing returns an item of a list, with cells of its own.
func (h *hook) changing(l *list, i int) *variable {
	require(l.makers > 0)
	if l.items[i].own == nil {
		l.items[i].own = h.room.next()
	}
	return &l.items[i]
}

func (h *hook) push(l *list, value column, active lanes) {
	require(len(active) == l.makers)
	l.items = append(l.items, variable{})
	h.changing(l, len(l.items)-1).declare(withoutNil(value, active), active)
}

func withoutNil(c column, active lanes) column {
	for _, lane := range needed(active, c.Mask) {
		require(!native.Value(c.At(lane)).IsNil())
	}
	return c
}

// listIn returns the list that a column holds in all lanes, or nil if its first lane holds something else.
func (h *hook) listIn(c column, active lanes) *list {
	i := math.Float64bits(c.At(active[0])) - native.SpareBits
	if i >= uint64(h.lists.used) {
		return nil
	}
	shared(c, active)
	return h.lists.things[i]
}

// table compiles an expression whose table is only looked at. The question's heaps then need no copy.
func (h *hook) table(n *native.Node) func(lanes) (*list, column) {
	if own := map[string]*list{"view.heaps": &h.heaps, "move.to": &h.to}[n.FieldName()]; own != nil {
		return func(lanes) (*list, column) { return own, nilColumn }
	}
	value := h.expression(n)
	return func(active lanes) (*list, column) {
		c := value(active)
		return h.listIn(c, active), c
	}
}

// place returns where a key lies in a list of some length, from 0, or -1.
func place(key float64, length int) int {
	if i := int(key); float64(i) == key && uint(i-1) < uint(length) {
		return i - 1
	}
	return -1
}

// constantIn returns the list of a cell that must hold a table from outside the function, and whether that has no other keys.
func (h *hook) constantIn(cell float64) (items []native.Value, plain bool) {
	items, entries, ok := h.constants.Table(native.Value(cell))
	require(ok)
	return items, len(entries) == 0
}

func (h *hook) index(object, key *native.Node) expression {
	table, keys, copied := h.table(object), h.expression(key), variable{own: new(batch.Cells)}
	return func(active lanes) column {
		l, c := table(active)
		k, out := keys(active), copied.own
		if l != nil {
			return h.itemOf(l, k, active, &copied)
		}
		for _, lane := range needed(active, c.Mask|k.Mask) {
			items, _ := h.constantIn(c.At(lane))
			if i := place(k.At(lane), len(items)); i >= 0 {
				out[lane] = float64(items[i])
			} else {
				out[lane] = float64(h.constants.Get(native.Value(c.At(lane)), native.Value(k.At(lane))))
			}
		}
		return column{Cells: out, Mask: c.Mask | k.Mask}
	}
}

// itemOf returns l[key], in out if it cannot be left where it is.
func (h *hook) itemOf(l *list, key column, active lanes, out *variable) column {
	at := func(lane uint8) column {
		if i := place(key.At(lane), len(l.items)); i >= 0 {
			return l.items[i].column
		}
		return nilColumn
	}
	switch {
	case key.Mask != 0:
		for _, lane := range active {
			out.own[lane] = at(lane).At(lane)
		}
		return column{Cells: out.own, Mask: batch.Varying}
	case h.changesLists && l.makers > 0:
		out.declare(at(0), active)
		return out.column
	}
	return at(0)
}

func (h *hook) length(n *native.Node) expression {
	table, out := h.table(n.Args[0]), new(batch.Cells)
	return func(active lanes) column {
		l, c := table(active)
		if l != nil {
			out[0] = float64(len(l.items))
			return column{Cells: out}
		}
		for _, lane := range needed(active, c.Mask) {
			items, plain := h.constantIn(c.At(lane))
			require(plain)
			out[lane] = float64(len(items))
		}
		return column{Cells: out, Mask: c.Mask}
	}
}

func (h *hook) constructor(n *native.Node) expression {
	if slices.ContainsFunc(n.Args, func(part *native.Node) bool { return part.Op == native.Pair }) {
		return refuse
	}
	items, name := h.expressions(n.Args), new(batch.Cells)
	ofHeaps := len(n.Args) == 1 && n.Args[0].Op == native.Varargs && h.function == h.functions[0]
	return func(active lanes) column {
		values := items(active)
		if ofHeaps {
			_, c := h.newList(values, len(active), name)
			return c
		}
		l, c := h.newList(nil, len(active), name)
		for _, value := range values {
			h.push(l, value, active)
		}
		return c
	}
}

// store does l[key] = value.
func (h *hook) store(l *list, key, value column, active lanes) {
	require(l != nil)
	withoutNil(value, active)
	switch i := place(key.Cells[0], len(l.items)+1); {
	case key.Mask != 0:
		for _, lane := range active {
			i := place(key.Cells[lane], len(l.items))
			require(i >= 0)
			h.changing(l, i).spread()[lane] = value.At(lane)
		}
	case i == len(l.items):
		h.push(l, value, active)
	case i >= 0 && len(active) == l.makers:
		h.changing(l, i).declare(value, active)
	default:
		require(i >= 0)
		h.changing(l, i).assign(value, active)
	}
}

// sort puts a list of numbers in ascending order, by exchanges that every lane can make in step.
func (h *hook) sort(l *list, active lanes) {
	for end := range l.items {
		for _, lane := range active {
			number(l.items[end].At(lane))
		}
		for i := end; i > 0; i-- {
			low, high := h.changing(l, i-1).spread(), h.changing(l, i).spread()
			for _, lane := range active {
				low[lane], high[lane] = min(low[lane], high[lane]), max(low[lane], high[lane])
			}
		}
	}
}

func storesIntoList(n *native.Node) bool {
	targets, _ := n.Sides()
	stores := slices.ContainsFunc(targets, func(target *native.Node) bool { return target.Op != native.Local })
	return stores || n.Op == native.Builtin && n.Text == "table.sort"
}
