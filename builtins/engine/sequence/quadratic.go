package sequence

import "math/big"

// Quadratic is the irrational number (P + Q*sqrt(D))/R, where R is positive.
type Quadratic struct{ P, Q, D, R *big.Int }

// Quadratics returns alpha and beta. ok is false if alpha was given by its digits.
func (b *Beatty) Quadratics() (both [2]Quadratic, ok bool) {
	for i, x := range []irrational{b.alpha, b.beta} {
		exact, ok := x.(quadratic)
		if !ok {
			return both, false
		}
		both[i] = Quadratic{exact.p, exact.q, exact.d, exact.r}
	}
	return both, true
}
