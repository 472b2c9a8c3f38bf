package page

import (
	"math"

	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/arena"
)

// A player is a row of the standings and of the cross-table.
type player struct {
	arena.Standing
	// Problem says in a line why it forfeited, if it did.
	Problem          string
	LostFromTheStart int
	Against          []cell // in the order of the standings
}

// A cell is one player's result against another.
type cell struct {
	Points float64
	Games  int
}

// Shade numbers the cell's colour, from 0 for all games lost to 8 for all games won.
// The middle colour, 4, is kept for an even score.
func (c cell) Shade() int {
	lead := 8*c.Points/float64(c.Games) - 4
	return 4 + int(math.Copysign(math.Ceil(math.Abs(lead)), lead))
}

// rowsByName gives each player's place in the standings, from 0.
func rowsByName(r *arena.Report) map[string]int {
	rows := make(map[string]int, len(r.Standings))
	for i, s := range r.Standings {
		rows[s.Name] = i
	}
	return rows
}

// playersOf returns all the players, and those of them who were not set aside, who come first.
func playersOf(r *arena.Report, lostFromTheStart map[string]int) (players, playing []player) {
	players = make([]player, len(r.Standings))
	columns := len(players)
	for columns > 0 && r.Standings[columns-1].SetAside {
		columns--
	}
	for i, s := range r.Standings {
		players[i] = player{Standing: s, Problem: problemOf(s), LostFromTheStart: lostFromTheStart[s.Name], Against: make([]cell, columns)}
		players[i].Name = text.Line(s.Name, longestName)
	}
	rows := rowsByName(r)
	for i := range r.Games {
		names := r.Games[i].Names()
		for seat, name := range names {
			result := &players[rows[name]].Against[rows[names[1-seat]]]
			result.Points += r.Games[i].PointsFor(seat + 1)
			result.Games++
		}
	}
	return players, players[:columns]
}

func problemOf(s arena.Standing) string {
	const longest = 160
	switch {
	case s.Forfeits == 0 && !s.SetAside:
		return ""
	case s.SetAside && s.Cause == arena.NotLoaded:
		return "Set aside, as it did not load: " + text.Line(s.Example, longest)
	case s.Cause == arena.NotLoaded: // in a file from before scripts were set aside
		return "It did not load: " + text.Line(s.Example, longest)
	case s.SetAside:
		return "Set aside, as it made no legal move: " + text.Line(s.Example, longest)
	}
	return "It forfeited " + text.Count(s.Forfeits, "game") + ": " + text.Line(s.Example, longest)
}

// A ratingScale is the axis that the ratings are drawn along. It has a mark at every step.
type ratingScale struct{ low, high, step int }

// ratingScaleOf returns an axis with round ends and a few marks, which holds every interval.
func ratingScaleOf(standings []arena.Standing) ratingScale {
	const mostSteps = 5
	low, high := 1400, 1600
	for _, s := range standings {
		if s.RatingLow != nil {
			low, high = min(low, *s.RatingLow), max(high, *s.RatingHigh)
		}
	}
	for power := 100; ; power *= 10 {
		for _, step := range []int{power, 2 * power, 5 * power} {
			first, last := math.Floor(float64(low)/float64(step)), math.Ceil(float64(high)/float64(step))
			if last-first <= mostSteps {
				return ratingScale{low: int(first) * step, high: int(last) * step, step: step}
			}
		}
	}
}

// Percent is how far along the axis a rating lies.
func (s ratingScale) Percent(rating int) float64 {
	return math.Round(1000*float64(rating-s.low)/float64(s.high-s.low)) / 10
}

// Marks lists the ratings that are labelled.
func (s ratingScale) Marks() (ratings []int) {
	for rating := s.low; rating <= s.high; rating += s.step {
		ratings = append(ratings, rating)
	}
	return ratings
}
