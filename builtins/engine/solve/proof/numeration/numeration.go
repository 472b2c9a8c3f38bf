// Package numeration writes whole numbers as digits, in the systems in which a
// finite automaton can add.
//
// A system has place values U(0) = 1, U(1), ..., and writes a number greedily: the
// largest place that fits takes as much as it can. Here the place values follow a
// recurrence whose roots, but for the largest, lie inside the unit circle. That is
// what keeps the automaton of a linear condition finite.
package numeration

import (
	"fmt"
	"math/big"
)

// MaxOrder is the most terms that a recurrence has.
const MaxOrder = 3

// System is one way to write numbers. It never changes.
type System struct {
	// Name is "base 2", "Zeckendorf", "Tribonacci" or such as "Q(3,2)". It identifies the system.
	Name string
	// Digits is how many digits there are: they run from 0 to Digits-1.
	Digits int
	// Recurrence gives U(n) = Recurrence[0]*U(n-1) + Recurrence[1]*U(n-2) + ...,
	// and First the place values that start it.
	Recurrence, First []int

	// The greedy strings are those that a counter can read. At count i the digit
	// top[i] adds one to the count, a smaller digit resets it, and a larger one is
	// refused. After the last count comes the count loop.
	top  []int
	loop int
}

// Base returns the usual system with place values 1, k, k², ..., for k of 2 or more.
func Base(k int) *System {
	return &System{Name: fmt.Sprint("base ", k), Digits: k, Recurrence: []int{k}, First: []int{1}, top: []int{k - 1}}
}

// Quadratic returns Q(p,q), in which U(n) = p*U(n-1) + q*U(n-2). It needs
// 1 <= q <= p or 1 <= -q <= p-2. Q(1,1) is Zeckendorf's system: 1, 2, 3, 5, 8, ...
func Quadratic(p, q int) *System {
	s := &System{Name: fmt.Sprintf("Q(%d,%d)", p, q), Recurrence: []int{p, q}}
	if q > 0 {
		s.Digits, s.top = p+1, []int{p, q - 1}
	} else {
		s.Digits, s.top, s.loop = p, []int{p - 1, p + q - 1}, 1
	}
	s.First = []int{1, s.Digits}
	if p == 1 {
		s.Name = "Zeckendorf"
	}
	return s
}

// Zeckendorf returns the system whose place values are the Fibonacci numbers 1, 2, 3, 5, 8, ...
func Zeckendorf() *System { return Quadratic(1, 1) }

// Tribonacci returns the system with place values 1, 2, 4, 7, 13, ...
func Tribonacci() *System {
	return &System{Name: "Tribonacci", Digits: 2, Recurrence: []int{1, 1, 1}, First: []int{1, 2, 4}, top: []int{1, 1, 0}}
}

// IsFamiliar reports whether the system is a base, Zeckendorf's or Tribonacci.
func (s *System) IsFamiliar() bool { return len(s.Recurrence) == 1 || s.Digits == 2 }

// Follow reads one more digit of a string, most significant first. A string starts
// at count 0. ok is false if no greedy string goes on like that.
func (s *System) Follow(count, digit int) (next int, ok bool) {
	switch {
	case digit != s.top[count]:
		return 0, digit < s.top[count]
	case count+1 < len(s.top):
		return count + 1, true
	}
	return s.loop, true
}

// Places returns the first n place values.
func (s *System) Places(n int) []*big.Int {
	var places []*big.Int
	for range n {
		places = append(places, s.nextPlace(places))
	}
	return places
}

// PlacesUpTo returns the place values that are at most n. They are as many as n has digits.
func (s *System) PlacesUpTo(n *big.Int) (places []*big.Int) {
	for next := s.nextPlace(nil); next.Cmp(n) <= 0; next = s.nextPlace(places) {
		places = append(places, next)
	}
	return places
}

// SmallPlaces is PlacesUpTo for an int.
func (s *System) SmallPlaces(n int) (places []int) {
	for _, place := range s.PlacesUpTo(big.NewInt(int64(n))) {
		places = append(places, int(place.Int64()))
	}
	return places
}

func (s *System) nextPlace(places []*big.Int) *big.Int {
	if len(places) < len(s.First) {
		return big.NewInt(int64(s.First[len(places)]))
	}
	next, term := new(big.Int), new(big.Int)
	for i, factor := range s.Recurrence {
		next.Add(next, term.Mul(term.SetInt64(int64(factor)), places[len(places)-1-i]))
	}
	return next
}

// Write returns the digits of n, most significant first, one for each of some
// places. n must be 0 or more, and below the next place value.
func Write(n *big.Int, places []*big.Int) []int {
	digits, digit, rest := make([]int, len(places)), new(big.Int), new(big.Int).Set(n)
	for i := range digits {
		digit.QuoRem(rest, places[len(places)-1-i], rest)
		digits[i] = int(digit.Int64())
	}
	return digits
}

// Bigs converts some ints.
func Bigs(numbers ...int) []*big.Int {
	bigs := make([]*big.Int, len(numbers))
	for i, n := range numbers {
		bigs[i] = big.NewInt(int64(n))
	}
	return bigs
}

// Total returns the sum of a tuple. No number in the tuple has more digits than that.
func Total(tuple []*big.Int) *big.Int {
	sum := new(big.Int)
	for _, n := range tuple {
		sum.Add(sum, n)
	}
	return sum
}
