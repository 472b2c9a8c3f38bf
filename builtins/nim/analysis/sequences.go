package analysis

import (
	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/bind"
	"nimlab/builtins/engine/solve/mex"
	"nimlab/builtins/engine/solve/period"
)

// SequenceFunctions are the functions of nim that look at a list of numbers.
var SequenceFunctions = []bind.Builtin{
	{
		Name: "nim.period",
		Sig:  "(list: integer[]): integer?, integer?, integer?",
		Help: "The period, preperiod and saltus that a list shows: observed, not proved. " +
			"It is nil unless they cover two periods and the last half of the list. The list may start at index 0.",
		Example: "nim.period{7, 1, 5, 3, 7, 5, 9} --> 2\t2\t2",
		Run:     observePeriod,
	},
	{
		Name:    "nim.mex",
		Sig:     "(list: integer[]): integer",
		Help:    "The least whole number not in a list.",
		Example: "nim.mex{0, 1, 3} --> 2",
		Run: func(c bind.Call) int {
			list, _ := sequenceArgument(c)
			return c.Give(bind.Number(mex.Of(list)))
		},
	},
}

// sequenceArgument reads the first argument as a sequence of whole numbers.
func sequenceArgument(c bind.Call) (items []int, first int) {
	items, first, err := bind.ToSequence(c.Get(1), bind.ToInt)
	if err != nil {
		c.Fail("list: %w", err)
	}
	return items, first
}

func observePeriod(c bind.Call) int {
	list, first := sequenceArgument(c)
	seen, found := period.Observe(list)
	if !found {
		return c.Give(lua.LNil)
	}
	return c.Give(bind.Number(seen.Length), bind.Number(first+seen.Preperiod), bind.Number(seen.Saltus))
}
