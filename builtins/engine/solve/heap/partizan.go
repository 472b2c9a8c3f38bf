package heap

import (
	"fmt"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
	"nimlab/builtins/engine/solve/period"
)

// Partizan solves a single heap from which each player has amounts of their own. Several
// heaps are left to search, since their outcome does not follow from those of each.
var Partizan = method.Kind{
	Name:    "a table of one heap for each player",
	Suits:   "one heap that cannot split, with `left` and `right`",
	How:     "who wins each size, for either player to move, from the smaller sizes, until a period is proved",
	Reach:   "any size, once a period is proved",
	Accepts: game.Keys{"left", "right", "misere"},
	New: func(rules *game.Ruleset, _ method.List) method.Method {
		if !rules.IsPartizan() {
			return nil
		}
		for _, side := range rules.Inner() {
			if !side.UsesOnly(game.OneHeapKeys) || side.Octal.Splits() {
				return nil
			}
		}
		return newWinnerTable(rules)
	},
}

// In a winnerTable the entry of a heap has a bit for each player, set if they
// win it when it is their move. They do just if they can move to a heap that the other
// loses or, in misère play, if they cannot move.
type winnerTable struct {
	*singleHeaps
	// losses counts, for the player in each seat, the heaps of the table that they lose.
	losses [3]int
}

func newWinnerTable(rules *game.Ruleset) *winnerTable {
	s := &winnerTable{singleHeaps: &singleHeaps{Ruleset: rules, theorem: period.TheoremForSides(rules)}}
	s.fill = s.fillWinners
	return s
}

// takesAlmostAny reports whether the amounts of some rules have no bound.
func takesAlmostAny(rules *game.Ruleset) bool { return rules.Any || rules.Except != nil }

func (s *winnerTable) wins(seat, heap int) bool { return s.at(heap)&seat != 0 }

func (s *winnerTable) fillWinners(job *limits.Job, task *limits.Task, last int) error {
	for heap := s.length(); heap <= last; heap++ {
		if heap%256 == 0 || s.hasFunction() {
			if err := task.Step(heap); err != nil {
				return err
			}
		}
		entry := 0
		for seat := 1; seat <= 2; seat++ {
			canMove, canWin, err := s.tryMoves(job, seat, heap)
			if err != nil {
				return err
			}
			if canWin || s.Misere && !canMove {
				entry |= seat
			}
		}
		s.add(entry)
		s.noteLosses(heap)
	}
	return nil
}

// noteLosses counts a new heap for those who lose it.
//
// A player with unbounded amounts sees further back than the theorem's window. But of
// the heaps before that window, it only matters whether the other player loses any. So
// the theorem holds if the repetition starts after that player's first loss. Starting
// after heap 0 also ensures a move from the heap that follows the window.
func (s *winnerTable) noteLosses(heap int) {
	for seat := 1; seat <= 2; seat++ {
		lost := !s.wins(seat, heap)
		if takesAlmostAny(s.Side(3-seat)) && (heap == 0 || lost && s.losses[seat] == 0) {
			s.theorem.Least = max(s.theorem.Least, heap+1)
		}
		if lost {
			s.losses[seat]++
		}
	}
}

// tryMoves tries the moves of one player from the next heap of the table.
func (s *winnerTable) tryMoves(job *limits.Job, seat, heap int) (canMove, canWin bool, err error) {
	side := s.Side(seat)
	s.effort += s.moveEffort() * float64(4+len(side.Except))
	if takesAlmostAny(side) { // count all smaller heaps, less those that the exceptions would leave
		moves, winning := heap, s.losses[3-seat]
		for _, amount := range side.Except {
			if amount > heap {
				break
			}
			moves--
			if !s.wins(3-seat, heap-amount) {
				winning--
			}
		}
		return moves > 0, winning > 0, nil
	}
	err = side.EachHeapMove(job, heap, game.AnyCount, func(m game.HeapMove) bool {
		if s.spoils(m) {
			return false
		}
		s.effort += s.moveEffort()
		canMove, canWin = true, canWin || !s.wins(3-seat, heap-m.Count)
		return !canWin || side.Moves != nil // a function may yet list a split
	})
	if s.spoiled {
		err = method.ErrDeclined
	}
	return canMove, canWin, err
}

func (s *winnerTable) Applies(job *limits.Job, p *game.Position) bool {
	tooLarge := s.hasFunction() && s.bytes(p.Heaps.Tokens()) > job.Memory.Limit // but a search may meet few heaps
	return s.singleHeaps.Applies(job, p) && !tooLarge
}

func (s *winnerTable) Outcome(job *limits.Job, p *game.Position) (game.Outcome, error) {
	if err := s.cover(job, p.Heaps.Tokens()); err != nil {
		return game.Lost, err
	}
	return game.WonIf(s.wins(p.Turn, p.Heaps.Tokens())), nil
}

// EachWin visits the moves to a heap that the other player loses. Unbounded amounts are not tried one by one.
func (s *winnerTable) EachWin(job *limits.Job, p *game.Position, visit func(game.Move) bool) error {
	heap, side := p.Heaps.Tokens(), s.Side(p.Turn)
	isWin := func(count int) bool { return !s.wins(3-p.Turn, heap-count) }
	if !takesAlmostAny(side) {
		return s.EachMove(job, p, func(m game.Move) bool { return !isWin(m.Count) || visit(m) })
	}
	for count, lastWin := 1, 0; count <= heap; count++ {
		if isWin(count) {
			lastWin = count
			if !side.Excepts(count) && !visit(game.HeapMove{Count: count}.Apply(p, slices.Index(p.Heaps, heap), nil)) {
				break
			}
		} else if count-lastWin == s.proved.Length { // a whole period has none, so the next leaves a heap in the preperiod
			count = max(count, heap-s.proved.Preperiod)
		}
	}
	return nil
}

func (s *winnerTable) Explain(_ *limits.Job, p *game.Position, outcome game.Outcome) ([]string, error) {
	if !s.IsPartizan() {
		return s.explainLone(p.Heaps, outcome), nil
	}
	class := [...]string{
		"P: whoever starts loses", "L: Left, player 1, wins whoever starts",
		"R: Right, player 2, wins whoever starts", "N: whoever starts wins",
	}[s.at(p.Heaps.Tokens())]
	lines := []string{
		"The heaps were decided one by one, from the smallest up, for each player to move.",
		fmt.Sprintf("A heap of %d has class %s.", p.Heaps.Tokens(), class),
	}
	return append(lines, s.proved.Explain(slices.Max(p.Heaps), "classes")...), nil
}
