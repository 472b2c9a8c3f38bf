package rating

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mathext"
)

// LeastGroups is the fewest independent groups of games that give an interval.
const LeastGroups = 5

// Margin is half the width of an estimate's 95% interval, by the jackknife and Student's t. leftOut
// has the estimate as it would be without each of the groups. enough is false if they are too few.
//
// A few groups can all agree by luck, and then they show no spread at all. So the error also
// counts step, which is how far one game would move the estimate by ending the other way.
func Margin(leftOut []float64, step float64) (margin float64, enough bool) {
	groups := float64(len(leftOut))
	if groups < LeastGroups {
		return 0, false
	}
	mean, variance := floats.Sum(leftOut)/groups, step*step
	for _, estimate := range leftOut {
		variance += (estimate - mean) * (estimate - mean) * (groups - 1) / groups
	}
	return deviationsFor95(groups-1) * math.Sqrt(variance), true
}

// deviationsFor95 is how far from 0 Student's t lies 5% of the time, with some degrees of freedom.
func deviationsFor95(degrees float64) float64 {
	x := mathext.InvRegIncBeta(degrees/2, 0.5, 0.05)
	return math.Sqrt(degrees * (1 - x) / x)
}
