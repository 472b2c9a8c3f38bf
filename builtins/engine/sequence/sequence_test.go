package sequence

import (
	"errors"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
)

func n(x int) *big.Int { return big.NewInt(int64(x)) }

// slowFusc goes bit by bit.
func slowFusc(x *big.Int) *big.Int {
	a, b := n(1), n(0)
	for i := range x.BitLen() {
		if x.Bit(i) == 1 {
			b.Add(b, a)
		} else {
			a.Add(a, b)
		}
	}
	return b
}

func TestFuscFollowsItsRecurrence(t *testing.T) {
	terms := []uint64{0, 1}
	for i := 2; i < 5000; i++ {
		terms = append(terms, terms[i/2]+uint64(i%2)*terms[(i+1)/2])
	}
	for i, want := range terms {
		if got := Fusc(uint64(i)); got != want {
			t.Fatalf("fusc(%d) = %d, want %d", i, got, want)
		}
	}
}

func TestProductTreeAgreesWithTheBitLoop(t *testing.T) {
	source := rand.NewChaCha8([32]byte{1})
	for _, size := range []int{0, 1, 7, 8, 9, 16, 100, 8 * leafWords, 999, 8*parallelWords + 3} {
		raw := make([]byte, size)
		_, _ = source.Read(raw)
		x := new(big.Int).SetBytes(raw)
		got, err := FuscBig(limits.NewJob(t.Context()), x)
		p, q, err2 := Ratio(limits.NewJob(t.Context()), x)
		if want := slowFusc(x); errors.Join(err, err2) != nil || got.Cmp(want) != 0 || p.Cmp(want) != 0 || q.Cmp(slowFusc(add(x, one))) != 0 {
			t.Fatalf("wrong for %d bytes: %v, %v", size, err, err2)
		}
		if size == 0 || size > 1000 {
			continue
		}
		if back, err := Index(limits.NewJob(t.Context()), mul(p, n(6)), mul(q, n(6))); err != nil || back.Cmp(x) != 0 {
			t.Fatalf("the index of the ratio of %v is %v, %v", x, back, err)
		}
	}
}

func mustBeatty(t *testing.T, text string) *Beatty {
	t.Helper()
	return testkit.Must(NewBeatty(text))(t)
}

func TestAdmitsAgreesWithSearch(t *testing.T) {
	t.Parallel()
	testkit.Slow(t)
	const bound = 40
	for _, text := range []string{
		"phi", "sqrt(2)", "sqrt(3)", "3-sqrt(2)", "sqrt(7)/2", "(5-sqrt(5))/2", "sqrt(99)/5", "1+1/sqrt(31)", "(9-sqrt(3))/4",
		"1.57079632679489661923132169163975", "1.25992104989487316476721060727822",
	} {
		b := mustBeatty(t, text)
		var positions [][2]int
		lost := map[[2]int]bool{}
		for i := range 6000 {
			pair, _ := b.Pair(n(i))
			x, y := int(pair[0].Int64()), int(pair[1].Int64())
			positions = append(positions, [2]int{x, y}, [2]int{y, x})
			lost[[2]int{x, y}], lost[[2]int{y, x}] = true, true
		}
		joins := map[[2]int]bool{}
		for i, from := range positions {
			for _, to := range positions[max(0, i-4*bound):i] { // further back, a heap differs by more than bound
				if move := [2]int{from[0] - to[0], from[1] - to[1]}; max(move[0], move[1]) <= bound && min(move[0], move[1]) >= 0 {
					joins[move] = true
				}
			}
		}
		for i := 1; i < (bound+1)*(bound+1); i++ {
			x, y := i/(bound+1), i%(bound+1)
			witness, err := b.Witness(limits.NewJob(t.Context()), Point{n(x), n(y)})
			if err != nil || (witness != nil) != joins[[2]int{x, y}] {
				t.Fatalf("%s, move (%d, %d): witness %v, %v; search finds a join: %v", text, x, y, witness, err, joins[[2]int{x, y}])
			}
			if witness == nil {
				continue
			}
			if from := [2]int{int(witness[0][0].Int64()), int(witness[0][1].Int64())}; !lost[from] || !lost[[2]int{from[0] - x, from[1] - y}] {
				t.Fatalf("%s, move (%d, %d): %v is no witness", text, x, y, witness)
			}
		}
	}
}

func TestDigitsAnswerOnlyWhatTheySettle(t *testing.T) {
	exact, digits := mustBeatty(t, "sqrt(2)"), mustBeatty(t, "1.4142")
	settled := 0
	for i := range 20000 {
		want, _ := exact.Pair(n(i))
		got, err := digits.Pair(n(i))
		if err == nil {
			settled++
		}
		if err == nil && (got[0].Cmp(want[0]) != 0 || got[1].Cmp(want[1]) != 0) || err != nil && !errors.Is(err, ErrMoreDigits) {
			t.Fatalf("pair %d: got %v, %v; want %v", i, got, err, want)
		}
	}
	if settled < 100 || settled > 5000 {
		t.Errorf("five digits settled %d pairs", settled)
	}
}

func TestAlphaMayBeWrittenManyWays(t *testing.T) {
	want, _ := mustBeatty(t, "sqrt(6)/2").Pair(n(1e15))
	for _, text := range []string{" SQRT(3/2) ", "sqrt(2)*sqrt(3)/2", "3/sqrt 6", "(sqrt(24) - sqrt(6))/2", "sqrt(1.5)", "--√6/2"} {
		if got, _ := mustBeatty(t, text).Pair(n(1e15)); got[0].Cmp(want[0]) != 0 {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
	for text, want := range map[string]string{
		"3/2": "rational number 3/2", "sqrt(9)/2": "rational", "sqrt(5)": "between 1 and 2", "2.5": "between 1 and 2",
		"1.0": "more digits", "sqrt(2": "closing bracket", "": "it ends", "pi": `"pi"`, "1/0": "by zero",
		"sqrt(-2)": "negative", "sqrt(3)+sqrt(2)-2": "not of the form", "sqrt(sqrt(2))": "not of the form", "1.4.1": "a number",
	} {
		if _, err := NewBeatty(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzAlpha(f *testing.F) {
	for _, seed := range []string{"phi", "(5-sqrt(5))/2", "1.4142", "3/2", "sqrt(2)*sqrt(3)/2", "1/(1-1)"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		b, err := NewBeatty(text)
		if err != nil {
			return
		}
		if pair, err := b.Pair(one); err == nil && (pair[0].Cmp(one) != 0 || pair[1].Cmp(one) <= 0) {
			t.Errorf("%q: the first pair is %v", text, pair)
		}
	})
}

func TestSmallSquareRootsAgreeWithTheGeneralMethod(t *testing.T) {
	rnd := rand.New(rand.NewPCG(2, 2))
	for range 20000 {
		root := rnd.IntN(1<<(1+rnd.IntN(31))) + 1
		x := n(root*root + rnd.IntN(3) - 1)
		want := new(big.Int).Sqrt(x)
		squareRoot(x)
		if x.Cmp(want) != 0 {
			t.Fatalf("near %d squared: got %v, want %v", root, x, want)
		}
	}
}
