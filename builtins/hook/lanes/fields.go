package lanes

import (
	"nimlab/builtins/engine/batch"
	"nimlab/builtins/engine/game"
	"nimlab/runtime/vm/native"
)

// This file gives a hook its game, its move and emit. They must be what package hook gives it for one position.

func (h *hook) field(n *native.Node) expression {
	out := new(batch.Cells)
	switch n.FieldName() {
	case "":
		return h.index(n.Args[0], &native.Node{Op: native.String, Text: n.Text})
	case "view.heaps":
		return func(active lanes) column {
			_, c := h.newList(h.question.From, len(active), out)
			return c
		}
	case "move.to":
		return func(lanes) column {
			_, c := h.newList(h.question.To, 0, out)
			return c
		}
	case "view.tokens":
		return func(active lanes) column { return tokensBetween(h.question.From, nil, active, out) }
	case "move.count":
		return func(active lanes) column { return tokensBetween(h.question.From, h.question.To, active, out) }
	case "move.heap":
		return func(active lanes) column { return h.changedHeap(active, out) }
	case "view.state", "move.state":
		return func(lanes) column { return h.state(out) }
	}
	return refuse
}

func tokensBetween(from, to batch.Heaps, active lanes, out *batch.Cells) column {
	clear(out[:])
	for i, heap := range from {
		switch {
		case to == nil:
			for _, lane := range active {
				out[lane] += heap.At(lane)
			}
		case to[i] != heap:
			for _, lane := range active {
				out[lane] += heap.At(lane) - to[i].At(lane)
			}
		}
	}
	return column{Cells: out, Mask: batch.Varying}
}

// changedHeap gives the one heap that the move changes, or nil. That is mostly the same in all lanes.
func (h *hook) changedHeap(active lanes, out *batch.Cells) column {
	from, to := h.question.From, h.question.To
	alike := true
	for i, heap := range from {
		alike = alike && (to[i] == heap || differsAlike(heap, to[i], active))
	}
	mask := uint8(batch.Varying)
	if alike {
		active, mask = active[:1], 0
	}
	for _, lane := range active {
		changed := 0
		out[lane&mask] = nilCell
		for i, heap := range from {
			if heap.At(lane) != to[i].At(lane) {
				out[lane&mask], changed = float64(i+1), changed+1
			}
		}
		if changed > 1 {
			out[lane&mask] = nilCell
		}
	}
	return column{Cells: out, Mask: mask}
}

// differsAlike reports whether two columns differ in all the lanes or in none.
func differsAlike(a, b column, active lanes) bool {
	first := a.At(active[0]) == b.At(active[0])
	for _, lane := range active {
		if a.At(lane) == b.At(lane) != first {
			return false
		}
	}
	return true
}

func (h *hook) state(out *batch.Cells) column {
	switch state := h.question.State.(type) {
	case float64:
		out[0] = state
	case string:
		out[0] = float64(h.constants.String(state))
	default:
		return nilColumn
	}
	return column{Cells: out}
}

// emit compiles a call of emit with heaps, or with a list of them.
func (h *hook) emit(n *native.Node) statement {
	values := h.expressions(n.Args)
	var items []column
	var going laneSet
	return func(active lanes) lanes {
		to := values(active)
		if len(to) == 1 {
			if l := h.listIn(to[0], active); l != nil {
				items = l.columns(items[:0])
				to = items
			}
		}
		require(len(to) == len(h.question.From))
		for i, heap := range to {
			if heap != h.question.From[i] {
				requireCounts(heap, needed(active, heap.Mask), game.MaxTokens/len(to))
			}
		}
		wanting := h.question.Emit(to, active)
		if h.inExpression > 0 || len(wanting) == len(active) {
			return active
		}
		return going.only(wanting)
	}
}

func requireCounts(c column, active lanes, most int) {
	for _, lane := range active {
		cell := c.At(lane)
		require(float64(int(cell)) == cell && uint(int(cell)) <= uint(most))
	}
}

func (l *list) columns(room []column) []column {
	for i := range l.items {
		room = append(room, l.items[i].column)
	}
	return room
}
