package graph

import (
	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// answer is solve, but it keeps the stack short where the rules show that a game is long.
func (s *search[V, E]) answer(job *limits.Job, p *game.Position) (V, error) {
	const long = 4096 // moves
	stride := longestStride(s.rules)
	if stride == 0 || p.Heaps.Tokens()/stride < long {
		return s.solve(job, p)
	}
	if s.memo != nil && s.memo.fields == s.read && *s.memo.cell(s.memo.locate(p))&1 == 1 {
		return s.solve(job, p)
	}
	// Every game lasts at least this many moves, and the search must see one to its end.
	deep := job.Reserve("this search", frameBytes*limits.Bytes(p.Heaps.Tokens()/stride))
	if len(p.Heaps) > 1 || stride > long {
		if deep != nil {
			return 0, deep
		}
		return s.solve(job, p)
	}
	if err := s.sweep(job, p); err != nil {
		return 0, err
	}
	return s.solve(job, p)
}

// longestStride returns the most tokens that a move takes, if the rules have only
// lists of amounts and no hooks. Else it returns 0.
func longestStride(rules *game.Ruleset) (stride int) {
	for seat := 1; seat <= 2; seat++ {
		side := rules.Side(seat)
		if len(side.Amounts) == 0 || side.HasVectors() || side.HasOwnHooks() || rules.HasOwnHooks() {
			return 0
		}
		stride = max(stride, side.Amounts[len(side.Amounts)-1])
	}
	return stride
}

// sweep solves the heaps below p's one heap in ascending order. Each then finds all
// its moves in the memo, so it takes one cell for a heap and no stack.
func (s *search[V, E]) sweep(job *limits.Job, p *game.Position) error {
	last := p.Heaps[0]
	if s.memo == nil || s.memo.locate(p)&isLong != inBox {
		// Room to spare keeps a run of ever larger questions from starting again for each.
		roomy := *p
		roomy.Heaps = game.Heaps{last + last/4}
		if s.memo == nil || s.prepare(job, &roomy) != nil {
			if err := s.prepare(job, p); err != nil {
				return err
			}
		}
	}
	task := job.Begin("heaps searched", last)
	defer task.End()
	smaller := *p
	smaller.Heaps = game.Heaps{0}
	for ; s.swept < last; s.swept++ {
		smaller.Heaps[0] = s.swept
		for smaller.Turn = 1; smaller.Turn <= 2; smaller.Turn++ {
			if _, err := s.solve(job, &smaller); err != nil {
				return err
			}
		}
		if s.swept%4096 == 0 {
			if err := task.Step(s.swept); err != nil {
				return err
			}
		}
	}
	return nil
}
