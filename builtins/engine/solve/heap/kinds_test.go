package heap

import (
	"math/rand/v2"
	"slices"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
	"nimlab/builtins/engine/solve/period"
	"nimlab/builtins/engine/solve/solvetest"
)

// slowValues takes the mex over every move of every heap.
func slowValues(r *game.Ruleset, last int) (values []int) {
	ref, seenAt := solvetest.NewReference(r), make([]int, 1<<12)
	for heap := range last + 1 {
		for _, parts := range ref.Leaves(heap) {
			value := 0
			for _, part := range parts {
				value ^= values[part]
			}
			seenAt[value] = heap + 1
		}
		values = append(values, slices.IndexFunc(seenAt, func(at int) bool { return at != heap+1 }))
	}
	return values
}

func randomAmounts(rnd *rand.Rand, most int) (amounts []int) {
	for range 1 + rnd.IntN(4) {
		amounts = append(amounts, 1+rnd.IntN(most))
	}
	return amounts
}

// checkPeriod tests that a period holds in a list, starts no earlier, and is the least.
func checkPeriod(t *testing.T, r *game.Ruleset, p period.Period, list []int) {
	t.Helper()
	holdsFrom := func(first, length, saltus int) bool {
		return slices.EqualFunc(list[first:len(list)-length], list[first+length:], func(a, b int) bool { return b-a == saltus })
	}
	if !holdsFrom(p.Preperiod, p.Length, p.Saltus) || p.Preperiod > 0 && holdsFrom(p.Preperiod-1, p.Length, p.Saltus) {
		t.Fatalf("%+v: %+v is wrong for %v", r.Spec, p, list)
	}
	for shorter := 1; shorter < p.Length && p.Preperiod+2*p.Length < len(list); shorter++ {
		if holdsFrom(p.Preperiod, shorter, list[p.Preperiod+shorter]-list[p.Preperiod]) {
			t.Fatalf("%+v: %+v is not the least period of %v", r.Spec, p, list)
		}
	}
}

// checkValues tests a method's period, values and moves, and reports whether it proved a period by some heap.
func checkValues(t *testing.T, rnd *rand.Rand, kind method.Kind, r *game.Ruleset, limit, last int) (proved bool) {
	job, m, want := limits.NewJob(t.Context()), kind.New(r, nil), slowValues(r, last)
	search := testkit.Must(m.(period.Prover).ProvePeriod(job, limit))(t)
	if search.Length > 0 {
		checkPeriod(t, r, search.Period, want)
		for _, limit := range []int{search.Reached - 1, search.Reached} { // fresh or not, a method needs just those heaps
			fresh, _ := kind.New(r, nil).(period.Prover).ProvePeriod(job, limit)
			again, _ := m.(period.Prover).ProvePeriod(job, limit)
			if fresh != again || (fresh.Period == search.Period) != (limit == search.Reached) {
				t.Fatalf("%+v to %d: got %+v, and %+v after %+v", r.Spec, limit, fresh, again, search)
			}
		}
	}
	valueOf := func(heaps game.Heaps) (value int) {
		for _, heap := range heaps {
			value ^= want[heap]
		}
		return value
	}
	kept := testkit.Must(kind.New(r, nil).(method.ValueKeeper).ValuesWithin(job, game.Heaps{last, last}))(t)
	for heap := range want {
		heaps := game.Heaps{heap, heap / 3}
		if got, valid := kept(heaps); !valid || got != valueOf(heaps) {
			t.Fatalf("%+v: the table has %d at %v, want %d", r.Spec, got, heaps, valueOf(heaps))
		}
		if got, err := m.(method.Valuer).Grundy(job, new(r.At(game.Heaps{heap}))); err != nil || got != want[heap] {
			t.Fatalf("%+v, heap %d: got %d, %v; want %d", r.Spec, heap, got, err, want[heap])
		}
	}
	p, target := r.At(game.Heaps{last - rnd.IntN(20), rnd.IntN(30)}), rnd.IntN(4)
	solvetest.CheckMoves(t, r, p, func(visit func(game.Move) bool) error {
		return m.(method.ValueFinder).EachMoveToValue(job, &p, target, visit)
	}, func(to game.Heaps) bool { return valueOf(to) == target })
	return search.Length > 0
}

func TestAllButAgreesWithTheDefinition(t *testing.T) {
	t.Parallel()
	rnd, proved := rand.New(rand.NewPCG(1, 15)), 0
	for range testkit.Rounds(60) {
		r := solvetest.Rules(t, game.Spec{Shape: game.Shape{Except: randomAmounts(rnd, 12)}})
		if checkValues(t, rnd, AllBut, r, 200, 450) {
			proved++
		}
	}
	if proved < testkit.Rounds(45) {
		t.Errorf("only %d periods were proved", proved)
	}
}

