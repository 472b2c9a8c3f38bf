package arena

import (
	"cmp"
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
	rec := Record{
		ID: id, First: sides[0].Name, Second: sides[1].Name, Start: start.Heaps, State: start.State,
		Moves: []MoveRecord{}, Winner: WinnerRecord(g.Winner), Reason: text.Line(g.Reason, longestReason),
		Forfeit: m.Forfeit != nil,
	}
	for _, after := range start.Line(1) {
		rec.Opening = append(rec.Opening, moveRecord(after.Before.Turn, after.Last()))
	}
	for _, after := range g.Line(start.Depth + 1) {
		move := moveRecord(after.Before.Turn, after.Last())
		if r.solved {
			step, err := Judge(job, r.Analyzer, after)
			if err != nil {
				return err
			}
			move.rate(step)
			sides[move.Player-1].rate(step.Had, step.Kept)
		}
		rec.Moves = append(rec.Moves, move)
	}
	if f := m.Forfeit; f != nil {
		if f.Choosing && r.solved {
			had, err := r.Analyzer.Outcome(job, g.Forfeited)
			if err != nil {
				return err
			}
			sides[f.Seat-1].rate(had, game.Lost)
		}
		sides[f.Seat-1].forfeit(id, f.Fault)
	}
	for i, s := range sides {
		s.score(g.Winner, i+1)
		rec.Output += s.printed()
	}
	r.records[id-1] = rec
	r.played++
	return nil
}

func (t *tally) rate(had, kept game.Outcome) {
	if had == game.Won {
		t.winnable++
	}
	if kept == game.Won {
		t.kept++
	}
}

func (t *tally) score(winner game.Winner, seat int) {
	switch winner {
	case game.Draw:
		t.draws++
	case game.Winner(seat):
		t.wins++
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

func (e *entry) standing() Standing {
	s := Standing{Name: e.Name, Wins: e.wins, Losses: e.losses, Draws: e.draws}
	if e.winnable > 0 {
		s.Accuracy = new(float64(e.kept) / float64(e.winnable))
	}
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
	accuracy := func(s Standing) float64 { return *cmp.Or(s.Accuracy, new(-1.0)) }
	slices.SortFunc(report.Standings, func(a, b Standing) int {
		return cmp.Or(cmp.Compare(b.Points(), a.Points()), cmp.Compare(accuracy(b), accuracy(a)), cmp.Compare(a.Name, b.Name))
	})
	return report
}
