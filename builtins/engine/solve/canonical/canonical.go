// Package canonical finds the canonical forms of positions, and solves sums of partizan
// games by adding them. It is to partizan games what the XOR of Grundy values is to impartial ones.
package canonical

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/partizan"
	"nimlab/builtins/engine/solve/method"
	"nimlab/builtins/engine/solve/simpler"
)

// Kind is the method of this package.
var Kind = method.Kind{
	Name:  "the sum of canonical values",
	Suits: "normal play with `left` and `right`: heaps that are independent, or a `sum` with such a part",
	How: "the canonical form of each heap or part, from a table with its proved period or by search, and their sum. " +
		"Where the forms grow intricate and a search is within reach, it leaves the game to that",
	Reach:   "any number of heaps whose values are numbers, ups and stars; some dozens of others",
	Accepts: game.Keys{"moves", "except", "octal", "unequal", "from", "vectors", "adding vectors", "rays", "options", "allow", "valid", "left", "right", "sum"},
	New: func(rules *game.Ruleset, rest method.List) method.Method {
		return newSolver(rules, rest, new(partizan.Calculator))
	},
}

// Solver knows the values of the positions of one ruleset. It finds them in one of three ways.
type Solver struct {
	rules      *game.Ruleset
	rest       method.List
	calculator *partizan.Calculator

	heaps  *heapTable // where the heaps are independent
	parts  []*part    // for a sum that no hook joins; each is made when it is first needed
	search *search    // for all else

	// tabulated is the bounds of the latest table. A search fills one sooner than a sum for each entry.
	tabulated game.Heaps
}

// A part is one game of a sum. Unless it has sides, its own methods may know a Grundy value.
type part struct {
	*Solver
	given   *game.Ruleset
	methods method.List
}

func newSolver(rules *game.Ruleset, rest method.List, calculator *partizan.Calculator) *Solver {
	if plain := simpler.WithoutAllow(rules); plain != nil {
		rules = plain
	}
	s := &Solver{rules: rules, rest: rest, calculator: calculator}
	switch {
	case hasIndependentHeaps(rules):
		s.heaps = newHeapTable(rules, calculator)
	case rules.Sum != nil && rules.UsesOnly(game.Keys{"sum"}):
		s.parts = make([]*part, len(rules.Sum))
	default:
		s.search = &search{rules: rules, calculator: calculator}
	}
	return s
}

// Value returns the canonical form of p, whoever is to move there.
func (s *Solver) Value(job *limits.Job, p *game.Position) (partizan.Value, error) {
	terms, err := s.terms(job, p)
	if err != nil {
		return partizan.Value{}, err
	}
	return s.calculator.Sum(job, terms...)
}

// terms returns values whose sum is that of p: one for each heap or part, where those are independent.
func (s *Solver) terms(job *limits.Job, p *game.Position) (terms []partizan.Value, err error) {
	switch {
	case s.heaps != nil:
		return s.heaps.valuesOf(job, p.Heaps)
	case s.search != nil:
		value, err := s.search.value(job, p)
		return []partizan.Value{value}, err
	}
	terms = make([]partizan.Value, len(s.parts))
	for i := range terms {
		own, _ := p.PartAt(i)
		if terms[i], err = s.partValue(job, i, &own); err != nil {
			return nil, fmt.Errorf("part %d: %w", i+1, err)
		}
	}
	return terms, nil
}

func (s *Solver) partValue(job *limits.Job, i int, p *game.Position) (partizan.Value, error) {
	if s.parts[i] == nil {
		rules := s.rules.Sum[i].Rules
		if same := slices.IndexFunc(s.parts, func(other *part) bool { return other != nil && other.given.PlaysLike(rules) }); same >= 0 {
			s.parts[i] = s.parts[same]
		} else {
			s.parts[i] = &part{newSolver(rules, nil, s.calculator), rules, s.rest.For(rules).Exact()}
		}
	}
	own := s.parts[i]
	if !own.rules.IsPartizan() {
		if value, _, err := own.methods.Grundy(job, p); !errors.Is(err, method.ErrNoValues) {
			return partizan.Star(value), err
		}
	}
	return own.Value(job, p)
}

// Applies implements method.Method. A game that is no sum gains nothing from its value.
func (s *Solver) Applies(_ *limits.Job, p *game.Position) bool {
	inTable := slices.EqualFunc(p.Heaps, s.tabulated, func(heap, bound int) bool { return heap <= bound })
	return s.search == nil && !inTable
}

// Effort implements method.Method.
func (s *Solver) Effort(job *limits.Job, p *game.Position) method.Effort {
	return min(method.Slow, s.rest.Effort(job, p))
}

// Prepare implements method.Tabulator. It leaves the table to a search, unless splits make that go far beyond the table.
func (s *Solver) Prepare(job *limits.Job, bounds game.Heaps, what method.Quantity) error {
	if s.heaps != nil && s.heaps.splits {
		return method.ReserveTable(job, bounds, what)
	}
	s.tabulated = slices.Clone(bounds)
	return method.ErrDeclined
}

