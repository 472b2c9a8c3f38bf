package arena

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/arena/positions"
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

// of returns a row's value by this measure. A row with no accuracy comes below one with 0, and one that was set aside below all.
func (m Measure) of(s Standing) float64 {
	if s.SetAside {
		return -2
	}
	if m == ByAccuracy {
		return *cmp.Or(s.Accuracy, new(-1.0))
	}
	return s.Points()
}

// Rank orders the standings by a measure, numbers them, and tests the lead of the first. Rows that are
// equal by it share a rank, as in 1, 1, 3, and are listed by the other measure and then by name.
// Those who were set aside come last.
func (r *Report) Rank(by Measure) {
	r.RankedBy = by
	slices.SortFunc(r.Standings, func(a, b Standing) int {
		higherFirst := func(m Measure) int { return cmp.Compare(m.of(b), m.of(a)) }
		return cmp.Or(higherFirst(by), higherFirst(ByPoints), higherFirst(ByAccuracy), cmp.Compare(a.Name, b.Name))
	})
	for i := range r.Standings {
		switch row := &r.Standings[i]; {
		case row.SetAside:
			row.Rank = nil
		case i > 0 && by.of(*row) == by.of(r.Standings[i-1]):
			row.Rank = r.Standings[i-1].Rank
		default:
			row.Rank = new(i + 1)
		}
	}
	byStart := r.gamesByStart()
	r.Starts, r.ClearLead = len(byStart), r.testLead(byStart)
}

// gamesByStart groups the games by their start. The start is the unit of evidence: all
// pairs share it, and between scripts that use no chance a second game from it is the same game.
func (r *Report) gamesByStart() (groups [][]*Record) {
	numbers := map[string]int{}
	var key []byte
	for i := range r.Games {
		rec := &r.Games[i]
		key = positions.AppendKey(key[:0], new(rec.StartPosition()), 0)
		for _, m := range rec.Opening {
			key = (&game.Position{Heaps: m.To, State: m.State}).AppendKey(key, 0)
		}
		number, known := numbers[string(key)]
		if !known {
			number, numbers[string(key)] = len(groups), len(groups)
			groups = append(groups, nil)
		}
		groups[number] = append(groups[number], rec)
	}
	return groups
}

// testLead reports whether the 95% interval of the first row's lead over the second lies above 0.
func (r *Report) testLead(byStart [][]*Record) *bool {
	if r.Interrupted || len(r.Standings) < 2 || r.RankedBy.of(r.Standings[1]) < 0 {
		return nil
	}
	// Each measure is a ratio. These are its two terms, for each of the two players, at each start and in all.
	type ratio struct{ earned, possible float64 }
	var total [2]ratio
	ratios := make([][2]ratio, len(byStart))
	for start, games := range byStart {
		for i, row := range r.Standings[:2] {
			t := tallyOf(games, row.Name)
			own := ratio{float64(t.wins) + float64(t.draws)/2, float64(t.wins + t.draws + t.losses)}
			if r.RankedBy == ByAccuracy {
				own = ratio{float64(t.kept), float64(t.chances)}
			}
			ratios[start][i], total[i] = own, ratio{total[i].earned + own.earned, total[i].possible + own.possible}
		}
	}
	leadWithout := func(left [2]ratio) float64 {
		share := func(i int) float64 {
			return (total[i].earned - left[i].earned) / max(1, total[i].possible-left[i].possible)
		}
		return share(0) - share(1)
	}
	leads := make([]float64, len(ratios))
	for start, left := range ratios {
		leads[start] = leadWithout(left)
	}
	margin, enough := rating.Margin(leads, 1/max(1, total[0].possible)+1/max(1, total[1].possible))
	if !enough {
		return nil
	}
	return new(leadWithout([2]ratio{}) > margin)
}

func tallyOf(games []*Record, name string) (t tally) {
	for _, rec := range games {
		if rec.First == name {
			t.add(rec, 1)
		} else if rec.Second == name {
			t.add(rec, 2)
		}
	}
	return t
}

// MostRatedPlayers is the size of the largest tournament that gets ratings,
// whose cost grows with the cube of it.
const MostRatedPlayers = 2000

// Rate works out the ratings from the games, in whole Elo points. A player who has played no game has none.
func (r *Report) Rate() {
	var rated []*Standing
	index := map[string]int{}
	for i, s := range r.Standings {
		if s.Games() > 0 {
			index[s.Name], rated = len(rated), append(rated, &r.Standings[i])
		}
	}
	if len(rated) < 2 || len(rated) > MostRatedPlayers {
		return
	}
	var groups [][]rating.Game
	for _, games := range r.gamesByStart() {
		group := make([]rating.Game, len(games))
		for i, rec := range games {
			group[i] = rating.Game{First: index[rec.First], Second: index[rec.Second], Points: rec.PointsFor(1)}
		}
		groups = append(groups, group)
	}
	whole := func(elo float64) *int { return new(int(math.Round(elo))) }
	for i, estimate := range rating.Estimate(len(rated), groups) {
		rated[i].Rating = whole(estimate.Value)
		if estimate.Margin > 0 {
			rated[i].RatingLow, rated[i].RatingHigh = whole(estimate.Value-estimate.Margin), whole(estimate.Value+estimate.Margin)
		}
	}
}

// PointsFor is what the game earned the player in a seat: 1, a half or 0.
func (rec *Record) PointsFor(seat int) float64 { return pointsOf(rec.OutcomeFor(seat)) }

func pointsOf(outcome game.Outcome) float64 {
	return [...]float64{game.Lost: 0, game.Drawn: 0.5, game.Won: 1}[outcome]
}
