package conditions

import (
	"math"
	"slices"

	"nimlab/runtime/vm/native"
)

// An exit says how a statement ended.
type exit int

const (
	wentOn exit = iota
	broke
	returned
)

// execute runs a statement. The results are those of a return.
func (r *reader) execute(n *native.Node) (how exit, results []value) {
	r.visit(n)
	switch n.Op {
	case native.Block:
		for i := 0; i < len(n.Args) && how == wentOn; i++ {
			if op := n.Args[i].Op; op == native.Assign || op == native.Return || op == native.Break {
				how, results = r.execute(n.Args[i])
			} else {
				how, results = r.executeApart(n.Args[i])
			}
		}
		return how, results
	case native.Assign:
		if list := appendedTo(n); list != nil {
			r.appendValueOf(r.toTable(r.evaluate(list)), n.Args[1])
		} else {
			r.assign(n.Sides())
		}
	case native.If:
		if isTrue(r.evaluate(n.Args[0])) {
			return r.execute(n.Args[1])
		}
		return r.execute(n.Args[2])
	case native.While:
		return r.loop(n.Args[1], func(int) bool { return isTrue(r.evaluate(n.Args[0])) })
	case native.Repeat:
		return r.loop(n.Args[1], func(round int) bool { return round == 0 || !isTrue(r.evaluate(n.Args[0])) })
	case native.For:
		return r.count(n)
	case native.ForEach:
		return r.traverse(n)
	case native.Break:
		return broke, nil
	case native.Return:
		return returned, r.evaluateAll(n.Args)
	default:
		r.evaluate(n)
	}
	return wentOn, nil
}

// appendedTo returns the local of an assignment list[#list + 1] = item, or nil for any other.
func appendedTo(n *native.Node) *native.Node {
	if !n.Sets(native.Index) {
		return nil
	}
	if list, key := n.Args[0].Args[0], n.Args[0].Args[1]; list.Op == native.Local && key.IsPastEndOf(list.Index) {
		return list
	}
	return nil
}

// appendValueOf runs such an assignment. Lua finds the length first, so the item must leave that alone.
func (r *reader) appendValueOf(list *table, item *native.Node) {
	changes := list.changes
	v := r.evaluate(item)
	if list.changes != changes {
		r.refuse("this line changes a list while it appends to it")
	}
	r.appendTo(list, v)
}

// assign finds all its targets, then the values, and then assigns from right to left, as Lua does.
func (r *reader) assign(targets, sources []*native.Node) {
	tables, keys := make([]*table, len(targets)), make([]value, len(targets))
	for i, target := range targets {
		if target.Op == native.Local {
			continue
		}
		tables[i], keys[i] = r.ownTable(r.evaluate(target.Args[0])), target.Text
		if target.Op == native.Index {
			keys[i] = r.evaluate(target.Args[1])
		}
	}
	values := r.evaluateAll(sources)
	for i, target := range slices.Backward(targets) {
		if v := first(values[min(i, len(values)):]); tables[i] == nil {
			r.noteWrite(place{key: target.Index})
			r.locals[target.Index] = v
		} else {
			r.put(r.ownTable(tables[i]), keys[i], v) // a value may have offered the table meanwhile
		}
	}
}

// ownTable returns a table that the function may change.
func (r *reader) ownTable(v value) *table {
	t, ok := v.(*table)
	if !ok || t.shared || t.nesting != r.nesting && r.part == nil {
		r.refuse("this line changes something that the function did not make")
	}
	return t
}

// loop runs a body for as long as another, given the rounds so far, reports that there is another round.
func (r *reader) loop(body *native.Node, another func(round int) bool) (exit, []value) {
	for round, forks, forkingRounds := 0, r.passed, 0; another(round); round++ {
		if r.passed > forks {
			if forks, forkingRounds = r.passed, forkingRounds+1; r.assumed.IsEmpty() { // such a run might never leave the loop
				r.abandon()
			}
			if r.steps += len(r.assumed) * len(r.assumed); forkingRounds > maxForkingRounds {
				r.refuse("how often this line runs depends on the heaps; only a numeric for that offers moves may do that")
			}
		}
		switch how, results := r.executeApart(body); how {
		case broke:
			return wentOn, nil
		case returned:
			return returned, results
		}
	}
	return wentOn, nil
}

// count runs a numeric for.
func (r *reader) count(n *native.Node) (exit, []value) {
	counter, end, step := r.evaluate(n.Args[0]), r.evaluate(n.Args[1]), r.evaluate(n.Args[2])
	if _, varies := step.(sum); varies && r.offers != nil {
		r.refuse("a step that depends on the heaps is not linear")
	}
	if r.hasManyRounds(n, counter, end, step) {
		r.anyRound(n, counter, end, step.(float64))
		return wentOn, nil
	}
	counter = r.arithmetic(native.Sub, counter, step) // Lua steps back and then forward, which can round
	return r.loop(n.Args[3], func(int) bool {
		r.visit(n)
		counter = r.arithmetic(native.Add, counter, step)
		r.locals[n.Index] = counter
		if r.atMost(step, 0.0) {
			return r.atMost(end, counter)
		}
		return r.atMost(counter, end)
	})
}

// traverse runs a for over ipairs, or over pairs of a plain list.
func (r *reader) traverse(n *native.Node) (exit, []value) {
	t := r.toTable(r.evaluate(n.Args[2]))
	if n.Text == "pairs" {
		r.mustEndAt(t, len(r.items(t)))
	}
	return r.loop(n.Args[3], func(round int) bool {
		key := float64(round + 1)
		item := r.get(t, key)
		if item == nil && n.Text == "pairs" { // which would pass over a gap that the body has made
			r.mustEndAt(t, round)
		}
		r.locals[n.Args[0].Index], r.locals[n.Args[1].Index] = key, item
		return item != nil
	})
}

// mustEndAt refuses pairs of a table that has any key but the whole numbers from 1 to last.
func (r *reader) mustEndAt(t *table, last int) {
	for key := range t.entries {
		if i, _ := key.(float64); i < 1 || i > float64(last) || i != math.Floor(i) {
			r.refuse("the order in which pairs visits this table is not defined")
		}
	}
}
