package sequence

import (
	"fmt"
	"math/big"

	"nimlab/builtins/base/limits"
)

// WitnessLimit is how many pairs Witness tries as the smaller P-position.
const WitnessLimit = 1_000_000

// Admits reports whether taking move[0] from one heap and move[1] from the other
// never leads from one position (a(n), b(n)) or (b(n), a(n)) to another. It is
// exact, and takes time polynomial in the digits of the move.
func (b *Beatty) Admits(job *limits.Job, move Point) (bool, error) {
	if move[0].Sign() == 0 || move[1].Sign() == 0 {
		return move[0].Cmp(move[1]) != 0, nil // no number is in two pairs
	}
	// The two positions are on the same side of the diagonal, which direct tests, or
	// on opposite sides, which crossed does. One sure join settles it, whatever else is in doubt.
	var doubt error
	for _, m := range []Point{move, move.swapped()} {
		r := floorTaker{Beatty: b}
		if r.direct(m) && r.err == nil {
			return false, nil
		}
		if r.err != nil {
			doubt = r.err
		}
	}
	from, err := b.crossed(job, move)
	if from != nil || err != nil {
		return false, err
	}
	return doubt == nil, doubt
}

// direct reports whether the move is (a(n+k) - a(n), b(n+k) - b(n)) for some n and k.
//
// That difference is (a(k) + e, b(k) + f), where e and f are the carries when
// the fractional parts of k*alpha and k*beta are added to those of n*alpha and
// n*beta. So the latter pair must lie in one of four rectangles; n = 0 gives
// e = f = 0. If alpha is not quadratic such pairs fill the unit square
// (Kronecker). If it is, they are dense on the lines u*s + v*t = integer. One
// line passes through the corner that the rectangles share, and enters two of
// them. Another crosses one of the other two just if u*s + v*t varies by more
// than 1 over it.
func (r *floorTaker) direct(move Point) bool {
	k := r.rank(move[1])
	base := r.pair(k)
	e, f := sub(move[0], base[0]), sub(move[1], base[1])
	isCarry := func(n *big.Int) bool { return n.Sign() >= 0 && n.Cmp(one) <= 0 }
	if k.Sign() == 0 || !isCarry(e) || !isCarry(f) {
		return false
	}
	if r.u == nil || e.Sign()+f.Sign() == 0 || (e.Cmp(f) == 0) != (r.v.Sign() > 0) {
		return true
	}
	variation := mul(k, r.c)
	variation.Sub(variation, mul(r.u, sub(add(base[0], one), e)))
	variation.Sub(variation, mul(r.v, sub(add(base[1], one), f)))
	return variation.CmpAbs(one) > 0
}

// crossed finds the position from which the move leads from some (a(n), b(n))
// to some (b(m), a(m)), or the mirror image of that. It returns nil if there is none.
//
// With x <= y, n*alpha - m*beta is within 1 of x, and n*beta - m*alpha within 1
// of y. Solving for n leaves about 2/(beta-alpha) candidates, whatever the move.
func (b *Beatty) crossed(job *limits.Job, move Point) (*Point, error) {
	x, y := move[0], move[1]
	if x.Cmp(y) > 0 {
		from, err := b.crossed(job, move.swapped())
		if from != nil {
			*from = from.swapped()
		}
		return from, err
	}
	yLow, _ := b.ofY.floor(sub(y, one))
	_, yHigh := b.ofY.floor(add(y, one))
	xLow, _ := b.ofX.floor(sub(x, one))
	_, xHigh := b.ofX.floor(add(x, one))
	first, last := sub(yLow, xHigh), sub(yHigh, xLow)
	if first.Sign() < 1 {
		first = one
	}
	r := floorTaker{Beatty: b}
	for n := first; n.Cmp(last) <= 0 && r.err == nil; n = add(n, one) {
		if err := job.Stopped(); err != nil {
			return nil, err
		}
		from := r.pair(n)
		left := sub(from[0], x)
		if left.Sign() < 0 {
			continue
		}
		to := r.pair(r.rank(left))
		if r.err == nil && to[1].Cmp(left) == 0 && sub(from[1], to[0]).Cmp(y) == 0 {
			return &from, nil
		}
	}
	return nil, r.err
}

// Witness returns two P-positions that a forbidden move joins, the larger
// first, or nil if the move is admitted.
func (b *Beatty) Witness(job *limits.Job, move Point) ([]Point, error) {
	if admitted, err := b.Admits(job, move); admitted || err != nil {
		return nil, err
	}
	if move[0].Sign() == 0 {
		return []Point{move, move}, nil
	}
	from, err := b.crossed(job, move)
	if from == nil {
		from, err = b.searchDirect(job, move)
	}
	if err != nil {
		return nil, err
	}
	return []Point{*from, {sub(from[0], move[0]), sub(from[1], move[1])}}, nil
}

// searchDirect finds the position from which a move that direct forbids leads to
// another on the same side. It tries each pair in turn as the smaller position.
func (b *Beatty) searchDirect(job *limits.Job, move Point) (*Point, error) {
	r := floorTaker{Beatty: b}
	mirrored := !r.direct(move)
	if mirrored {
		move = move.swapped()
	}
	k := r.rank(move[1])
	task := job.Begin("witness", WitnessLimit)
	defer task.End()
	for n := range WitnessLimit + 1 {
		index := big.NewInt(int64(n))
		to, from := r.pair(index), r.pair(add(index, k))
		if r.err != nil {
			return nil, r.err
		}
		if sub(from[0], to[0]).Cmp(move[0]) == 0 && sub(from[1], to[1]).Cmp(move[1]) == 0 {
			if mirrored {
				from = from.swapped()
			}
			return &from, nil
		}
		if err := task.Step(n); err != nil {
			return nil, err
		}
	}
	return nil, fmt.Errorf("the move is forbidden, but its witness lies past the search limit of %d pairs", WitnessLimit)
}
