package arena

import (
	"cmp"
	"slices"

	"nimlab/builtins/engine/game"
)

// A tally is a player's results in some games.
type tally struct {
	wins, losses, draws, forfeits int
	// chances counts the moves from won positions, and the forfeits. kept counts the moves that kept the win.
	chances, kept int
	moved         bool
	// faults are behind the forfeits, in a tournament that has just been played.
	faults []faultNote
}

// add counts a game for the player in a seat.
func (t *tally) add(rec *Record, seat int) {
	switch rec.OutcomeFor(seat) {
	case game.Won:
		t.wins++
	case game.Drawn:
		t.draws++
	default:
		t.losses++
		if rec.Forfeit {
			t.forfeits++
			t.chances++
		}
		if rec.fault != nil {
			t.faults = append(t.faults, *rec.fault)
		}
	}
	t.moved = t.moved || len(rec.Moves) >= seat
	won := game.Won.String()
	for i := range rec.Moves {
		m := &rec.Moves[i]
		if m.Player == seat && m.Had == won {
			t.chances++
		}
		if m.Player == seat && m.Kept == won {
			t.kept++
		}
	}
}

// accuracy is the share of its chances that the player took, or nil if it had none.
func (t *tally) accuracy() *float64 {
	if t.chances == 0 {
		return nil
	}
	return new(float64(t.kept) / float64(t.chances))
}

// A faultNote is what a tournament keeps of a Fault.
type faultNote struct {
	cause   Cause
	message string
}

// noteForfeits counts some faults in a row, and gives the first example of their commonest cause.
func (s *Standing) noteForfeits(faults []faultNote) {
	counts := map[Cause]int{}
	for _, fault := range faults {
		counts[fault.cause]++
	}
	if faults != nil {
		commonest := slices.MaxFunc(faults, func(a, b faultNote) int { return counts[a.cause] - counts[b.cause] })
		s.Forfeits, s.Cause, s.Example = len(faults), commonest.cause, commonest.message
	}
}

// talliesOf adds up some games, by the players' names.
func talliesOf(games []Record) map[string]*tally {
	tallies := map[string]*tally{}
	for i := range games {
		for seat, name := range games[i].Names() {
			if tallies[name] == nil {
				tallies[name] = new(tally)
			}
			tallies[name].add(&games[i], seat+1)
		}
	}
	return tallies
}

// report gathers the games that have been played, and ranks and rates the entrants.
func (r *roundRobin) report(interrupted bool) *Report {
	report := &Report{
		Format: Format, Seed: r.Seed, Interrupted: interrupted, Rules: newRulesRecord(r.Start, r.RulesText),
		Games: slices.DeleteFunc(r.recorder.records, func(rec Record) bool { return rec.First == "" }),
	}
	tallies := r.setAsideMoveless(report)
	for i := range report.Games {
		report.Games[i].ID = i + 1
	}
	for _, e := range r.entries {
		own := cmp.Or(tallies[e.Name], &tally{faults: e.setAside})
		row := Standing{Name: e.Name, SetAside: e.setAside != nil, Wins: own.wins, Losses: own.losses, Draws: own.draws, Accuracy: own.accuracy()}
		row.noteForfeits(own.faults)
		report.Standings = append(report.Standings, row)
	}
	if !r.recorder.reviewed {
		report.dropReviews()
	}
	report.Rate()
	report.Rank(cmp.Or(r.RankBy, ByPoints))
	return report
}

// setAsideMoveless sets aside the entrants who forfeited and never made a legal move, and
// drops their games from the report. It returns the tallies of the games that are left.
func (r *roundRobin) setAsideMoveless(report *Report) map[string]*tally {
	for {
		tallies, moveless := talliesOf(report.Games), map[string]bool{}
		for _, e := range r.entries {
			if own := tallies[e.Name]; own != nil && !own.moved && own.forfeits > 0 {
				e.setAside, moveless[e.Name] = own.faults, true
			}
		}
		if len(moveless) == 0 {
			return tallies
		}
		report.Games = slices.DeleteFunc(report.Games, func(rec Record) bool { return moveless[rec.First] || moveless[rec.Second] })
	}
}

// dropReviews removes the solver's view from the games that it reached before it
// gave up. Which those are is a matter of timing, and an accuracy from them alone would be unfair.
func (r *Report) dropReviews() {
	for i := range r.Standings {
		r.Standings[i].Accuracy = nil
	}
	for _, rec := range r.Games {
		for i := range rec.Moves {
			rec.Moves[i].Had, rec.Moves[i].Kept, rec.Moves[i].Better = "", "", nil
		}
	}
}
