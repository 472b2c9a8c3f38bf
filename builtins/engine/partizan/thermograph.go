package partizan

import (
	"slices"
	"unique"

	"nimlab/builtins/base/limits"
)

// Heat returns the mean of a value, which is what each of very many copies is worth, and
// its temperature, which is how much a move in it is worth. As is usual, the temperature
// of a number with the denominator d is -1/d.
func (c *Calculator) Heat(job *limits.Job, v Value) (mean, temperature Value, err error) {
	if v.IsNumber() {
		return v, Value{number: dyadic{halvings: v.number.halvings, small: -1}}, nil
	}
	walls, err := run(job, c, func() thermograph { return c.thermograph(v, map[unique.Handle[shape]]thermograph{}) })
	if err != nil {
		return mean, temperature, err
	}
	top := walls[Left][len(walls[Left])-1]
	return Value{number: top.stop.plus(v.number)}, Value{number: top.tax}, nil
}

// A thermograph has a wall for each player: their stop, as they see it, if every move costs a tax.
type thermograph [2]wall

// A wall is straight between its corners, of which the first has no tax. It falls by as
// much as the tax rises, or not at all. From its last corner on, nobody wants to move, and it is level.
type wall []corner

type corner struct{ tax, stop dyadic }

func (w wall) at(tax dyadic) dyadic {
	i, _ := slices.BinarySearchFunc(w, tax, func(c corner, tax dyadic) int { return c.tax.compare(tax) })
	switch {
	case i == len(w):
		return w[i-1].stop
	case i == 0 || w[i-1].stop == w[i].stop:
		return w[i].stop
	}
	return w[i].stop.plus(w[i].tax.minus(tax))
}

// with adds a corner, in the place of the last one if the wall goes straight through that.
func (w wall) with(next corner) wall {
	if n := len(w); n > 1 && (w[n-2].stop == w[n-1].stop) == (w[n-1].stop == next.stop) {
		w = w[:n-1]
	}
	return append(w, next)
}

// taxesOf lists in order the taxes at which either of two walls has a corner.
func taxesOf(a, b wall) (taxes []dyadic) {
	for _, c := range slices.Concat(a, b) {
		taxes = append(taxes, c.tax)
	}
	slices.SortFunc(taxes, dyadic.compare)
	return slices.Compact(taxes)
}

// lowerOf returns the lesser of two walls at each tax.
func lowerOf(a, b wall) (lower wall) {
	var lastTax, lastGap dyadic
	for _, tax := range taxesOf(a, b) {
		gap := a.at(tax).minus(b.at(tax))
		if gap.sign()*lastGap.sign() < 0 { // they have crossed, one of them level and the other falling
			if lastGap.sign() < 0 {
				lastGap = lastGap.negated()
			}
			crossing := lastTax.plus(lastGap)
			lower = lower.with(corner{crossing, a.at(crossing)})
		}
		if gap.sign() < 0 {
			lower = lower.with(corner{tax, a.at(tax)})
		} else {
			lower = lower.with(corner{tax, b.at(tax)})
		}
		lastTax, lastGap = tax, gap
	}
	return lower
}

// thermograph returns that of v's shape.
func (c *Calculator) thermograph(v Value, known map[unique.Handle[shape]]thermograph) thermograph {
	if v.isSimple() {
		return thermograph{{{}}, {{}}}
	}
	if walls, found := known[v.shape]; found {
		return walls
	}
	// A player picks the option in which the other, moving next, has the lowest wall.
	var replies [2]wall
	for _, side := range sides {
		for option := range (Value{shape: v.shape}).options(side) {
			c.step()
			reply := slices.Clone(c.thermograph(option, known)[side.other()])
			for i := range reply {
				reply[i].stop = reply[i].stop.plus(side.other().gain(option.number))
			}
			if replies[side] != nil {
				reply = lowerOf(replies[side], reply)
			}
			replies[side] = reply
		}
	}
	known[v.shape] = wallsUnder(replies)
	return known[v.shape]
}

// wallsUnder taxes the move that leads to each reply, up to the tax at which moving first is worth nothing.
func wallsUnder(replies [2]wall) (walls thermograph) {
	stop := func(side Side, tax dyadic) dyadic { return replies[side].at(tax).plus(tax).negated() }
	worth := func(tax dyadic) dyadic { return stop(Left, tax).plus(stop(Right, tax)) }
	addCorners := func(tax dyadic) {
		for _, side := range sides {
			walls[side] = walls[side].with(corner{tax, stop(side, tax)})
		}
	}
	var last dyadic
	for _, tax := range taxesOf(replies[Left], replies[Right]) {
		if worth(tax).sign() <= 0 {
			break
		}
		last = tax
		addCorners(tax)
	}
	// From there one wall falls or both do, and so the worth falls as fast as the tax rises or twice as fast.
	temperature := last.plus(worth(last).half())
	if worth(temperature).sign() > 0 {
		temperature = last.plus(worth(last))
	}
	addCorners(temperature)
	return walls
}
