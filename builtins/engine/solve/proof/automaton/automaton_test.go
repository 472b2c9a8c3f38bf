package automaton

import (
	"context"
	"errors"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/proof/numeration"
)

var job = limits.NewJob(context.Background())

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// run returns the result of some work that must not fail.
func run[T any](steps func(*Work) T) T { return must(Run(job, steps)) }

func relate(from, to *Set, family linear.Family) *Relation {
	return run(func(w *Work) *Relation { return Relate(w, from, to, family) })
}

func where(system *numeration.System, tracks int, atoms ...linear.Atom) *Set {
	return run(func(w *Work) *Set { return All(w, system, tracks).Restrict(w, linear.Condition{atoms}) })
}

func randomAtom(r *rand.Rand, variables, mostWeight, constantBits int) linear.Atom {
	atom := linear.Atom{Relation: linear.Relation(r.IntN(3)), Constant: r.IntN(2<<constantBits) - 1<<constantBits}
	for range variables {
		atom.Weights = append(atom.Weights, r.IntN(2*mostWeight+1)-mostWeight)
	}
	if atom.Relation == linear.Congruent {
		atom.Modulus = 2 + r.IntN(3)
	}
	return atom
}

func TestEachNumberHasOneString(t *testing.T) {
	for _, system := range append(numeration.Catalogue(), numeration.Quadratic(3, -1), numeration.Base(16)) {
		next := 0
		where(system, 1).Each(3000, func(tuple []int) bool {
			if tuple[0] != next {
				t.Fatalf("in %s, string number %d is worth %d", system.Name, next, tuple[0])
			}
			next++
			return true
		})
		if next != 3001 {
			t.Errorf("%s has %d strings up to 3000", system.Name, next)
		}
	}
}

func TestAtomsAgreeWithArithmetic(t *testing.T) {
	testkit.Slow(t)
	r := rand.New(rand.NewPCG(1, 1))
	for _, system := range numeration.Catalogue() {
		for round := range 4 {
			atom := randomAtom(r, 2, 2, []int{0, 3, 12, 54}[round])
			set := where(system, 2, atom)
			for range 30 {
				x, y := r.IntN(2<<r.IntN(56)), r.IntN(2<<r.IntN(8))
				if atom.Weights[1] != 0 { // next to the line, where a mistake would show
					y = max(0, (atom.Constant-atom.Weights[0]*x)/atom.Weights[1]+r.IntN(3)-1)
				}
				if got := set.Has(numeration.Bigs(x, y)); got != atom.Holds([]int{x, y}) {
					t.Fatalf("in %s, %v is %v at (%d, %d)", system.Name, atom, got, x, y)
				}
			}
		}
	}
}

func TestAdditionIsTotal(t *testing.T) { // which needs a second tuple that is longer than the first
	for _, system := range []*numeration.System{numeration.Base(2), numeration.Zeckendorf(), numeration.Tribonacci(), numeration.Quadratic(4, -2)} {
		pairs := where(system, 2)
		sums := relate(pairs, where(system, 1), linear.Family{{Weights: []int{1, 1, -1}, Relation: linear.Equal}})
		if !run(sums.Firsts).Equal(pairs) {
			t.Errorf("in %s, some pair has no sum", system.Name)
		}
	}
}

// plainFirsts is the subset construction of the textbooks.
func plainFirsts(w *Work, r *Relation) *Set {
	subset := func(states []int32) []int32 { return slices.Compact(slices.Sorted(slices.Values(states))) }
	return r.from.similar(w, subset(r.starts()), func(key []int32, edge func(int32, []int32)) bool {
		for column := range columns(r.from.System, r.from.Tracks) {
			var next []int32
			for _, state := range key {
				for _, e := range r.Edges(state) {
					if e.Symbol/r.split == column {
						next = append(next, e.To)
					}
				}
			}
			edge(column, subset(next))
		}
		return slices.ContainsFunc(key, r.Accepts)
	})
}

func randomSet(r *rand.Rand, system *numeration.System, tracks int) *Set {
	states := make([]State, 1+r.IntN(4))
	for i := range states {
		states[i].Accepts = r.IntN(2) == 0
		for column := range columns(system, tracks) {
			if r.IntN(4) > 0 {
				states[i].Edges = append(states[i].Edges, Edge{column, r.Int32N(int32(len(states)))})
			}
		}
	}
	return must(Drawn(job, system, tracks, states))
}

