package arena

import (
	"cmp"
	"errors"
	"fmt"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/arena/rating"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
)

// DefaultPairs is the most pairs of games that a Comparison plays, unless told otherwise. They nearly always show a lead of 50 Elo.
const DefaultPairs = 1000

// Comparison is two entrants playing pairs of games, one from each side of a start, until it is
// clear which is stronger. Scripts are loaded afresh for each pair, and the pairs are counted
// in a fixed order, so the result depends on the seed and not on the number of cores.
type Comparison struct {
	Entrants []Entrant // two
	Analyzer *solve.Analyzer
	Start    *game.Game
	Pairs    int  // at most
	Fixed    bool // every pair begins at Start
	Seed     int64
}

// Compared is the result of a Comparison. Its lists are in the order of the entrants.
type Compared struct {
	Names [2]string
	// Pairs has the results, as the first entrant sees them. Its methods say who is stronger.
	Pairs rating.Pairs
	// Starts counts the different positions from which those pairs began.
	Starts int
	// Repeating says that it stopped as the starts ran out, and further pairs only repeated earlier ones.
	Repeating   bool
	Interrupted bool
	// Forfeits counts the games that each forfeited, and FirstForfeit has the first such fault, or nil.
	Forfeits     [2]int
	FirstForfeit [2]*Fault
	// Difference is nil if none was found.
	Difference *Difference
}

// A playedPair is the two games from a start. The first entrant began the first of them.
type playedPair [2]playedGame

// A duel is a comparison in progress.
type duel struct {
	Comparison
	*referee
	starts  []*game.Game
	outcome Compared
	choices choices

	finished map[int]playedPair // by number, until those before them have been seen
	seen     int
	over     bool
	// firstTime has the games that each start gave at first, until some start gives others.
	// Up to then the repeats are no evidence, and are held back.
	firstTime []string
	varies    bool
	repeats   []playedPair
}

// errDecided ends the loop over the pairs early.
var errDecided = errors.New("decided")

// Run plays the comparison. After Ctrl-C it returns the outcome so far, with the error.
func (c Comparison) Run(job *limits.Job) (*Compared, error) {
	d := &duel{Comparison: c, referee: newReferee(c.Entrants), finished: map[int]playedPair{}, choices: choices{}}
	job = withSolverPatience(job)
	if err := d.plan(job); err != nil {
		return nil, err
	}
	task := job.Begin("pairs of games", c.Pairs)
	err := d.inParallel(job, c.Pairs, func(job *limits.Job, number int) error {
		pair, err := d.playPair(job, number)
		if err != nil {
			return err
		}
		d.finished[number] = pair
		return cmp.Or(d.catchUp(), task.Step(d.seen))
	})
	task.End()
	d.outcome.Starts = min(len(d.starts), d.outcome.Pairs.Count())
	if err == nil || errors.Is(err, errDecided) {
		d.outcome.Difference, err = d.smallestDifference(job)
	} else {
		d.outcome.Interrupted = true
	}
	if err != nil && (!interrupted(job, err) || d.outcome.Pairs.Count() == 0) {
		return nil, err
	}
	return &d.outcome, err
}

// plan refuses a comparison that cannot be made, and chooses the starts of any other.
func (d *duel) plan(job *limits.Job) (err error) {
	const mostStarts = 100_000
	if len(d.entries) != 2 {
		return fmt.Errorf("it takes two opponents, and these names stand for %d", len(d.entries))
	}
	if d.Pairs < 1 {
		return errors.New("a comparison needs at least one pair of games")
	}
	d.starts, err = chooseStarts(job, d.Start, min(d.Pairs, mostStarts), d.Fixed, d.Seed)
	if err != nil {
		return err
	}
	d.Lock()
	defer d.Unlock()
	for i, c := range d.pairing(0) {
		d.outcome.Names[i] = c.Name
		faults, err := c.screen(job, d.Analyzer, d.starts)
		if err != nil {
			return err
		}
		if faults != nil {
			return fmt.Errorf("%s makes no legal move: %w", c.Name, faults[0])
		}
	}
	return nil
}

// pairing has the two entrants, to be loaded afresh for the pair of games with some number.
func (d *duel) pairing(number int) pairing {
	seed := seedOf(d.Seed, number)
	return pairing{d.contestant(d.entries[0], seed), d.contestant(d.entries[1], seed)}
}

// playPair gives both games the same luck, seat by seat. So two versions play alike up to where they really differ.
func (d *duel) playPair(job *limits.Job, number int) (pair playedPair, err error) {
	contestants := d.pairing(number)
	defer contestants.unload()
	for first := 0; first < 2 && err == nil; first++ {
		pair[first], err = contestants.play(job, d.Analyzer, d.starts[number%len(d.starts)], first, gameSeeds(seedOf(d.Seed), number))
	}
	return pair, err
}

// catchUp goes through the finished pairs in order, and returns errDecided once no more are needed.
func (d *duel) catchUp() error {
	const leastRepeats = 20 // that must all be alike, before the players are taken to use no chance
	for pair, found := d.finished[d.seen]; found && !d.over; pair, found = d.finished[d.seen] {
		delete(d.finished, d.seen)
		d.repeats = append(d.repeats, pair)
		if d.seen < len(d.starts) {
			d.firstTime = append(d.firstTime, pair.key())
		} else if !d.varies {
			d.varies = pair.key() != d.firstTime[d.seen%len(d.starts)]
		}
		for ; len(d.repeats) > 0 && !d.over && (d.seen < len(d.starts) || d.varies); d.repeats = d.repeats[1:] {
			d.count(d.repeats[0])
			d.over = d.outcome.Pairs.Stronger() != 0
		}
		d.seen++
		d.outcome.Repeating = !d.varies && len(d.repeats) > 0
		d.over = d.over || d.outcome.Repeating && len(d.repeats) >= max(leastRepeats, len(d.starts))
	}
	if d.over {
		return errDecided
	}
	return nil
}

// key is the same for two pairs from one start just if their games went alike.
func (p playedPair) key() string {
	var key []byte
	for _, played := range p {
		key = append(played.appendKey(key), byte(played.end.Winner))
	}
	return string(key)
}

// count adds a pair to the outcome.
func (d *duel) count(pair playedPair) {
	halfPoints := 0
	for first, played := range pair {
		halfPoints += int(2 * pointsOf(played.end.Winner.OutcomeFor(1+first)))
		if played.forfeit != nil {
			loser := (first + played.forfeit.Seat - 1) % 2
			d.outcome.Forfeits[loser]++
			d.outcome.FirstForfeit[loser] = cmp.Or(d.outcome.FirstForfeit[loser], played.forfeit.Fault)
		}
		d.choices.note(played, first)
	}
	d.outcome.Pairs[halfPoints]++
}
