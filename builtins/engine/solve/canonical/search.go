package canonical

import (
	"cmp"
	"fmt"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/partizan"
)

// A search finds the value of a position from those of all that can follow it. Beside
// other games a player may move here twice in a row, so each position is given to both.
type search struct {
	rules      *game.Ruleset
	calculator *partizan.Calculator
	known      map[string]partizan.Value
}

// A frame is a position whose value waits for those of its options.
type frame struct {
	key     string
	waiting [2][]game.Position
	options [2][]partizan.Value
}

// keyOf leaves out whose turn it is.
func keyOf(p game.Position, fields game.Fields) string {
	p.Turn = 1
	return string(p.AppendKey(nil, fields))
}

func (s *search) value(job *limits.Job, start *game.Position) (partizan.Value, error) {
	fields := s.rules.Reads()
	if s.known == nil {
		s.known = map[string]partizan.Value{}
	}
	task := job.Begin("positions valued", 0)
	defer task.End()
	stack, begun := []frame{{waiting: [2][]game.Position{{*start}}}}, map[string]bool{}
	for {
		top := &stack[len(stack)-1]
		side := slices.IndexFunc(top.waiting[:], func(list []game.Position) bool { return len(list) > 0 })
		if side < 0 && len(stack) == 1 {
			return top.options[partizan.Left][0], nil
		}
		if side < 0 {
			value, err := s.calculator.Of(job, top.options[partizan.Left], top.options[partizan.Right])
			if err != nil {
				return value, err
			}
			delete(begun, top.key)
			s.known[top.key], stack = value, stack[:len(stack)-1]
			continue
		}
		last := len(top.waiting[side]) - 1
		p := top.waiting[side][last]
		key := keyOf(p, fields)
		if value, known := s.known[key]; known {
			top.waiting[side], top.options[side] = top.waiting[side][:last], append(top.options[side], value)
			continue
		}
		if begun[key] {
			return partizan.Value{}, &game.RulesError{Err: fmt.Errorf("there is no canonical value, since play can come back to %s", p.Phrase())}
		}
		next, err := s.open(job, p)
		if err := cmp.Or(err, task.Step(len(s.known))); err != nil {
			if job.Refused(err) {
				s.known = nil // which frees the memory of a search that a limit has ended
			}
			return partizan.Value{}, err
		}
		next.key, begun[key] = key, true
		stack = append(stack, next)
	}
}

// open lists the positions to which each player can move from p.
func (s *search) open(job *limits.Job, p game.Position) (f frame, err error) {
	for side := range f.waiting {
		p.Turn = side + 1
		moves, err := s.rules.List(job, &p)
		if err != nil {
			return f, err
		}
		for _, m := range moves {
			f.waiting[side] = append(f.waiting[side], p.After(m))
		}
	}
	return f, s.calculator.Spend(job, 4+len(f.waiting[0])+len(f.waiting[1]))
}
