package nim

import (
	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/bind"
	"nimlab/builtins/convert"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/engine/solve/huge"
	"nimlab/builtins/lab"
	"nimlab/builtins/numbers"
)

// This file has the methods of rules that take heaps of any size.

func toHugeHeaps(v lua.LValue) (huge.Heaps, error) {
	if v.Type() == lua.LTTable {
		return bind.ToList(v, numbers.ToNatural)
	}
	heap, err := numbers.ToNatural(v)
	return huge.Heaps{heap}, err
}

func countPositions(c bind.Call) int {
	c.AtMost(3, "several bounds go in a list, as in {9, 9}")
	q := lab.Count{Analyzer: selfAnalyzer(c)}
	q.Bounds = bind.Argument(c, 2, "bounds", toHugeHeaps)
	toOptional := func(v lua.LValue) (*int, error) {
		n, err := bind.ToCount(v)
		return &n, err
	}
	if c.Get(3) != lua.LNil {
		c.Check(bind.ReadKeys(c.Get(3), bind.Into("least", &q.Least, numbers.ToNatural), bind.Into("sorted", &q.Sorted, bind.ToBool),
			bind.Into("value", &q.Value, toOptional), bind.Into("modulo", &q.Modulus, numbers.ToNatural),
			bind.Into("heaps", &q.Heaps, toOptional), bind.Into("total", &q.Total, bind.ToBool)))
	}
	return c.Give(numbers.NumberOrBig(c, bind.Must(q.Ask(solverJob(c)))(c).Number))
}

// hugeArgument returns the position argument if no game could hold it. Otherwise it returns nil,
// and leaves numbers in the place of any strings of digits.
func hugeArgument(c bind.Call) huge.Heaps {
	c.AtMost(2, "several heaps go in a list, as in {3, 5}")
	if _, err := convert.ToPosition(c.Get(2)); err == nil {
		return nil
	}
	heaps := bind.Argument(c, 2, "position", toHugeHeaps)
	if small, ok := heaps.Small(); ok {
		c.Replace(2, bind.Numbers(c.LState, small))
		return nil
	}
	return heaps
}

func outcomeAt(c bind.Call) int {
	if heaps := hugeArgument(c); heaps != nil {
		return c.Give(lua.LString(bind.Must(huge.Solve(solverJob(c), selfAnalyzer(c), heaps, 1))(c).Outcome.String()))
	}
	return c.Give(lua.LString(answerAt(c, solve.AskOutcome).Outcome.String()))
}

func grundyAt(c bind.Call) int {
	if heaps := hugeArgument(c); heaps != nil {
		return c.Give(numbers.NumberOrBig(c, bind.Must(huge.Grundy(solverJob(c), selfAnalyzer(c), heaps))(c)))
	}
	return c.Give(bind.Number(answerAt(c, solve.AskGrundy).Value))
}
