package sequence

import (
	"errors"
	"fmt"
	"math/big"
	"strings"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
)

// Beatty is the pair of complementary sequences a(n) = floor(n*alpha) and
// b(n) = floor(n*beta), where alpha is irrational, between 1 and 2, and
// 1/alpha + 1/beta = 1.
type Beatty struct {
	// Text is alpha as it was given.
	Text string

	alpha, beta irrational
	theta       irrational // 1/beta
	// ofX and ofY are alpha and beta over beta^2 - alpha^2. They are the weights of
	// x and y in the estimate that crossed makes.
	ofX, ofY irrational
	// u*alpha + v*beta = c in lowest terms, with u > 0. They are nil unless alpha is quadratic.
	u, v, c *big.Int
}

// ErrMoreDigits reports that the digits given for alpha leave an answer open.
var ErrMoreDigits = errors.New("the digits of alpha do not settle this; give more digits")

var errRange = errors.New("it must lie between 1 and 2")

// NewBeatty reads alpha: "phi", a quadratic such as "(5-sqrt(5))/2", or decimal
// digits, which stand for a non-quadratic number within one unit of the last.
func NewBeatty(alpha string) (*Beatty, error) {
	b := &Beatty{Text: strings.TrimSpace(alpha)}
	var err error
	middle, isDecimal := parseDecimal(b.Text)
	_, decimals, hasPoint := strings.Cut(b.Text, ".")
	if isDecimal && hasPoint {
		err = b.fromDigits(middle, len(decimals))
	} else {
		err = b.fromFormula(strings.ToLower(b.Text))
	}
	if err != nil {
		return nil, fmt.Errorf("alpha %q will not do: %w", text.Clip(alpha, 40), err)
	}
	return b, nil
}

// constants derives beta, theta, ofX and ofY. The last two have simple forms:
// with e = alpha-1, ofX = e^2 / (alpha^2 (2-alpha)) and ofY = ofX / e.
func constants(alpha surd) (beta, theta, ofX, ofY surd) {
	// All of these lie in alpha's own field, and none divides by zero.
	must := func(x surd, _ error) surd { return x }
	e := must(alpha.plus(whole(-1)))
	beta, theta = must(alpha.over(e)), must(e.over(alpha))
	ofY = must(e.over(must(must(alpha.times(alpha)).times(must(whole(2).plus(alpha.neg()))))))
	return beta, theta, must(ofY.times(e)), ofY
}

// fromFormula sets up a quadratic alpha, for which every floor is exact.
func (b *Beatty) fromFormula(formula string) error {
	x, err := parseSurd(formula)
	if err != nil {
		return err
	}
	if x.isRational() {
		return fmt.Errorf("it is the rational number %s, and must be irrational, such as sqrt(2)", text.Clip(x.a.RatString(), 40))
	}
	alpha := x.quadratic()
	if floor, _ := alpha.floor(one); floor.Cmp(one) != 0 {
		return errRange
	}
	beta, theta, ofX, ofY := constants(x)
	b.alpha, b.beta, b.theta, b.ofX, b.ofY = alpha, beta.quadratic(), theta.quadratic(), ofX.quadratic(), ofY.quadratic()

	// With alpha = (p + q*sqrt(d))/r, beta is 1 + 1/(alpha-1). These u and v make the
	// square roots in u*alpha + v*beta cancel.
	gap := sub(alpha.P, alpha.R)
	u, v := mul(alpha.R, alpha.R), sub(mul(gap, gap), mul(mul(alpha.Q, alpha.Q), alpha.D))
	c := add(add(u, v), mul(add(alpha.R, alpha.R), gap))
	common := new(big.Int).GCD(nil, nil, u, v)
	common.GCD(nil, nil, common, c)
	b.u, b.v, b.c = u.Quo(u, common), v.Quo(v, common), c.Quo(c, common)
	return nil
}

