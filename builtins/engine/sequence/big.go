package sequence

import (
	"math"
	"math/big"

	"nimlab/builtins/base/limits"
)

var one = big.NewInt(1)

// workspace is the memory that it takes to compute a number of so many bits.
func workspace(bits float64) limits.Bytes { return 3 * limits.Bytes(bits) / 8 }

// log2 is near enough to estimate memory, and is never part of an answer.
func log2(n *big.Int) float64 {
	x, _ := n.Float64()
	if !math.IsInf(x, 0) {
		return math.Log2(math.Abs(x))
	}
	return float64(n.BitLen())
}

// Heavy runs arithmetic on numbers that have so many bits in all. Package big cannot
// be interrupted, so large work runs on a goroutine that is left behind if the job
// stops. It refuses work that would not fit in the job's memory.
func Heavy[T any](job *limits.Job, bits int, compute func() T) (result T, err error) {
	if bits < 1<<20 {
		return compute(), nil
	}
	if err := job.Reserve("this number", workspace(float64(bits))); err != nil {
		return result, err
	}
	return limits.Detach(job, compute)
}

// Multiply returns x*y.
func Multiply(job *limits.Job, x, y *big.Int) (*big.Int, error) {
	return Heavy(job, x.BitLen()+y.BitLen(), func() *big.Int { return new(big.Int).Mul(x, y) })
}

// FloorDivide returns the quotient rounded down, and the remainder that goes
// with it, as Lua's % does. y must not be 0.
func FloorDivide(x, y *big.Int) (quotient, remainder *big.Int) {
	quotient, remainder = new(big.Int).QuoRem(x, y, new(big.Int))
	if remainder.Sign()*y.Sign() < 0 {
		quotient.Sub(quotient, one)
		remainder.Add(remainder, y)
	}
	return quotient, remainder
}

// Power returns base^exponent, for exponent >= 0, or refuses if it cannot fit.
func Power(job *limits.Job, base, exponent *big.Int) (*big.Int, error) {
	if base.CmpAbs(one) <= 0 {
		return new(big.Int).Exp(base, exponent, nil), nil
	}
	times, _ := exponent.Float64()
	if err := job.Reserve("this power", workspace(times*log2(base))); err != nil {
		return nil, err
	}
	// Square and multiply, from the top bit down, so that the job can stop between steps.
	result := big.NewInt(1)
	for i := exponent.BitLen() - 1; i >= 0; i-- {
		square, err := Multiply(job, result, result)
		if err == nil && exponent.Bit(i) == 1 {
			square, err = Multiply(job, square, base)
		}
		if err != nil {
			return nil, err
		}
		result = square
	}
	return result, nil
}

func add(x, y *big.Int) *big.Int { return new(big.Int).Add(x, y) }
func sub(x, y *big.Int) *big.Int { return new(big.Int).Sub(x, y) }
func mul(x, y *big.Int) *big.Int { return new(big.Int).Mul(x, y) }
