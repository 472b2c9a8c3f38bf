package linear

import (
	"math/rand/v2"
	"slices"
	"testing"

	"nimlab/builtins/base/testkit"
)

// side bounds each of three variables, so that trying all values settles any question.
const side = 7

// randomFamily bounds all three variables, or else all but the last.
func randomFamily(r *rand.Rand, bounded int) (f Family) {
	for variable := range bounded {
		f = append(f, Atom{Weights: Unit(3, variable), Constant: side - 1})
	}
	for range 1 + r.IntN(4) {
		atom := Atom{Weights: []int{r.IntN(7) - 3, r.IntN(7) - 3, r.IntN(7) - 3}, Constant: r.IntN(15) - 5}
		switch r.IntN(5) {
		case 0:
			atom.Relation = Equal
		case 1:
			atom.Relation, atom.Modulus = Congruent, 2+r.IntN(3)
		}
		f = append(f, atom)
	}
	return f
}

func points(lasts int) (all [][]int) {
	for n := range side * side * lasts {
		all = append(all, []int{n % side, n / side % side, n / side / side})
	}
	return all
}

func TestEliminationAgreesWithTryingEveryValue(t *testing.T) {
	t.Parallel()
	// No bound on the last variable passes 6*3*2+9, and no period 12.
	r, tried := rand.New(rand.NewPCG(4, 4)), points(60)
	for range 400 {
		f := randomFamily(r, 2)
		projected, err := Condition{f}.Without(2)
		if err != nil || projected.Mentions(2) {
			t.Fatalf("%v gave %v, %v", f, projected, err)
		}
		var want [side * side]bool
		for i, point := range tried {
			want[i%len(want)] = want[i%len(want)] || f.Holds(point)
		}
		for i, point := range tried[:len(want)] {
			if projected.Holds(point) != want[i] {
				t.Fatalf("%v became %v, which is wrong at %v", f, projected, point)
			}
		}
	}
}

func TestEmptinessValuesAndTidyingAgreeWithTryingEveryPoint(t *testing.T) {
	t.Parallel()
	r, tried, empty := rand.New(rand.NewPCG(5, 5)), points(side), 0
	for range testkit.Rounds(400) {
		f, weights := randomFamily(r, 3), []int{r.IntN(3), 1, r.IntN(3) - 1}
		tidy, members := Condition{f}.Tidy(), 0
		var want []int
		for _, p := range tried {
			if tidy.Holds(p) != f.Holds(p) {
				t.Fatalf("%v was tidied to %v, which differs at %v", f, tidy, p)
			}
			if !f.Holds(p) {
				continue
			}
			members++
			if sum := weights[0]*p[0] + p[1] + weights[2]*p[2]; sum >= 0 {
				want = append(want, sum)
			}
		}
		if f.IsEmpty() != (members == 0) {
			t.Fatalf("%v has %d members, but IsEmpty is %v", f, members, f.IsEmpty())
		}
		slices.Sort(want)
		want = slices.Compact(want)
		if got, few := (Condition{f}).Values(weights, 12); few && !slices.Equal(got, want) || few && len(want) > 12 {
			t.Fatalf("in %v, the sum %v takes %v, want %v", f, weights, got, want)
		}
		if members == 0 {
			empty++
		}
	}
	if empty < testkit.Rounds(40) || empty > testkit.Rounds(360) {
		t.Errorf("%d of the families were empty", empty)
	}
}

func TestJoiningRemaindersAndCoveringKeepTheMeaning(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r, tried, fewer := rand.New(rand.NewPCG(6, 6)), points(side), 0
	for range 40 {
		common, modulus := randomFamily(r, 3)[:4], []int{2, 4, 6, 9}[r.IntN(4)]
		var c Condition
		for range 2 * modulus {
			c = append(c, append(slices.Clip(common), Atom{[]int{1, -1, 2}, Congruent, r.IntN(modulus), modulus}, Atom{[]int{0, 1, 0}, Congruent, r.IntN(2), 2}))
		}
		tidy, f, covered := c.Tidy(), append(slices.Clip(common), randomFamily(r, 0)...), true
		for _, p := range tried {
			if covered = covered && (!f.Holds(p) || c.Holds(p)); tidy.Holds(p) != c.Holds(p) {
				t.Fatalf("%v was tidied to %v, which differs at %v", c, tidy, p)
			}
		}
		if c.Covers(f) && !covered {
			t.Fatalf("%v does not cover %v", c, f)
		}
		if len(c.withFewerRemainders()) < len(c) && c.Covers(c[0]) {
			fewer++
		}
	}
	if fewer < 15 {
		t.Errorf("only %d conditions had remainders to join", fewer)
	}
}
