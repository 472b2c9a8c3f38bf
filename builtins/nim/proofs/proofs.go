// Package proofs binds sets of whole numbers, the conditions that define them, and the proofs that r:prove finds.
package proofs

import (
	"cmp"
	"errors"
	"io"
	"math/big"
	"slices"
	"time"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/bind"
	"nimlab/builtins/engine/solve/proof"
	"nimlab/builtins/engine/solve/proof/logic"
	"nimlab/builtins/engine/solve/proof/numeration"
)

// Library is what these builtins need of the bind.Binder's Owner.
type Library interface {
	// Formula reads a function of so many numbers as a condition.
	Formula(job *limits.Job, fn *lua.LFunction, arguments int, toSet func(lua.LValue) (*logic.Set, error)) (logic.Formula, error)
	// FileWriter returns what writes the user's files. It fails in a sandbox.
	FileWriter(c bind.Call) func(name string, write func(io.Writer) error) error
}

const (
	conditionType = "(fun(...: integer): boolean)"
	timeOption    = "options?: {time?: number}"
	verdictType   = "boolean, (integer|BigInt)[]?"
)

// Sections are the classes of sets and proofs.
var Sections = []*bind.Section{&setSection, &proofSection}

// readOptions reads argument n, which is the last, and returns its time, or 0.
func readOptions(c bind.Call, n int, keys ...bind.Key) (limit time.Duration) {
	c.AtMost(n, "the options go in a table, as in {time = 60}")
	c.ReadOptions(n, append(keys, bind.Into("time", &limit, toSearchTime))...)
	return limit
}

// timed does some work within the time that the options in argument n allow.
func timed[T any](c bind.Call, n int, work func(*limits.Job) (T, error)) T {
	return within(c, readOptions(c, n), work)
}

func within[T any](c bind.Call, limit time.Duration, work func(*limits.Job) (T, error)) (result T) {
	job, limit := c.SolverJob(), cmp.Or(limit, proof.DefaultTime)
	err := job.Timed(limit, func(job *limits.Job) (err error) {
		result, err = work(job)
		return err
	})
	if reached, ok := errors.AsType[*limits.LimitError](err); ok && reached.Time && job.Refused(err) {
		c.Fail("there was no answer after %v; give it longer, as in {time = 600}", limit)
	}
	c.Check(err)
	return result
}

func toNumeration(v lua.LValue) (*numeration.System, error) {
	if v.Type() != lua.LTString && v.Type() != lua.LTNumber {
		return nil, bind.Mismatch(v, "a name or a base")
	}
	return numeration.Parse(v.String())
}

func toSearchTime(v lua.LValue) (time.Duration, error) {
	const longest = 1e8 // seconds, which is years, and fits a Duration
	seconds, ok := v.(lua.LNumber)
	if !ok || !(seconds > 0) {
		return 0, bind.Mismatch(v, "a positive number of seconds")
	}
	return max(1, time.Duration(min(float64(seconds), longest)*float64(time.Second))), nil
}

// bigPosition gives a list of numbers, or of bigints if that is asked for or some heap is too large for a number.
func bigPosition(c bind.Call, position []*big.Int, asBigints bool) lua.LValue {
	asBigints = asBigints || slices.ContainsFunc(position, func(heap *big.Int) bool { return heap.Cmp(big.NewInt(bind.MaxExact)) > 0 })
	return bind.ListOf(c.LState, position, func(heap *big.Int) lua.LValue {
		if asBigints {
			return c.Wrap("BigInt", heap)
		}
		return bind.Number(int(heap.Int64()))
	})
}

// giveVerdict gives true, or false and the position that shows why not.
func giveVerdict(c bind.Call, counterExample []*big.Int) int {
	if counterExample == nil {
		return c.Give(lua.LTrue)
	}
	return c.Give(lua.LFalse, bigPosition(c, counterExample, false))
}
