package arena

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
)

// ReadReport reads a stored report, and refuses one that is damaged or of a newer format.
//
// The rules are not stored, so it cannot tell whether a move was legal. But a
// report says most things twice, and it checks that the two agree: each move with
// the one before, the last move with the winner, and the games with the standings.
func ReadReport(stored string) (*Report, error) {
	data := []byte(text.Decode(stored))
	var head struct {
		Format *int            `json:"format"`
		Seed   json.RawMessage `json:"seed"`
	}
	err := json.Unmarshal(data, &head)
	switch {
	case err != nil:
		return nil, damaged(err)
	case head.Format == nil || *head.Format < 1:
		return nil, errors.New(`it is not a saved tournament: it has no valid "format"`)
	case *head.Format > Format:
		return nil, fmt.Errorf("it has format %d, from a newer nimlab; this one reads up to format %d", *head.Format, Format)
	}
	report := &Report{RankedBy: ByPoints}
	err = json.Unmarshal(data, report)
	if err == nil {
		err = report.check()
	}
	if err == nil && head.Seed == nil {
		err = errors.New(`"seed" is missing`)
	}
	if err != nil {
		return nil, damaged(err)
	}
	return report, nil
}

func damaged(err error) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf("found %s where %q should be", wrong.Value, cmp.Or(wrong.Field, "the report"))
	}
	return fmt.Errorf("it is damaged: %w", err)
}

func (r *Report) check() error {
	if r.Games == nil || r.Standings == nil {
		return errors.New(`"games" or "standings" is missing`)
	}
	ids := make(map[int]bool, len(r.Games))
	for i := range r.Games {
		rec := &r.Games[i]
		_, _, err := rec.Steps()
		if err == nil {
			err = rec.checkEnding(r.Rules)
		}
		if err == nil && ids[rec.ID] {
			err = errors.New("another game has the same id")
		}
		if err != nil {
			return fmt.Errorf("game %d: %w", rec.ID, err)
		}
		ids[rec.ID] = true
	}
	if r.Rules.Text == "" || r.Rules.Heaps.Check() != nil {
		return errors.New(`"rules" lacks its text or its heaps`)
	}
	if r.RankedBy != ByPoints && r.RankedBy != ByAccuracy {
		return fmt.Errorf(`"ranked_by" is %q, and should be "points" or "accuracy"`, text.Clip(string(r.RankedBy), 20))
	}
	return r.checkStandings()
}

// A recount is a player's results as the stored games show them.
type recount struct {
	tally
	gamesForfeited int
}

func (c *recount) add(rec *Record, seat int) {
	c.countGame(rec.OutcomeFor(seat))
	if rec.Forfeit && rec.OutcomeFor(seat) == game.Lost {
		c.gamesForfeited++
	}
	for _, m := range rec.Moves {
		if m.Player == seat {
			c.countMove(outcomeNamed(m.Had), outcomeNamed(m.Kept))
		}
	}
}

// checkStandings checks that the standings are what the games add up to.
func (r *Report) checkStandings() error {
	recounts := make(map[string]*recount, len(r.Standings))
	for _, s := range r.Standings {
		if s.Name == "" || recounts[s.Name] != nil {
			return fmt.Errorf("the name %q in the standings is empty or is there twice", text.Clip(s.Name, 60))
		}
		recounts[s.Name] = new(recount)
	}
	for i := range r.Games {
		for seat, name := range r.Games[i].Names() {
			if recounts[name] == nil {
				return fmt.Errorf("game %d: %q is not in the standings", r.Games[i].ID, text.Clip(name, 60))
			}
			recounts[name].add(&r.Games[i], seat+1)
		}
	}
	for _, s := range r.Standings {
		c := recounts[s.Name]
		if s.Wins != c.wins || s.Draws != c.draws || s.Losses != c.losses || s.Forfeits != c.gamesForfeited {
			return fmt.Errorf("the standings and the games differ on the results of %q", text.Clip(s.Name, 60))
		}
		// The accuracy also counts forfeits, and moves of a game that Ctrl-C cut short. Neither is stored as a move.
		allStored := s.Forfeits == 0 && !r.Interrupted
		stated, counted := ByAccuracy.of(s), ByAccuracy.of(Standing{Accuracy: c.accuracy()})
		if allStored && math.Abs(stated-counted) > 1e-9 || s.Accuracy != nil && stated < 0 {
			return fmt.Errorf("the standings and the games differ on the accuracy of %q", text.Clip(s.Name, 60))
		}
	}
	return nil
}
