package partizan

import (
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
)

// A tree is a game by the definition, with nothing simplified.
type tree struct{ options [2][]*tree }

// definitions compares trees with no theorem's help.
type definitions struct {
	orders map[[2]*tree]bool
	sums   map[[2]*tree]*tree
}

func (d definitions) atMost(a, b *tree) bool {
	answer, known := d.orders[[2]*tree{a, b}]
	if !known {
		answer = !slices.ContainsFunc(a.options[Left], func(o *tree) bool { return d.atMost(b, o) }) &&
			!slices.ContainsFunc(b.options[Right], func(o *tree) bool { return d.atMost(o, a) })
		d.orders[[2]*tree{a, b}] = answer
	}
	return answer
}

func (d definitions) add(a, b *tree) *tree {
	if d.sums[[2]*tree{a, b}] == nil {
		sum := new(tree)
		for _, side := range sides {
			for _, o := range a.options[side] {
				sum.options[side] = append(sum.options[side], d.add(o, b))
			}
			for _, o := range b.options[side] {
				sum.options[side] = append(sum.options[side], d.add(a, o))
			}
		}
		d.sums[[2]*tree{a, b}] = sum
	}
	return d.sums[[2]*tree{a, b}]
}

type fixture struct {
	*testing.T
	Calculator
	job    *limits.Job
	values map[*tree]Value
}

func newFixture(t *testing.T) *fixture {
	t.Parallel()
	return &fixture{T: t, job: limits.NewJob(t.Context()), values: map[*tree]Value{}}
}

func (f *fixture) must(v Value, err error) Value {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
	return v
}

func (f *fixture) read(text string) Value { return f.must(f.Parse(f.job, text)) }

func (f *fixture) isAtMost(a, b Value) bool {
	answer, err := f.AtMost(f.job, a, b)
	f.must(a, err)
	return answer
}

func (f *fixture) valueOf(t *tree) Value {
	if _, known := f.values[t]; !known {
		var options [2][]Value
		for _, side := range sides {
			for _, o := range t.options[side] {
				options[side] = append(options[side], f.valueOf(o))
			}
		}
		f.values[t] = f.must(f.Of(f.job, options[Left], options[Right]))
	}
	return f.values[t]
}

// randomTrees builds each game from earlier ones. With allSmall, a player can move just if the other can.
func randomTrees(rnd *rand.Rand, count int, allSmall bool) []*tree {
	trees := []*tree{{}}
	for len(trees) < count {
		next := new(tree)
		for _, side := range sides {
			for n := rnd.IntN(4); n > 0 || allSmall && next.options[side] == nil; n-- {
				next.options[side] = append(next.options[side], trees[rnd.IntN(len(trees))])
			}
		}
		trees = append(trees, next)
	}
	return trees
}

func TestArithmeticFollowsTheDefinitions(t *testing.T) {
	f := newFixture(t)
	for seed := range testkit.Rounds(uint64(30)) {
		rnd, d := rand.New(rand.NewPCG(seed, 1)), definitions{map[[2]*tree]bool{}, map[[2]*tree]*tree{}}
		trees := randomTrees(rnd, 16, seed%3 == 0)
		for range 6 {
			a, b := trees[rnd.IntN(16)], trees[rnd.IntN(16)]
			trees = append(trees, d.add(a, b))
			if sum := f.must(f.Sum(f.job, f.valueOf(a), f.valueOf(b))); sum != f.valueOf(d.add(a, b)) {
				t.Fatalf("%v + %v: got %v, want %v", f.valueOf(a), f.valueOf(b), sum, f.valueOf(d.add(a, b)))
			}
		}
		for _, a := range trees {
			v := f.valueOf(a)
			text, _ := v.Text(f.job)
			if f.read(text) != v || f.must(f.Sum(f.job, v, f.must(f.Negative(f.job, v)))) != (Value{}) {
				t.Fatalf("%s does not read back, or its negative does not cancel it", text)
			}
			if v.Wins(Left) == d.atMost(a, trees[0]) || v.Wins(Right) == d.atMost(trees[0], a) {
				t.Fatalf("%s has the wrong winner", text)
			}
			for _, b := range trees {
				w := f.valueOf(b)
				if f.isAtMost(v, w) != d.atMost(a, b) || v == w != (d.atMost(a, b) && d.atMost(b, a)) {
					t.Fatalf("%v and %v are compared wrongly", v, w)
				}
			}
		}
	}
}

