package lattice

import (
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// A rowSweep finds P-positions where they are sparse, with no table of all positions.
//
// It goes through the rows in order, and in each looks for the first position that has
// no move to a P-position found so far. Each kind of move can say, of a position that
// it wins, how far along the row it goes on winning, and the sweep leaps there:
//
//   - A ray wins wherever its line holds a P-position, so it keeps a bit for each line.
//   - A band of a linear test is some rays that begin a little way off, and does the same.
//   - A cone of a linear test keeps the wedges that it covers.
//   - The other moves are few, and are looked up in the rows that they lead to.
//
// Where the order of the heaps makes no difference, only positions whose heaps ascend
// are decided, and each P-position is recorded in every order. That may mark a line
// for a P-position that lies further along it. The mark is still true, since every move
// from a P-position leads to a won one.
type rowSweep struct {
	*sweepPlan
	lostRows
	solver *solver

	lines []*wonLines // those of the rays across rows, and then those of the bands
	bands []band
	cones []*cone
	short []shortMoves

	heaps    game.Heaps // the position in hand; the rows before its own are done
	row      int
	finished bool
	examined int

	// The positions of a row fall into classes, by the last heap modulo the plan's modulus.
	// firstOpen has for each class a last heap below which the class is decided.
	firstOpen []int
	// otherClasses has the bits of a window that are not in the class of its first.
	otherClasses uint64
	// leastLast is the least last amount of the test's vectors that fit the row's prefix.
	leastLast int
	reordered game.Heaps
}

// shortMoves is some vectors with one prefix, which is back rows long.
type shortMoves struct {
	prefix []int
	back   int
	amountRange
}

// A band is a tail with parallel edges. Each of its moves is a seed plus a multiple of the lines' ray.
type band struct {
	lines *wonLines
	seeds []shortMoves
}

func newRowSweep(job *limits.Job, solver *solver, plan *sweepPlan) (lostTable, error) {
	bounds, last := plan.bounds, len(plan.bounds)-1
	if err := job.Reserve("this table", plan.bytes()); err != nil {
		return nil, err
	}
	if slices.Max(bounds) > mostInSweep {
		return nil, errTooLargeToSweep
	}
	s := &rowSweep{
		sweepPlan: plan, lostRows: newLostRows(bounds, plan.mostInRow == 1), solver: solver, heaps: make(game.Heaps, len(bounds)),
		firstOpen: make([]int, plan.modulus), otherClasses: allBits, leastLast: bounds[last] + 1, reordered: make(game.Heaps, len(bounds)),
	}
	for bit := 0; bit < 64; bit += plan.modulus {
		s.otherClasses &^= 1 << bit
	}
	for _, ray := range plan.across {
		s.lines = append(s.lines, newWonLines(ray, bounds))
	}
	for _, amount := range plan.along {
		if plan.mostInRow > 1 {
			s.short = append(s.short, shortMoves{amountRange: amountRange{amount, bounds[last], amount}})
		}
	}
	for _, v := range solver.Vectors {
		if within(v, bounds) {
			s.short = append(s.short, shortMoves{v[:last], s.prefixes.index(v[:last]), amountRange{v[last], v[last], 1}})
		}
	}
	for _, t := range plan.tails {
		if err := s.addFamily(job, t); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// addFamily takes in a family of the test: the moves before its tail, and then the tail.
func (s *rowSweep) addFamily(job *limits.Job, t tail) error {
	short, err := s.movesOf(job, t, 0, t.start)
	s.short = append(s.short, short...)
	if err != nil || !s.reaches(t) {
		return err
	}
	ray := t.ray()
	if ray == nil {
		s.cones = append(s.cones, newCone(t))
		return nil
	}
	seeds, err := s.movesOf(job, t, t.start, t.start+ray[0])
	lines := newWonLines(ray, s.bounds)
	s.lines, s.bands = append(s.lines, lines), append(s.bands, band{lines, seeds})
	return err
}

// movesOf lists the vectors of a tail's family whose first amount is from first up to end.
func (s *rowSweep) movesOf(job *limits.Job, t tail, first, end int) (moves []shortMoves, err error) {
	for x := first; x < min(end, s.bounds[0]+1) && err == nil; x++ {
		if amounts := lastAmounts(t.family, []int{x}, s.bounds[1]); !amounts.isEmpty() {
			moves, err = limits.Grow(job, "this table", moves, 1, 64)
			moves = append(moves, shortMoves{[]int{x}, x, amounts})
		} else if x%4096 == 0 {
			err = job.Stopped()
		}
	}
	return moves, err
}

func (s *rowSweep) visited() int { return s.examined }

func (s *rowSweep) fill(job *limits.Job) error {
	const rowsPerStep = 256
	task := job.Begin("P-positions", s.prefixes.size)
	defer task.End()
	prefix := s.heaps[:len(s.heaps)-1]
	for rows := 0; !s.finished; rows++ {
		pairs := s.isPairs()
		if pairs || rows%rowsPerStep == 0 {
			if err := task.Step(s.row); err != nil {
				return err
			}
		}
		if pairs {
			s.fillPairs(min(s.row+rowsPerStep, s.bounds[0]+1))
			continue
		}
		s.open(s.row)
		if s.tails != nil {
			s.beginTails()
		}
		if len(s.in(s.row)) < s.mostInRow {
			if err := s.fillRow(job); err != nil {
				return err
			}
		}
		var more bool
		s.row, more = s.prefixes.next(s.row, prefix, s.bounds)
		s.finished = !more
		if s.symmetric && prefix[len(prefix)-1] == 0 { // go on to the next prefix that ascends
			for i := 1; i < len(prefix); i++ {
				prefix[i] = max(prefix[i], prefix[i-1])
			}
			s.row = s.prefixes.index(prefix)
		}
	}
	return nil
}

// beginTails tells each tail of the P-positions that its moves first reach from this row. Doing so twice is harmless.
func (s *rowSweep) beginTails() {
	x := s.row
	for _, c := range s.cones {
		if x >= c.start {
			for _, y := range s.in(x - c.start) {
				c.add(x-c.start, int(y))
			}
		}
	}
	for _, b := range s.bands {
		rowStart := b.lines.through(s.heaps[:1])
		for _, seed := range b.seeds {
			if seed.back > x {
				break
			}
			for _, y := range s.in(x - seed.back) {
				for amount := seed.first; amount <= min(seed.last, s.bounds[1]-int(y)); amount += seed.step {
					b.lines.set(rowStart + int(y) + amount)
				}
			}
		}
	}
	for i := 0; s.solver.Misere && i < len(s.tails); i++ {
		if amounts := lastAmounts(s.tails[i].family, s.heaps[:1], s.bounds[1]); !amounts.isEmpty() {
			s.leastLast = min(s.leastLast, amounts.first)
		}
	}
}

// fillRow finds the P-positions of the row in hand, after those that an interrupted call has found.
func (s *rowSweep) fillRow(job *limits.Job) error {
	last := len(s.heaps) - 1
	for _, lines := range s.lines {
		lines.rowStart = lines.through(s.heaps[:last])
	}
	from, found := 0, s.in(s.row)
	if len(found) > 0 {
		from = int(found[len(found)-1]) + 1
	} else if s.symmetric {
		from = s.heaps[last-1]
	}
	for class := range s.firstOpen {
		s.firstOpen[class] = class
	}
	for room := s.mostInRow - len(found); room > 0; from = s.heaps[last] + 1 {
		s.heaps[last] = s.nextOpen(from)
		if s.heaps[last] > s.bounds[last] {
			break
		}
		s.examined++
		won, err := s.wonOtherwise(job)
		if err == nil && !won {
			room--
			err = s.record(job)
		}
		if err == nil && s.examined%1024 == 0 {
			err = job.Stopped()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// wonOtherwise reports whether the position in hand is won though no vector or ray wins
// it: by being invalid, by a listed one-heap move, or in misère play by having no move.
func (s *rowSweep) wonOtherwise(job *limits.Job) (won bool, err error) {
	if invalid, err := s.solver.isInvalid(job, s.heaps); invalid || err != nil {
		return true, err
	}
	canTake := false
	if s.solver.hasListedTakes() {
		err = s.solver.eachTake(job, s.heaps, func(heap, count int) bool {
			s.heaps[heap] -= count
			canTake, won = true, s.has(s.heaps)
			s.heaps[heap] += count
			return !won
		})
	}
	if !won && err == nil && s.solver.Misere && s.solver.Valid != nil {
		can, err := s.solver.CanMove(job, &game.Position{Heaps: s.heaps, Turn: 1})
		return !can, err
	}
	return won || s.solver.Misere && !canTake && !s.someVectorFits(), err
}

func (s *rowSweep) someVectorFits() bool {
	y := s.heaps[len(s.heaps)-1]
	fits := func(v []int) bool { return within(v, s.heaps) }
	return y >= s.leastLast || len(s.along) > 0 && y >= s.mostInRow ||
		slices.ContainsFunc(s.across, fits) || slices.ContainsFunc(s.solver.Vectors, fits)
}

// record notes that the position in hand is lost.
func (s *rowSweep) record(job *limits.Job) error {
	last := len(s.heaps) - 1
	if err := s.add(job, s.row, s.heaps[last]); err != nil {
		return err
	}
	for _, lines := range s.lines[:len(s.across)] {
		lines.set(lines.rowStart + s.heaps[last])
	}
	if !s.symmetric {
		return nil
	}
	for heaps := s.reordered[:copy(s.reordered, s.heaps)]; nextOrder(heaps); {
		s.lasts[s.prefixes.index(heaps[:last])] = int32(heaps[last])
		for _, lines := range s.lines {
			lines.set(lines.through(heaps))
		}
	}
	return nil
}
