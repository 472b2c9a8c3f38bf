package sequence

import (
	"errors"
	"math"
	"math/big"
)

// A surd is a + b*sqrt(d), where d is a whole number and no square. If b is 0
// it is rational, and d means nothing.
type surd struct {
	a, b *big.Rat
	d    *big.Int
}

var errNotQuadratic = errors.New("it is not of the form (p + q*sqrt(d))/r; give its decimal digits instead")

func rational(a *big.Rat) surd { return surd{a, new(big.Rat), one} }

func whole(n int64) surd { return rational(big.NewRat(n, 1)) }

func (x surd) isRational() bool { return x.b.Sign() == 0 }

func ratAdd(x, y *big.Rat) *big.Rat { return new(big.Rat).Add(x, y) }
func ratMul(x, y *big.Rat) *big.Rat { return new(big.Rat).Mul(x, y) }

// sqrt takes the root of a rational n/m as sqrt(n*m)/m.
func (x surd) sqrt() (surd, error) {
	if !x.isRational() {
		return x, errNotQuadratic
	}
	if x.a.Sign() < 0 {
		return x, errors.New("it takes the square root of a negative number")
	}
	d := mul(x.a.Num(), x.a.Denom())
	root := new(big.Int).Sqrt(d)
	if mul(root, root).Cmp(d) == 0 {
		return rational(new(big.Rat).SetFrac(root, x.a.Denom())), nil
	}
	return surd{new(big.Rat), new(big.Rat).SetFrac(one, x.a.Denom()), d}, nil
}

// align writes x and y over the same d, as it can for sqrt(2) and sqrt(8).
func align(x, y surd) (surd, surd, error) {
	switch {
	case x.isRational():
		x.d = y.d
	case !y.isRational():
		ratio, _ := rational(new(big.Rat).SetFrac(y.d, x.d)).sqrt() // of a positive rational
		if !ratio.isRational() {
			return x, y, errNotQuadratic
		}
		y.b = ratMul(y.b, ratio.a)
	}
	y.d = x.d
	return x, y, nil
}

func (x surd) neg() surd { return surd{new(big.Rat).Neg(x.a), new(big.Rat).Neg(x.b), x.d} }

func (x surd) plus(y surd) (surd, error) {
	x, y, err := align(x, y)
	return surd{ratAdd(x.a, y.a), ratAdd(x.b, y.b), x.d}, err
}

func (x surd) times(y surd) (surd, error) {
	x, y, err := align(x, y)
	if err != nil && x.a.Sign() == 0 && y.a.Sign() == 0 { // sqrt(2)*sqrt(3)
		return surd{x.a, ratMul(x.b, y.b), mul(x.d, y.d)}, nil
	}
	roots := ratMul(ratMul(x.b, y.b), new(big.Rat).SetInt(x.d))
	return surd{ratAdd(ratMul(x.a, y.a), roots), ratAdd(ratMul(x.a, y.b), ratMul(x.b, y.a)), x.d}, err
}

// over divides by multiplying with y's conjugate, which makes the divisor rational.
func (x surd) over(y surd) (surd, error) {
	conjugate := surd{y.a, new(big.Rat).Neg(y.b), y.d}
	norm, _ := y.times(conjugate) // both have the same d
	if norm.a.Sign() == 0 {
		return x, errors.New("it divides by zero")
	}
	scale := new(big.Rat).Inv(norm.a)
	return x.times(surd{ratMul(conjugate.a, scale), ratMul(conjugate.b, scale), y.d})
}

// An irrational is known at least well enough to bound its multiples.
type irrational interface {
	// floor returns bounds on floor(n*x).
	floor(n *big.Int) (low, high *big.Int)
}

// Quadratic is the irrational number (P + Q*sqrt(D))/R, where R is positive. It is known exactly.
type Quadratic struct{ P, Q, D, R *big.Int }

func (x surd) quadratic() Quadratic {
	return Quadratic{mul(x.a.Num(), x.b.Denom()), mul(x.b.Num(), x.a.Denom()), x.d, mul(x.a.Denom(), x.b.Denom())}
}

// floor is exact. The numerator's floor needs only an integer square root, and
// rounding the numerator down first does not change the floor of the quotient.
func (x Quadratic) floor(n *big.Int) (low, high *big.Int) {
	q := mul(n, x.Q)
	root := mul(mul(q, q), x.D)
	squareRoot(root)
	if q.Sign() < 0 {
		root.Not(root) // -root-1, since the square root is never exact
	}
	root.Add(root, mul(n, x.P)).Div(root, x.R)
	return root, root
}

// squareRoot replaces n by its square root, rounded down. For a small n a
// corrected guess is many times quicker than the general method.
func squareRoot(n *big.Int) {
	if n.BitLen() > 62 {
		n.Sqrt(n)
		return
	}
	square := n.Int64()
	root := int64(math.Sqrt(float64(square))) + 1
	for root*root > square {
		root--
	}
	n.SetInt64(root)
}

// An interval is a number known only to lie strictly between two rationals.
type interval struct{ low, high *big.Rat }

// floor uses that x is strictly inside the interval, so a whole upper end is not reached.
func (x interval) floor(n *big.Int) (low, high *big.Int) {
	if n.Sign() == 0 {
		return n, n
	}
	if n.Sign() < 0 {
		x.low, x.high = x.high, x.low
	}
	low, high = mul(n, x.low.Num()), mul(n, x.high.Num())
	return low.Div(low, x.low.Denom()), high.Sub(high, one).Div(high, x.high.Denom())
}
