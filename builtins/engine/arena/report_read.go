package arena

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"nimlab/builtins/base/text"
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
	if !slices.ContainsFunc(report.Standings, func(s Standing) bool { return s.Rank != nil }) {
		report.Rate() // version 0.1.0 stored neither ranks nor ratings
	}
	report.Rank(report.RankedBy)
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

// checkStandings checks that the standings are what the games add up to.
func (r *Report) checkStandings() error {
	tallies, listed := talliesOf(r.Games), make(map[string]bool, len(r.Standings))
	for _, s := range r.Standings {
		if s.Name == "" || listed[s.Name] {
			return fmt.Errorf("the name %q in the standings is empty or is there twice", text.Clip(s.Name, 60))
		}
		listed[s.Name] = true
	}
	for i := range r.Games {
		for _, name := range r.Games[i].Names() {
			if !listed[name] {
				return fmt.Errorf("game %d: %q is not in the standings", r.Games[i].ID, text.Clip(name, 60))
			}
		}
	}
	for _, s := range r.Standings {
		if what := s.differsFrom(cmp.Or(tallies[s.Name], new(tally)), r.Interrupted); what != "" {
			return fmt.Errorf("the standings and the games differ on the %s of %q", what, text.Clip(s.Name, 60))
		}
	}
	return nil
}

// differsFrom names the part of a row that does not fit the player's games, or returns "".
func (s Standing) differsFrom(t *tally, interrupted bool) string {
	if s.Wins != t.wins || s.Draws != t.draws || s.Losses != t.losses || s.SetAside && s.Games() > 0 || !s.SetAside && s.Forfeits != t.forfeits {
		return "results"
	}
	// Older releases counted only some forfeits towards the accuracy, and also the moves of a game that Ctrl-C cut short.
	countedAlike := s.Forfeits == 0 && !interrupted
	stated, counted := ByAccuracy.of(s), ByAccuracy.of(Standing{Accuracy: t.accuracy()})
	if countedAlike && math.Abs(stated-counted) > 1e-9 || s.Accuracy != nil && stated < 0 {
		return "accuracy"
	}
	const widest = 1_000_000
	if s.Rating == nil || s.RatingLow == nil || s.RatingHigh == nil {
		if s.RatingLow != nil || s.RatingHigh != nil || s.Rating != nil && max(*s.Rating, -*s.Rating) > widest {
			return "rating"
		}
	} else if !slices.IsSorted([]int{-widest, *s.RatingLow, *s.Rating, *s.RatingHigh, widest}) {
		return "rating"
	}
	return ""
}
