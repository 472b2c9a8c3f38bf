package rating

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

func TestCholeskySolvesWhatWasMultiplied(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for n := 1; n < 20; n++ {
		x, b, matrix, lower := make([]float64, n), make([]float64, n), make([][]float64, n), make([][]float64, n)
		for i := range n {
			x[i], matrix[i] = random.NormFloat64(), make([]float64, n)
			for j := range i {
				matrix[i][j] = random.Float64()
				matrix[j][i] = matrix[i][j]
			}
			matrix[i][i] = float64(n) // a dominant diagonal makes it positive definite
		}
		for i, row := range matrix {
			b[i], lower[i] = floats.Dot(row, x), slices.Clone(row[:i+1])
		}
		if got := factorize(lower).solve(b); !floats.EqualApprox(got, x, 1e-9) {
			t.Errorf("got %v, want %v", got, x)
		}
	}
}

// The values are those of any table of Student's t.
func TestStudentsT(t *testing.T) {
	for degrees, want := range map[float64]float64{4: 2.776, 9: 2.262, 30: 2.042, 1e5: 1.960} {
		if got := deviationsFor95(degrees); math.Abs(got-want) > 5e-4 {
			t.Errorf("%v degrees of freedom: got %v, want %v", degrees, got, want)
		}
	}
}
