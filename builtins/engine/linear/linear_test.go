package linear

import (
	"math/rand/v2"
	"testing"
)

func randomAtom(r *rand.Rand) Atom {
	a := Atom{Weights: []int{r.IntN(5) - 2, r.IntN(5) - 2}, Relation: Relation(r.IntN(3)), Constant: r.IntN(9) - 4}
	if a.Relation == Congruent {
		a.Modulus = 1 + r.IntN(4)
	}
	return a
}

func TestSimplifyingKeepsTheMeaning(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		atoms := Family{randomAtom(r), randomAtom(r), randomAtom(r)}
		atoms[1].Weights = Scaled(atoms[0].Weights, r.IntN(5)-2)
		simple, possible := Family{}.With(atoms...)
		for n := range 36 {
			values := []int{n / 6, n % 6}
			if got := possible && simple.Holds(values); got != atoms.Holds(values) {
				t.Fatalf("%v became %v, which is %v at %v", atoms, simple, got, values)
			}
		}
	}
}

func TestAnAtomAndItsOppositesCoverEachValueOnce(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 2000 {
		atom, values, count := randomAtom(r), []int{r.IntN(6), r.IntN(6)}, 0
		for _, a := range append(atom.Opposites(), atom) {
			if a.Holds(values) {
				count++
			}
		}
		if count != 1 {
			t.Fatalf("%v and its opposites hold %d times at %v", atom, count, values)
		}
	}
}

func TestHoldsIsExactAtAnySize(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for range 5000 {
		atom, values := randomAtom(r), []int{r.IntN(2 << r.IntN(61)), r.IntN(2 << r.IntN(8))}
		atom.Weights[0] <<= r.IntN(20)
		if got := atom.Holds(values); got != atom.holdsOfLarge(values) {
			t.Fatalf("%v is %v at %v", atom, got, values)
		}
	}
}
