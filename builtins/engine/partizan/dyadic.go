package partizan

import (
	"cmp"
	"math/big"
	"math/bits"
	"unique"
)

// A dyadic is a fraction whose denominator is a power of two, in lowest terms. These are
// the numbers that finite games can be worth. Equal ones are equal under ==, at any size.
type dyadic struct {
	halvings int   // the denominator is 2 to this power
	small    int64 // the numerator or, if large is set, its sign
	large    unique.Handle[string]
}

// smallBits is the most bits of a small numerator, so that two of them can be added.
const smallBits = 62

// dyadicOf returns numerator / 2^halvings.
func dyadicOf(numerator *big.Int, halvings int) dyadic {
	if numerator.Sign() == 0 {
		return dyadic{}
	}
	common := min(halvings, int(numerator.TrailingZeroBits()))
	numerator = new(big.Int).Rsh(numerator, uint(common))
	if numerator.BitLen() <= smallBits {
		return dyadic{halvings: halvings - common, small: numerator.Int64()}
	}
	return dyadic{halvings - common, int64(numerator.Sign()), unique.Make(string(numerator.Bytes()))}
}

func (x dyadic) isLarge() bool { return x.large != unique.Handle[string]{} }

// over returns the numerator that x has over the denominator 2^halvings, which must not be below its own.
func (x dyadic) over(halvings int) *big.Int {
	n := big.NewInt(x.small)
	if x.isLarge() {
		n.Mul(n, new(big.Int).SetBytes([]byte(x.large.Value())))
	}
	return n.Lsh(n, uint(halvings-x.halvings))
}

// smallOver is over for a result of under smallBits bits. ok is false for any other.
func (x dyadic) smallOver(halvings int) (numerator int64, ok bool) {
	shift := halvings - x.halvings
	return x.small << shift, !x.isLarge() && bits.Len64(uint64(max(x.small, -x.small)))+shift < smallBits
}

func (x dyadic) sign() int { return cmp.Compare(x.small, 0) }

func (x dyadic) negated() dyadic {
	x.small = -x.small
	return x
}

func (x dyadic) plus(y dyadic) dyadic {
	switch {
	case y.small == 0:
		return x
	case x.small == 0:
		return y
	}
	halvings := max(x.halvings, y.halvings)
	a, aFits := x.smallOver(halvings)
	b, bFits := y.smallOver(halvings)
	if !aFits || !bFits {
		sum := x.over(halvings)
		return dyadicOf(sum.Add(sum, y.over(halvings)), halvings)
	}
	common := min(halvings, bits.TrailingZeros64(uint64(a+b)))
	if a+b == 0 {
		common = halvings
	}
	return dyadic{halvings: halvings - common, small: (a + b) >> common}
}

func (x dyadic) minus(y dyadic) dyadic { return x.plus(y.negated()) }

func (x dyadic) half() dyadic { return dyadicOf(x.over(x.halvings), x.halvings+1) }

func (x dyadic) compare(y dyadic) int {
	if x.sign() != y.sign() || x == y {
		return cmp.Compare(x.sign(), y.sign())
	}
	halvings := max(x.halvings, y.halvings)
	a, aFits := x.smallOver(halvings)
	b, bFits := y.smallOver(halvings)
	if aFits && bFits {
		return cmp.Compare(a, b)
	}
	return x.over(halvings).Cmp(y.over(halvings))
}

func (x dyadic) String() string {
	text := x.over(x.halvings).String()
	if x.halvings > 0 {
		text += "/" + new(big.Int).Lsh(big.NewInt(1), uint(x.halvings)).String()
	}
	return text
}

// A bound is one end of an interval of numbers. The zero bound is no end at all.
type bound struct {
	at            dyadic
	exists, holds bool // holds says that the end belongs to the interval
}

func (b bound) negated() bound { return bound{b.at.negated(), b.exists, b.holds} }

// admitsZero reports whether 0 is on the right side of a lower bound.
func (b bound) admitsZero() bool { return !b.exists || b.at.sign() < 0 || b.at.sign() == 0 && b.holds }

// simplestBetween returns the number of an interval that has the least denominator,
// and among those the one nearest to 0. ok is false if the interval is empty.
func simplestBetween(low, high bound) (simplest dyadic, ok bool) {
	if low.exists && high.exists {
		if order := low.at.compare(high.at); order >= 0 {
			return low.at, order == 0 && low.holds && high.holds
		}
	}
	if low.admitsZero() {
		if high.negated().admitsZero() {
			return dyadic{}, true
		}
		simplest, ok = simplestBetween(high.negated(), low.negated())
		return simplest.negated(), ok
	}
	// The answer is a multiple of half the finest step of the ends. Counted in those, it lies
	// above the number before, and at most at the last.
	halvings, one := 1+max(low.at.halvings, high.at.halvings), big.NewInt(1)
	before, last := low.at.over(halvings), high.at.over(halvings)
	if low.holds {
		before.Sub(before, one)
	}
	if !high.holds {
		last.Sub(last, one)
	}
	// So it is before rounded up, at the highest bit in which the two differ but at most to a whole number.
	zeros := halvings
	if high.exists {
		zeros = min(zeros, new(big.Int).Xor(before, last).BitLen()-1)
	}
	return dyadicOf(before.Add(before.Rsh(before, uint(zeros)), one), halvings-zeros), true
}
