package nim

import (
	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/bind"
	"nimlab/builtins/engine/solve/heap"
	"nimlab/builtins/engine/solve/mex"
)

// sequenceFunctions are the functions of nim that look at a list of numbers.
var sequenceFunctions = []bind.Builtin{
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

// sequenceArgument reads a list that may start at index 0, and returns that first index.
func sequenceArgument(c bind.Call) (items []int, first int) {
	t, ok := c.Get(1).(*lua.LTable)
	if !ok || t.RawGet(bind.Number(0)) == lua.LNil {
		return bind.Argument(c, 1, "list", func(v lua.LValue) ([]int, error) { return bind.ToList(v, bind.ToInt) }), 1
	}
	return bind.Must(bind.ToItems(t, 0, bind.ToInt))(c), 0
}

func observePeriod(c bind.Call) int {
	list, first := sequenceArgument(c)
	seen, found := heap.Observe(list)
	if !found {
		return c.Give(lua.LNil)
	}
	return c.Give(bind.Number(seen.Period), bind.Number(first+seen.Start), bind.Number(seen.Saltus))
}
