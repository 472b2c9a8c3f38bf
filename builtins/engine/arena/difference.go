package arena

import (
	"cmp"
	"maps"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/arena/positions"
	"nimlab/builtins/engine/game"
)

// Difference is a position of a Comparison in which one entrant went wrong, and the other does better.
type Difference struct {
	Mistake
	// Wrong is the index of the entrant who made the mistake.
	Wrong int
	// Instead is the other's move there.
	Instead Step
}

// A choice is what an entrant did in a position of one of its games.
type choice struct {
	entrant int
	start   *game.Game
	answer
}

// choices holds different choices, by their entrant and their two positions.
type choices map[choiceKey]choice

type choiceKey struct {
	entrant     int
	from, after string
}

// note adds the last choices of a game, which the entrant first began.
func (c choices) note(played playedGame, first int) {
	const lastMoves, mostChoices = 200, 100_000
	add := func(made answer) {
		key := choiceKey{entrant: (first + made.from.Turn - 1) % 2, from: made.from.Key()}
		if made.after != nil {
			key.after = made.after.Key()
		}
		c[key] = cmp.Or(c[key], choice{key.entrant, played.start, made})
	}
	end := cmp.Or(played.end.Forfeited, played.end)
	for _, after := range end.Line(max(played.start.Depth, end.Depth-lastMoves) + 1) {
		add(answer{from: after.Before, after: after})
	}
	if played.forfeit != nil && !end.Over() && end.Turn == played.forfeit.Seat {
		add(answer{from: end, forfeit: played.forfeit.Fault})
	}
	if len(c) > mostChoices {
		for _, key := range c.smallestFirst()[mostChoices/2:] {
			delete(c, key)
		}
	}
}

func (c choices) smallestFirst() []choiceKey {
	return slices.SortedFunc(maps.Keys(c), func(a, b choiceKey) int {
		return cmp.Or(positions.BySize(c[a].from, c[b].from), cmp.Compare(a.from, b.from), cmp.Compare(a.entrant, b.entrant), cmp.Compare(a.after, b.after))
	})
}

// A differenceSearch asks the two entrants about single positions, and has the solver rate their moves.
type differenceSearch struct {
	contestants pairing
	solver      reviewer
}

// smallestDifference finds a difference in the games, and then looks for a smaller one
// in positions that the games may have passed by. It goes as far as the solver reaches.
func (d *duel) smallestDifference(job *limits.Job) (*Difference, error) {
	const mostSmaller = 200
	if program := d.entries[0].Program; program != "" && program == d.entries[1].Program {
		return nil, nil // only luck could make them choose differently
	}
	d.Lock()
	defer d.Unlock()
	s := &differenceSearch{d.pairing(0), newReviewer(d.Analyzer)}
	defer s.contestants.unload()
	found, err := s.inGames(job, d.choices)
	var smaller []positions.Trial
	if found != nil {
		smaller, err = positions.NewSampler(d.Start, uint64(d.Seed)).Draw(job, mostSmaller, found.Game.Heaps.Tokens())
	}
	for i := 0; i < len(smaller) && err == nil && positions.BySize(smaller[i].Game, found.Game) < 0; i++ {
		var here *Difference
		here, err = s.at(job, smaller[i].Start, smaller[i].Game, [2]*answer{})
		found = cmp.Or(here, found)
	}
	if job.Refused(err) {
		err = nil
	}
	return found, err
}

// inGames goes through the mistakes that were made, smallest first, until the other entrant does better at one.
func (s *differenceSearch) inGames(job *limits.Job, made choices) (*Difference, error) {
	const mostMistakes = 200
	mistakes := 0
	for _, key := range made.smallestFirst() {
		c := made[key]
		if step, err := s.solver.judge(job, c.answer); err != nil {
			return nil, err
		} else if step.Kept >= step.Had {
			continue
		}
		var known [2]*answer
		known[c.entrant] = &c.answer
		mistakes++
		if found, err := s.at(job, c.start, c.from, known); found != nil || err != nil || mistakes == mostMistakes {
			return found, err
		}
	}
	return nil, nil
}

// at returns the difference between the entrants in g, or nil. It asks those whose answer is not known.
func (s *differenceSearch) at(job *limits.Job, start, g *game.Game, known [2]*answer) (_ *Difference, err error) {
	var answers [2]answer
	var steps [2]Step
	for i, c := range s.contestants {
		if known[i] != nil {
			answers[i] = *known[i]
		} else if answers[i], err = c.ask(job, s.solver.analyzer, start, g); err != nil || !answers[i].ran {
			return nil, err
		}
		if steps[i], err = s.solver.judge(job, answers[i]); err != nil {
			return nil, err
		}
	}
	for i, step := range steps {
		if other := steps[1-i]; step.Kept < other.Kept {
			return &Difference{Mistake: *answers[i].mistake(step), Wrong: i, Instead: other}, nil
		}
	}
	return nil, nil
}