// There are 4 games born by day 1, 22 by day 2 and 1474 by day 3 (Siegel, Combinatorial Game Theory, III.1).
func TestGamesBornByDayThree(t *testing.T) {
	f, born := newFixture(t), []Value{{}}
	for _, want := range []int{4, 22, 1474} {
		antichains := [][]Value{nil}
		for _, v := range born {
			for _, chain := range antichains {
				if !slices.ContainsFunc(chain, func(w Value) bool { return f.isAtMost(v, w) || f.isAtMost(w, v) }) {
					antichains = append(antichains, append(slices.Clone(chain), v))
				}
			}
		}
		born = nil
		for _, left := range antichains {
			for _, right := range antichains {
				if v := f.must(f.Of(f.job, left, right)); !slices.Contains(born, v) {
					born = append(born, v)
				}
			}
		}
		if len(born) != want {
			t.Fatalf("got %d games, want %d", len(born), want)
		}
	}
}

// The identities are from chapters 1 to 3 and 5 of Berlekamp, Conway and Guy's Winning Ways.
func TestKnownForms(t *testing.T) {
	f := newFixture(t)
	for text, want := range map[string]string{
		"{|}": "0", "{0|}": "1", "{|-1}": "-2", "{0|1}": "1/2", "{5/4|2}": "3/2", "{-1|-1/2}": "-3/4", "{-3|7}": "0", "{*|*}": "0",
		"{0|0}": "*", "{0,*|0,*}": "*2", "*5 + *6": "*3", "{0|*}": "^", "{*|0}": "v", "{0,*|0}": "^*", "{0|^}": "^^*", "{^|v}": "*",
		"{0|^*}": "^^", "^ + ⇑ + *2": "^3*2", "{0|*2}": "^*3", "{1|1}": "1*", "{1*|1}": "1v", "{1|0} + {1|0}": "1", "-1^": "-1^",
		"-(1^)": "-1v", "1 - 1^": "v", "1-1^": "v", "±1": "{1|-1}", "+-1 + +-1": "0", "{2|1||0}": "{{2|1}|0}", "0.75": "3/4", "-.5*": "-1/2*", "6/8": "3/4",
		"{0||0|-2}": "{0|{0|-2}}", "{2|-1} + 1/2": "{5/2|-1/2}", "010": "10", "{9007199254740993|}": "9007199254740994",
		"{0|1/18446744073709551616}": "1/36893488147419103232", "*1000000000000 + *": "*1000000000001",
	} {
		if got := f.read(text).String(); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
	for _, text := range []string{"", "1/3", "1/0", "0.1", "{1}", "{1|2", "{1|2|3}", "{1,|2}", "1 2", "(1", "x", "*99999999999999999", "--", "{", "^v"} {
		if v, err := f.Parse(f.job, text); err == nil {
			t.Errorf("%q was read as %v", text, v)
		}
	}
}

func TestSimplestNumberIsFoundByHalving(t *testing.T) {
	f, rnd := newFixture(t), rand.New(rand.NewPCG(2, 2))
	for range 100 {
		low := big.NewRat(rnd.Int64N(200)-100, 1<<rnd.IntN(5))
		high := new(big.Rat).Add(low, new(big.Rat).SetFrac(big.NewInt(1+rnd.Int64N(9)), new(big.Int).Lsh(big.NewInt(1), rnd.UintN(3)*rnd.UintN(40))))
		want, step, first := new(big.Rat), big.NewRat(1, 1), 0
		for turned := false; want.Cmp(low) <= 0 || want.Cmp(high) >= 0; { // whole steps until the first turn, and then halves
			direction := 1 - 2*max(0, want.Cmp(low))
			if first == 0 {
				first = direction
			}
			if turned = turned || direction != first; turned {
				step.Quo(step, big.NewRat(2, 1))
			}
			want.Add(want, new(big.Rat).Mul(step, big.NewRat(int64(direction), 1)))
		}
		if got := f.read(fmt.Sprintf("{%s|%s}", low, high)); got.String() != want.RatString() {
			t.Fatalf("{%s|%s}: got %v, want %s", low, high, got, want.RatString())
		}
	}
}

// cool taxes every move by the definition. It is right as long as the tax is at most the temperature of v.
func (f *fixture) cool(v, tax Value) Value {
	var options [2][]Value
	for _, side := range sides {
		for o := range v.options(side) {
			mean, temperature, _ := f.Heat(f.job, o)
			if f.isAtMost(tax, temperature) && !o.IsNumber() {
				mean = f.cool(o, tax)
			}
			options[side] = append(options[side], mean.shifted(side.other().gain(tax.number)))
		}
	}
	return f.must(f.Of(f.job, options[Left], options[Right]))
}

// The temperature is the least tax that leaves a game infinitely near a number, and that number is the mean.
func TestHeatFollowsCooling(t *testing.T) {
	f, rnd := newFixture(t), rand.New(rand.NewPCG(3, 3))
	for range 60 {
		var values []Value
		for range 5 {
			values = append(values, f.read(fmt.Sprint(rnd.IntN(41)-20, "/2")))
		}
		for range 14 {
			pick := func() []Value { return []Value{values[rnd.IntN(len(values))], values[rnd.IntN(len(values))]} }
			v := f.must(f.Of(f.job, pick(), pick()))
			if v.IsNumber() {
				continue
			}
			values = append(values, v)
			mean, temperature, err := f.Heat(f.job, v)
			frozen := f.cool(v, f.must(temperature, err))
			if frozen.IsNumber() || frozen.stop(Left) != mean.number || frozen.stop(Right) != mean.number {
				t.Fatalf("%v has mean %v and temperature %v, but cools to %v", v, mean, temperature, frozen)
			}
			if less := temperature.shifted(dyadic{halvings: 20, small: -1}); less.number.sign() > 0 {
				if warm := f.cool(v, less); warm.stop(Left) == warm.stop(Right) {
					t.Fatalf("%v freezes below its temperature %v", v, temperature)
				}
			}
		}
	}
	for text, want := range map[string]string{"{2|-1}": "1/2 3/2", "{{2|1}|0}": "3/4 3/4", "1^*": "1 0", "3": "3 -1", "3/4": "3/4 -1/4"} {
		if mean, temperature, _ := f.Heat(f.job, f.read(text)); fmt.Sprint(mean, temperature) != want {
			t.Errorf("%s: got %v and %v, want %s", text, mean, temperature, want)
		}
	}
}

func TestLimitsEndACalculation(t *testing.T) {
	f := newFixture(t)
	for _, text := range []string{"{0|{0|-1}} + *1000000000000", "{1|0} + ^1000000000000"} {
		if _, err := f.Parse(f.job, text); !f.job.Refused(err) {
			t.Errorf("%.30s: got %v, want a limit", text, err)
		}
	}
	const tangled = "{0|{0|-1}} + {0|{0|-2}} + {{3|0}|0} + {0|{0|-4}} + *200"
	small := f.job.Child()
	small.Memory.Limit = limits.KiB
	if _, err := new(Calculator).Parse(small, tangled); !small.Refused(err) {
		t.Errorf("got %v, want the memory limit", err)
	}
	if _, err := (&Calculator{Budget: 1}).Parse(f.job, tangled); !errors.Is(err, ErrOverBudget) {
		t.Errorf("got %v, want the end of the budget", err)
	}
}
