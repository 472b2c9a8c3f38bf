package arena

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// longestHistory is the most moves that lead to a trial. A worker must hold them all.
const longestHistory = 10_000

// A trial is one position, with one seat to move.
type trial struct {
	*game.Game
	// start is the game that it began as.
	start *game.Game
	// position numbers it, from 0. The trial that differs only in the seat shares the number.
	position int
}

// trials is every unfinished game that can follow from a start, with either seat
// moving first, from the fewest tokens up.
type trials struct {
	list      []trial
	positions int
	// read is the fields that the hooks read, and so those that tell positions apart.
	read game.Fields
}

func findTrials(job *limits.Job, start *game.Game) (*trials, error) {
	t := new(trials)
	first := new(*start)
	first.Rules = start.Rules.Noting(&t.read)
	second, err := game.New(job, first.Rules, first.SwapSeats())
	if err != nil {
		return nil, err
	}
	// Once a hook reads a new field, positions that were taken for one may differ, so the search starts again.
	for settled := false; !settled; {
		fields := t.read
		t.list, err = explore(job, []*game.Game{first, second}, fields|game.Turn, math.MaxInt)
		if err != nil {
			return nil, err
		}
		settled = fields == t.read
	}
	t.list = slices.DeleteFunc(t.list, trial.Over)
	slices.SortStableFunc(t.list, func(a, b trial) int {
		return cmp.Or(cmp.Compare(a.Heaps.Tokens(), b.Heaps.Tokens()), slices.Compare(a.Heaps, b.Heaps))
	})
	t.numberPositions()
	return t, job.Stopped()
}

func (t *trials) numberPositions() {
	numbers := map[string]int{}
	var key []byte
	for i := range t.list {
		p := t.list[i].Position
		if p.Turn == 2 {
			p = p.SwapSeats()
		}
		key = appendKey(key[:0], &p, t.read)
		number, known := numbers[string(key)]
		if !known {
			number = len(numbers)
			numbers[string(key)] = number
		}
		t.list[i].position = number
	}
	t.positions = len(numbers)
}

// appendKey appends bytes that are equal for two positions just if they are bound to end alike.
func appendKey(key []byte, p *game.Position, fields game.Fields) []byte {
	return p.AppendKey(binary.AppendVarint(key, int64(p.Lead())), fields)
}

// explore lists the games that follow from some starts, nearest first, until it has
// most or a few more. Of those that agree in the heaps, the state, the lead in points and some fields, it keeps one.
func explore(job *limits.Job, starts []*game.Game, fields game.Fields, most int) (found []trial, err error) {
	task := job.Begin("positions found", 0)
	defer task.End()
	seen := map[string]bool{}
	for _, g := range starts {
		found = append(found, trial{Game: g, start: g})
		seen[string(appendKey(nil, &g.Position, fields))] = true
	}
	var key []byte
	for i := 0; i < len(found) && len(found) < most; i++ {
		from := found[i]
		if tokens := from.Heaps.Tokens(); tokens > max(game.MaxTokens/2, from.start.Heaps.Tokens()) {
			return nil, &limits.LimitError{Message: fmt.Sprintf("not every position can be tried: from %s the heaps can grow past the limit of 2^52 tokens",
				from.start.Phrase())}
		}
		moves, err := from.Moves(job)
		if err == nil {
			found, err = limits.Grow(job, "the list of positions to try", found, len(moves), gameBytes)
		}
		err = cmp.Or(err, task.Step(i))
		if err != nil {
			return nil, err
		}
		for _, move := range moves {
			move.Earned, err = from.Rules.Earns(job, &from.Position, move)
			if err != nil {
				return nil, err
			}
			after := from.After(move)
			key = appendKey(key[:0], &after, fields)
			if seen[string(key)] {
				continue
			}
			next, err := from.Play(job, move)
			if err != nil {
				return nil, err
			}
			if next.Depth-from.start.Depth > longestHistory {
				next = &game.Game{Rules: next.Rules, Position: next.Position, Verdict: next.Verdict}
			}
			seen[string(key)], found = true, append(found, trial{Game: next, start: from.start})
		}
	}
	return found, nil
}
