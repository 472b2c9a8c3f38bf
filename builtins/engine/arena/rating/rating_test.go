package rating

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"nimlab/builtins/base/testkit"
)

func noPoints(players int) [][]float64 {
	points := make([][]float64, players)
	for i := range points {
		points[i] = make([]float64, players)
	}
	return points
}

func chanceOfWinning(lead float64) float64 { return 1 / (1 + math.Pow(10, -lead/400)) }

// simulate plays rounds in which each pair meets twice, between players whose true ratings are drawn at
// random. With repeated, the second game of a pair ends as the first did, so that it is no new evidence.
func simulate(random *rand.Rand, players, rounds int, spread float64, repeated bool) (truth []float64, groups [][]Game) {
	truth, groups = make([]float64, players), make([][]Game, rounds)
	sum := 0.0
	for i := range truth {
		truth[i] = spread * random.NormFloat64()
		sum += truth[i]
	}
	for i := range truth {
		truth[i] += Mean - sum/float64(players)
		for j := range i {
			play := func() Game { return Game{i, j, math.Floor(random.Float64() + chanceOfWinning(truth[i]-truth[j]))} }
			for round := range groups {
				first, second := play(), play()
				if repeated {
					second = first
				}
				groups[round] = append(groups[round], first, second)
			}
		}
	}
	return truth, groups
}

func TestIntervalsCoverTheTruth95TimesIn100(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	const intervals = 1200 // so chance alone moves the share by about 0.006
	random := rand.New(rand.NewPCG(1, 2))
	for _, class := range []struct {
		players, rounds int
		spread          float64
		repeated        bool
	}{{2, 20, 100, false}, {4, 10, 150, true}, {10, 10, 200, false}, {20, 5, 400, true}} {
		covered := 0
		for range intervals / class.players {
			truth, groups := simulate(random, class.players, class.rounds, class.spread, class.repeated)
			for i, r := range Estimate(class.players, groups) {
				if math.Abs(r.Value-truth[i]) <= r.Margin {
					covered++
				}
			}
		}
		share := float64(covered) / intervals
		t.Logf("%+v: %.3f", class, share)
		if share < 0.935 || share > 0.985 {
			t.Errorf("%+v: the intervals cover %.3f of the true ratings", class, share)
		}
	}
}

// With two players the estimate is the logarithm of the odds.
func TestTwoPlayersHaveAClosedForm(t *testing.T) {
	for _, score := range [][2]int{{15, 5}, {20, 0}, {1, 1}, {1e5, 0}} {
		games := slices.Concat(slices.Repeat([]Game{{0, 1, 1}}, score[0]), slices.Repeat([]Game{{0, 1, 0}}, score[1]))
		want := Mean + 200*math.Log10((float64(score[0])+0.5)/(float64(score[1])+0.5))
		if got := Estimate(2, [][]Game{games})[0]; !(math.Abs(got.Value-want) < 1e-4) || got.Margin != 0 {
			t.Errorf("%v: got %+v, want %v with no interval", score, got, want)
		}
	}
}

// The jackknife of a mean is its usual standard error. 2.776 is Student's t for four degrees of freedom.
func TestMarginOfAMean(t *testing.T) {
	margin, enough := Margin([]float64{14. / 4, 13. / 4, 12. / 4, 11. / 4, 10. / 4}, 0) // of 1, 2, 3, 4 and 5
	if !enough || math.Abs(margin-2.776*math.Sqrt(2.5/5)) > 1e-3 {
		t.Errorf("got %v", margin)
	}
}

// At the maximum, each player's expected points are the points that they scored.
func TestLopsidedAndMissingResultsStillHaveAMaximum(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for trial := range 200 {
		n := 2 + random.IntN(20)
		points, games := noPoints(n), math.Pow(10, float64(random.IntN(6)))
		for i := range n {
			for j := range i {
				if trial%2 == 0 || random.IntN(4) == 0 {
					points[i][j] = games
				}
			}
		}
		strengths, sum := make([]float64, n), 0.0
		fit(points, strengths)
		for i, own := range strengths {
			surplus := 0.0
			for j, other := range strengths {
				credited := 1 / float64(n-1)
				surplus += points[i][j] + credited/2 - (points[i][j]+points[j][i]+credited)*chanceOfWinning(eloPerStrength*(own-other))
			}
			if !(math.Abs(surplus) < 1e-5) {
				t.Fatalf("trial %d: player %d has %+v, and %v points more than expected", trial, i, own, surplus)
			}
			sum += Mean + eloPerStrength*own
		}
		if math.Abs(sum/float64(n)-Mean) > 1e-4 {
			t.Fatalf("trial %d: the mean is %v", trial, sum/float64(n))
		}
	}
}
