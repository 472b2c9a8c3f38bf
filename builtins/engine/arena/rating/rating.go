// Package rating estimates the strength of players from their results against
// one another. It knows nothing of the game that they played.
//
// The model is Bradley and Terry's: each player has a strength, and the odds of
// winning a game are e to the power of the difference in strength. Ratings give
// the strengths on the Elo scale, where a lead of 400 means odds of ten to one.
package rating

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Mean is the average of the ratings that Estimate returns.
const Mean = 1500

const eloPerStrength = 400 / math.Ln10

// Game is the result of one game between two players, who are numbered from 0.
type Game struct {
	First, Second int
	// Points is what First scored: 1 for a win and a half for a draw.
	Points float64
}

// Rating is an estimate on the Elo scale.
type Rating struct {
	Value float64
	// Margin is half the width of its 95% interval, or 0 if there are too few groups to tell.
	Margin float64
}

// Estimate rates two or more players. The groups of games must be independent of one another,
// but the games within a group need not be.
//
// The likeliest strength of a player who won every game is infinite. So each
// player is also credited with one drawn game, shared equally among the others.
// That keeps every rating finite, even if some pairs never met, and it counts
// for little beside real games.
func Estimate(players int, groups [][]Game) []Rating {
	points := make([][]float64, players) // points[i][j] is what player i scored against player j
	for i := range points {
		points[i] = make([]float64, players)
	}
	count := func(games []Game, times float64) {
		for _, g := range games {
			points[g.First][g.Second] += times * g.Points
			points[g.Second][g.First] += times * (1 - g.Points)
		}
	}
	for _, games := range groups {
		count(games, 1)
	}
	strengths := make([]float64, players)
	curvature := fit(points, strengths)
	ratings := make([]Rating, players)
	for i := range ratings {
		ratings[i].Value = Mean + eloPerStrength*strengths[i]
	}
	if len(groups) < LeastGroups {
		return ratings
	}
	leftOut := make([][]float64, players) // each player's strength without each group
	for _, games := range groups {
		count(games, -1)
		without := slices.Clone(strengths)
		fit(points, without)
		for i, strength := range without {
			leftOut[i] = append(leftOut[i], strength)
		}
		count(games, 1)
	}
	for i := range ratings {
		oneGame := curvature.inverseAt(i) - 1/float64(players) // how far a win in place of a loss would move the strength
		margin, _ := Margin(leftOut[i], oneGame)
		ratings[i].Margin = eloPerStrength * margin
	}
	return ratings
}

// fit moves the strengths to those under which the points are likeliest, and returns the curvature there.
//
// It is Newton's method. The log-likelihood is strictly concave once the mean is
// fixed, so the point where its slope is zero is the only maximum.
func fit(points [][]float64, strengths []float64) (curvature cholesky) {
	const mostSteps, closeEnough = 200, 1e-7
	for range mostSteps {
		var slope []float64
		slope, curvature = differentiate(points, strengths)
		step := curvature.solve(slope)
		climb(points, strengths, step)
		if floats.Norm(step, math.Inf(1)) < closeEnough {
			break
		}
	}
	return curvature
}

// climb moves the strengths by a step. Far from the maximum a whole step can
// overshoot, so it halves the step until the results become no less likely.
func climb(points [][]float64, strengths, step []float64) {
	const rounding = 1e-12
	before := logLikelihood(points, strengths)
	floats.Add(strengths, step)
	for logLikelihood(points, strengths) < before*(1+rounding) {
		floats.Scale(0.5, step)
		floats.Sub(strengths, step)
	}
}

// credited is player i's points against player j, with their share of the drawn game.
func credited(points [][]float64, i, j int) float64 {
	return points[i][j] + 0.5/float64(len(points)-1)
}

// logLikelihood is the logarithm of the chance of the results, and so is negative.
func logLikelihood(points [][]float64, strengths []float64) (sum float64) {
	for i := range points {
		for j := range points {
			if i != j {
				deficit := strengths[j] - strengths[i]
				// This is log(1 + e^deficit), in a form that cannot overflow.
				sum -= credited(points, i, j) * (max(deficit, 0) + math.Log1p(math.Exp(-math.Abs(deficit))))
			}
		}
	}
	return sum
}

// differentiate returns the slope of the log-likelihood at some strengths, and
// its curvature, which is minus the matrix of second derivatives.
//
// Adding a constant to all strengths changes no odds, so that matrix has no
// inverse. Adding 1/n to each entry gives it one: steps then keep the mean at
// zero, and the inverse is the covariance of the strengths plus 1/n in each entry.
func differentiate(points [][]float64, strengths []float64) ([]float64, cholesky) {
	n := len(points)
	slope, lower := make([]float64, n), make([][]float64, n)
	for i := range n {
		diagonal := 1 / float64(n)
		for j := range n {
			if i == j {
				continue
			}
			games := credited(points, i, j) + credited(points, j, i)
			chance := 1 / (1 + math.Exp(strengths[j]-strengths[i]))
			slope[i] += credited(points, i, j) - games*chance
			information := games * chance * (1 - chance)
			diagonal += information
			if j < i {
				lower[i] = append(lower[i], 1/float64(n)-information)
			}
		}
		lower[i] = append(lower[i], diagonal)
	}
	return slope, factorize(lower) // it is positive definite, since every pair has some information
}
