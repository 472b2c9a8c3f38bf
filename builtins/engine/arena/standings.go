package arena

import (
	"maps"
	"slices"
	"strings"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
)

// longestReason caps a script's error message in a record.
const longestReason = 400

// A tally is an entrant's results so far.
type tally struct {
	wins, losses, draws int
	winnable, kept      int
	forfeits            map[Cause]*forfeits
}

// forfeits counts one cause, and keeps its message from the earliest game.
type forfeits struct {
	count, id int
	message   string
}

func (t *tally) forfeit(id int, fault *Fault) {
	if t.forfeits == nil {
		t.forfeits = map[Cause]*forfeits{}
	}
	f := t.forfeits[fault.Cause]
	if f == nil {
		f = new(forfeits)
		t.forfeits[fault.Cause] = f
	}
	f.count++
	if f.id == 0 || id < f.id {
		f.id, f.message = id, text.Line(fault.Error(), longestReason)
	}
}

// record enters a finished game.
func (r *round) record(job *limits.Job, id int, start *game.Game, m *Match, sides [2]*side) error {
	g := m.Game
	rec := newRecord(start, g)
	rec.ID, rec.First, rec.Second, rec.Forfeit = id, sides[0].Name, sides[1].Name, m.Forfeit != nil
	for _, after := range g.Line(start.Depth + 1) {
		rec.Moves = append(rec.Moves, moveRecord(after.Before.Turn, after.Last()))
	}
	if r.solved {
		err := r.review(job, &rec, start, m, sides)
		if job.Refused(err) { // a position can be harder than the start, as when moves add tokens
			r.solved = false
		} else if err != nil {
			return err
		}
	}
	if m.Forfeit != nil {
		sides[m.Forfeit.Seat-1].forfeit(id, m.Forfeit.Fault)
	}
	for i, s := range sides {
		s.countGame(rec.OutcomeFor(i + 1))
		rec.Output += s.printed()
	}
	r.records[id-1] = rec
	r.played++
	return nil
}

// review adds the solver's view to a game's moves, and counts them towards the players' accuracy.
func (r *round) review(job *limits.Job, rec *Record, start *game.Game, m *Match, sides [2]*side) error {
	steps, err := Steps(job, r.Analyzer, m.Game, start.Depth)
	if err != nil {
		return err
	}
	if m.Forfeit != nil && m.Forfeit.Choosing {
		had, err := r.Analyzer.Outcome(job, m.Game.Forfeited)
		if err != nil {
			return err
		}
		sides[m.Forfeit.Seat-1].countMove(had, game.Lost)
	}
	for i, step := range steps {
		rec.Moves[i].addReview(step)
		sides[step.From.Turn-1].countMove(step.Had, step.Kept)
	}
	return nil
}

// countMove counts a move, or a forfeit in place of one, towards the accuracy.
func (t *tally) countMove(had, kept game.Outcome) {
	if had == game.Won {
		t.winnable++
	}
	if kept == game.Won {
		t.kept++
	}
}

// accuracy is the share of won positions in which the win was kept, or nil if there were none.
func (t *tally) accuracy() *float64 {
	if t.winnable == 0 {
		return nil
	}
	return new(float64(t.kept) / float64(t.winnable))
}

func (t *tally) countGame(outcome game.Outcome) {
	switch outcome {
	case game.Won:
		t.wins++
	case game.Drawn:
		t.draws++
	default:
		t.losses++
	}
}

// printed returns what an entrant has printed, with its name before each line.
func (e *entry) printed() string {
	if e.Output == nil {
		return ""
	}
	var out strings.Builder
	for line := range strings.Lines(text.Plain(e.Output())) {
		out.WriteString(e.Name + ": " + strings.TrimSuffix(line, "\n") + "\n")
	}
	return out.String()
}

// standing makes the entrant's row, with an example of its commonest cause of forfeit.
func (e *entry) standing() Standing {
	s := Standing{Name: e.Name, Wins: e.wins, Losses: e.losses, Draws: e.draws, Accuracy: e.accuracy()}
	most := 0
	for _, cause := range slices.Sorted(maps.Keys(e.forfeits)) {
		f := e.forfeits[cause]
		s.Forfeits += f.count
		if f.count > most {
			most, s.Cause, s.Example = f.count, cause, f.message
		}
	}
	return s
}

// report gathers the games that have been played, and ranks the entrants by points.
func (r *round) report() *Report {
	rules := r.Start.Rules
	report := &Report{
		Format: Format, Seed: r.Seed, Interrupted: r.played < len(r.records),
		Rules: RulesRecord{Name: rules.Name, Text: r.RulesText, Misere: rules.Misere, Heaps: r.Start.Heaps},
		Games: slices.DeleteFunc(r.records, func(rec Record) bool { return rec.ID == 0 }),
	}
	for i := range r.entries {
		report.Standings = append(report.Standings, r.entries[i].standing())
	}
	if !r.solved {
		report.dropReviews()
	}
	report.Rank(ByPoints)
	report.Rate()
	return report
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
