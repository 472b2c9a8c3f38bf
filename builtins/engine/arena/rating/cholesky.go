package rating

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// A cholesky is the lower triangle L of a positive definite matrix L·Lᵀ, by rows.
//
// gonum/mat has one too, but it links all of BLAS and LAPACK, which would be an eighth of the playground's download.
type cholesky [][]float64

// factorize overwrites the lower triangle of a positive definite matrix, in which row i has i+1 entries.
func factorize(lower [][]float64) cholesky {
	for i, row := range lower {
		for j := range i {
			row[j] = (row[j] - floats.Dot(row[:j], lower[j][:j])) / lower[j][j]
		}
		row[i] = math.Sqrt(row[i] - floats.Dot(row[:i], row[:i]))
	}
	return lower
}

// solve returns the x for which L·Lᵀ·x = b.
func (l cholesky) solve(b []float64) []float64 {
	x := slices.Clone(b)
	for i, row := range l {
		x[i] = (x[i] - floats.Dot(row[:i], x[:i])) / row[i]
	}
	for i, row := range slices.Backward(l) {
		x[i] /= row[i]
		floats.AddScaled(x[:i], -x[i], row[:i])
	}
	return x
}

// inverseAt returns entry i of the diagonal of the matrix's inverse.
func (l cholesky) inverseAt(i int) float64 {
	unit := make([]float64, len(l))
	unit[i] = 1
	return l.solve(unit)[i]
}
