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
	}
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

// forfeits counts an entrant's forfeits by their cause, and keeps the first message of each.
type forfeits struct {
	firsts []faultNote
	counts map[Cause]int
	total  int
}

func (f *forfeits) add(cause Cause, message string) {
	if f.counts == nil {
		f.counts = map[Cause]int{}
	}
	if f.counts[cause] == 0 {
		f.firsts = append(f.firsts, faultNote{cause, message})
	}
	f.counts[cause]++
	f.total++
}

// fill puts the number of forfeits into a row, and an example of their commonest cause.
func (f *forfeits) fill(row *Standing) {
	if f.total > 0 {
		commonest := slices.MaxFunc(f.firsts, func(a, b faultNote) int { return cmp.Compare(f.counts[a.cause], f.counts[b.cause]) })
		row.Forfeits, row.Cause, row.Example = f.total, commonest.cause, commonest.message
	}
}

// A result is all that some games show of one player.
type result struct {
	tally
	faults forfeits
	moved  bool
}

// resultsOf adds up some games, by the players' names.
func resultsOf(games []Record) map[string]*result {
	results := map[string]*result{}
	for i := range games {
		rec := &games[i]
		for seat, name := range rec.Names() {
			if results[name] == nil {
				results[name] = new(result)
			}
			r := results[name]
			r.add(rec, seat+1)
			r.moved = r.moved || len(rec.Moves) > seat
			if rec.fault != nil && rec.OutcomeFor(seat+1) == game.Lost {
				r.faults.add(rec.fault.cause, rec.fault.message)
			}
		}
	}
	return results
}

// report gathers the games that have been played, and ranks and rates the entrants.
func (r *roundRobin) report(interrupted bool) *Report {
	report := &Report{
		Format: Format, Seed: r.Seed, Interrupted: interrupted, Rules: newRulesRecord(r.Start, r.RulesText),
		Games: slices.DeleteFunc(r.recorder.records, func(rec Record) bool { return rec.First == "" }),
	}
	results := r.setAsideMoveless(report)
	for i := range report.Games {
		report.Games[i].ID = i + 1
	}
	for _, e := range r.entries {
		row := Standing{Name: e.Name, SetAside: r.setAside[e] != nil}
		if row.SetAside {
			r.setAside[e].fill(&row)
		} else if own := results[e.Name]; own != nil {
			row.Wins, row.Losses, row.Draws, row.Accuracy = own.wins, own.losses, own.draws, own.accuracy()
			own.faults.fill(&row)
		}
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
// drops their games from the report. It returns the results of the games that are left.
func (r *roundRobin) setAsideMoveless(report *Report) map[string]*result {
	for {
		results, moveless := resultsOf(report.Games), map[string]bool{}
		for _, e := range r.entries {
			if own := results[e.Name]; own != nil && !own.moved && own.forfeits > 0 {
				r.setAside[e], moveless[e.Name] = &own.faults, true
			}
		}
		if len(moveless) == 0 {
			return results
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
