package rating

import (
	"math"
	"math/rand/v2"
	"testing"

	"nimlab/builtins/base/testkit"
)

// runTest plays pairs until the test decides, or most are played. draw gives the half points of a pair.
func runTest(most int, draw func() int) (p Pairs) {
	for p.Count() < most && p.Stronger() == 0 {
		p[draw()]++
	}
	return p
}

// independentGames draws pairs of games between players who are so many Elo points apart.
func independentGames(random *rand.Rand, lead float64) func() int {
	win := func() int { return 2 * int(random.Float64()+chanceOfWinning(lead)) }
	return func() int { return win() + win() }
}

func TestEqualPlayersAreToldApartInAtMost5RunsOf100(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	random, runs := rand.New(rand.NewPCG(1, 2)), 200
	for name, draw := range map[string]func() int{
		"independent games":     independentGames(random, 0),
		"rare losses, big ones": func() int { return []int{3, 3, 0}[random.IntN(3)] },
	} {
		decided := 0
		for range runs {
			decided += min(1, runTest(1000, draw).Stronger())
		}
		t.Logf("%s: %d of %d", name, decided, runs)
		if decided > runs/20 {
			t.Errorf("%s: %d runs of %d were decided", name, decided, runs)
		}
	}
}

// Where each pair is swept by one side or the other, the chance of a wrong decision can be added up exactly.
func TestTheErrorStaysBelow5PercentHoweverLongItRuns(t *testing.T) {
	t.Parallel()
	undecided, wrong := []float64{1}, 0.0 // by the first player's wins
	for played, enough := 1, 1; played <= 5000; played++ {
		undecided = append(undecided, 0)
		for wins := played; wins > 0; wins-- {
			undecided[wins] = (undecided[wins] + undecided[wins-1]) / 2
		}
		undecided[0] /= 2
		for enough <= played && (Pairs{0: played - enough, 4: enough}).Stronger() != 1 {
			enough++
		}
		for wins := enough; wins <= played; wins++ {
			wrong += undecided[wins] + undecided[played-wins]
			undecided[wins], undecided[played-wins] = 0, 0
		}
	}
	t.Logf("%.4f", wrong)
	if wrong > 0.05 || wrong < 0.02 {
		t.Errorf("the chance of a wrong decision is %.4f", wrong)
	}
}

func TestALeadOf50EloIsFound(t *testing.T) {
	t.Parallel()
	const runs = 200
	random, found, covered, pairs := rand.New(rand.NewPCG(3, 4)), 0, 0, 0
	for range runs {
		p := runTest(1000, independentGames(random, 50))
		lead, low, high := p.Elo()
		if (low > 0) != (p.Stronger() == 1) || lead < low || lead > high {
			t.Fatalf("%v: got %v, from %v to %v", p, lead, low, high)
		}
		if p.Stronger() == 1 {
			found++
		}
		if low <= 50 && 50 <= high {
			covered++
		}
		pairs += p.Count()
	}
	t.Logf("found %d and covered %d of %d, after %d pairs on average", found, covered, runs, pairs/runs)
	if found < runs*95/100 || covered < runs*95/100 {
		t.Errorf("found %d and covered %d of %d", found, covered, runs)
	}
}

func TestSevenPairsToNoneDecide(t *testing.T) {
	six, seven := Pairs{2: 500, 4: 6}, Pairs{2: 500, 4: 7}
	if six.Stronger() != 0 || seven.Stronger() != 1 || seven.Reversed().Stronger() != 2 {
		t.Errorf("got %d, %d and %d", six.Stronger(), seven.Stronger(), seven.Reversed().Stronger())
	}
	if lead, _, high := (Pairs{4: 7}).Elo(); math.Abs(lead-400*math.Log10(14.5/0.5)) > 1e-9 || high != WidestElo {
		t.Errorf("got %v, up to %v", lead, high)
	}
}