// fromDigits sets up an alpha that lies within one unit of the last of so many
// decimal places. Each constant becomes an interval that surely holds it.
func (b *Beatty) fromDigits(middle *big.Rat, places int) error {
	unit := new(big.Rat).SetFrac(one, powerOfTen(places))
	low, high := new(big.Rat).Sub(middle, unit), ratAdd(middle, unit)
	switch least, most := big.NewRat(1, 1), big.NewRat(2, 1); {
	case high.Cmp(least) <= 0 || low.Cmp(most) >= 0:
		return errRange
	case low.Cmp(least) <= 0 || high.Cmp(most) >= 0:
		return fmt.Errorf("%w, clear of both; give more digits", errRange)
	}
	// Between 1 and 2, beta falls as alpha rises, and the others rise.
	beta1, theta1, ofX1, ofY1 := constants(rational(low))
	beta2, theta2, ofX2, ofY2 := constants(rational(high))
	b.alpha, b.beta, b.theta = interval{low, high}, interval{beta2.a, beta1.a}, interval{theta1.a, theta2.a}
	b.ofX, b.ofY = interval{ofX1.a, ofX2.a}, interval{ofY1.a, ofY2.a}
	return nil
}

// Quadratics returns alpha and beta. ok is false if alpha was given by its digits.
func (b *Beatty) Quadratics() (both [2]Quadratic, ok bool) {
	both[0], ok = b.alpha.(Quadratic)
	both[1], _ = b.beta.(Quadratic)
	return both, ok
}

// A floorTaker takes the floors for one answer. If the digits of alpha leave any of
// them in doubt, it sets err, and the answer must not be used.
type floorTaker struct {
	*Beatty
	err error
}

func (r *floorTaker) floor(x irrational, n *big.Int) *big.Int {
	low, high := x.floor(n)
	if low.Cmp(high) != 0 {
		r.err = ErrMoreDigits
	}
	return low
}

func (r *floorTaker) pair(n *big.Int) Point { return Point{r.floor(r.alpha, n), r.floor(r.beta, n)} }

// rank returns the largest k with b(k) <= v. That holds just if k*beta < v+1, and so
// k is floor((v+1)/beta).
func (r *floorTaker) rank(v *big.Int) *big.Int { return r.floor(r.theta, add(v, one)) }

// Point is a position, or a move, in a game of two heaps.
type Point [2]*big.Int

func (p Point) swapped() Point { return Point{p[1], p[0]} }

// Pair returns a(n) and b(n), for n >= 0.
func (b *Beatty) Pair(n *big.Int) (Point, error) {
	r := floorTaker{Beatty: b}
	pair := r.pair(n)
	return pair, r.err
}

// Letter returns letter s of the word W, from 0: 'a' if s+1 is some a(n), else 'b'.
func (b *Beatty) Letter(s *big.Int) (byte, error) {
	r := floorTaker{Beatty: b}
	// The rank rises from s to s+1 just if s+1 is some b(k).
	letter := 'a' + byte(r.rank(add(s, one)).Cmp(r.rank(s)))
	return letter, r.err
}

// Word returns the first n letters of W.
func (b *Beatty) Word(job *limits.Job, n int) (string, error) {
	if err := job.Reserve("this word", 2*limits.Bytes(n)); err != nil {
		return "", err
	}
	word := []byte(strings.Repeat("a", n))
	err := b.eachB(job, n-1, func(s int) error {
		word[s] = 'b'
		return nil
	})
	return string(word), err
}

// eachB visits the s up to limit with W(s) = b. They are the numbers b(k) - 1.
func (b *Beatty) eachB(job *limits.Job, limit int, visit func(s int) error) error {
	r := floorTaker{Beatty: b}
	count := int(r.rank(big.NewInt(int64(limit + 1))).Int64())
	task := job.Begin("letters", count)
	defer task.End()
	for k := 1; k <= count && r.err == nil; k++ {
		term := r.floor(b.beta, big.NewInt(int64(k)))
		if r.err == nil {
			r.err = errors.Join(visit(int(term.Int64())-1), task.Step(k))
		}
	}
	return r.err
}

// Shifts visits the s up to limit with W(s) = b and W(s+x) = a.
func (b *Beatty) Shifts(job *limits.Job, x *big.Int, limit int, visit func(s int) error) error {
	return b.eachB(job, limit, func(s int) error {
		letter, err := b.Letter(add(x, big.NewInt(int64(s))))
		if err != nil || letter != 'a' {
			return err
		}
		return visit(s)
	})
}
