package misere

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/misere/monoid"
	"nimlab/builtins/engine/solve/misere/verify"
)

var survey = flag.Bool("survey", false, "look for the quotient of each of the 575 codes 0.001 to 0.777 and 4.00 to 4.77")

// The orders and periods are those of Plambeck and Siegel, "Misère quotients for impartial games".
func TestKnownQuotients(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	for _, c := range []struct {
		code                string
		heap, order, period int
	}{
		{"0.75", MaxHeap, 8, 2}, {"0.123", MaxHeap, 20, 5}, {"0.77", MaxHeap, 40, 12}, {"0.15", MaxHeap, 42, 10},
		{"0.115", MaxHeap, 42, 14}, {"0.152", MaxHeap, 34, 48}, {"0.644", MaxHeap, 172, 442}, {"0.07", 33, 638, 0},
	} {
		q := reach(t, newSolver(t, coded(c.code)), c.heap, mostSteps)
		if q.Order() != c.order || q.Period != c.period || q.Stopped != "" {
			t.Errorf("%s has order %d and period %d; %s", c.code, q.Order(), q.Period, q.Stopped)
		}
	}
	nim := reach(t, newSolver(t, game.Spec{Shape: game.Shape{Any: true}}), 63, mostSteps)
	if nim.Order() != 64+2 || nim.Period != 0 {
		t.Errorf("Nim below 64 has order %d and period %d", nim.Order(), nim.Period)
	}
}

func TestRandomRulesAgreeWithSearch(t *testing.T) {
	t.Parallel()
	const tokens = 15
	periodic := map[int]int{}
	for seed := range testkit.Rounds(uint64(200)) {
		s := newSolver(t, randomSpec(rand.New(rand.NewPCG(seed, 1))))
		q, plain := reach(t, s, 200, leastSteps/2), newPlainSearch(t, s.rules)
		eachSum(nil, tokens, tokens, func(heaps []int) {
			lost, err := s.isLost(plain.job, q, append(heaps, 0))
			if err != nil || lost != plain.lost(heaps) {
				t.Fatalf("seed %d, %+v: %v is lost = %t, %v", seed, s.rules.Shape, heaps, lost, err)
			}
		})
		checkReduced(t, q)
		if q.Period > 0 {
			periodic[s.finder.theorem.Parts]++
			checkPeriodHolds(t, s.rules, q)
		}
	}
	t.Log("periods proved, by the most parts of a move:", periodic)
	if periodic[1] == 0 || periodic[2] == 0 || periodic[3] == 0 && !testing.Short() {
		t.Errorf("too few kinds of rules had a period: %v", periodic)
	}
}

// checkReduced checks that no two elements play alike, and that each has its own name.
func checkReduced(t *testing.T, q Quotient) {
	t.Helper()
	behaviours, names := map[string]bool{}, map[string]bool{}
	for x, row := range q.Times {
		behaviour := make([]byte, len(row))
		for y, product := range row {
			behaviour[y] = byte(q.Outcome(product))
		}
		behaviours[string(behaviour)], names[q.Names().Of(monoid.Element(x))] = true, true
		if int(q.product(q.Least(x))) != x {
			t.Fatalf("the least position of element %d has another element", x)
		}
	}
	if len(behaviours) != q.Order() || len(names) != q.Order() {
		t.Fatalf("%d elements have %d behaviours and %d names", q.Order(), len(behaviours), len(names))
	}
}

// checkPeriodHolds verifies many more heaps, without the periodicity theorem.
func checkPeriodHolds(t *testing.T, rules *game.Ruleset, q Quotient) {
	t.Helper()
	f := newFinder(rules)
	f.theorem.Exempt = "this test"
	far, err := f.reach(limits.NewJob(t.Context()), 3*q.Heaps()+20, mostSteps)
	if err != nil || far.Stopped != "" || far.Order() != q.Order() {
		t.Fatalf("%+v grows after its period is proved: %v", rules.Shape, err)
	}
	for heap, class := range far.Classes {
		if q.Class(heap) != class {
			t.Fatalf("%+v leaves its period at heap %d", rules.Shape, heap)
		}
	}
	if last := q.Preperiod - 1; last >= 0 && q.Class(last) == q.Class(last+q.Period) {
		t.Fatalf("%+v repeats before heap %d", rules.Shape, q.Preperiod)
	}
}

