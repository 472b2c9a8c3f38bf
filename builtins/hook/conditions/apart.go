package conditions

import (
	"math"
	"slices"

	"nimlab/builtins/engine/linear"
	"nimlab/runtime/vm/native"
)

// This file explores parts of a hook that offers moves apart from the run around them.
//
// A loop whose number of rounds depends on the heaps is run for one round, whose number is a fresh
// unknown: a move is offered if there exists a round that offers it. That is right only if no round
// reads what an earlier one wrote. So whatever a round writes is unknown to it, until it has written it.
//
// A statement that changes nothing but offers moves is run apart too, so that its cases are not multiplied by those of the next.

// care says what is explored apart.
type care int

const (
	// endlessLoopsApart goes through each loop that has a constant range or a break.
	endlessLoopsApart care = iota
	loopsApart
	statementsApart
)

// A part is a statement, or one round of a loop, that is being explored apart.
type part struct {
	outer *part
	body  *native.Node
	// nesting and depth are those of the run around it.
	nesting, depth int

	// written is nil for a statement. For a round it has the places outside the round that it may write.
	written map[place]bool
	// learned says that the latest runs have found more to be unknown, so that they must be made again.
	learned bool
	// round counts from 0. numbered is the list, if any, to which each round gives the item at nextKey.
	round, nextKey value
	numbered       *table
	// placed says that this run has done so, and appended that some run has appended to a list instead.
	placed, appended bool
}

// A place is an entry of a table or, without a table, the local whose index is the key.
type place struct {
	table *table
	key   value
}

// unknownValue is in each place that an earlier round may have written.
type unknownValue struct{}

// known refuses a value that an earlier round may have written.
func (r *reader) known(v value, what string) value {
	if v == (unknownValue{}) {
		r.refuse("%s depends on earlier rounds of a loop whose length depends on the heaps; compute it inside the loop, from the loop's variable", what)
	}
	return v
}

// noteWrite comes before each write. If the place is outside some parts, they must know of it.
func (r *reader) noteWrite(at place) {
	isNew := false
	for p := r.part; p != nil && r.isOutside(at, p); p = p.outer {
		if p.written == nil {
			r.keepInline(p.body)
		}
		if !p.written[at] {
			isNew, p.learned, p.written[at] = true, true, true
		}
	}
	if isNew {
		r.abandon()
	}
}

func (r *reader) isOutside(at place, p *part) bool {
	if at.table != nil {
		return at.table.nesting <= p.nesting
	}
	local := at.key.(int)
	if r.depth > p.depth && slices.Contains(r.function.Locals, local) {
		return false // it belongs to a call that the part has made
	}
	all := 0
	for _, f := range r.tree.Functions {
		if all += mentions(f.Body, local); slices.Contains(f.Params, local) {
			return true
		}
	}
	return mentions(p.body, local) < all
}

// mentions counts the nodes that name a local, its declaration among them.
func mentions(n *native.Node, local int) (count int) {
	if (n.Op == native.Local || n.Op == native.For) && n.Index == local {
		count++
	}
	for _, argument := range n.Args {
		count += mentions(argument, local)
	}
	return count
}

// forget makes unknown all that a round may write.
func (r *reader) forget(p *part) {
	for at := range p.written {
		if at.table != nil {
			at.table.entries[at.key] = unknownValue{}
		} else {
			r.locals[at.key.(int)] = unknownValue{}
		}
	}
}

// learn makes the rounds around this run start again, if a table is outside them.
func (r *reader) learn(t *table) {
	for p := r.part; p != nil && t.nesting <= p.nesting; p = p.outer {
		p.learned = true
	}
}

// executeApart runs a statement, apart from the run around it if that can be.
func (r *reader) executeApart(n *native.Node) (exit, []value) {
	if r.offers == nil || r.offers.care != statementsApart || r.offers.inline[n] {
		return r.execute(n)
	}
	p := &part{outer: r.part, body: n, nesting: r.nesting, depth: r.depth}
	r.explore(func() {
		r.part = p
		if how, _ := r.execute(n); how != wentOn {
			r.keepInline(n)
		}
	})
	return wentOn, nil
}

// keepInline notes that a statement changes the run around it. The whole reading starts again: the
// statement may have offered moves that it should not, and later runs would not fork where earlier ones did.
func (r *reader) keepInline(n *native.Node) {
	r.offers.inline[n] = true
	panic(startAgain{})
}

