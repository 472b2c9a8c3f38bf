package game

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"nimlab/builtins/base/limits"
)

// How hard RandomMove tries: so many draws, and then a walk of so many steps.
const (
	mostDraws       = 200
	mostRandomSteps = 1 << 24
)

// RandomMove returns a legal move from a game that is not over. Every one is
// equally likely, and a huge heap is not listed.
func (g *Game) RandomMove(job *limits.Job, random *rand.Rand) (Move, error) {
	if g.Over() {
		return Move{}, Illegal("the game is over")
	}
	return g.Rules.randomMove(job, &g.Position, random)
}

// randomMove draws among the candidates, which can be counted without being listed,
// until it hits a legal move. Every legal move is exactly one candidate, so each is
// equally likely. If the draws keep missing, it picks from a walk, which is as fair.
func (r *Ruleset) randomMove(job *limits.Job, p *Position, random *rand.Rand) (Move, error) {
	const fewCandidates = 16
	sources, err := r.sources(job, p)
	if err != nil {
		return Move{}, err
	}
	total := 0.0
	for _, s := range sources {
		total += s.size
	}
	for draws := 0; draws < mostDraws && total > fewCandidates; draws++ {
		pick, i := random.Float64()*total, 0
		for ; i < len(sources)-1 && pick >= sources[i].size; i++ {
			pick -= sources[i].size
		}
		m, hit, err := sources[i].draw(random)
		if hit && err == nil {
			hit, err = r.Allows(job, p, m)
		}
		if hit || err != nil {
			return m, err
		}
	}
	return r.randomFromWalk(job, p, random)
}

// randomFromWalk keeps the n-th legal move with chance 1/n, which leaves each with the same chance.
func (r *Ruleset) randomFromWalk(job *limits.Job, p *Position, random *rand.Rand) (kept Move, err error) {
	count := 0
	w := r.legal(job, p, func(m Move) bool {
		count++
		if random.IntN(count) == 0 {
			m.To = append(kept.To[:0], m.To...)
			kept = m
		}
		return true
	})
	w.patience = mostRandomSteps
	err = w.run()
	switch {
	case err == nil && w.gaveUp():
		err = &limits.LimitError{Message: fmt.Sprintf("at %s the legal moves are too rare to draw, and the candidates are more than the limit of %d",
			p.Phrase(), mostRandomSteps)}
	case err == nil && count == 0:
		err = ImpureError(p)
	}
	return kept, err
}

// A source is some candidate moves that can be counted and drawn from.
type source struct {
	size float64
	// draw picks one of size things evenly. hit is false if that is no move, or one
	// that an earlier source has too.
	draw func(*rand.Rand) (m Move, hit bool, err error)
}

// sources returns the candidates from p, in the groups that a walk takes them in.
func (r *Ruleset) sources(job *limits.Job, p *Position) (sources []source, err error) {
	for i, summand := range r.Sum {
		own, _ := p.PartAt(i)
		inner, err := summand.Rules.sources(job, &own)
		if err != nil {
			return nil, err
		}
		for _, s := range inner {
			sources = append(sources, source{s.size, func(random *rand.Rand) (Move, bool, error) {
				m, hit, err := s.draw(random)
				return p.Lift(i, m, nil), hit, err
			}})
		}
	}
	w := &walk{Ruleset: r.Side(p.Turn), job: job, p: p, filter: filter{count: AnyCount}}
	for i, heap := range p.Heaps {
		if heap > 0 && w.HasHeapMoves() && w.Movable(p.Heaps, i) {
			sources = w.appendHeapSources(sources, i)
		}
	}
	sources = w.appendVectorSources(sources)
	if w.Options != nil {
		var options []Move
		w.visit = func(m *Move) bool {
			options, w.err = limits.Grow(job, "this list of moves", options, 1, childBytes)
			options = append(options, m.Clone())
			return true
		}
		w.optionMoves()
		sources = append(sources, source{float64(len(options)), func(random *rand.Rand) (Move, bool, error) {
			return options[random.IntN(len(options))], true, nil
		}})
	}
	return slices.DeleteFunc(sources, func(s source) bool { return s.size <= 0 }), w.err
}

func (w *walk) appendHeapSources(sources []source, i int) []source {
	heap := w.p.Heaps[i]
	add := func(size float64, draw func(*rand.Rand) HeapMove) {
		sources = append(sources, source{size, func(random *rand.Rand) (Move, bool, error) {
			hm := draw(random)
			hit, err := w.hasHeapMove(w.job, heap, hm)
			return hm.Apply(w.p, i, nil), hit, err
		}})
	}
	switch {
	case w.Moves != nil:
		list, err := w.ListedMoves(w.job, heap)
		w.fail(err)
		add(float64(len(list)), func(random *rand.Rand) HeapMove { return list[random.IntN(len(list))] })
	case w.Amounts != nil:
		fitting, _ := slices.BinarySearch(w.Amounts, heap+1)
		add(float64(fitting), func(random *rand.Rand) HeapMove { return HeapMove{Count: w.Amounts[random.IntN(fitting)]} })
	case w.Octal != nil:
		most := min(heap, len(w.Octal)-1)
		add(float64(most), func(random *rand.Rand) HeapMove { return HeapMove{Count: 1 + random.IntN(most)} })
	default:
		add(float64(heap), func(random *rand.Rand) HeapMove { return HeapMove{Count: 1 + random.IntN(heap)} })
	}
	for count, digit := range w.Octal {
		rest, splits := heap-count, w.Splits(heap, count)
		add(float64(splits), func(random *rand.Rand) HeapMove {
			a := 1 + random.IntN(splits)
			return HeapMove{count, []int{a, rest - a}}
		})
		if digit&LeavesThree != 0 && rest >= 3 { // the smallest part is at most a third, and the next at most a half
			add(float64(rest/3)*float64(rest/2), func(random *rand.Rand) HeapMove {
				a, b := 1+random.IntN(rest/3), 1+random.IntN(rest/2)
				return HeapMove{count, []int{a, b, rest - a - b}}
			})
		}
	}
	return sources
}

func (w *walk) appendVectorSources(sources []source) []source {
	heaps := w.p.Heaps
	take := func(v []int, times, number int) (m Move, hit bool, err error) {
		to := slices.Clone(heaps)
		for i := range to {
			to[i] -= times * v[i]
		}
		m.setTo(heaps, to, w.p.State)
		hit = !w.comesEarlier(&m, number)
		return m, hit, cmp.Or(w.err, to.Check())
	}
	for number, v := range w.Vectors {
		sources = append(sources, source{float64(min(1, Reach(heaps, v))), func(*rand.Rand) (Move, bool, error) { return take(v, 1, number) }})
	}
	if w.AllowsVector != nil {
		sources = append(sources, source{heaps.Positions(), func(random *rand.Rand) (Move, bool, error) {
			v := make([]int, len(heaps))
			for i := range v {
				v[i] = random.IntN(heaps[i] + 1)
			}
			if allowed, err := w.AllowsVector.Allows(w.job, v); err != nil || !allowed {
				return Move{}, false, err
			}
			return take(v, 1, len(w.Vectors))
		}})
	}
	for i, ray := range w.Rays {
		reach := Reach(heaps, ray)
		sources = append(sources, source{float64(reach), func(random *rand.Rand) (Move, bool, error) {
			return take(ray, 1+random.IntN(reach), len(w.Vectors)+1+i)
		}})
	}
	return sources
}
