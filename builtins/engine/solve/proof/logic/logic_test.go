package logic

import (
	"context"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/sequence"
	"nimlab/builtins/engine/solve/proof/automaton"
	"nimlab/builtins/engine/solve/proof/numeration"
)

var job = limits.NewJob(context.Background())

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A sample is a random formula, with what it means in plain Go.
type sample struct {
	Formula
	holds func(values []int) bool
}

// A sampler makes formulas whose quantifiers are bounded, so that they can be tried out.
type sampler struct {
	*rand.Rand
	sets map[*Set]func(tuple []int) bool
	list []*Set
}

func (s *sampler) term(variables int) Term {
	t := Term{Weights: make([]int, variables), Constant: s.IntN(7) - 3}
	for range 2 {
		t.Weights[s.IntN(variables)] += []int{1, 1, -1, 2}[s.IntN(4)]
	}
	return t
}

func worth(t Term, values []int) int {
	for i, weight := range t.Weights {
		t.Constant += weight * values[i]
	}
	return t.Constant
}

func (s *sampler) leaf(variables int) sample {
	if s.IntN(3) > 0 {
		a, b := s.term(variables), Variable(s.IntN(variables))
		atom := []Atom{AtMost(a, b), Less(b, a), Equal(a, b), {Weights: a.Weights, Relation: linear.Congruent, Constant: a.Constant, Modulus: 3}}[s.IntN(4)]
		if other := atom; atom.Relation == linear.Congruent && s.IntN(2) == 0 {
			other.Constant++
			return sample{Or{atom, other}, linear.Condition{{linear.Atom(atom)}, {linear.Atom(other)}}.Holds}
		}
		return sample{atom, linear.Atom(atom).Holds}
	}
	in := In{Set: s.list[s.IntN(len(s.list))]}
	for range in.Set.Arity {
		entry := Variable(s.IntN(variables))
		if s.IntN(3) == 0 {
			entry = s.term(variables)
			entry.Divisor = s.IntN(3)
		}
		in.Entries = append(in.Entries, entry)
	}
	return sample{in, func(values []int) bool {
		var tuple []int
		for _, entry := range in.Entries {
			n, divisor := worth(entry, values), max(entry.Divisor, 1)
			if n < 0 || n%divisor != 0 {
				return false
			}
			tuple = append(tuple, n/divisor)
		}
		return s.sets[in.Set](tuple)
	}}
}

func (s *sampler) formula(variables, depth int) sample {
	if depth == 0 {
		return s.leaf(variables)
	}
	kind := s.IntN(6)
	if kind >= 4 && variables < 4 {
		body, limit := s.formula(variables+1, depth-1), Variable(s.IntN(variables)).Shifted(s.IntN(3))
		return sample{Exists{[]int{variables}, And{Less(Variable(variables), limit), body.Formula}}, func(values []int) bool {
			for n := range worth(limit, values) {
				if body.holds(append(values[:variables:variables], n)) {
					return true
				}
			}
			return false
		}}
	}
	a, b := s.formula(variables, depth-1), s.formula(variables, s.IntN(depth))
	switch kind {
	case 0:
		return sample{Not{a.Formula}, func(v []int) bool { return !a.holds(v) }}
	case 1:
		return sample{AnyOf(a.Formula, b.Formula), func(v []int) bool { return a.holds(v) || b.holds(v) }}
	case 2:
		return sample{Not{And{a.Formula, Negation(b.Formula)}}, func(v []int) bool { return !a.holds(v) || b.holds(v) }}
	}
	return sample{AllOf(a.Formula, b.Formula), func(v []int) bool { return a.holds(v) && b.holds(v) }}
}

func newSampler(seed int, system *numeration.System) *sampler {
	s := &sampler{Rand: rand.New(rand.NewPCG(uint64(seed), 1)), sets: map[*Set]func([]int) bool{}}
	add := func(set *Set, holds func([]int) bool) { s.sets[set], s.list = holds, append(s.list, set) }
	places := system.SmallPlaces(1 << 20)
	add(Shift(system), func(t []int) bool {
		shifted := 0
		for i := len(places) - 2; i >= 0; i-- {
			shifted, t[0] = shifted+t[0]/places[i]*places[i+1], t[0]%places[i]
		}
		return shifted == t[1]
	})
	add(must(Define(job, Less(Variable(0), Variable(1).Times(2)), 2)), func(t []int) bool { return t[0] < 2*t[1] })
	if system.Name == "base 2" {
		add(BitXor, func(t []int) bool { return t[0]^t[1] == t[2] })
		add(BitAnd, func(t []int) bool { return t[0]&t[1] == t[2] })
		add(BitOr, func(t []int) bool { return t[0]|t[1] == t[2] })
		add(EndsInEvenZeros(system), func(t []int) bool { return t[0] == 0 || t[0]&-t[0]%3 == 1 })
	}
	return s
}

