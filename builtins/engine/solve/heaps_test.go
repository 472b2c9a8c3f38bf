package solve

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// slowValues takes the mex over every move of every heap. In misère play, which
// must have no splits, only whether a value is 0 means anything.
func slowValues(s game.Shape, last int) []int {
	g, stamp := make([]int, last+1), make([]int, 1<<16)
	for n := range g {
		moved := false
		mark := func(value int) { stamp[value], moved = n+1, true }
		for _, k := range s.Amounts {
			if k <= n {
				mark(g[n-k])
			}
		}
		for k, digit := range s.Octal {
			if k == n && digit&1 != 0 || k < n && digit&2 != 0 {
				mark(g[n-k])
			}
			for a, b := 1, n-k-1; digit&4 != 0 && (a < b || a == b && !s.Unequal); a, b = a+1, b-1 {
				stamp[g[a]^g[b]] = n + 1
			}
		}
		for stamp[g[n]] == n+1 || s.Misere && !moved && g[n] == 0 {
			g[n]++
		}
	}
	return g
}

func octal(code string) game.Octal {
	digits, _ := game.ParseOctal(code)
	return digits
}

// The engine is driven directly, since a proved period would stop it before it begins to guess.
func TestOctalEngineAgreesWithEverySplit(t *testing.T) {
	rnd := rand.New(rand.NewPCG(3, 3))
	shapes := []game.Shape{
		{Octal: octal("0.161")}, {Octal: octal("0.6")}, {Octal: octal("0.127")}, {Octal: octal("0.16")},
		{Octal: octal("0.376")}, {Octal: octal("4."), Unequal: true},
	}
	for len(shapes) < 70 {
		if s := (game.Shape{Octal: randomOctal(rnd, "01234567"), Unequal: rnd.IntN(4) == 0}); s.Octal.Splits() {
			shapes = append(shapes, s)
		}
	}
	guessed := 0
	for i, s := range shapes {
		last := 6000
		if i < 6 {
			last = 26000
		}
		e, g := newOctalEngine(&s), make([]uint16, 0, last+1)
		for len(g) <= last {
			g, _ = e.extend(limits.NewJob(t.Context()).Begin("", 0), g, min(last, len(g)+rnd.IntN(700)))
		}
		if !slices.EqualFunc(g, slowValues(s, last), func(got uint16, want int) bool { return int(got) == want }) {
			t.Errorf("%v, unequal %v: the values differ", s.Octal, s.Unequal)
		}
		if e.guesser.known > 0 {
			guessed++
		}
	}
	if guessed < 20 {
		t.Errorf("only %d games reached the guessing path", guessed)
	}
}

func TestProvedPeriodsHoldFarBeyondTheirProof(t *testing.T) {
	const limit, last = 400, 1500
	rnd, proved := rand.New(rand.NewPCG(4, 4)), 0
	for i := range 400 {
		s := game.Shape{Octal: randomOctal(rnd, "01234567")}
		if i%2 == 0 {
			s = game.Shape{Amounts: []int{1 + rnd.IntN(9), 1 + rnd.IntN(20), 1 + rnd.IntN(30)}}
		}
		s.Misere = !s.Octal.Splits() && rnd.IntN(3) == 0
		r, want := mustRules(t, game.Spec{Shape: s}), slowValues(s, last)
		proof, err := Period(limits.NewJob(t.Context()), r, limit)
		if p, first := proof.Period, proof.Preperiod; p > 0 {
			proved++
			if !slices.Equal(want[first:last+1-p], want[first+p:]) || first > 0 && want[first-1] == want[first-1+p] {
				t.Fatalf("%+v: %+v is wrong", s, proof)
			}
		}
		wrong, err2 := Check(limits.NewJob(t.Context()), r, game.Heaps{last}, func(h game.Heaps) (Claim, error) {
			return Claim{IsValue: !s.Misere, Value: want[h[0]], Lost: want[h[0]] == 0}, nil
		})
		if wrong != nil || errors.Join(err, err2) != nil {
			t.Fatalf("%+v: wrong at %v, %v, %v", s, wrong, err, err2)
		}
		if !s.Misere {
			checkWinsOfHeap(t, r, want, last-rnd.IntN(50))
		}
	}
	if proved < 150 {
		t.Errorf("only %d periods were proved", proved)
	}
}

