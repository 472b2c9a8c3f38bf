// Package count says how many P-positions lie within some bounds, without listing them where it can.
//
// Independent heaps are counted from how often each Grundy value, or each class of a misère
// quotient, occurs. A proved set is counted on its automaton, and anything else in its table.
package count

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/engine/solve/huge"
	"nimlab/builtins/engine/solve/method"
	"nimlab/builtins/engine/solve/proof/automaton"
)

// Query says which starts to count.
type Query struct {
	// Bounds has the largest size of each heap, and Least, unless it is nil, the smallest of all.
	Bounds huge.Heaps
	Least  *big.Int
	// Sorted keeps only the starts whose heaps ascend.
	Sorted bool
	// Value, if not nil, asks for the starts with that Grundy value in the place of the P-positions.
	Value *int
	// Total asks for the tokens in all those starts, in the place of their number.
	Total bool
	// Modulus, if not nil, asks for a remainder. It must be positive.
	Modulus *big.Int
}

// Result is a count, with the name of the method that found it.
type Result struct {
	Number *big.Int
	Method string
}

// A counter is one question to an analyzer.
type counter struct {
	Query
	job      *limits.Job
	analyzer *solve.Analyzer
	rules    *game.Ruleset
	// missing is the first reason why a method that suits the rules did not reach the bounds.
	missing error
}

// Positions counts by the first method that can.
func Positions(job *limits.Job, a *solve.Analyzer, q Query) (Result, error) {
	if err := q.check(a); err != nil {
		return Result{}, err
	}
	q.Least = cmp.Or(q.Least, new(big.Int))
	c := &counter{Query: q, job: job, analyzer: a, rules: a.Rules}
	if slices.MinFunc(q.Bounds, (*big.Int).Cmp).Cmp(q.Least) < 0 {
		return Result{new(big.Int), "none was needed"}, nil
	}
	for _, way := range []struct {
		name  string
		count func() (*big.Int, error)
	}{
		{"a Walsh-Hadamard transform of Nim's values", c.byNimsRule},
		{"a Walsh-Hadamard transform of the heaps' values", c.byValues},
		{"the outcomes of single heaps", c.bySingleHeaps},
		{"a misère quotient", c.byQuotient},
		{"the automaton of a proof", c.byProof},
		{"a table", c.byTable},
	} {
		n, err := way.count()
		switch {
		case err == nil && q.Modulus != nil:
			return Result{n.Mod(n, q.Modulus), way.name}, nil
		case err == nil:
			return Result{n, way.name}, nil
		case errors.Is(err, method.ErrDeclined):
		case errors.Is(err, solve.ErrOutOfReach) || job.Refused(err):
			c.missing = cmp.Or(c.missing, err)
		default:
			return Result{}, err
		}
	}
	return Result{}, fmt.Errorf("these are too many positions to count one by one: %w", c.missing)
}

func (q Query) check(a *solve.Analyzer) error {
	if err := q.Bounds.Fit(a.Rules); err != nil {
		return err
	}
	if q.Modulus != nil && q.Modulus.Sign() <= 0 {
		return errors.New("modulo: it must be 1 or more")
	}
	if q.Value != nil {
		return a.CheckValues()
	}
	return nil
}

// wanted is the entry, in a table of values or of outcomes, of the positions that count.
func (q Query) wanted() int { return *cmp.Or(q.Value, new(int(game.Lost))) }

// fewPositions is a variable so that tests can reach every method with small games.
var fewPositions = 20_000.0

// isSmall reports whether a table would take no time to speak of.
func (c *counter) isSmall() bool {
	bounds, small := c.Bounds.Small()
	return small && bounds.Positions() <= fewPositions
}