func TestOptionsOfACodeAreThoseOfItsMoves(t *testing.T) {
	for seed := range uint64(100) {
		s := newSolver(t, randomSpec(rand.New(rand.NewPCG(seed, 2))))
		q, w := reach(t, s, 40, leastSteps/4), &work{job: limits.NewJob(t.Context()), allowed: unboundedSteps}
		c := &candidate{Monoid: q.Monoid, classes: q.Classes}
		for heap := 1; heap <= q.Heaps(); heap++ {
			got, err := c.options(w, &s.finder.moves, heap)
			if want := listedOptions(t, s.rules, c, heap); err != nil || !slices.Equal(got, want) {
				t.Fatalf("%+v, heap %d: got %v, %v; want %v", s.rules.Shape, heap, got, err, want)
			}
		}
	}
}

func listedOptions(t *testing.T, rules *game.Ruleset, c *candidate, heap int) (options []monoid.Element) {
	newPlainSearch(t, rules).eachOption([]int{heap}, func(parts []int) { options = append(options, c.Product(c.classes, parts)) })
	slices.Sort(options)
	return slices.Compact(options)
}

// spoil returns a copy of a quotient with one outcome, class or product changed. In a
// true quotient no two elements play alike, so each of these makes it wrong.
func spoil(rnd *rand.Rand, q Quotient) *candidate {
	m := &monoid.Monoid{Lost: slices.Clone(q.Lost), Times: slices.Clone(q.Times), Words: q.Words}
	c := &candidate{Monoid: m, classes: slices.Clone(q.Classes)}
	other := func(x monoid.Element) monoid.Element {
		return monoid.Element((int(x) + 1 + rnd.IntN(m.Order()-1)) % m.Order())
	}
	switch x, y, heap := rnd.IntN(m.Order()), rnd.IntN(m.Order()), rnd.IntN(len(c.classes)); rnd.IntN(3) {
	case 0:
		m.Lost[x] = !m.Lost[x]
	case 1:
		c.classes[heap] = other(c.classes[heap])
	default:
		m.Times[x] = slices.Clone(m.Times[x])
		m.Times[x][y] = other(m.Times[x][y])
	}
	return c
}

func TestVerifierRefusesSpoiledCandidates(t *testing.T) {
	t.Parallel()
	leastChecked := 0
	for seed := range testkit.Rounds(uint64(120)) {
		rnd := rand.New(rand.NewPCG(seed, 3))
		s := newSolver(t, randomSpec(rnd))
		q, plain := reach(t, s, 12, leastSteps/4), newPlainSearch(t, s.rules)
		check := func(c *candidate) (*verify.Verifier, []int, error) {
			return verify.Check(&work{job: plain.job, allowed: unboundedSteps}, c.Monoid, c.classes,
				func(heap int) ([]monoid.Element, error) { return listedOptions(t, s.rules, c, heap), nil })
		}
		if verifier, failure, err := check(&candidate{Monoid: q.Monoid, classes: q.Classes}); verifier == nil {
			t.Fatalf("seed %d: the true quotient is refused at %v, %v", seed, failure, err)
		}
		for try := 0; try < 12 && q.Order() > 1; try++ {
			c := spoil(rnd, q)
			verifier, failure, err := check(c)
			if verifier != nil || failure == nil && !errors.Is(err, verify.ErrMalformed) {
				t.Fatalf("seed %d, try %d: a spoiled candidate is not refused: %v", seed, try, err)
			}
			// Its least positions are still those of the quotient only if nothing but an outcome changed.
			if failure != nil && game.Heaps(failure).Tokens() < 20 && !slices.Equal(c.Lost, q.Lost) {
				leastChecked++
				checkLeastFailure(t, plain, c, failure)
			}
		}
	}
	if leastChecked < testkit.Rounds(100) {
		t.Errorf("only %d failures were checked", leastChecked)
	}
}