// checkWinsOfHeap checks the winning moves of a heap that lies past the period.
func checkWinsOfHeap(t *testing.T, r *game.Rules, values []int, heap int) {
	g, _ := game.New(limits.NewJob(t.Context()), r, r.At(game.Heaps{heap}))
	all, _ := g.Moves(limits.NewJob(t.Context()))
	want := slices.DeleteFunc(all, func(m game.Move) bool { return values[m.To[0]]^values[m.To[len(m.To)-1]]*(len(m.To)-1) != 0 })
	if got, err := Ask(limits.NewJob(t.Context()), g, AskWinning); err != nil || !slices.Equal(spell(got.Moves), spell(want)) {
		t.Fatalf("%+v, heap %d: got %v, %v; want %v", r.Shape, heap, got.Moves, err, want)
	}
}

func TestSparseValuesAgreeWithTheTable(t *testing.T) {
	for seed, tried := uint64(0), 0; tried < 20; seed++ {
		spec := randomSpec(rand.New(rand.NewPCG(seed, 5)), 1, false, false)
		if spec.Moves == nil {
			continue
		}
		spec.Largest, tried = false, tried+1
		s := &solver{Rules: mustRules(t, spec)}
		for heap := 300; heap > 250; heap-- {
			got, err := s.sparseValue(limits.NewJob(t.Context()), heap)
			if want, wantErr := s.heapValue(limits.NewJob(t.Context()), heap); !errors.Is(err, wantErr) || got != want {
				t.Fatalf("seed %d, heap %d: got %d, %v; want %d", seed, heap, got, err, want)
			}
		}
	}
}

func TestObserveAgreesWithItsDefinition(t *testing.T) {
	rnd := rand.New(rand.NewPCG(6, 6))
	for range 3000 {
		list := make([]int, rnd.IntN(16))
		for i, p, saltus, start := 0, 1+rnd.IntN(5), rnd.IntN(3), rnd.IntN(8); i < len(list); i++ {
			list[i] = rnd.IntN(3)
			if i >= start+p {
				list[i] = list[i-p] + saltus
			}
		}
		var want Observed
		for start, n := 0, len(list); 2*start <= n && want.Period == 0; start++ {
			for p := 1; start+max(2*p, p+2) <= n && want.Period == 0; p++ {
				saltus := list[start+p] - list[start]
				if slices.EqualFunc(list[start:n-p], list[start+p:], func(a, b int) bool { return b-a == saltus }) {
					want = Observed{p, start, saltus}
				}
			}
		}
		if got, _ := Observe(list); got != want {
			t.Fatalf("%v: got %+v, want %+v", list, got, want)
		}
	}
}

// stopper cancels a job at every few reports of its progress.
type stopper struct {
	cancel context.CancelCauseFunc
	left   chan struct{}
}

func (s stopper) Hide(*limits.Task) {}

func (s stopper) Show(*limits.Task, int) {
	select {
	case <-s.left:
	default:
		s.cancel(nil)
	}
}