// bySingleHeaps counts the games of one heap, whose outcomes may repeat even if they have no values that add.
func (c *counter) bySingleHeaps() (*big.Int, error) {
	if len(c.Bounds) > 1 || c.Total || c.isSmall() || c.rules.HasHooks() || c.rules.HasVectors() || c.rules.Sum != nil {
		return nil, method.ErrDeclined
	}
	sequence, err := c.analyzer.HeapSequence(c.job, c.Bounds[0], solve.TableFor(c.Value))
	if err != nil || sequence.Saltus != 0 {
		return nil, cmp.Or(err, method.ErrDeclined)
	}
	for heap, entry := range sequence.Entries {
		sequence.Entries[heap] = uint32(min(1, int(entry)^c.wanted()))
	}
	cuts := c.groups().cuts
	return &sequence.Frequencies(cuts[0], cuts[1], 2)[0], nil
}

// byProof looks for a proof for about as long as the table would take.
func (c *counter) byProof() (*big.Int, error) {
	if c.isSmall() {
		return nil, method.ErrDeclined
	}
	effort := method.Hopeless
	if bounds, small := c.Bounds.Small(); small {
		var err error
		if effort, err = c.analyzer.Effort(c.job, bounds); err != nil {
			return nil, err
		}
	}
	limit := [...]time.Duration{method.Quick: 20 * time.Millisecond, method.Slow: 300 * time.Millisecond, method.Hopeless: 10 * time.Second}[effort]
	set, err := c.analyzer.ProvedSet(c.job, len(c.Bounds), c.Value, c.Sorted, limit)
	if err != nil {
		return nil, err
	}
	count, total, err := set.Count(c.job, automaton.Box{Least: slices.Repeat(huge.Heaps{c.Least}, len(c.Bounds)), Most: c.Bounds})
	if c.Total {
		return total, err
	}
	return count, err
}

func (c *counter) byTable() (*big.Int, error) {
	bounds, small := c.Bounds.Small()
	if !small {
		return nil, solve.ErrOutOfReach
	}
	table, err := c.analyzer.Tabulate(c.job, bounds, solve.TableFor(c.Value))
	if err != nil {
		return nil, err
	}
	n, term, least := new(big.Int), big.NewInt(1), int(c.Least.Int64())
	err = table.EachWith(c.job, c.wanted(), c.Sorted, func(heaps game.Heaps) error {
		if c.Total {
			term.SetInt64(int64(heaps.Tokens()))
		}
		if slices.Min(heaps) >= least {
			n.Add(n, term)
		}
		return table.Shortfall()
	})
	return n, cmp.Or(err, table.Shortfall())
}

// groups is the heaps of a query, gathered by their bounds. Group i has sizes[i] heaps, each
// of at least cuts[0] tokens and fewer than cuts[i+1]. The cuts ascend.
type groups struct {
	cuts  []*big.Int
	sizes []int
	heaps int
}

func (q Query) groups() groups {
	bounds := slices.Clone(q.Bounds)
	for i := len(bounds) - 2; i >= 0 && q.Sorted; i-- { // a heap is no larger than the next
		if bounds[i].Cmp(bounds[i+1]) > 0 {
			bounds[i] = bounds[i+1]
		}
	}
	slices.SortFunc(bounds, (*big.Int).Cmp)
	g := groups{cuts: []*big.Int{q.Least}, heaps: len(bounds)}
	for i, bound := range bounds {
		if i == 0 || bound.Cmp(bounds[i-1]) != 0 {
			g.cuts, g.sizes = append(g.cuts, new(big.Int).Add(bound, big.NewInt(1))), append(g.sizes, 0)
		}
		g.sizes[len(g.sizes)-1]++
	}
	return g
}

// tooMuch refuses a count that would take more than some minutes.
func tooMuch(steps float64) error {
	const mostSteps = 2e9
	if steps > mostSteps {
		return &limits.LimitError{Message: fmt.Sprintf("the count would take %.0g steps, and the limit is %.0g; use fewer heaps, or fewer different bounds", steps, mostSteps)}
	}
	return nil
}
