package proof

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/proof/logic"
	"nimlab/builtins/engine/solve/proof/numeration"
	"nimlab/builtins/engine/solve/proof/rules"
	"nimlab/builtins/engine/solve/solvetest"
)

// randomRules draws from the keys that are plain data. Hooks are tested in Lua.
func randomRules(t *testing.T, r *rand.Rand, heaps int) *game.Ruleset {
	s := game.Spec{Start: make(game.Heaps, heaps)}
	s.Misere, s.Largest = r.IntN(3) == 0, r.IntN(5) == 0
	switch amounts := []int{1 + r.IntN(2), 1 + r.IntN(4), 1 + r.IntN(5)}; r.IntN(4) {
	case 0:
		s.Any = true
	case 1:
		s.Amounts = amounts
	case 2:
		s.Except = amounts[:2]
	default:
		s.Octal = solvetest.RandomOctal(r, "0123")
	}
	if r.IntN(2) == 0 {
		s.Vectors = solvetest.RandomVectors(r, heaps, 3)
	}
	if r.IntN(4) == 0 {
		s.Rays = solvetest.RandomVectors(r, heaps, 2)[:1]
	}
	if heaps > 1 && r.IntN(5) == 0 {
		s.Vectors = append(s.Vectors, []int{2 + r.IntN(2), -1, 0}[:heaps])
	}
	return solvetest.Rules(t, s)
}

// plainSearch solves rules from the moves that package game lists, by the definitions.
type plainSearch struct {
	*game.Ruleset
	job    *limits.Job
	values map[[3]int]int
}

// value returns the Grundy value, or in misère play a number that is 0 just in a P-position.
func (s *plainSearch) value(heaps game.Heaps) int {
	var key [3]int
	copy(key[:], heaps)
	value, known := s.values[key]
	if known {
		return value
	}
	var reached []int
	for _, m := range s.moves(heaps) {
		reached = append(reached, s.value(m.To))
	}
	for slices.Contains(reached, value) || s.Misere && reached == nil && value == 0 {
		value++
	}
	s.values[key] = value
	return value
}

func (s *plainSearch) moves(heaps game.Heaps) []game.Move {
	moves, err := s.List(s.job, new(s.At(heaps)))
	if err != nil {
		panic(err)
	}
	return moves
}

// shortProof is Prove, but it gives up at a bound on the heaps, so that its result does not depend on the clock.
func shortProof(t *testing.T, job *limits.Job, r *game.Ruleset, value, most int) *Proof {
	linear := testkit.Must(rules.Read(job, r, len(r.Start)))(t)
	theorem := testkit.Must(Search(job, &linear.Game, value, numeration.Catalogue()[:2], most))(t)
	if theorem == nil {
		return nil
	}
	return newProof(r, linear, theorem, value)
}

func TestProvedSetsAgreeWithSearch(t *testing.T) {
	testkit.Slow(t)
	r, job, proved := rand.New(rand.NewPCG(1, 1)), limits.NewJob(t.Context()), [4]int{}
	for round := range 60 {
		heaps, value := []int{1, 2, 2, 2, 3}[round%5], 0
		ruleset := randomRules(t, r, heaps)
		if !ruleset.Misere && heaps < 3 {
			value = r.IntN(5) / 2
		}
		p := shortProof(t, job, ruleset, value, []int{1: 800, 2: 96, 3: 24}[heaps])
		if p == nil {
			continue
		}
		proved[heaps]++
		plain := &plainSearch{ruleset, job, map[[3]int]int{}}
		finder := &solver{Prover: NewProver(ruleset)}
		finder.lost[heaps] = p
		bounds := slices.Repeat([]int{[]int{1: 100, 2: 16, 3: 5}[heaps]}, heaps)
		for v, more := make(game.Heaps, heaps), true; more; more = game.Next(v, bounds) {
			if got := p.Set.Has(numeration.Bigs(v...)); got != (plain.value(v) == value) {
				t.Fatalf("%+v: the set of value %d is %v at %v", ruleset.Shape, value, got, v)
			}
			if r.IntN(20) == 0 {
				compareMoves(t, finder, plain, v, value)
			}
		}
	}
	if proved[1] < 8 || proved[2] < 12 || proved[3] < 1 {
		t.Errorf("too few rules were proved to show much: %v, by the number of heaps", proved[1:])
	}
}

// compareMoves checks that the proof has just the moves into its set, in the order of the rules.
func compareMoves(t *testing.T, finder *solver, plain *plainSearch, heaps game.Heaps, value int) {
	want := slices.DeleteFunc(plain.moves(heaps), func(m game.Move) bool { return plain.value(m.To) != value })
	got, err := game.Collect(plain.job, func(visit func(game.Move) bool) error {
		return finder.EachWin(plain.job, new(plain.At(heaps)), visit)
	})
	if err != nil || !slices.EqualFunc(got, want, func(a, b game.Move) bool { return slices.Equal(a.To, b.To) }) {
		t.Fatalf("%+v: from %v, got the moves %v, %v; want %v", plain.Shape, heaps, got, err, want)
	}
	first, err := finder.lost[len(heaps)].Move(plain.job, numeration.Bigs(heaps...))
	if err != nil || (first == nil) != (len(want) == 0) || first != nil && Phrase(numeration.Bigs(want[0].To...)) != Phrase(first) {
		t.Fatalf("%+v: from %v, the first move is to %v, %v; want the first of %v", plain.Shape, heaps, first, err, want)
	}
}