// hasManyRounds reports whether a numeric for, in a hook that offers moves, may have too many rounds to go through.
func (r *reader) hasManyRounds(n *native.Node, start, end, step value) bool {
	const few = 16
	size, isConstant := step.(float64)
	if r.offers == nil || !isConstant || size == 0 || size != math.Floor(size) || !isNumber(start) {
		return false
	}
	far := r.arithmetic(native.Add, start, few*size)
	if size < 0 {
		far, end = end, far
	}
	if a, b, decided := r.plainly(far, end); decided {
		return a <= b && r.offers.care != endlessLoopsApart
	}
	if r.offers.care == endlessLoopsApart && n.Contains(isBreak) {
		return false
	}
	return !append(slices.Clip(r.assumed), r.atom(linear.AtMost, far, end)).IsEmpty()
}

func isBreak(n *native.Node) bool { return n.Op == native.Break }

// anyRound explores a numeric for as one round that stands for all.
func (r *reader) anyRound(n *native.Node, start, end value, step float64) {
	used, offered := r.used, len(r.offers.moves)
	round, earlier := r.fresh(), r.fresh()
	p := &part{outer: r.part, body: n, nesting: r.nesting, depth: r.depth, written: map[place]bool{}, round: r.variable(round)}
	counter := r.arithmetic(native.Add, start, r.arithmetic(native.Mul, p.round, step))
	// run returns the rounds that break, of those that are not known to come too late.
	run := func(tooLate linear.Condition) (breaking linear.Condition) {
		r.offers.moves, p.learned = r.offers.moves[:offered], false
		r.explore(func() {
			r.part, p.placed = p, false
			if step > 0 && !r.atMost(counter, end) || step < 0 && !r.atMost(end, counter) || r.satisfies(tooLate) {
				return
			}
			r.forget(p)
			r.locals[n.Index] = counter
			switch how, _ := r.execute(n.Args[3]); {
			case how == returned:
				r.refuse("a return from a loop whose length depends on the heaps is out of reach; use break")
			case how == broke:
				breaking = append(breaking, r.assumed)
			case p.numbered != nil && !p.placed:
				r.refuse("some rounds of this loop leave a gap in the list; append with list[#list + 1]")
			}
		})
		return breaking
	}
	for again := true; again; again = p.learned {
		if breaking := run(nil); breaking != nil && !p.learned {
			run(r.after(breaking, round, earlier))
		}
	}
	r.forget(p)
	r.used = used
}

// after returns the rounds that come after one of some rounds. It needs a spare unknown.
func (r *reader) after(rounds linear.Condition, round, spare int) linear.Condition {
	places := linear.Run(0, r.unknowns)
	places[round] = spare
	precedes := linear.AtLeast(linear.Plus(linear.Unit(r.unknowns, round), -1, linear.Unit(r.unknowns, spare)), 1)
	later, err := rounds.Renumbered(r.unknowns, places).And(linear.Condition{{precedes}})
	if err == nil {
		later, err = later.Without(spare)
	}
	r.check(err)
	return later.Tidy()
}

// appendTo adds an item to the end of a list. Where the length of that is not known, the item is offered instead.
func (r *reader) appendTo(v, item value) {
	t := r.ownTable(v)
	if !t.openEnded && t.nesting == r.nesting {
		r.put(t, float64(len(r.items(t))+1), item)
		return
	}
	for p := r.part; p != nil; p = p.outer {
		if p.numbered == t {
			r.refuse("this loop both numbers the items of a list and appends to it")
		}
		p.appended = true
	}
	r.offerItem(t, item)
}

// putInRound reads list[k] = item, where the round decides k, as appending.
func (r *reader) putInRound(t *table, key, item value) {
	p := r.part
	if p != nil && p.written == nil {
		r.keepInline(p.body)
	}
	if p != nil && p.numbered == nil && t.nesting == p.nesting && !t.openEnded {
		p.numbered, p.nextKey = t, r.arithmetic(native.Add, p.round, float64(len(r.items(t))+1))
	}
	if p == nil || p.numbered != t || p.placed || p.appended || !r.equal(key, p.nextKey) {
		r.refuse("storing under a key that depends on the heaps is out of reach; append with list[#list + 1]")
	}
	p.placed = true
	r.offerItem(t, item)
}

// offerItem offers an item of the list that the hook is to return. Nothing more can be known of that list.
func (r *reader) offerItem(list *table, item value) {
	if r.offers.list == nil && list.nesting == 1 {
		r.plainList(list)
		r.offers.list, list.openEnded = list, true
		r.learn(list)
	}
	if r.offers.list != list {
		r.refuse("a list that grows with the heaps must be the one that the function returns")
	}
	list.changes++
	r.offers.add(r, item)
	r.freeze(item)
}

// freeze forbids any change to an item that has been offered, since Lua would read it only at the end.
func (r *reader) freeze(item value) {
	if t, ok := item.(*table); ok && !t.shared {
		t.shared = true
		r.learn(t)
		for _, entry := range t.entries {
			r.freeze(entry)
		}
	}
}
