package proofs

import (
	"cmp"
	"fmt"
	"math/big"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/bind"
	"nimlab/builtins/engine/solve/proof/logic"
	"nimlab/builtins/engine/solve/proof/numeration"
)

// Functions are the functions of nim that read a condition.
var Functions = []bind.Builtin{
	{
		Name: "nim.set",
		Sig:  "(condition: " + conditionType + ", numeration?: string|integer|{numeration?: string|integer, time?: number}): Set",
		Help: "The tuples of whole numbers from 0 for which a function is true. It has a parameter for each entry, and is read, never sampled. " +
			"Beyond what is linear, it may use nim.exists, nim.all, s:holds, bit operations and b:pair.",
		Example: "nim.set(function(x, y) return x == 2 * y end):count(100) --> 51",
		Run:     newSet,
	},
	{
		Name:    "nim.decide",
		Sig:     "(condition: " + conditionType + ", " + timeOption + "): " + verdictType,
		Help:    "Whether such a function is true for all values of its parameters. Else false and a counter-example with the least total.",
		Example: "nim.decide(function(x, y) return bit.bxor(x, y) == x + y end) --> false\t{1, 1}",
		Run:     func(c bind.Call) int { return giveVerdict(c, findArguments(c, false)) },
	},
	{
		Name:    "nim.exists",
		Sig:     "(condition: " + conditionType + "): boolean",
		Help:    "Whether such a function is true for some values of its parameters. It is meant for use inside another.",
		Example: "nim.decide(function(x) return nim.exists(function(y) return y > x end) end) --> true",
		Run:     func(c bind.Call) int { return c.Give(lua.LBool(findArguments(c, true) != nil)) },
	},
	{
		Name:    "nim.all",
		Sig:     "(condition: " + conditionType + "): boolean",
		Help:    "The same, for all values.",
		Example: "nim.set(function(x) return nim.all(function(y) return x ~= 2 * y end) end):holds(7) --> true",
		Run:     func(c bind.Call) int { return c.Give(lua.LBool(findArguments(c, false) == nil)) },
	},
}

// parametersOf counts a condition's parameters.
func parametersOf(c bind.Call, fn *lua.LFunction) int {
	if fn.IsG || fn.Proto.IsVarArg != 0 {
		c.Fail("the condition must be a Lua function with a named parameter for each entry")
	}
	return int(fn.Proto.NumParameters)
}

// readCondition reads a function of so many numbers.
func readCondition(c bind.Call, job *limits.Job, fn *lua.LFunction, arity int) (logic.Formula, error) {
	if !fn.IsG && int(fn.Proto.NumParameters) > arity {
		return nil, fmt.Errorf("the claim takes %s, but there are only %d", text.Count(int(fn.Proto.NumParameters), "heap"), arity)
	}
	formula, err := c.Owner.(Library).Formula(job, fn, arity, toSet)
	if err != nil {
		return nil, cmp.Or(job.Stopped(), fmt.Errorf("the claim is out of reach: %w", err))
	}
	return formula, nil
}

// defineSet makes the set of a function of so many numbers, with its automaton. The system may be nil.
func defineSet(c bind.Call, job *limits.Job, fn *lua.LFunction, arity int, system *numeration.System) (*logic.Set, error) {
	formula, err := readCondition(c, job, fn, arity)
	if err != nil {
		return nil, err
	}
	s, err := logic.Define(job, formula, arity)
	if err == nil {
		s.System = cmp.Or(system, s.System)
		_, err = s.Automaton(job)
	}
	return s, err
}

func newSet(c bind.Call) int {
	fn, options := bind.Argument(c, 1, "condition", bind.ToFunction), 2
	var system *numeration.System
	if c.Get(2).Type() != lua.LTTable {
		system, options = bind.Optional(c, 2, "numeration", toNumeration, nil), 3
	}
	limit, arity := readOptions(c, options, bind.Into("numeration", &system, toNumeration)), parametersOf(c, fn)
	if arity == 0 {
		c.Fail("the condition needs a parameter for each entry, as in function(x, y)")
	}
	return c.Give(c.Wrap("Set", within(c, limit, func(job *limits.Job) (*logic.Set, error) { return defineSet(c, job, fn, arity, system) })))
}

// findArguments returns the smallest arguments for which a condition has some result, or nil if there are none.
func findArguments(c bind.Call, result bool) []*big.Int {
	fn := bind.Argument(c, 1, "condition", bind.ToFunction)
	arity := parametersOf(c, fn)
	return timed(c, 2, func(job *limits.Job) ([]*big.Int, error) {
		formula, err := readCondition(c, job, fn, arity)
		if err != nil {
			return nil, err
		}
		if !result {
			formula = logic.Negation(formula)
		}
		return logic.Example(job, formula, arity)
	})
}