func TestHexadecimalCodesAgreeWithTheDefinition(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	rnd, proved := rand.New(rand.NewPCG(2, 15)), 0
	for tried := 0; tried < 80; {
		code := solvetest.RandomOctal(rnd, "0123456789ABCDEF")
		code[0] |= byte(rnd.IntN(8)/7) * game.LeavesThree
		if !code.IsHexadecimal() {
			continue
		}
		tried++
		if checkValues(t, rnd, Sum, solvetest.Rules(t, game.Spec{Shape: game.Shape{Octal: code, Unequal: tried%10 == 0}}), 50, 80) {
			proved++
		}
	}
	if proved < 5 {
		t.Errorf("only %d periods were proved", proved)
	}
}

func TestCoinsAgreeWithTurningThem(t *testing.T) {
	const coins = 8
	for seed := range uint64(20) {
		moves := func(_ *limits.Job, heap int) (list []game.HeapMove, _ error) {
			rnd := rand.New(rand.NewPCG(seed, uint64(heap)))
			for range 3 {
				m, _ := game.Leaving(heap, []int{rnd.IntN(heap), rnd.IntN(heap), rnd.IntN(heap) * rnd.IntN(2)})
				list = append(list, m)
			}
			return list, nil
		}
		r := solvetest.Rules(t, game.Spec{Hooks: game.Hooks{Moves: &game.Hook[game.MovesFunc]{Run: game.Remembered(moves)}}})
		job, m, values := limits.NewJob(t.Context()), Sum.New(r, nil).(method.Valuer), make([]int, 1<<coins)
		for heads := range values { // bit n-1 says that coin n shows heads
			heaps, options := game.Heaps{0}, []int{}
			for coin := 1; coin <= coins; coin++ {
				if heads>>(coin-1)&1 == 0 {
					continue
				}
				heaps = append(heaps, coin)
				list, _ := moves(job, coin)
				for _, move := range list {
					turned := 1 << coin
					for _, other := range move.Left(coin) {
						turned ^= 1 << other
					}
					options = append(options, values[heads^turned>>1])
				}
			}
			for slices.Contains(options, values[heads]) {
				values[heads]++
			}
			if got, err := m.Grundy(job, new(r.At(heaps))); err != nil || got != values[heads] {
				t.Fatalf("seed %d, heads at %v: got %d, %v; want %d", seed, heaps, got, err, values[heads])
			}
		}
	}
}

func randomSide(t *testing.T, rnd *rand.Rand) *game.Ruleset {
	return solvetest.Rules(t, game.Spec{Shape: []game.Shape{
		{Any: true}, {Except: randomAmounts(rnd, 6)}, {Octal: solvetest.RandomOctal(rnd, "0123")},
		{Amounts: randomAmounts(rnd, 9)}, {Amounts: randomAmounts(rnd, 9)},
	}[rnd.IntN(5)]})
}

// One heap of a game with except, in misère play, goes through the same table as two sides do.
func TestWinnersAgreeWithTheDefinition(t *testing.T) {
	t.Parallel()
	const last = 200
	job, rnd, proved := limits.NewJob(t.Context()), rand.New(rand.NewPCG(3, 15)), 0
	for i := range testkit.Rounds(600) {
		kind, spec := Partizan, game.Spec{Left: randomSide(t, rnd), Right: randomSide(t, rnd), Shape: game.Shape{Misere: rnd.IntN(2) == 0}}
		if i%5 == 0 {
			kind, spec = AllBut, game.Spec{Shape: game.Shape{Except: randomAmounts(rnd, 6), Misere: true}}
		}
		r := solvetest.Rules(t, spec)
		wins, classes := [3][last + 1]bool{}, make([]int, last+1)
		for heap := range classes {
			for seat := 1; seat <= 2; seat++ {
				options := solvetest.NewReference(r.Side(seat)).Leaves(heap)
				wins[seat][heap] = r.Misere && options == nil || slices.ContainsFunc(options, func(left []int) bool { return !wins[3-seat][left[0]] })
				if wins[seat][heap] {
					classes[heap] += seat
				}
			}
		}
		m := kind.New(r, nil)
		if search, _ := m.(period.Prover).ProvePeriod(job, rnd.IntN(100)); search.Length > 0 {
			checkPeriod(t, r, search.Period, classes)
			proved++
		}
		for range 10 {
			p := game.Position{Heaps: game.Heaps{0, rnd.IntN(last)}, Turn: 1 + rnd.IntN(2)}
			if got, err := m.Outcome(job, &p); err != nil || got != game.WonIf(wins[p.Turn][p.Heaps[1]]) {
				t.Fatalf("%+v at %+v: got %v, %v", spec, p, got, err)
			}
			solvetest.CheckMoves(t, r, p, func(visit func(game.Move) bool) error { return m.(method.WinFinder).EachWin(job, &p, visit) },
				func(to game.Heaps) bool { return !wins[3-p.Turn][to[1]] })
		}
	}
	if proved < testkit.Rounds(400) {
		t.Errorf("only %d periods were proved", proved)
	}
}
