package course

import "math"

// Mark is what a score earns of a part's marks. Random legal moves score chance, which
// must be below 1, and earn nothing. Perfect play earns all, and the rest is in proportion.
func Mark(marks, score, chance float64) float64 {
	return Round(marks * max(0, (score-chance)/(1-chance)))
}

// Round gives a mark its two decimals.
func Round(mark float64) float64 { return math.Round(100*mark) / 100 }
