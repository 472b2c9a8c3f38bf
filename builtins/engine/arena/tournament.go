package arena

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
)

// DefaultGames is how many starts each pair plays, unless told otherwise.
const DefaultGames = 10

// DrawSeed makes a random number into a seed that is short enough to type.
func DrawSeed(random uint64) int { return int(random % 1_000_000) }

// Tournament is every pair of entrants playing the same starts from both seats.
//
// A pair's games depend on the seed and their two names alone. Scripts are loaded
// afresh for each pair, each game has a seed of its own, and the games are played in
// an order that follows the names. The order of Entrants only numbers the games.
type Tournament struct {
	Entrants  []Entrant
	Analyzer  *solve.Analyzer
	Start     *game.Game
	RulesText string // the rules in words, for the report
	Games     int    // starts for each pair
	Fixed     bool   // all of them are Start
	Seed      int64
}

// A round is a tournament in progress. Its mutex is the referee's.
type round struct {
	Tournament
	sync.Mutex
	freed     sync.Cond // signalled when a pairing ends
	starts    []*game.Game
	solved    bool // the solver can rate the moves
	mostMoves int  // in one game
	task      *limits.Task
	entries   []entry
	schedule  *schedule
	records   []Record // by ID; those not yet played have none
	played    int
	err       error
}

// Run plays the tournament. If job ends it returns the report so far, and the cause.
func (t Tournament) Run(job *limits.Job) (*Report, error) {
	r := &round{Tournament: t}
	r.freed.L = r
	if err := r.plan(job); err != nil {
		return nil, err
	}
	r.task = job.Begin("games", len(r.records))
	defer r.task.End()
	onEachCore(job, t.Entrants, r.lane)
	if r.err != nil && !errors.Is(r.err, limits.ErrInterrupted) {
		return nil, r.err
	}
	return r.report(), r.err
}

// plan refuses a tournament that cannot be held, and prepares any other.
func (r *round) plan(job *limits.Job) error {
	const recordBytes = 1000
	n := len(r.Entrants)
	switch {
	case n < 2:
		return fmt.Errorf("a tournament needs at least two opponents, and has %d", n)
	case r.Games < 1:
		return errors.New("a tournament needs at least one game for each pair")
	case r.Start.Over():
		return errors.New("the game is over before it starts")
	}
	if err := job.Reserve("this tournament", limits.Bytes(n*(n-1))*limits.Bytes(r.Games)*recordBytes); err != nil {
		return err
	}
	r.mostMoves = mostMoves(job, r.Entrants)
	if err := checkLength(job, r.Start, r.mostMoves); err != nil {
		return err
	}
	r.entries = enter(r.Entrants)
	r.schedule = newSchedule(r.entries)
	r.records = make([]Record, n*(n-1)*r.Games)
	_, err := r.Analyzer.Outcome(job, r.Start)
	if err != nil && !job.Refused(err) {
		return err
	}
	r.solved = err == nil
	if r.Fixed {
		r.starts = slices.Repeat([]*game.Game{r.Start}, r.Games)
		return nil
	}
	r.starts, err = starts(job, r.Start, r.Games, uint64(r.Seed))
	return err
}

// lane plays pairings until none is left.
func (r *round) lane(job *limits.Job) {
	r.Lock()
	defer r.Unlock()
	for r.schedule.waiting > 0 && r.err == nil {
		pair, ok := r.schedule.take()
		if !ok {
			r.freed.Wait()
			continue
		}
		err := r.playPairing(job, pair)
		r.err = cmp.Or(r.err, err)
		r.schedule.release(pair)
		r.freed.Broadcast()
	}
}

// gameID numbers the game from some start in which the entry first moves first.
// Pairs come in the order of the entrants, and from each start the earlier entrant begins.
func (r *round) gameID(first, second, start int) int {
	a, b := min(first, second), max(first, second)
	pairsBefore := a*len(r.entries) - a*(a+1)/2 + b - a - 1
	id := 1 + 2*(pairsBefore*r.Games+start)
	if first == b {
		id++
	}
	return id
}

func (r *round) playPairing(job *limits.Job, pair pairing) error {
	a, b := &r.entries[pair[0]], &r.entries[pair[1]]
	seed := seedOf(r.Seed, a.stem, b.stem)
	sides := [2]*side{{entry: a, seed: seedOf(seed, 0)}, {entry: b, seed: seedOf(seed, 1)}}
	for number := range 2 * r.Games {
		start, first := number/2, number%2
		seated := [2]*side{sides[first], sides[1-first]}
		err := undisturbed(func() error {
			return r.play(job, r.gameID(pair[first], pair[1-first], start), r.starts[start], seated, number)
		}, seated[:]...)
		err = cmp.Or(err, r.task.Step(r.played), r.err)
		if err != nil {
			return err
		}
	}
	return nil
}

// play plays and records one game. number counts it among the games of its pair.
func (r *round) play(job *limits.Job, id int, start *game.Game, sides [2]*side, number int) error {
	const spread = 0x9e3779b97f4a7c15 // odd, so each number gives another seed, and far from the last
	for _, s := range sides {
		if err := s.ready(job, r); err != nil {
			return err
		}
	}
	m := NewMatch(r.Analyzer, start, sides[0].player, sides[1].player)
	if absent := slices.IndexFunc(sides[:], func(s *side) bool { return s.fault != nil }); absent >= 0 {
		s := sides[absent]
		m.Forfeit = &Forfeit{Fault: s.fault, Seat: absent + 1}
		m.Game = start.Forfeit(absent+1, fmt.Sprintf("%s forfeits unplayed: %v", s.Name, s.fault))
		return r.record(job, id, start, m, sides)
	}
	for i, s := range sides {
		s.reseed(s.seed + spread*uint64(number+1))
		m.audited[i] = s.failures >= mostAudits
	}
	err := m.Run(job, func(g *game.Game) error {
		if g.Depth-start.Depth >= r.mostMoves && !g.Over() {
			return tooLong(fmt.Sprintf("the game of %s against %s is not over", sides[0].Name, sides[1].Name), r.mostMoves)
		}
		return nil
	})
	if err != nil {
		return err
	}
	for i, s := range sides {
		s.countBroken(m.Broken[i])
	}
	if m.Forfeit != nil {
		sides[m.Forfeit.Seat-1].failures++
	}
	return r.record(job, id, start, m, sides)
}
