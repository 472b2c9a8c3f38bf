package lattice

import (
	"math/bits"
	"slices"
)

// nextOpen returns the first last heap, from one on, at which no vector or ray leads to a P-position.
// If the row has none, it returns one past the box.
func (s *rowSweep) nextOpen(from int) int {
	if s.modulus == 1 {
		return s.nextOpenInClass(from)
	}
	for class, y := range s.firstOpen {
		s.firstOpen[class] = s.nextOpenInClass(s.leap(y, from))
	}
	return slices.Min(s.firstOpen)
}

// leap returns the first number of y's class that is neither below y nor below target.
func (s *rowSweep) leap(y, target int) int {
	if s.modulus == 1 || target <= y {
		return max(y, target)
	}
	return y + (target-y+s.modulus-1)/s.modulus*s.modulus
}

// nextOpenInClass leaps until no kind of move has anything more to say.
func (s *rowSweep) nextOpenInClass(y int) int {
	for bound := s.bounds[len(s.bounds)-1]; ; {
		y = s.pastLines(y, bound, nil)
		if y > bound {
			return y
		}
		open := y
		for _, c := range s.cones {
			y = s.leap(y, min(c.past(s.row, y), bound+1))
		}
		if y == open {
			y = s.leap(y, s.pastShort(y))
		}
		if y == open {
			return y
		}
	}
}

// pastLines returns the first number of y's class, from y on, whose lines are all unmarked. It looks at 64 at a time.
// In a sweep of pairs it can also pass the numbers from which one of some vectors leads to a P-position.
func (s *rowSweep) pastLines(y, bound int, vectors []shortMoves) int {
	for y <= bound {
		won, target := s.otherClasses, y+64
		for _, lines := range s.lines {
			window := lines.window(lines.rowStart + y)
			won |= window
			if window == allBits {
				target = lines.nextClear(lines.rowStart+y) - lines.rowStart
				break
			}
		}
		for i := range vectors {
			if v := &vectors[i]; v.back <= s.row && s.lasts[s.row-v.back] != vacant {
				won |= 1 << uint(int(s.lasts[s.row-v.back])+v.first-y) // which is 0 outside the window
			}
		}
		if won != allBits {
			return y + bits.TrailingZeros64(^won)
		}
		y = s.leap(y, target)
	}
	return y
}

// pastShort returns y if no short move leads from there to a P-position. Otherwise it
// returns a larger number, up to which the positions of y's class have such a move too.
func (s *rowSweep) pastShort(y int) int {
	for i := range s.short {
		moves := &s.short[i]
		if !within(moves.prefix, s.heaps) {
			continue
		}
		targets := upTo(s.in(s.row-moves.back), y-moves.first)
		for j := len(targets) - 1; j >= 0 && y-int(targets[j]) <= moves.last; j-- {
			if !moves.has(y - int(targets[j])) {
				continue
			}
			if s.modulus%moves.step == 0 {
				return int(targets[j]) + moves.last + 1
			}
			return y + 1
		}
	}
	return y
}
