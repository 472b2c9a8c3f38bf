package lattice

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/solvetest"
)

// gameCode is game.Code under a name that leaves room for a method Code.
type gameCode = game.Code

// readable is the Code of a test whose condition is known.
type readable struct {
	gameCode
	condition linear.Condition
}

func (r readable) Code(*limits.Job) (linear.Code, error) {
	return knownTest{condition: r.condition}, nil
}

type knownTest struct {
	linear.Code
	condition linear.Condition
}

func (k knownTest) Condition(int) (linear.Condition, error) { return k.condition, nil }

// testOf returns a vectors test that can be both asked and read.
func testOf(condition linear.Condition) *game.VectorTest {
	holds := func(v []int) bool { // as Condition.Holds, without its big numbers
		return slices.ContainsFunc(condition, func(f linear.Family) bool {
			return !slices.ContainsFunc(f, func(a linear.Atom) bool {
				excess := -a.Constant
				for i, amount := range v {
					excess += a.Weights[i] * amount
				}
				satisfied := excess == 0 || a.Relation == linear.AtMost && excess < 0 || a.Relation == linear.Congruent && excess%a.Modulus == 0
				return !satisfied
			})
		})
	}
	return &game.VectorTest{Code: readable{condition: condition}, Run: func(_ *limits.Job, prefix, lasts []int) (answers []bool, _ error) {
		v := append(slices.Clone(prefix), 0)
		for _, v[len(prefix)] = range lasts {
			answers = append(answers, holds(v))
		}
		return answers, nil
	}}
}

// randomCondition draws cones, bands, and polygons of any shape, some with congruences.
func randomCondition(rnd *rand.Rand, heaps int) (condition linear.Condition) {
	for range 1 + rnd.IntN(3) {
		var family linear.Family
		a, b := rnd.IntN(4), 1+rnd.IntN(3)
		if shape := rnd.IntN(3); shape < 2 && heaps == 2 {
			family = linear.Family{
				{Weights: []int{a, -b}, Constant: rnd.IntN(9) - 4},
				{Weights: []int{-a - shape*(1+rnd.IntN(2)), b}, Constant: rnd.IntN(9) - 2},
			}
		}
		for range 1 + rnd.IntN(2) - len(family)/2 {
			atom := linear.Atom{Relation: linear.Relation(rnd.IntN(3)), Constant: rnd.IntN(60) - 20}
			for range heaps {
				atom.Weights = append(atom.Weights, rnd.IntN(7)-3)
			}
			if atom.Relation == linear.Congruent {
				atom.Modulus = 2 + rnd.IntN(3)
			}
			family = append(family, atom)
		}
		condition = append(condition, family)
	}
	return condition
}

func inEveryOrder(vectors [][]int) (all [][]int) {
	for _, v := range vectors {
		for order, more := slices.Sorted(slices.Values(v)), true; more; more = nextOrder(order) {
			all = append(all, slices.Clone(order))
		}
	}
	return all
}

func listOf(t *testing.T, set lostTable, err error, bounds game.Heaps) (list []game.Heaps) {
	if err == nil {
		err = set.fill(limits.NewJob(t.Context()))
	}
	testkit.Check(t, err)
	set.each(bounds, func(heaps game.Heaps) bool {
		list = append(list, slices.Clone(heaps))
		return true
	})
	return list
}

// The sieve is held against the slow table in another test. Here it is given a test that it can only ask.
func TestSweepAgreesWithTheSieve(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	job, cones, bands, symmetric := limits.NewJob(t.Context()), 0, 0, 0
	for seed := range uint64(400) {
		rnd := rand.New(rand.NewPCG(seed, 9))
		bounds := []game.Heaps{{70, 90}, {30, 200}, {90, 20}, {150, 150}, {17, 17, 17}, {5, 9, 140}, {6, 6, 6, 6}, {200}}[seed%8]
		spec := solvetest.RandomSpec(rnd, len(bounds), true, false)
		spec.AllowsVector = nil
		switch {
		case seed%8 < 3 || seed%32 > 27:
			spec.AllowsVector = testOf(randomCondition(rnd, len(bounds)))
		case rnd.IntN(2) == 0:
			spec.Rays = append(spec.Rays, append(make([]int, len(bounds)-1), 1))
			spec.Rays, spec.Vectors = inEveryOrder(spec.Rays), inEveryOrder(spec.Vectors)
		default:
			spec.Rays = solvetest.RandomVectors(rnd, len(bounds), 3)
		}
		s := newSolver(solvetest.Rules(t, spec))
		asking := newSolver(s.Ruleset)
		asking.tests[len(bounds)] = nil
		set, err := newSieve(job, asking, bounds)
		want := listOf(t, set, err, bounds)

		set, err = newSieve(job, s, bounds)
		if plan := s.planSweep(bounds); plan != nil {
			set, err = newRowSweep(job, s, plan)
			sweep := set.(*rowSweep)
			cones, bands = cones+len(sweep.cones), bands+len(sweep.bands)
			if plan.symmetric {
				symmetric++
			}
		}
		if got := listOf(t, set, err, bounds); !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d, %+v to %v: got %v, want %v", seed, spec, bounds, got, want)
		}
		p := s.At(slices.Repeat([]int{slices.Min(bounds)}, len(bounds)))
		solvetest.CheckMoves(t, s.Ruleset, p, func(visit func(game.Move) bool) error { return s.EachWin(job, &p, visit) },
			func(to game.Heaps) bool { return s.lost.table.has(to) })
	}
	if min(cones, bands, symmetric) < 40 {
		t.Errorf("only %d cones, %d bands and %d symmetric sweeps were tried", cones, bands, symmetric)
	}
}

// Fraenkel, "Heap games, numeration systems and sequences": the pairs of (s,t)-Wythoff are
// (x, s*x + t*n), where x is the least number in no earlier pair.
func TestLongSweepOfConesAgreesWithFraenkel(t *testing.T) {
	const bound = 30_000
	for _, st := range [][2]int{{1, 1}, {1, 3}, {2, 3}, {5, 1}} {
		test := testOf(linear.Condition{{{Weights: []int{-st[0], 1}, Constant: st[1] - 1}, {Weights: []int{1, -st[0]}, Constant: st[1] - 1}}})
		test.Run = nil // it must never be asked
		s := newSolver(solvetest.Rules(t, game.Spec{Start: game.Heaps{0, 0}, Shape: game.Shape{Any: true}, Hooks: game.Hooks{AllowsVector: test}}))
		partner := map[int]int{}
		for x, n := 0, 0; x <= bound; x++ {
			if _, used := partner[x]; !used {
				y := st[0]*x + st[1]*n
				partner[x], partner[y], n = y, x, n+1
			}
		}
		var want []game.Heaps
		for x := range bound + 1 {
			if partner[x] <= bound {
				want = append(want, game.Heaps{x, partner[x]})
			}
		}
		set, err := s.lostWithin(limits.NewJob(t.Context()), game.Heaps{bound, bound})
		if !reflect.DeepEqual(listOf(t, set, err, game.Heaps{bound, bound}), want) {
			t.Errorf("(s, t) = %v: the P-positions differ", st)
		}
	}
}