func TestFirstsAgreesWithThePlainSubsetConstruction(t *testing.T) {
	r, proper := rand.New(rand.NewPCG(2, 2)), 0
	for round := range 600 {
		system := []*numeration.System{numeration.Base(2), numeration.Zeckendorf(), numeration.Base(3)}[round%3]
		from := where(system, 1+round%2)
		if round%5 == 0 {
			from = randomSet(r, system, from.Tracks)
		}
		family := linear.Family{randomAtom(r, from.Tracks+1, 1, 2), randomAtom(r, from.Tracks+1, 1, 1)}
		family[0].Relation, family[0].Modulus = linear.AtMost, 0
		relation := relate(from, randomSet(r, system, 1), family[:1+round%4/3])
		got := run(relation.Firsts)
		if !got.Equal(run(func(w *Work) *Set { return plainFirsts(w, relation) })) {
			t.Fatalf("round %d: the two constructions differ for %v in %s", round, family, system.Name)
		}
		if !got.IsEmpty() && !got.Equal(from) {
			proper++
		}
	}
	if proper < 100 {
		t.Errorf("only %d of the projections were neither empty nor everything", proper)
	}
}

func TestQuestionsAgreeWithLookingAtEveryTuple(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	const bound = 24
	for round := range 24 {
		system := numeration.Catalogue()[round%3]
		a, b := randomSet(r, system, 2), randomSet(r, system, 2)
		minus := run(func(w *Work) *Set { return a.Minus(w, b) })
		either, listed := run(func(w *Work) *Set { return a.Or(w, b) }), map[[2]int]bool{}
		minus.Each(bound, func(tuple []int) bool {
			listed[[2]int(tuple)] = true
			return true
		})
		least, testB := bound+1, b.Tester(bound)
		for v, more := []int{0, 0}, true; more; more = game.Next(v, []int{bound, bound}) {
			inA, inB := a.Has(numeration.Bigs(v...)), testB(v)
			if listed[[2]int(v)] != (inA && !inB && v[0]+v[1] <= bound) || either.Has(numeration.Bigs(v...)) != (inA || inB) {
				t.Fatalf("round %d: wrong at %v", round, v)
			}
			if listed[[2]int(v)] {
				least = min(least, v[0]+v[1])
			}
		}
		if smallest := minus.Smallest(); least <= bound && (!minus.Has(smallest) || numeration.Total(smallest).Int64() != int64(least)) {
			t.Fatalf("round %d: the smallest member is %v, but the least total is %d", round, smallest, least)
		}
	}
}

func TestPartnersAreCountedAndListed(t *testing.T) {
	numbers := where(numeration.Quadratic(2, 1), 1)
	smallerOdd := linear.Family{{Weights: []int{-1, 1}, Constant: -1}, {Weights: []int{0, 1}, Relation: linear.Congruent, Constant: 1, Modulus: 2}}
	partners, next := must(relate(numbers, numbers, smallerOdd).Partners(job, numeration.Bigs(1000), big.NewInt(1000))), int64(1)
	partners.Each(func(second []*big.Int) bool {
		if second[0].Int64() != next {
			t.Fatalf("got %v, want %d", second, next)
		}
		next += 2
		return true
	})
	if partners.Count() != 500 || next != 1001 {
		t.Errorf("counted %v odd numbers below 1000, and listed them up to %d", partners.Count(), next-2)
	}
}

func TestConstructionsStop(t *testing.T) {
	huge := linear.Condition{{{Weights: []int{1021, -1019, 997}, Constant: 1 << 40}}}
	triples := where(numeration.Tribonacci(), 3)
	stopped, cancel := job.Cancellable()
	cancel(limits.ErrInterrupted)
	restrict := func(w *Work) *Set { return triples.Restrict(w, huge) }
	if _, err := Run(stopped, restrict); !errors.Is(err, limits.ErrInterrupted) {
		t.Errorf("a stopped job gave %v", err)
	}
	small := job.Child()
	small.Memory = limits.Adjustable(4 * limits.MiB)
	if _, err := Run(small, restrict); !small.Refused(err) {
		t.Errorf("a small memory limit gave %v", err)
	}
}

func TestFailedWorkGivesOnlyItsFirstError(t *testing.T) {
	first, pairs := errors.New("first"), where(numeration.Zeckendorf(), 2)
	got, err := Run(job, func(w *Work) *Set {
		w.Fail(first)
		sum := Comparison{Atom: linear.Is([]int{1, 1, -1}, 0)}
		Join(w, pairs.System, 40, nil, nil).Project(w, 39) // which is too wide, and so would fail too
		return Join(w, pairs.System, 3, []Member{{Set: pairs, Tracks: []int{0, 1}}}, []Comparison{sum}).Project(w, 2).Or(w, pairs)
	})
	if got != nil || !errors.Is(err, first) {
		t.Errorf("got %v and the error %v", got, err)
	}
}
