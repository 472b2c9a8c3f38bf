package lattice

// isPairs reports whether the sweep is of the commonest sort, for which fillPairs does the same work in one tight
// loop: two heaps, at most one P-position in a row, no moves but rays and vectors, and no position without a move.
func (s *rowSweep) isPairs() bool {
	noMoveLeft := s.solver.Misere && (!s.solver.Any || s.row == 0)
	return len(s.bounds) == 2 && s.mostInRow == 1 && s.tails == nil && !s.solver.hasListedTakes() && s.solver.Valid == nil && !noMoveLeft
}

// fillPairs fills the rows from the one in hand up to end.
func (s *rowSweep) fillPairs(end int) {
	lasts, bound := s.lasts, s.bounds[1]
	for x := s.row; x < end; x++ {
		if lasts[x] != vacant {
			continue
		}
		y := 0
		s.row = x
		if s.symmetric {
			y = x
		}
		for _, lines := range s.lines {
			lines.rowStart = lines.rowOf(x)
			if line := lines.rowStart + y; line >= lines.runStart && line < lines.runEnd {
				y = lines.runEnd - lines.rowStart
			}
		}
		if y = s.pastLines(y, bound, s.short); y > bound {
			continue
		}
		lasts[x], s.examined = int32(y), s.examined+1
		for _, lines := range s.lines {
			lines.set(lines.rowStart + y)
		}
		if s.symmetric {
			lasts[y] = int32(x)
			for _, lines := range s.lines {
				lines.set(lines.rowOf(y) + x)
			}
		}
	}
	s.row, s.heaps[0], s.finished = end, end, end > s.bounds[0]
}

// rowOf is through, for the first position in a row of two heaps.
func (n *lineNumbering) rowOf(x int) int {
	if n.step > 1 {
		return n.origin + x*n.weights[0] - x/n.step*n.perStep
	}
	return n.origin + x*n.weights[0]
}
