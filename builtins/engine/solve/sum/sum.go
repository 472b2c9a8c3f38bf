// Package sum solves a sum of different games by the Sprague-Grundy theorem: in
// normal play, the value of a sum is the XOR of the values of its parts. Each part
// has methods of its own, so it is solved as quickly as it would be alone.
package sum

import (
	"cmp"
	"errors"
	"fmt"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
)

// Kind is the method of this package.
var Kind = method.Kind{
	Name:    "the XOR of the parts' Grundy values",
	Suits:   "a `sum` in normal play, whose parts have Grundy values",
	How:     "each part by its own best method",
	Reach:   "that of each part",
	Accepts: game.Keys{"sum"},
	New: func(rules *game.Ruleset, rest method.List) method.Method {
		if rules.HasSides() {
			return nil
		}
		s := &solver{rules: rules}
		for _, summand := range rules.Sum {
			s.parts = append(s.parts, rest.For(summand.Rules).Exact())
		}
		return s
	},
}

type solver struct {
	rules *game.Ruleset
	parts []method.List
}

func (*solver) Applies(*limits.Job, *game.Position) bool { return true }

func (s *solver) Effort(job *limits.Job, p *game.Position) (effort method.Effort) {
	for i, part := range s.parts {
		own, _ := p.PartAt(i)
		effort = max(effort, part.Effort(job, &own))
	}
	return effort
}

// Prepare sizes the tables of each part once.
func (s *solver) Prepare(job *limits.Job, bounds game.Heaps, what method.Quantity) error {
	err := method.ReserveTable(job, bounds, what)
	for i := 0; i < len(s.parts) && err == nil; i++ {
		corner, _ := new(s.rules.At(bounds)).PartAt(i)
		_, err = s.parts[i].Prepare(job, &corner, method.Values)
	}
	return err
}

// values returns the value of each part, and their XOR. It declines if a part has none.
func (s *solver) values(job *limits.Job, p *game.Position) (values []int, total int, err error) {
	values = make([]int, len(s.parts))
	for i, part := range s.parts {
		own, _ := p.PartAt(i)
		values[i], _, err = part.Grundy(job, &own)
		if errors.Is(err, method.ErrNoValues) {
			return nil, 0, method.ErrDeclined
		}
		if err != nil {
			return nil, 0, fmt.Errorf("part %d: %w", i+1, err)
		}
		total ^= values[i]
	}
	return values, total, nil
}

func (s *solver) Grundy(job *limits.Job, p *game.Position) (int, error) {
	_, total, err := s.values(job, p)
	return total, err
}

func (s *solver) Outcome(job *limits.Job, p *game.Position) (game.Outcome, error) {
	total, err := s.Grundy(job, p)
	return game.WonIf(total != 0), err
}

// EachWin visits the moves that bring the XOR to 0: those that give one part the XOR of the others.
func (s *solver) EachWin(job *limits.Job, p *game.Position, visit func(game.Move) bool) error {
	values, total, err := s.values(job, p)
	going := true
	for i := 0; i < len(values) && going && err == nil; i++ {
		own, _ := p.PartAt(i)
		err = s.parts[i].EachMoveToValue(job, s.rules.Sum[i].Rules, &own, values[i]^total, func(m game.Move) bool {
			going = visit(p.Lift(i, m, nil))
			return going
		})
	}
	return err
}

func (s *solver) Explain(job *limits.Job, p *game.Position, _ game.Outcome) ([]string, error) {
	values, total, err := s.values(job, p)
	lines := []string{"Each part plays like a Nim heap the size of its Grundy value:"}
	for i, value := range values {
		own, _ := p.PartAt(i)
		name := cmp.Or(s.rules.Sum[i].Rules.Name, fmt.Sprint("part ", i+1))
		lines = append(lines, fmt.Sprintf("  %s at %s has value %d", name, own.Phrase(), value))
	}
	return append(lines, fmt.Sprintf("The nim-sum (XOR) of these is %d, and a position is lost just if it is 0.", total)), err
}

func (*solver) WhyLost(*game.Position) string {
	return "the nim-sum of the parts' Grundy values is 0, and no move can keep it so"
}
