package arena

import (
	"fmt"
	"strings"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
)

// longestReason caps a script's error message in a record.
const longestReason = 400

// A recorder writes down the games of a tournament, with the solver's view of each move.
type recorder struct {
	reviewer
	reviewed bool // the solver has rated every move so far
	games    int  // for each pair and seat
	reason   func(*game.Game) string
	place    map[*entry]int
	records  []Record // in the order of their IDs; those not yet played have no players
	count    int      // of those played

	// Most games of a large class are played many times over. They share one list of moves.
	openings map[*game.Game][]MoveRecord
	moves    map[lineOfPlay][]MoveRecord
}

// A lineOfPlay is a start, and the keys of the positions that followed.
type lineOfPlay struct {
	start *game.Game
	keys  string
}

func newRecorder(t Tournament, entries []*entry) *recorder {
	r := &recorder{
		reviewer: newReviewer(t.Analyzer), reviewed: true, games: t.Games, reason: t.Reason,
		place: map[*entry]int{}, records: make([]Record, len(entries)*(len(entries)-1)*t.Games),
		openings: map[*game.Game][]MoveRecord{}, moves: map[lineOfPlay][]MoveRecord{},
	}
	r.unhurried = t.RankBy == ByAccuracy
	for i, e := range entries {
		r.place[e] = i
	}
	return r
}

// index places a game among the records. Pairs come in the order of the entrants, and from each start the earlier entrant begins.
func (r *recorder) index(first, second *entry, number int) int {
	a, b := min(r.place[first], r.place[second]), max(r.place[first], r.place[second])
	pairsBefore := a*len(r.place) - a*(a+1)/2 + b - a - 1
	if r.place[first] == b {
		return 2*(pairsBefore*r.games+number) + 1
	}
	return 2 * (pairsBefore*r.games + number)
}

// record enters a game for every two entries of the programs that played it. number counts the pair's starts.
func (r *recorder) record(job *limits.Job, number int, played playedGame, firsts, seconds program) (err error) {
	rec := newRecord(played.start, played.end, r.reason(played.end))
	if r.openings[played.start] == nil {
		r.openings[played.start] = moveRecords(played.start.Line(1))
	}
	if played.start.Depth > 0 {
		rec.Opening = r.openings[played.start]
	}
	rec.Moves, err = r.movesOf(job, played)
	if err != nil {
		return err
	}
	for _, first := range firsts {
		for _, second := range seconds {
			if first != second {
				r.records[r.index(first, second, number)] = played.signed(rec, [2]*entry{first, second}, [2]*entry{firsts[0], seconds[0]})
				r.count++
			}
		}
	}
	return nil
}

// signed completes a record with the parts that name its players. They stand in for the entries that played.
func (p playedGame) signed(rec Record, players, played [2]*entry) Record {
	rec.First, rec.Second = players[0].Name, players[1].Name
	for i, printed := range p.printed {
		for line := range strings.Lines(text.Plain(printed)) {
			rec.Output += players[i].Name + ": " + strings.TrimSuffix(line, "\n") + "\n"
		}
	}
	if p.forfeit == nil {
		return rec
	}
	loser := players[p.forfeit.Seat-1]
	message := loser.asOwn(p.forfeit.Fault, played[p.forfeit.Seat-1])
	reason := forfeitReason(loser.Name, p.end.Forfeited, message)
	if p.unplayed {
		reason = fmt.Sprintf("%s forfeits unplayed: %s", loser.Name, message)
	}
	rec.Forfeit, rec.Reason, rec.fault = true, text.Line(reason, longestReason), &faultNote{p.forfeit.Cause, message}
	return rec
}

// asOwn words the fault of an entry with the same program as if this one had made it.
func (e *entry) asOwn(fault *Fault, twin *entry) string {
	return text.Line(strings.ReplaceAll(fault.Error(), twin.File, e.File), longestReason)
}

// movesOf lists a game's moves, with their review for as long as the solver keeps up.
func (r *recorder) movesOf(job *limits.Job, played playedGame) ([]MoveRecord, error) {
	const mostShared = 100_000
	key := lineOfPlay{played.start, string(played.appendKey(nil))}
	if moves, known := r.moves[key]; known {
		return moves, nil
	}
	line := played.end.Line(played.start.Depth + 1)
	moves := moveRecords(line)
	if r.reviewed {
		var steps []Step
		err := r.spend(job, len(line), func(job *limits.Job) (err error) {
			steps, err = Steps(job, r.analyzer, played.end, played.start.Depth)
			return err
		})
		if job.Refused(err) {
			r.reviewed = false
		} else if err != nil {
			return nil, err
		}
		for i, step := range steps {
			moves[i].addReview(step)
		}
	}
	if len(r.moves) < mostShared {
		r.moves[key] = moves
	}
	return moves, nil
}

// moveRecords lists the move that led to each game of a line. The list is never nil.
func moveRecords(line []*game.Game) []MoveRecord {
	moves := make([]MoveRecord, len(line))
	for i, after := range line {
		moves[i] = moveRecord(after.Before.Turn, after.Last())
	}
	return moves
}