// Outcome implements method.Method. Forms can grow far faster than the positions do, so
// where a search would finish they get about the time that it would take.
func (s *Solver) Outcome(job *limits.Job, p *game.Position) (game.Outcome, error) {
	const leastSteps = 200_000
	searchable := (s.heaps == nil || !s.heaps.splits) && s.rest.Effort(job, p) != method.Hopeless
	if searchable {
		s.calculator.Budget = leastSteps + int(p.Heaps.Positions())
		defer func() { s.calculator.Budget = 0 }()
	}
	value, err := s.Value(job, p)
	// A value also takes in two moves in a row by one player, which the rules may never have been meant for.
	if game.IsRulesError(err) || errors.Is(err, partizan.ErrOverBudget) || searchable && job.Refused(err) {
		return game.Lost, method.ErrDeclined
	}
	return game.WonIf(value.Wins(sideOf(p))), err
}

func sideOf(p *game.Position) partizan.Side { return partizan.Side(p.Turn - 1) }

// EachWin implements method.WinFinder. A move wins if the other player, starting, loses
// the sum of the other terms and what the move leaves of its own.
func (s *Solver) EachWin(job *limits.Job, p *game.Position, visit func(game.Move) bool) error {
	terms, err := s.terms(job, p)
	if err != nil {
		return err
	}
	going, others := true, map[partizan.Value]partizan.Value{} // by term, the negative of the sum of the others
	for i := 0; i < len(terms) && going && err == nil; i++ {
		failure := s.eachMoveIn(job, p, i, func(left partizan.Value, move func() game.Move) bool {
			if _, known := others[terms[i]]; !known {
				var needed partizan.Value
				needed, err = s.calculator.Sum(job, slices.Delete(slices.Clone(terms), i, i+1)...)
				if err == nil {
					others[terms[i]], err = s.calculator.Negative(job, needed)
				}
			}
			low, high, wins := others[terms[i]], left, false
			if sideOf(p) == partizan.Right {
				low, high = high, low
			}
			if err == nil {
				wins, err = s.calculator.AtMost(job, low, high)
			}
			going = !wins || visit(move())
			return going && err == nil
		})
		err = cmp.Or(failure, err)
	}
	return err
}

// eachMoveIn visits the moves in one heap or part, with the value of what each leaves of it.
// A move is spelt only on request, since that takes time in step with the number of heaps.
func (s *Solver) eachMoveIn(job *limits.Job, p *game.Position, i int, visit func(partizan.Value, func() game.Move) bool) (err error) {
	var left partizan.Value
	if s.heaps != nil {
		failure := s.rules.Side(p.Turn).EachHeapMove(job, p.Heaps[i], game.AnyCount, func(m game.HeapMove) bool {
			left, err = s.heaps.after(job, p.Heaps[i], m)
			return err == nil && visit(left, func() game.Move { return m.Apply(p, i, nil) })
		})
		return cmp.Or(failure, err)
	}
	own, _ := p.PartAt(i)
	failure := s.rules.Sum[i].Rules.EachMove(job, &own, func(m game.Move) bool {
		left, err = s.partValue(job, i, new(own.After(m)))
		return err == nil && visit(left, func() game.Move { return p.Lift(i, m, nil) })
	})
	return cmp.Or(failure, err)
}

// Visited implements method.Counter.
func (s *Solver) Visited() (count int) {
	switch {
	case s.heaps != nil:
		return len(s.heaps.entries)
	case s.search != nil:
		return len(s.search.known)
	}
	for i, own := range s.parts {
		if own != nil && !slices.Contains(s.parts[:i], own) {
			count += own.Visited()
		}
	}
	return count
}

// Explain implements method.Method.
func (s *Solver) Explain(job *limits.Job, p *game.Position, _ game.Outcome) ([]string, error) {
	const mostShown = 12
	terms, err := s.terms(job, p)
	if err != nil {
		return nil, err
	}
	lines := []string{"Each part of the game has a canonical value, and values add:"}
	for i, term := range terms[:min(len(terms), mostShown)] {
		name := fmt.Sprint("a heap of ", p.Heaps[i])
		if s.heaps == nil {
			own, _ := p.PartAt(i)
			name = cmp.Or(s.rules.Sum[i].Rules.Name, fmt.Sprint("part ", i+1)) + " at " + own.Phrase()
		}
		lines = append(lines, fmt.Sprintf("  %s has value %v", name, term))
	}
	if len(terms) > mostShown {
		lines = append(lines, fmt.Sprintf("  and so on for %d more", len(terms)-mostShown))
	}
	total, err := s.calculator.Sum(job, terms...)
	meaning := map[[2]bool]string{
		{false, false}: "so whoever starts loses",
		{true, false}:  "which is above 0, so Left, player 1, wins whoever starts",
		{false, true}:  "which is below 0, so Right, player 2, wins whoever starts",
		{true, true}:   "which is neither above 0 nor below it, so whoever starts wins",
	}[[2]bool{total.Wins(partizan.Left), total.Wins(partizan.Right)}]
	return append(lines, fmt.Sprintf("The sum is %v, %s.", total, meaning)), err
}
