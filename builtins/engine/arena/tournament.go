package arena

import (
	"cmp"
	"errors"
	"fmt"
	"hash/fnv"
	"runtime"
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

// mostBrokenLimits is how many limits an entrant may break before it plays no more.
const mostBrokenLimits = 3

// Entrant is an opponent that can be loaded afresh.
type Entrant struct {
	Name string
	// Folder holds its file. It tells apart entrants with one name.
	Folder string
	// Apart says that it runs in a process of its own.
	Apart bool
	// Load returns a *Fault if the script is to blame. The caller holds referee whenever
	// it calls the player, which may let go of it while it waits for another process.
	Load func(job *limits.Job, seed uint64, referee sync.Locker) (Player, error)
	// Output, if set, returns what it has printed since the last call.
	Output func() string
}

// Tournament is every pair of entrants playing the same starts from both seats.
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
	freed   sync.Cond
	starts  []*game.Game
	solved  bool // the solver can rate the moves
	task    *limits.Task
	waiting []pairing
	entries []entry
	records []Record // by ID; those not yet played have none
	played  int
	err     error
}

type pairing struct{ a, b, firstID int }

// An entry is an entrant's progress.
type entry struct {
	Entrant
	tally
	stem   string // seeds its random streams. Unlike Name, it does not depend on who else enters
	busy   bool
	broken int
	last   *Fault // its latest broken limit
}

// Run plays the tournament. If job ends it returns the report so far, and the cause.
func (t Tournament) Run(job *limits.Job) (*Report, error) {
	r := &round{Tournament: t, entries: make([]entry, len(t.Entrants))}
	r.freed.L = r
	if err := r.plan(job); err != nil {
		return nil, err
	}
	r.task = job.Begin("games", len(r.records))
	defer r.task.End()
	lanes := runtime.GOMAXPROCS(0)
	if slices.ContainsFunc(t.Entrants, func(e Entrant) bool { return !e.Apart }) {
		lanes = 1 // they share a random stream, so the order of the games matters
	}
	var wg sync.WaitGroup
	for range lanes {
		wg.Go(func() { r.lane(job.Fork()) })
	}
	wg.Wait()
	if r.err != nil && !errors.Is(r.err, limits.ErrInterrupted) {
		return nil, r.err
	}
	return r.report(), r.err
}

func (r *round) plan(job *limits.Job) (err error) {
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
	named := slices.Clone(r.Entrants)
	distinguish(named)
	for a := range n {
		r.entries[a].Entrant, r.entries[a].stem = named[a], r.Entrants[a].Name
		for b := a + 1; b < n; b++ {
			r.waiting = append(r.waiting, pairing{a, b, 1 + 2*r.Games*len(r.waiting)})
		}
	}
	r.records = make([]Record, 2*r.Games*len(r.waiting))
	_, err = r.Analyzer.Outcome(job, r.Start)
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

// lane plays pairings whose entrants are both free, until none is left.
func (r *round) lane(job *limits.Job) {
	r.Lock()
	defer r.Unlock()
	for len(r.waiting) > 0 && r.err == nil {
		i := slices.IndexFunc(r.waiting, func(p pairing) bool { return !r.entries[p.a].busy && !r.entries[p.b].busy })
		if i < 0 {
			r.freed.Wait()
			continue
		}
		p := r.waiting[i]
		copy(r.waiting[1:], r.waiting[:i])
		r.waiting = r.waiting[1:]
		a, b := &r.entries[p.a], &r.entries[p.b]
		a.busy, b.busy = true, true
		err := r.playPairing(job, p.firstID, a, b)
		a.busy, b.busy, r.err = false, false, cmp.Or(r.err, err)
		r.freed.Broadcast()
	}
}

// A side is an entrant in one pairing.
type side struct {
	*entry
	seed   uint64
	player Player
	fault  *Fault // why it cannot play
}

func (r *round) playPairing(job *limits.Job, id int, a, b *entry) error {
	sides := [2]*side{{entry: a, seed: r.seedFor(a, b, 0)}, {entry: b, seed: r.seedFor(b, a, 1)}}
	for _, start := range r.starts {
		for first := range 2 {
			err := r.play(job, id, start, [2]*side{sides[first], sides[1-first]})
			err = cmp.Or(err, r.task.Step(r.played), r.err)
			if err != nil {
				return err
			}
			id++
		}
	}
	return nil
}

func (r *round) seedFor(own, other *entry, index int) uint64 {
	if own.stem != other.stem {
		index = 0
	}
	hash := fnv.New64a()
	fmt.Fprintf(hash, "%d/%s/%s/%d", r.Seed, own.stem, other.stem, index)
	return hash.Sum64()
}

// ready loads a side's script, if it has none and may have one.
func (s *side) ready(job *limits.Job, referee sync.Locker) (err error) {
	if s.broken >= mostBrokenLimits {
		s.fault = &Fault{s.last.Cause, fmt.Errorf("out after %d broken limits, the last being: %w", mostBrokenLimits, s.last.Err)}
	}
	if s.player == nil && s.fault == nil {
		s.player, err = s.Load(job, s.seed, referee)
	}
	if fault, ok := errors.AsType[*Fault](err); ok {
		s.player, s.fault = nil, fault
		s.suffer(fault)
		return nil
	}
	return err
}

// suffer counts a broken limit. The script's process has ended, so it must be loaded again.
func (s *side) suffer(fault *Fault) {
	if fault != nil && fault.BrokeLimit() {
		s.player, s.last = nil, fault
		s.broken++
	}
}

func (r *round) play(job *limits.Job, id int, start *game.Game, sides [2]*side) error {
	if err := cmp.Or(sides[0].ready(job, r), sides[1].ready(job, r)); err != nil {
		return err
	}
	m := NewMatch(r.Analyzer, start, sides[0].player, sides[1].player)
	if i := slices.IndexFunc(sides[:], func(s *side) bool { return s.fault != nil }); i >= 0 {
		m.Forfeit = &Forfeit{Fault: sides[i].fault, Seat: i + 1}
		m.Game = start.Forfeit(i+1, fmt.Sprintf("%s forfeits unplayed: %v", sides[i].Name, sides[i].fault))
	} else if err := m.Run(job, nil); err != nil {
		return err
	}
	for i, s := range sides {
		s.suffer(m.Broken[i])
	}
	return r.record(job, id, start, m, sides)
}
