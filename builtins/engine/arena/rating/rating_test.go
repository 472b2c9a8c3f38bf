package rating

import (
	"math"
	"math/rand/v2"
	"testing"
)

func noPoints(players int) [][]float64 {
	points := make([][]float64, players)
	for i := range points {
		points[i] = make([]float64, players)
	}
	return points
}

func chanceOfWinning(lead float64) float64 { return 1 / (1 + math.Pow(10, -lead/400)) }

// simulate plays a round robin between players whose true ratings are drawn at random.
func simulate(random *rand.Rand, players, gamesPerPair int, spread float64) (truth []float64, points [][]float64) {
	truth, points = make([]float64, players), noPoints(players)
	sum := 0.0
	for i := range truth {
		truth[i] = spread * random.NormFloat64()
		sum += truth[i]
	}
	for i := range truth {
		truth[i] += Mean - sum/float64(players)
		for j := range i {
			for range gamesPerPair {
				if random.Float64() < chanceOfWinning(truth[i]-truth[j]) {
					points[i][j]++
				} else {
					points[j][i]++
				}
			}
		}
	}
	return truth, points
}

func TestIntervalsCoverTheTruth95TimesIn100(t *testing.T) {
	const intervals = 6000 // so chance alone moves the share by about 0.003
	random := rand.New(rand.NewPCG(1, 2))
	for _, class := range []struct {
		players, gamesPerPair int
		spread                float64
	}{{2, 100, 100}, {4, 20, 150}, {10, 20, 200}, {30, 2, 200}, {30, 20, 400}} {
		covered := 0
		for range intervals / class.players {
			truth, points := simulate(random, class.players, class.gamesPerPair, class.spread)
			for i, r := range Estimate(points) {
				if r.Low <= truth[i] && truth[i] <= r.High {
					covered++
				}
			}
		}
		share := float64(covered) / intervals
		t.Logf("%+v: %.3f", class, share)
		if share < 0.935 || share > 0.965 {
			t.Errorf("%+v: the intervals cover %.3f of the true ratings", class, share)
		}
	}
}

// With two players the estimate is the logarithm of the odds, whose variance is 1/a + 1/b.
func TestTwoPlayersHaveAClosedForm(t *testing.T) {
	for _, score := range [][2]float64{{15, 5}, {20, 0}, {0.5, 0.5}, {1e6, 0}} {
		a, b := score[0]+0.5, score[1]+0.5
		value, margin := Mean+200*math.Log10(a/b), 1.959964*200/math.Ln10*math.Sqrt(1/a+1/b)
		got := Estimate([][]float64{{0, score[0]}, {score[1], 0}})[0]
		if !(math.Abs(got.Value-value) < 1e-4 && math.Abs(got.High-value-margin) < 1e-4) {
			t.Errorf("%v: got %+v, want %v give or take %v", score, got, value, margin)
		}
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
		ratings, sum := Estimate(points), 0.0
		for i, r := range ratings {
			surplus := 0.0
			for j, other := range ratings {
				credited := 1 / float64(n-1)
				surplus += points[i][j] + credited/2 - (points[i][j]+points[j][i]+credited)*chanceOfWinning(r.Value-other.Value)
			}
			if !(math.Abs(surplus) < 1e-5 && r.Low < r.Value && r.High < 1e5) {
				t.Fatalf("trial %d: player %d has %+v, and %v points more than expected", trial, i, r, surplus)
			}
			sum += r.Value
		}
		if math.Abs(sum/float64(n)-Mean) > 1e-4 {
			t.Fatalf("trial %d: the mean is %v", trial, sum/float64(n))
		}
	}
}
