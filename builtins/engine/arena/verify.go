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

// Verification is the result of VerifyEntrant.
type Verification struct {
	// Reachable counts the unfinished positions, and Covered those that were tried.
	Reachable, Covered int
	// Failed is the smallest game in which the player went wrong, or nil. It
	// either forfeited there or made the bad move of Step.
	Failed  *game.Game
	Forfeit *Forfeit
	Step    Step
	// Read is the fields that the hooks read, and so those that tell positions apart.
	Read game.Fields
}

// VerifyEntrant loads the one entrant in a list, and verifies it. If it does not
// load, it forfeits at the start.
func VerifyEntrant(job *limits.Job, entrants []Entrant, a *solve.Analyzer, start *game.Game, seed uint64) (Verification, error) {
	if len(entrants) != 1 {
		return Verification{}, fmt.Errorf("it takes one opponent, and that names %d", len(entrants))
	}
	var referee sync.Mutex
	referee.Lock()
	defer referee.Unlock()
	p, err := entrants[0].Load(job, seed, &referee)
	if fault, ok := errors.AsType[*Fault](err); ok {
		return Verification{Failed: start, Forfeit: &Forfeit{Fault: fault, Seat: start.Turn}}, nil
	} else if err != nil {
		return Verification{}, err
	}
	return verify(job, p, a, start)
}

// verify tries a player in both seats of every position that can follow from
// start, from the fewest tokens up, until it forfeits or worsens its outcome.
func verify(job *limits.Job, p Player, a *solve.Analyzer, start *game.Game) (v Verification, err error) {
	if _, err := a.Outcome(job, start); err != nil {
		return v, err
	}
	games, err := reachable(job, start, &v.Read)
	if err != nil {
		return v, err
	}
	slices.SortStableFunc(games, func(a, b trial) int {
		return cmp.Or(cmp.Compare(a.Heaps.Tokens(), b.Heaps.Tokens()), slices.Compare(a.Heaps, b.Heaps))
	})
	covered, all := map[string]bool{}, map[string]bool{}
	for _, g := range games {
		all[seatless(g.Game, v.Read)] = true
	}
	v.Reachable = len(all)
	task := job.Begin("positions verified", len(games))
	defer task.End()
	for i := 0; i < len(games) && v.Failed == nil && err == nil; i++ {
		covered[seatless(games[i].Game, v.Read)] = true
		err = task.Step(i)
		if err == nil {
			err = v.try(job, p, a, games[i])
		}
	}
	v.Covered = len(covered)
	return v, err
}

// A trial is a game to move in, and the game that it began as.
type trial struct {
	*game.Game
	start *game.Game
}

func swapSeats(p game.Position) game.Position {
	p.Turn, p.Taken = 3-p.Turn, [2]int{p.Taken[1], p.Taken[0]}
	return p
}

// seatless is a key that ignores which seat is which.
func seatless(g *game.Game, read game.Fields) string {
	p := g.Position
	if p.Turn == 2 {
		p = swapSeats(p)
	}
	return string(p.AppendKey(nil, read))
}

func (v *Verification) try(job *limits.Job, p Player, a *solve.Analyzer, t trial) (err error) {
	m := NewMatch(a, t.Game, p, nil)
	err = m.settle(t.Turn, p.Start(job, a, t.start, t.Turn))
	if err == nil && m.Forfeit == nil {
		err = m.Step(job)
	}
	v.Forfeit = m.Forfeit
	if err == nil && m.Forfeit == nil {
		v.Step, err = Judge(job, a, m.Game)
	}
	if v.Forfeit != nil || v.Step.Better != nil {
		v.Failed = t.Game
	}
	return err
}

// reachable lists the unfinished games that follow from start, with either seat moving first.
func reachable(job *limits.Job, given *game.Game, read *game.Fields) ([]trial, error) {
	start := new(*given)
	start.Rules = given.Rules.Noting(read)
	other, err := game.New(job, start.Rules, swapSeats(start.Position))
	if err != nil {
		return nil, err
	}
	for {
		fields := *read
		games, err := explore(job, []trial{{start, start}, {other, other}}, fields|game.Turn)
		if err != nil || fields == *read { // else positions that it took for one may differ
			return slices.DeleteFunc(games, trial.Over), err
		}
	}
}

func explore(job *limits.Job, games []trial, fields game.Fields) ([]trial, error) {
	const gameBytes = 400
	task := job.Begin("positions found", 0)
	defer task.End()
	seen := map[string]bool{}
	for _, g := range games {
		seen[string(g.AppendKey(nil, fields))] = true
	}
	var key []byte
	for i := 0; i < len(games); i++ {
		moves, err := games[i].Moves(job)
		if err == nil {
			games, err = limits.Grow(job, "this verification", games, len(moves), gameBytes)
		}
		for j := 0; j < len(moves) && err == nil; j++ {
			after := games[i].After(moves[j])
			key = after.AppendKey(key[:0], fields)
			if !seen[string(key)] {
				var next *game.Game
				next, err = games[i].Play(job, moves[j])
				seen[string(key)], games = true, append(games, trial{next, games[i].start})
			}
		}
		err = cmp.Or(err, task.Step(i))
		if err != nil {
			return nil, err
		}
	}
	return games, nil
}
