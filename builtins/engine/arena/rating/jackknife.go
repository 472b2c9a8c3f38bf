package rating

import (
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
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
	variance := (groups-1)*stat.PopVariance(leftOut, nil) + step*step
	return distuv.StudentsT{Sigma: 1, Nu: groups - 1}.Quantile(0.975) * math.Sqrt(variance), true
}