func checkLeastFailure(t *testing.T, plain *plainSearch, c *candidate, failure []int) {
	t.Helper()
	wrong := func(heaps []int) bool { return c.Lost[c.Product(c.classes, heaps)] != plain.lost(heaps) }
	if !wrong(failure) {
		t.Fatalf("%+v: %v is no failure", plain.rules.Shape, failure)
	}
	eachSum(nil, failure[0], 12, func(heaps []int) {
		if slices.Compare(heaps, failure) < 0 && wrong(heaps) {
			t.Fatalf("%+v: %v fails before %v", plain.rules.Shape, heaps, failure)
		}
	})
}

// The relations, used from left to right, must bring every word to its element's name.
func TestRelationsReduceEveryWord(t *testing.T) {
	t.Parallel()
	testkit.Slow(t)
	for _, code := range []string{"0.77", "0.123", "0.26"} {
		q := reach(t, newSolver(t, coded(code)), 30, mostSteps)
		p, rnd := q.Names().Presentation(), rand.New(rand.NewPCG(4, 4))
		for range 300 {
			var heaps []int
			var word powers
			for range rnd.IntN(9) {
				letter := rnd.IntN(len(p.Generators))
				heaps = append(heaps, p.GeneratorHeaps[letter])
				word[letter]++
			}
			if name := q.Names().Of(q.product(heaps)); word.reduce(p.Relations) != readWord(name) {
				t.Fatalf("%s: %v does not reduce to %s", code, heaps, name)
			}
		}
	}
}

type powers [26]int

func readWord(word string) (p powers) {
	for i, letter := range word {
		if letter >= 'a' {
			p[letter-'a'] = 1
			_, _ = fmt.Sscanf(word[i+1:], "%d", &p[letter-'a']) // a letter may have no power
		}
	}
	return p
}

func (p powers) reduce(relations []string) powers {
	for _, relation := range relations {
		left, right, _ := strings.Cut(relation, "=")
		from, to, next, fits := readWord(left), readWord(right), p, true
		for i := range p {
			fits, next[i] = fits && p[i] >= from[i], p[i]-from[i]+to[i]
		}
		if fits {
			return next.reduce(relations)
		}
	}
	return p
}

// interrupter cancels a job once it has shown its progress a few times.
type interrupter struct {
	left   *int
	cancel context.CancelCauseFunc
}

func (interrupter) Hide(*limits.Task) {}

func (i interrupter) Show(*limits.Task, int) {
	*i.left--
	if *i.left <= 0 {
		i.cancel(limits.ErrInterrupted)
	}
}

func TestResultsDoNotDependOnEarlierQuestions(t *testing.T) {
	t.Parallel()
	for _, code := range []string{"0.77", "0.07", "0.26", "0.6"} {
		rnd, used := rand.New(rand.NewPCG(5, 5)), newSolver(t, coded(code))
		for range testkit.Rounds(25) {
			heap, steps := rnd.IntN(1<<rnd.IntN(10)), 1<<(12+rnd.IntN(11))
			job, cancel := limits.NewJob(t.Context()).Cancellable()
			job.Meter = interrupter{left: new(1 + rnd.IntN(9)), cancel: cancel}
			if _, err := used.finder.reach(job, 2*heap, 2*steps); err != nil && !errors.Is(err, limits.ErrInterrupted) {
				t.Fatal(err)
			}
			cancel(nil)
			got, want := reach(t, used, heap, steps), reach(t, newSolver(t, coded(code)), heap, steps)
			if !reflect.DeepEqual(got, want) {
				t.Fatalf("%s to heap %d in %d steps: reached heap %d, but a new finder %d", code, heap, steps, got.Heaps(), want.Heaps())
			}
		}
	}
}

func TestSurvey(t *testing.T) {
	if !*survey {
		t.Skip("it takes minutes; run it with -survey")
	}
	solved := 0
	for i := 1; i < 576; i++ {
		code := fmt.Sprintf("0.%03o", i)
		if i >= 512 {
			code = fmt.Sprintf("4.%02o", i-512)
		}
		q := reach(t, newSolver(t, coded(code)), MaxHeap, mostSteps/2)
		if q.Period > 0 {
			solved++
		}
		t.Logf("%s\t%d/%d\t%d/%d\theaps %d\t%s", code, q.Order(), len(q.Names().Lost()), q.Period, q.Preperiod, q.Heaps(), q.Stopped)
	}
	t.Logf("%d codes have a proved period", solved)
	if solved < 237 {
		t.Errorf("that is fewer than 237")
	}
}