func TestRandomFormulasAgreeWithTryingThemOut(t *testing.T) {
	t.Parallel()
	rounds, proper := testkit.Rounds(150), 0
	for seed := range rounds {
		system := []*numeration.System{numeration.Base(2), numeration.Zeckendorf(), numeration.Base(2), numeration.Base(3)}[seed%4]
		f := newSampler(seed, system).formula(2, 3+seed%2)
		has, members := must(Compile(job, system, f.Formula, 2)).Tester(11), 0
		for v, more := []int{0, 0}, true; more; more = game.Next(v, []int{11, 11}) {
			if has(v) != f.holds(v) {
				t.Fatalf("seed %d: got %v at %v for %s", seed, has(v), v, Key(f.Formula))
			}
			if has(v) {
				members++
			}
		}
		if members > 0 && members < 144 {
			proper++
		}
	}
	if proper < rounds/2 {
		t.Errorf("only %d of %d formulas were sometimes true and sometimes false", proper, rounds)
	}
}

func TestCountingAndListingAgreeWithLookingAtEveryTuple(t *testing.T) {
	t.Parallel()
	for seed := range 40 {
		system := numeration.Catalogue()[seed%3]
		s := newSampler(seed, system)
		f, least, most := s.formula(2, 1), []int{s.IntN(6), s.IntN(2)}, []int{s.IntN(30), s.IntN(30)}
		if seed == 0 { // too many to sort at once
			f, most = sample{True, func([]int) bool { return true }}, []int{140, 140}
		}
		var want, got [][2]int
		sum := 0
		for x := least[0]; x <= most[0]; x++ {
			for y := least[1]; y <= most[1]; y++ {
				if f.holds([]int{x, y}) {
					want, sum = append(want, [2]int{x, y}), sum+x+y
				}
			}
		}
		set, box := must(Compile(job, system, f.Formula, 2)), automaton.Box{Least: numeration.Bigs(least...), Most: numeration.Bigs(most...)}
		err := set.List(job, box, func(member []*big.Int) bool {
			got = append(got, [2]int{int(member[0].Int64()), int(member[1].Int64())})
			return true
		})
		count, total, _ := set.Count(job, box)
		if err != nil || !slices.Equal(got, want) || count.Int64() != int64(len(want)) || total.Int64() != int64(sum) {
			t.Fatalf("seed %d: listed %d, counted %v with the sum %v, and want %d with %d; %v", seed, len(got), count, total, len(want), sum, err)
		}
	}
}

func TestAWitnessMayBeLongerThanTheTuple(t *testing.T) {
	x, y := Variable(0), Variable(1)
	for _, system := range numeration.Catalogue()[:7] {
		if !must(Compile(job, system, Not{Exists{[]int{1}, Equal(y, x.Times(3).Shifted(100))}}, 1)).IsEmpty() {
			t.Errorf("in %s, some x has no 3x + 100", system.Name)
		}
	}
}

func TestNumerationsThatDoNotMixAreBothNamed(t *testing.T) {
	_, err := Example(job, And{BitXor.HasVariables(0), Shift(numeration.Zeckendorf()).HasVariables(0)}, 3)
	if err == nil || !strings.Contains(err.Error(), "base 2") || !strings.Contains(err.Error(), "Zeckendorf") {
		t.Errorf("got %v", err)
	}
}

func TestBeattyFloorsAgreeWithSquareRoots(t *testing.T) {
	t.Parallel()
	r := rand.New(rand.NewPCG(5, 5))
	for alpha, name := range map[string]string{
		"phi": "Zeckendorf", "(5-sqrt(5))/2": "Zeckendorf", "sqrt(2)": "Q(2,1)", "3-sqrt(2)": "Q(2,1)", "(sqrt(13)-1)/2": "Q(3,1)", "sqrt(3)": "Q(4,-1)",
	} {
		b := must(sequence.NewBeatty(alpha))
		for i, floors := range must(BeattyFloors(b)) {
			set := must(floors.Automaton(job))
			for round := range 150 {
				n := big.NewInt(max(int64(round), r.Int64N(1<<60)*int64(round/100)))
				for offset := range int64(3) {
					guess := big.NewInt(offset - 1)
					if guess.Add(guess, must(b.Pair(n))[i]); guess.Sign() >= 0 && set.Has([]*big.Int{n, guess}) != (offset == 1) || set.System.Name != name {
						t.Fatalf("%s in %s: sequence %d is wrong about (%v, %v)", alpha, set.System.Name, i, n, guess)
					}
				}
			}
		}
	}
	if _, err := BeattyFloors(must(sequence.NewBeatty("sqrt(7)/2"))); err == nil {
		t.Error("sqrt(7)/2 got a numeration")
	}
}
