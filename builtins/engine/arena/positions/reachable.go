// Package positions chooses the positions in which opponents are tried: the starts of a
// tournament, and all or a sample of those that can follow from a start. It also refuses,
// before any work, games that are plainly too large for that. It knows no players.
package positions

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

// A Trial is one position, with one seat to move.
type Trial struct {
	*game.Game
	// Start is the game that it began as.
	Start *game.Game
	// Number numbers the position, from 0. The trial that differs only in the seat shares it.
	Number int
}

// Trials is some unfinished games, from the fewest tokens up.
type Trials struct {
	List      []Trial
	Positions int
	// Read is the fields that the hooks read, and so those that tell positions apart.
	Read game.Fields
}

// NewTrials sorts and numbers some trials. read is the fields that the hooks read.
func NewTrials(list []Trial, read game.Fields) *Trials {
	t := &Trials{List: slices.DeleteFunc(list, Trial.Over), Read: read}
	slices.SortStableFunc(t.List, func(a, b Trial) int { return BySize(a.Game, b.Game) })
	numbers := map[string]int{}
	var key []byte
	for i := range t.List {
		p := t.List[i].Position
		if p.Turn == 2 {
			p = p.SwapSeats()
		}
		key = AppendKey(key[:0], &p, read)
		number, known := numbers[string(key)]
		if !known {
			number = len(numbers)
			numbers[string(key)] = number
		}
		t.List[i].Number = number
	}
	t.Positions = len(numbers)
	return t
}

// BySize orders games by their tokens, and then by their heaps from the first on.
func BySize(a, b *game.Game) int {
	return cmp.Or(cmp.Compare(a.Heaps.Tokens(), b.Heaps.Tokens()), slices.Compare(a.Heaps, b.Heaps))
}

// All lists every unfinished game that can follow from a start, with either seat moving
// first. It fails with a *limits.LimitError if they have more than most positions.
func All(job *limits.Job, start *game.Game, most int) (*Trials, error) {
	if err := checkCount(job, start, most); err != nil {
		return nil, err
	}
	var read game.Fields
	first := new(*start)
	first.Rules = start.Rules.Noting(&read)
	second, err := game.New(job, first.Rules, first.SwapSeats())
	if err != nil {
		return nil, err
	}
	// Once a hook reads a new field, positions that were taken for one may differ, so the search starts again.
	for {
		fields := read
		list, whole, err := Explore(job, []*game.Game{first, second}, fields|game.Turn, 2*min(most, math.MaxInt/2))
		if err != nil {
			return nil, err
		}
		if !whole {
			return nil, tooMany(most)
		}
		if fields == read {
			return NewTrials(list, read), job.Stopped()
		}
	}
}

func tooMany(most int) error {
	return &limits.LimitError{Message: fmt.Sprintf("there are more than %d positions", most)}
}

// AppendKey appends bytes that are equal for two positions just if they are bound to end alike.
func AppendKey(key []byte, p *game.Position, fields game.Fields) []byte {
	return p.AppendKey(binary.AppendVarint(key, int64(p.Lead())), fields)
}

// Explore lists the games that follow from some starts, nearest first, and stops short of the
// whole once more than most are unfinished. Of those that agree in the heaps, the state,
// the lead in points and some fields, it keeps one.
func Explore(job *limits.Job, starts []*game.Game, fields game.Fields, most int) (found []Trial, whole bool, err error) {
	task := job.Begin("positions found", 0)
	defer task.End()
	seen := map[string]bool{}
	for _, g := range starts {
		found = append(found, Trial{Game: g, Start: g})
		seen[string(AppendKey(nil, &g.Position, fields))] = true
	}
	var key []byte
	unfinished := len(starts)
	for i := 0; i < len(found) && unfinished <= most; i++ {
		from := found[i]
		if tokens := from.Heaps.Tokens(); tokens > max(game.MaxTokens/2, from.Start.Heaps.Tokens()) {
			return nil, false, &limits.LimitError{Message: fmt.Sprintf("not every position can be tried: from %s the heaps can grow past the limit of 2^52 tokens",
				from.Start.Phrase())}
		}
		moves, err := from.Moves(job)
		if err == nil {
			found, err = limits.Grow(job, "the list of positions to try", found, len(moves), gameBytes)
		}
		err = cmp.Or(err, task.Step(i))
		if err != nil {
			return nil, false, err
		}
		for _, move := range moves {
			move.Earned, err = from.Rules.Earns(job, &from.Position, move)
			if err != nil {
				return nil, false, err
			}
			after := from.After(move)
			key = AppendKey(key[:0], &after, fields)
			if seen[string(key)] {
				continue
			}
			next, err := from.Play(job, move)
			if err != nil {
				return nil, false, err
			}
			if next.Depth-from.Start.Depth > longestHistory {
				next = &game.Game{Rules: next.Rules, Position: next.Position, Verdict: next.Verdict}
			}
			if !next.Over() {
				unfinished++
			}
			seen[string(key)], found = true, append(found, Trial{Game: next, Start: from.Start})
		}
	}
	return found, unfinished <= most, nil
}
