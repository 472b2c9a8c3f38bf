package huge

import (
	"errors"
	"fmt"
	"math/big"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/engine/solve/method"
	"nimlab/builtins/engine/solve/period"
	"nimlab/builtins/engine/solve/proof/numeration"
)

// A part is one game of a sum, or the whole game.
//
// If its values rise with each period, as in Nim, they are found by arithmetic. Otherwise each
// huge heap has a stand-in: a heap that a game can hold, and that is a whole number of periods
// smaller. The two play alike, so the usual methods solve the stand-ins.
type part struct {
	analyzer *solve.Analyzer
	heaps    Heaps
	// sequence has no Period if the heaps are small, and Entries only if it has a saltus.
	sequence period.Sequence
	// game starts with the stand-ins, which are at most ceiling. It is nil if the values rise.
	game    *game.Game
	ceiling int
}

func (p *part) rises() bool { return p.sequence.Saltus != 0 }

func partsOf(job *limits.Job, a *solve.Analyzer, heaps Heaps) (parts []*part, err error) {
	if err := heaps.Fit(a.Rules); err != nil {
		return nil, err
	}
	if a.Rules.Sum == nil {
		whole := &part{analyzer: a, heaps: heaps}
		return []*part{whole}, whole.settle(job, a.Rules.At(nil))
	}
	if !a.Rules.UsesOnly(game.Keys{"sum"}) {
		return nil, errCoupled
	}
	for _, summand := range a.Rules.Sum {
		size := len(summand.Start.Heaps)
		p := &part{analyzer: solve.NewAnalyzer(summand.Rules), heaps: heaps[:size]}
		if err := p.settle(job, summand.Start); err != nil {
			return nil, err
		}
		parts, heaps = append(parts, p), heaps[size:]
	}
	return parts, nil
}

// settle finds the part's period, if it needs one, and starts its game as at some position but for the heaps.
func (p *part) settle(job *limits.Job, start game.Position) (err error) {
	var small bool
	if start.Heaps, small = p.heaps.Small(); !small {
		reached, err := p.findPeriod(job)
		if err != nil || p.rises() {
			return err
		}
		p.ceiling = game.MaxTokens / len(p.heaps)
		if 8*reached > p.ceiling { // a stand-in must be far larger than any move, and than the preperiod
			return fmt.Errorf("%w, and the period is too long for so many heaps", solve.ErrOutOfReach)
		}
		for i, heap := range p.heaps {
			start.Heaps[i] = int(heap.Int64())
			if heap.Cmp(big.NewInt(int64(p.ceiling))) > 0 {
				first, _ := p.sequence.ReduceHuge(heap)
				start.Heaps[i] = first + (p.ceiling-first)/p.sequence.Length*p.sequence.Length
			}
		}
	}
	p.game, err = game.New(job, p.analyzer.Rules, start)
	return err
}

// findPeriod sets the sequence, and returns the largest heap that its proof needs.
func (p *part) findPeriod(job *limits.Job) (reached int, err error) {
	a, rules, largest := p.analyzer, p.analyzer.Rules, p.heaps.Largest()
	independent := rules.UsesOnly(game.IndependentKeys)
	isLone := len(slices.DeleteFunc(slices.Clone(p.heaps), func(heap *big.Int) bool { return heap.Sign() == 0 })) == 1
	switch {
	case independent && rules.Any:
		p.sequence = period.Sequence{Period: period.Period{Length: 1, Saltus: 1}, Entries: []uint32{0}}
		return 0, nil
	case independent && rules.Misere && (!isLone || rules.Octal.Splits()):
		q, err := a.QuotientFor(job, largest)
		p.sequence.Period = q.Repetition()
		return q.Heaps(), err
	case !independent && !isLone:
		return 0, errCoupled
	}
	r, err := a.ProvePeriod(job, solve.NoLimit)
	switch {
	case err != nil:
	case !r.Proved && independent:
		err = fmt.Errorf("%w, and no period is proved: %s", solve.ErrOutOfReach, r.WhyNot)
	case !r.Proved:
		err = errCoupled
	case r.Saltus != 0:
		p.sequence, err = a.HeapSequence(job, largest, method.Values)
	default:
		p.sequence.Period = r.Period
	}
	return r.Reached, err
}

// lift turns a move from the stand-ins into one from the real heaps. Of what it leaves of a
// stand-in, only the largest piece can be large, and that gets back the periods that were left out.
func (p *part) lift(m game.Move) Move {
	to := numeration.Bigs(m.To...)
	if p.sequence.Length == 0 {
		return Move{m.Heap, to}
	}
	moved := m.Heap - 1
	last := moved + len(m.To) - len(p.heaps)
	copy(to, p.heaps[:moved])
	copy(to[last+1:], p.heaps[moved+1:])
	if m.To[last] > p.ceiling/4 {
		to[last].Add(to[last], p.heaps[moved]).Sub(to[last], big.NewInt(int64(p.game.Heaps[moved])))
	}
	return Move{m.Heap, to}
}