func TestAdmitsAgreesWithSolvingTheExtendedGame(t *testing.T) {
	job, admitted := limits.NewJob(t.Context()), map[bool]int{}
	for _, shape := range []game.Shape{
		{Any: true, Rays: [][]int{{1, 1}}}, {Any: true, Rays: [][]int{{1, 1}}, Misere: true}, {Amounts: []int{2}, Misere: true},
	} {
		p := shortProof(t, job, solvetest.Rules(t, game.Spec{Start: game.Heaps{0, 0}, Shape: shape}), 0, 96)
		for vector := []int{0, 0}; game.Next(vector, []int{2, 4}); {
			shape.Vectors = [][]int{vector}
			extended := &plainSearch{solvetest.Rules(t, game.Spec{Start: game.Heaps{0, 0}, Shape: shape}), job, map[[3]int]int{}}
			same := true
			for v, more := []int{0, 0}, true; more && same; more = game.Next(v, []int{20, 20}) {
				same = p.Set.Has(numeration.Bigs(v...)) == (extended.value(v) == 0)
			}
			if from, _, err := p.Obstacle(job, vector); err != nil || (from == nil) != same {
				t.Errorf("%+v: the obstacle is %v, %v, but search says that the P-positions stay: %v", shape, from, err, same)
			}
			admitted[same]++
		}
	}
	if admitted[true] == 0 || admitted[false] == 0 {
		t.Errorf("the moves were all alike: %v", admitted)
	}
}

func TestAFarMoveIsNeverOverlooked(t *testing.T) {
	job := limits.NewJob(t.Context())
	shape := game.Shape{Any: true, Rays: [][]int{{1, 1}}, Vectors: [][]int{{1618033, 2618033}}}
	linear := testkit.Must(rules.Read(job, solvetest.Rules(t, game.Spec{Start: game.Heaps{0, 0}, Shape: shape}), 2))(t)
	s := newSearch(&linear.Game, 0, numeration.Catalogue())
	theorem, err := s.run(job, 200)
	if theorem != nil || err != nil || s.refutation == nil || Phrase(s.refutation.At) != "(1618033, 2618033)" {
		t.Errorf("got the theorem %v, the error %v and the refutation %v", theorem, err, s.refutation)
	}
}

func TestAnInterruptionIsNoFailure(t *testing.T) {
	prover := NewProver(solvetest.Rules(t, game.Spec{Start: game.Heaps{0, 0}}))
	stopped, cancel := limits.NewJob(t.Context()).Cancellable()
	cancel(limits.ErrInterrupted)
	if _, err := prover.Prove(stopped, Request{Heaps: 2}); !errors.Is(err, limits.ErrInterrupted) {
		t.Errorf("a stopped job gave %v", err)
	}
	if _, err := prover.Prove(limits.NewJob(t.Context()), Request{Heaps: 2}); err != nil {
		t.Errorf("asked again, it gave %v", err)
	}
}

// Beside 1 and 2, an amount that is no multiple of 3 joins no two multiples of 3, so those stay the P-positions.
func TestASearchEndsAtOnceJustIfItsFaultIsOutOfSight(t *testing.T) {
	prove := func(heaps int, shape game.Shape) (*Proof, error) {
		r := solvetest.Rules(t, game.Spec{Start: make(game.Heaps, heaps), Shape: shape})
		return NewProver(r).Prove(limits.NewJob(t.Context()), Request{Heaps: heaps, Time: 10 * time.Second})
	}
	for heaps, shape := range map[int]game.Shape{
		1: {Amounts: []int{1, 2, 999_999_999}},
		2: {Any: true, Vectors: [][]int{{1e9, 1e9}}},
	} {
		_, err := prove(heaps, shape)
		if failure, failed := errors.AsType[*Failure](err); !failed || !strings.HasSuffix(failure.Why, errOutOfSight.Error()) {
			t.Errorf("%+v gave %v", shape, err)
		}
	}
	p := testkit.Must(prove(1, game.Shape{Amounts: []int{1, 2, 999_999_998}}))(t)
	if !p.Set.Has(numeration.Bigs(3e14)) || p.Set.Has(numeration.Bigs(1e15)) {
		t.Error("the P-positions are not the multiples of 3")
	}
	// The first guess, the multiples of 2, fails at 1000 but is refuted far away. With 1 and 1000, the
	// P-positions are the even remainders modulo 1001 but the last, and an amount of 1 modulo 1001 joins none.
	far := game.Shape{Amounts: []int{1, 1001*999_999 + 1}, Vectors: [][]int{{1000}}}
	if p = testkit.Must(prove(1, far))(t); !p.Set.Has(numeration.Bigs(1001e9)) || p.Set.Has(numeration.Bigs(1001e9+1000)) {
		t.Error("the P-positions do not have the period 1001")
	}
}

func TestAClaimNeedsAsManyHeapsAsTheVectors(t *testing.T) {
	job := limits.NewJob(t.Context())
	r := solvetest.Rules(t, game.Spec{Start: game.Heaps{0, 0}, Shape: game.Shape{Rays: [][]int{{1, 1}}}})
	for arity := 1; arity <= 3; arity++ {
		set := testkit.Must(logic.Define(job, logic.True, arity))(t)
		if _, err := NewClaim(job, r, set); (err == nil) != (arity == 2) {
			t.Errorf("a set of %d heaps gave the error %v", arity, err)
		}
	}
}