func TestInterruptedWorkIsKept(t *testing.T) {
	two := game.Heaps{0, 0}
	for name, c := range map[string]struct {
		spec  game.Spec
		heaps game.Heaps
		q     Question
	}{
		"octal":  {game.Spec{Shape: game.Shape{Octal: octal("0.6")}}, game.Heaps{20000}, AskGrundy},
		"plane":  {game.Spec{Start: two, Shape: game.Shape{Any: true, Rays: [][]int{{1, 1}}}}, game.Heaps{900, 1500}, AskGrundy},
		"lines":  {game.Spec{Start: two, Shape: game.Shape{Any: true, Rays: [][]int{{1, 1}}}}, game.Heaps{1597, 2584}, AskOutcome},
		"grid":   {game.Spec{Start: two, Shape: game.Shape{Any: true, Vectors: [][]int{{1, 2}}}}, game.Heaps{90, 80}, AskGrundy},
		"sieve":  {game.Spec{Start: two, Shape: game.Shape{Vectors: [][]int{{1, 2}, {3, 1}}}}, game.Heaps{90, 80}, AskOutcome},
		"packed": {game.Spec{Shape: game.Shape{Octal: octal("0.77"), Misere: true}}, game.Heaps{40}, AskOutcome},
		"search": {game.Spec{Shape: game.Shape{Amounts: []int{1, 3}, Misere: true}}, game.Heaps{30, 30, 30}, AskOutcome},
	} {
		start := func() *game.Game {
			r := mustRules(t, c.spec)
			g, _ := game.New(limits.NewJob(t.Context()), r, r.At(c.heaps))
			return g
		}
		want, _ := Ask(limits.NewJob(t.Context()), start(), c.q)
		g, rounds := start(), 0
		for err := context.Canceled; err != nil; rounds++ {
			job, cancel := limits.NewJob(t.Context()).Cancellable()
			meter := stopper{cancel, make(chan struct{}, 3)}
			for range cap(meter.left) {
				meter.left <- struct{}{}
			}
			var got Answer
			job.Meter = meter
			got, err = Ask(job, g, c.q)
			if rounds > 5000 || err == nil && (got.Value != want.Value || got.Outcome != want.Outcome) {
				t.Fatalf("%s: got %v after %d rounds, want %v", name, got, rounds, want)
			}
			cancel(nil)
		}
		if rounds < 2 {
			t.Errorf("%s was never interrupted", name)
		}
	}
}

func TestStoppedLookForAPeriodIsAnError(t *testing.T) {
	s := &solver{Rules: mustRules(t, game.Spec{Shape: game.Shape{Amounts: []int{1, 3}}})}
	s.table().effort = proofEffort // as after a look that found nothing
	job, cancel := limits.NewJob(t.Context()).Cancellable()
	cancel(nil)
	if value, err := s.heapValue(job, 1e15); !errors.Is(err, context.Canceled) {
		t.Errorf("got %d, %v; want the reason for stopping", value, err)
	}
}

// The figures are those of the C program in cmd/bench/baselines. The history of
// the guesser only moves on past heap 2^18, which the test above cannot reach.
func TestLongOctalRuns(t *testing.T) {
	for code, want := range map[string]int{"0.161": 43770405, "0.6": 113743184} {
		e := newOctalEngine(&game.Shape{Octal: octal(code)})
		g, err := e.extend(limits.NewJob(t.Context()).Begin("", 0), make([]uint16, 0, 1e6+1), 1e6)
		sum := 0
		for _, value := range g {
			sum += int(value)
		}
		if err != nil || sum != want {
			t.Errorf("%s: the values to 10^6 add up to %d, %v; want %d", code, sum, err, want)
		}
	}
}

func TestGatherAgreesWithPortableAndPlainLoops(t *testing.T) {
	rnd, rows := rand.New(rand.NewPCG(9, 9)), make([]byte, 4096)
	for range 600 {
		rows[rnd.IntN(len(rows))] |= 1 << rnd.IntN(8)
	}
	for count := range 70 {
		var fast, portable, want [blockWords + 1]uint64
		offsets := make([]int32, count)
		for i := range offsets {
			offsets[i] = int32(rnd.IntN(3000) - 1000)
			for j := range 8 * len(want) {
				want[j/8] |= uint64(rows[1000+int(offsets[i])+j]) << (j % 8 * 8)
			}
		}
		gather(&fast, rows, 1000, offsets)
		gatherPortable(&portable, rows, 1000, offsets)
		if fast != want || portable != want {
			t.Fatalf("%d offsets: got %x and %x, want %x", count, fast, portable, want)
		}
	}
}
