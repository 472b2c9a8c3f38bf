package arena

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/arena/positions"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
)

// DefaultGames is how many starts each pair plays, unless told otherwise.
const DefaultGames = 10

// DrawSeed makes a random number into a seed that is short enough to type.
func DrawSeed(random uint64) int { return int(random % 1_000_000) }

// Tournament is every pair of entrants playing the same starts from both seats.
//
// A pair's games depend on the seed and on the two programs alone, and not on their names
// or on who else enters: scripts are loaded afresh for each pair, and each game has a seed of
// its own. The order of Entrants only numbers the games.
type Tournament struct {
	Entrants []Entrant
	Analyzer *solve.Analyzer
	Start    *game.Game
	Games    int  // starts for each pair
	Fixed    bool // all of them are Start
	Seed     int64
	// RulesText states the rules for the report, and Reason says there why a game ended.
	RulesText string
	Reason    func(*game.Game) string
	// RankBy is ByPoints if it is "". ByAccuracy waits for the solver, however long it takes.
	RankBy Measure
}

// A roundRobin is a tournament in progress.
type roundRobin struct {
	Tournament
	*referee
	starts   []*game.Game
	recorder *recorder
	task     *limits.Task
}

// A program is the entries that are bound to play alike. The first plays for them all, so
// they tie exactly even if the clock has a say in their moves.
type program []*entry

// Run plays the tournament. After Ctrl-C it returns the report so far, with the error.
func (t Tournament) Run(job *limits.Job) (*Report, error) {
	r := &roundRobin{Tournament: t, referee: newReferee(t.Entrants)}
	if err := r.plan(job); err != nil {
		return nil, err
	}
	r.introduceRivals()
	job = withSolverPatience(job)
	programs := programsOf(r.entries)
	err := r.inParallel(job, len(programs), func(job *limits.Job, i int) error { return r.admit(job, programs[i]) })
	if err != nil {
		return nil, err
	}
	isSetAside := func(e *entry) bool { return e.setAside != nil }
	programs = slices.DeleteFunc(programs, func(p program) bool { return isSetAside(p[0]) })
	r.recorder = newRecorder(t, slices.DeleteFunc(slices.Clone(r.entries), isSetAside))
	r.task = job.Begin("games", len(r.recorder.records))
	defer r.task.End()
	pairs := pairsOf(programs)
	err = r.inParallel(job, len(pairs), func(job *limits.Job, i int) error { return r.playPair(job, pairs[i][0], pairs[i][1]) })
	if err != nil && !interrupted(job, err) {
		return nil, err
	}
	return r.report(err != nil), err
}

// plan refuses a tournament that cannot be held, and chooses the starts of any other.
func (r *roundRobin) plan(job *limits.Job) (err error) {
	const recordBytes = 1000
	n := len(r.Entrants)
	switch {
	case n < 2:
		return fmt.Errorf("a tournament needs at least two opponents, and has %d", n)
	case r.Games < 1:
		return errors.New("a tournament needs at least one game for each pair")
	}
	if err := job.Reserve("this tournament", limits.Bytes(n*(n-1))*limits.Bytes(r.Games)*recordBytes); err != nil {
		return err
	}
	r.starts, err = chooseStarts(job, r.Start, r.Games, r.Fixed, r.Seed)
	return err
}

// chooseStarts returns up to count different starts, or refuses a game that cannot be played out.
func chooseStarts(job *limits.Job, start *game.Game, count int, fixed bool, seed int64) ([]*game.Game, error) {
	if start.Over() {
		return nil, errors.New("the game is over before it starts")
	}
	if err := positions.CheckLength(job, start); err != nil || fixed {
		return []*game.Game{start}, err
	}
	return positions.Starts(job, start, count, uint64(seed))
}

// programsOf groups the entries, in an order that is the same in whatever order they came.
func programsOf(entries []*entry) (programs []program) {
	sorted := slices.SortedFunc(slices.Values(entries), func(a, b *entry) int {
		return cmp.Or(cmp.Compare(a.textSeed, b.textSeed), cmp.Compare(a.Program, b.Program), cmp.Compare(a.Name, b.Name))
	})
	for i, e := range sorted {
		if i == 0 || e.Program == "" || e.Program != sorted[i-1].Program {
			programs = append(programs, nil)
		}
		programs[len(programs)-1] = append(programs[len(programs)-1], e)
	}
	return programs
}

// pairsOf lists every two programs, and with itself each that was entered more than once.
func pairsOf(programs []program) (pairs [][2]program) {
	for i, a := range programs {
		if len(a) > 1 {
			pairs = append(pairs, [2]program{a, a})
		}
		for _, b := range programs[i+1:] {
			pairs = append(pairs, [2]program{a, b})
		}
	}
	return pairs
}

// admit sets a program aside if it fails the screen. One that loops for
// ever thus costs a few seconds in all, and not as many for each opponent.
func (r *roundRobin) admit(job *limits.Job, p program) error {
	faults, err := r.contestant(p[0], seedOf(r.Seed, p[0].textSeed)).screen(job, r.Analyzer, r.starts)
	for _, e := range p {
		for _, fault := range faults {
			e.setAside = append(e.setAside, faultNote{fault.Cause, e.asOwn(fault, p[0])})
		}
	}
	return err
}

// playPair plays each start from both seats. A program against itself needs just one game for both.
func (r *roundRobin) playPair(job *limits.Job, a, b program) error {
	seed := seedOf(r.Seed, a[0].textSeed, b[0].textSeed)
	programs, orders := [2]program{a, b}, 2
	if a[0] == b[0] {
		orders = 1
	}
	contestants := pairing{r.contestant(a[0], seedOf(seed, 0)), r.contestant(b[0], seedOf(seed, 1))}
	defer contestants.unload()
	for number := range r.Games {
		for first := range orders {
			played, err := contestants.play(job, r.Analyzer, r.starts[number%len(r.starts)], first, gameSeeds(seed, number))
			if err == nil {
				err = r.recorder.record(job, number, played, programs[first], programs[1-first])
			}
			if err = cmp.Or(err, r.task.Step(r.recorder.count)); err != nil {
				return err
			}
		}
	}
	return nil
}

// gameSeeds gives the seeds of the two seats in a pair's games from one start. As both
// games get the same, luck favours a seat and not a player.
func gameSeeds(pairSeed uint64, number int) [2]uint64 {
	const spread = 0x9e3779b97f4a7c15 // odd, so each number gives another seed, and far from the last
	return [2]uint64{pairSeed + spread*uint64(2*number+1), pairSeed + spread*uint64(2*number+2)}
}