// solve solves a whole game by its stand-ins.
func (p *part) solve(job *limits.Job, most int) (s Solution, err error) {
	found, err := p.analyzer.Exact().Solve(job, p.game, most)
	if err != nil {
		return s, err
	}
	s = Solution{Outcome: found.Outcome, MayBeMore: found.MayBeMore, Method: p.analyzer.LastWork(job).Method, Why: p.explain(0)}
	for _, m := range found.Moves {
		s.Moves = append(s.Moves, p.lift(m))
	}
	if p.game.Rules.HasPoints() {
		margin, err := p.analyzer.Answer(job, p.game, solve.AskMargin)
		s.Margin, s.Why = &margin.Value, append(s.Why, method.ExplainMargin(margin.Value))
		return s, err
	}
	s.Value, err = p.grundy(job)
	if errors.Is(err, method.ErrNoValues) {
		s.Value, err = nil, nil
	}
	return s, err
}

func (p *part) grundy(job *limits.Job) (*big.Int, error) {
	if !p.rises() {
		answer, err := p.analyzer.Answer(job, p.game, solve.AskGrundy)
		return big.NewInt(int64(answer.Value)), err
	}
	total := new(big.Int)
	for _, heap := range p.heaps {
		total.Xor(total, p.sequence.At(heap))
	}
	return total, nil
}

// eachMoveToValue visits the moves that give the part some Grundy value, until visit returns false.
func (p *part) eachMoveToValue(job *limits.Job, value *big.Int, visit func(Move) bool) error {
	if !p.rises() {
		if value.BitLen() > 53 {
			return nil
		}
		return p.analyzer.EachMoveToValue(job, &p.game.Position, int(value.Int64()), func(m game.Move) bool { return visit(p.lift(m)) })
	}
	change, _ := p.grundy(job)
	change.Xor(change, value)
	for i, heap := range p.heaps {
		for _, left := range p.heapsWith(new(big.Int).Xor(change, p.sequence.At(heap))) {
			amount := new(big.Int).Sub(heap, left)
			if amount.Sign() <= 0 || amount.IsInt64() && p.analyzer.Rules.Excepts(int(amount.Int64())) {
				continue
			}
			to := slices.Concat(p.heaps[:i], Heaps{left}, p.heaps[i+1:])
			if p.analyzer.Rules.Misere && to.Largest().BitLen() <= 1 { // the end of misère Nim, where the other parity wins
				to[i] = big.NewInt(1 - left.Int64())
			}
			if !visit(Move{i + 1, to}) {
				return nil
			}
		}
		if err := job.Stopped(); err != nil {
			return err
		}
	}
	return nil
}

// heapsWith returns the heaps that have some value in a rising sequence, the largest first.
func (p *part) heapsWith(value *big.Int) (heaps Heaps) {
	s := p.sequence
	periods, rest := new(big.Int).QuoRem(value, big.NewInt(int64(s.Saltus)), new(big.Int))
	for first, entry := range s.Entries {
		if int64(entry)%int64(s.Saltus) != rest.Int64() {
			continue
		}
		more := new(big.Int).Sub(periods, big.NewInt(int64(entry)/int64(s.Saltus)))
		if more.Sign() == 0 || more.Sign() > 0 && first >= s.Preperiod {
			heaps = append(heaps, more.Add(more.Mul(more, big.NewInt(int64(s.Length))), big.NewInt(int64(first))))
		}
	}
	slices.SortFunc(heaps, func(a, b *big.Int) int { return b.Cmp(a) })
	return heaps
}

// explain says what the period makes of the first few huge heaps. The part begins at some offset in the whole game.
func (p *part) explain(offset int) (lines []string) {
	const mostShown = 12
	s := p.sequence
	switch {
	case s.Length == 0:
		return nil
	case p.analyzer.Rules.Any && p.rises():
		return []string{"In Nim, the Grundy value of a heap is its size."}
	case p.rises():
		return []string{fmt.Sprintf("The values are proved to repeat with period %d from heap %d, rising by %d each time.", s.Length, s.Preperiod, s.Saltus)}
	}
	lines = []string{fmt.Sprintf("Heaps are proved to play alike with period %d from heap %d:", s.Length, s.Preperiod)}
	for i := 0; i < len(p.heaps) && len(lines) <= mostShown; i++ {
		if first, periods := s.ReduceHuge(p.heaps[i]); periods.Sign() > 0 {
			lines = append(lines, fmt.Sprintf("  heap %s plays like a heap of %d", game.Letter(offset+i), first))
		}
	}
	return lines
}
