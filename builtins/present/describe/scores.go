package describe

import (
	"fmt"
	"math"
	"strconv"
)

// Points spells a tournament score, such as "7" or "7.5".
func Points(points float64) string { return strconv.FormatFloat(points, 'f', -1, 64) }

// Share spells a share of 1 as a percentage, or "-" if there is none. It rounds
// down, so that only a perfect result shows as 100.0%.
func Share(share *float64) string {
	if share == nil {
		return "-"
	}
	return fmt.Sprintf("%.1f%%", math.Floor(*share*1000+1e-9)/10)
}
