package arena

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/arena/rating"
	"nimlab/builtins/engine/game"
)

// Measure is what the standings are ranked by.
type Measure string

// The measures.
const (
	ByPoints   Measure = "points"
	ByAccuracy Measure = "accuracy"
)

// ParseMeasure reads the name of a measure, in any letter case.
func ParseMeasure(name string) (Measure, error) {
	known := []string{string(ByPoints), string(ByAccuracy)}
	lower := strings.ToLower(strings.TrimSpace(name))
	if !slices.Contains(known, lower) {
		return "", fmt.Errorf("there is no ranking by %q%s", text.Clip(name, 40), text.SuggestOrList(lower, known))
	}
	return Measure(lower), nil
}

// of returns a row's value by this measure. A row with no accuracy comes below one with 0.
func (m Measure) of(s Standing) float64 {
	if m == ByAccuracy {
		return *cmp.Or(s.Accuracy, new(-1.0))
	}
	return s.Points()
}

// Rank orders the standings by a measure and numbers them. Rows that are equal
// by it share a rank, as in 1, 1, 3, and are listed by the other measure and then by name.
func (r *Report) Rank(by Measure) {
	r.RankedBy = by
	slices.SortFunc(r.Standings, func(a, b Standing) int {
		higherFirst := func(m Measure) int { return cmp.Compare(m.of(b), m.of(a)) }
		return cmp.Or(higherFirst(by), higherFirst(ByPoints), higherFirst(ByAccuracy), cmp.Compare(a.Name, b.Name))
	})
	for i := range r.Standings {
		r.Standings[i].Rank = i + 1
		if i > 0 && by.of(r.Standings[i]) == by.of(r.Standings[i-1]) {
			r.Standings[i].Rank = r.Standings[i-1].Rank
		}
	}
}

// MostRatedPlayers is the size of the largest tournament that gets ratings,
// whose cost grows with the cube of it.
const MostRatedPlayers = 2000

// Rate works out the ratings from the games, in whole Elo points. A player who
// has played no game has none.
func (r *Report) Rate() {
	var rated []*Standing
	for i := range r.Standings {
		s := &r.Standings[i]
		s.Rating, s.RatingLow, s.RatingHigh = nil, nil, nil
		if s.Games() > 0 {
			rated = append(rated, s)
		}
	}
	if len(rated) < 2 || len(rated) > MostRatedPlayers {
		return
	}
	index, points := map[string]int{}, make([][]float64, len(rated))
	for i, s := range rated {
		index[s.Name], points[i] = i, make([]float64, len(rated))
	}
	for i := range r.Games {
		rec := &r.Games[i]
		first, second := index[rec.First], index[rec.Second]
		points[first][second] += rec.PointsFor(1)
		points[second][first] += rec.PointsFor(2)
	}
	whole := func(elo float64) *int { return new(int(math.Round(elo))) }
	for i, estimate := range rating.Estimate(points) {
		rated[i].Rating, rated[i].RatingLow, rated[i].RatingHigh = whole(estimate.Value), whole(estimate.Low), whole(estimate.High)
	}
}

// PointsFor is what the game earned the player in a seat: 1, a half or 0.
func (rec *Record) PointsFor(seat int) float64 {
	return [...]float64{game.Lost: 0, game.Drawn: 0.5, game.Won: 1}[rec.OutcomeFor(seat)]
}
