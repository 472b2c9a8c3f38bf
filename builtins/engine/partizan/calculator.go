package partizan

import (
	"errors"
	"fmt"
	"slices"
	"unique"

	"nimlab/builtins/base/limits"
)

// Calculator works with values, and remembers the sums and comparisons that it has made.
// The zero Calculator is ready for use, by one goroutine at a time. Values do not belong to it.
type Calculator struct {
	// Budget, if not 0, is the count of Steps at which work ends with ErrOverBudget.
	Budget int
	// Steps counts the work so far, in steps of very roughly a microsecond.
	Steps int

	job       *limits.Job
	sums      map[shapePair]Value
	orders    map[comparison]bool
	negatives map[unique.Handle[shape]]Value
}

type shapePair [2]unique.Handle[shape]

// A comparison asks whether one shape is at most another plus a number.
type comparison struct {
	shapePair
	lead dyadic
}

// ErrOverBudget ends work that has used up a Calculator's Budget.
var ErrOverBudget = errors.New("these values take too much work")

// MaxDepth is how deep options may lie inside options. It bounds every recursion over a value.
const MaxDepth = 100_000

var errTooDeep error = &limits.LimitError{Message: fmt.Sprintf("this needs options nested more than %d deep, which is past the limit", MaxDepth)}

// An interruption unwinds the recursion up to run, before anything unfinished is remembered.
type interruption struct{ error }

func (c *Calculator) check(err error) {
	if err != nil {
		panic(interruption{err})
	}
}

// checkStar must come before a walk through the options of a value, since *n has n of them.
func (c *Calculator) checkStar(v Value) {
	if s := v.form(); s.ups == 0 && s.star > MaxDepth {
		c.check(errTooDeep)
	}
}

// run is the way into every calculation.
func run[T any](job *limits.Job, c *Calculator, calculate func() T) (_ T, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case interruption:
			err, c.sums, c.orders, c.negatives = cause.error, nil, nil, nil // which frees what a refused calculation took
		default:
			panic(cause)
		}
	}()
	if c.sums == nil {
		c.sums, c.orders, c.negatives = map[shapePair]Value{}, map[comparison]bool{}, map[unique.Handle[shape]]Value{}
	}
	c.job = job
	return calculate(), nil
}

// step counts some work, and ends the calculation if a limit is reached.
func (c *Calculator) step() {
	const stepsPerLook, comparisonBytes = 4096, 128
	c.Steps++
	if c.Steps%stepsPerLook != 0 {
		return
	}
	if c.Budget != 0 && c.Steps > c.Budget {
		c.check(ErrOverBudget)
	}
	if comparisonBytes*limits.Bytes(len(c.orders)) > c.job.Memory.Limit/4 { // they can be made again
		clear(c.orders)
	}
	c.check(c.job.Stopped())
	c.check(c.job.Reserve("the next step on these values", max(limits.MiB, c.job.Memory.Limit/32)))
}

// Spend counts some steps of the caller's own against the same limits.
func (c *Calculator) Spend(job *limits.Job, steps int) error {
	_, err := run(job, c, func() (nothing struct{}) {
		for range steps {
			c.step()
		}
		return nothing
	})
	return err
}

// Sum returns the value of some games side by side.
func (c *Calculator) Sum(job *limits.Job, values ...Value) (Value, error) {
	return run(job, c, func() Value { return c.sum(values) })
}

// Negative returns the game in which the players have changed roles.
func (c *Calculator) Negative(job *limits.Job, v Value) (Value, error) {
	return run(job, c, func() Value { return c.negative(v) })
}

// AtMost reports whether a <= b: whether Left likes b at least as well as a, in every sum.
func (c *Calculator) AtMost(job *limits.Job, a, b Value) (bool, error) {
	return run(job, c, func() bool { return c.atMost(a, b) })
}

// sum adds the shallow values first, which keeps the totals on the way small.
func (c *Calculator) sum(values []Value) (total Value) {
	for _, v := range slices.SortedFunc(slices.Values(values), compareForms) {
		total = c.add(total, v)
	}
	return total
}

func (c *Calculator) add(a, b Value) Value {
	number := a.number.plus(b.number)
	switch {
	case a.IsNumber():
		return Value{number, b.shape}
	case b.IsNumber():
		return Value{number, a.shape}
	}
	s, t := a.form(), b.form()
	if s.depth == 0 && t.depth == 0 {
		return upsAndStar(s.ups+t.ups, s.star^t.star).shifted(number)
	}
	sum, known := c.sums[shapePair{a.shape, b.shape}]
	if known {
		return sum.shifted(number)
	}
	if max(s.ups, -s.ups, t.ups, -t.ups) > MaxDepth {
		c.check(errTooDeep)
	}
	if s.depth < t.depth { // a move beside a star tends to outdo the many moves in it, so it comes first
		return c.add(b, a)
	}
	c.checkStar(b)
	a, b = Value{shape: a.shape}, Value{shape: b.shape}
	var options [2][]Value
	for _, side := range sides {
		for option := range a.options(side) {
			options[side] = c.keepBest(side, options[side], c.add(option, b))
		}
		for option := range b.options(side) {
			options[side] = c.keepBest(side, options[side], c.add(a, option))
		}
	}
	sum = c.simplify(options)
	c.sums[shapePair{a.shape, b.shape}] = sum
	return sum.shifted(number)
}

func (c *Calculator) negative(v Value) Value {
	if s := v.form(); s.depth == 0 {
		return upsAndStar(-s.ups, s.star).shifted(v.number.negated())
	}
	negative, known := c.negatives[v.shape]
	if !known {
		c.step()
		var options [2][]Value
		for _, side := range sides {
			for option := range (Value{shape: v.shape}).options(side.other()) {
				options[side] = append(options[side], c.negative(option))
			}
		}
		negative = c.assemble(options)
		c.negatives[v.shape] = negative
	}
	return negative.shifted(v.number.negated())
}

// noBetter reports whether a player likes b at least as well as a.
func (c *Calculator) noBetter(side Side, a, b Value) bool {
	if side == Right {
		a, b = b, a
	}
	return c.atMost(a, b)
}

// atMost goes by the definition, where the stops do not decide: a <= b unless Left has
// an option in a that is at least b, or Right has one in b that is at most a.
func (c *Calculator) atMost(a, b Value) bool {
	if a.shape == b.shape {
		return a.number.compare(b.number) <= 0
	}
	if a.number.compare(b.number) > 0 {
		return false
	}
	if lowest := b.stop(Right); a.number.compare(lowest) < 0 {
		return true
	} else if a.stop(Right).compare(lowest) > 0 {
		return false
	}
	if a.isSimple() && b.isSimple() { // their numbers are equal by now
		ups, star := b.form().ups-a.form().ups, b.form().star^a.form().star
		return ups > 1 || ups == 1 && star != 1
	}
	question := comparison{shapePair{a.shape, b.shape}, b.number.minus(a.number)}
	answer, known := c.orders[question]
	if !known {
		answer = !c.canReach(Left, a, b) && !c.canReach(Right, b, a)
		c.orders[question] = answer
	}
	return answer
}

// canReach reports whether a player has an option in v that is at least as good for them as target.
func (c *Calculator) canReach(side Side, v, target Value) bool {
	c.checkStar(v)
	for option := range v.options(side) {
		c.step()
		if c.noBetter(side, target, option) {
			return true
		}
	}
	return false
}
