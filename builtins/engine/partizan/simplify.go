package partizan

import (
	"cmp"
	"slices"
	"unique"

	"nimlab/builtins/base/limits"
)

// Of returns the value of the game with some options for Left, and some for Right.
func (c *Calculator) Of(job *limits.Job, left, right []Value) (Value, error) {
	return run(job, c, func() Value { return c.of(left, right) })
}

func (c *Calculator) of(left, right []Value) Value {
	var best [2][]Value
	for side, options := range [][]Value{left, right} {
		for _, option := range options {
			best[side] = c.keepBest(Side(side), best[side], option)
		}
	}
	return c.simplify(best)
}

// keepBest adds an option to a list in which none is dominated: no better for its player than another.
func (c *Calculator) keepBest(side Side, best []Value, option Value) []Value {
	c.step()
	for _, kept := range best {
		c.step()
		if c.noBetter(side, option, kept) {
			return best
		}
	}
	return append(slices.DeleteFunc(best, func(kept Value) bool { return c.noBetter(side, kept, option) }), option)
}

// simplify returns the canonical form of a game whose options came from keepBest.
func (c *Calculator) simplify(options [2][]Value) Value {
	// The simplicity theorem: if some number is worse for each player than none of their options, the game is the simplest such.
	if number, found := simplestBetween(stopBound(Left, options[Left]), stopBound(Right, options[Right])); found {
		return Value{number: number}
	}
	draft, changed := c.assemble(options), false
	for _, side := range sides {
		var best []Value
		for open := options[side]; len(open) > 0; {
			option := open[len(open)-1]
			open = open[:len(open)-1]
			if reply, found := c.reversal(side, option, draft); found {
				c.checkStar(reply)
				open, changed = slices.AppendSeq(open, reply.options(side)), true
			} else {
				best = c.keepBest(side, best, option)
			}
		}
		options[side] = best
	}
	if changed {
		return c.assemble(options)
	}
	return draft
}

// stopBound returns a player's stop in a game with these options, as the end of the interval of numbers that none of them attains.
func stopBound(side Side, options []Value) (end bound) {
	for _, option := range options {
		stop := option.stop(side.other())
		order := side.gain(stop).compare(side.gain(end.at))
		if !end.exists || order > 0 {
			end = bound{at: stop, exists: true, holds: true}
		} else if order < 0 {
			continue
		}
		end.holds = end.holds && option.passesStop(side.other())
	}
	return end
}

// reversal finds a reply to an option that leaves its player no better off than in the
// whole game. The option can then give way to that player's options from the reply.
//
// Moves in numbers need not be tried. They fall short of the player's stop, so they are dominated.
func (c *Calculator) reversal(side Side, option, whole Value) (reply Value, found bool) {
	c.checkStar(option)
	for reply := range option.options(side.other()) {
		c.step()
		if c.noBetter(side, reply, whole) {
			return reply, true
		}
	}
	return Value{}, false
}

// assemble interns a game that is not a number, with its options as they are.
func (c *Calculator) assemble(options [2][]Value) Value {
	ends := [2]bound{stopBound(Left, options[Left]), stopBound(Right, options[Right])}
	number := ends[Left].at
	s := shape{rightStop: ends[Right].at.minus(number)}
	var moved [2][]Value
	for _, side := range sides {
		for _, option := range options[side] {
			moved[side] = append(moved[side], option.shifted(number.negated()))
			s.depth = max(s.depth, option.form().depth+1)
		}
		slices.SortFunc(moved[side], compareForms)
	}
	if simple, found := asUpsAndStar(moved); found {
		return simple.shifted(number)
	}
	if s.depth > MaxDepth {
		c.check(errTooDeep)
	}
	for _, side := range sides {
		s.options[side], s.passesStop[side] = listOf(moved[side]), !ends[side].holds
	}
	return Value{number, unique.Make(s)}
}

// asUpsAndStar returns the sum of ups and a star that has just these options, if there is one.
func asUpsAndStar(options [2][]Value) (_ Value, found bool) {
	var candidates []Value
	if options[Left][0] == (Value{}) {
		candidates = append(candidates, Star(len(options[Left])))
	}
	for _, side := range sides { // the player whom the ups are against has one option, which gives them away
		if s := options[side][0].form(); len(options[side]) == 1 && s.depth == 0 && s.favours(side) <= 0 {
			candidates = append(candidates, upsAndStar(s.ups+cmp.Compare(side, side.other()), s.star^1))
		}
	}
	for _, v := range candidates {
		if slices.Equal(slices.Collect(v.options(Left)), options[Left]) && slices.Equal(slices.Collect(v.options(Right)), options[Right]) {
			return v, true
		}
	}
	return Value{}, false
}
