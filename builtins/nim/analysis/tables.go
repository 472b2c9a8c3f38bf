package analysis

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/bind"
	"nimlab/builtins/convert"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/engine/solve/method"
	"nimlab/builtins/lab"
	"nimlab/builtins/numbers"
)

// TableMethods are the methods of rules that go through many positions.
var TableMethods = []bind.Builtin{
	{
		Name: "r:values",
		Sig:  "(bounds: integer|integer[]): table",
		Help: "Grundy values as t[n] or t[x][y], indexed by heap size from 0, and nil where valid refuses the heaps. " +
			"Under left and right it gives classes, under points margins, and for other rules without Grundy values outcomes.",
		Example: `nim.rules("wythoff"):values{20, 30}[20][30] --> 4`,
		Run:     values,
	},
	{
		Name:    "r:p_positions",
		Sig:     "(bounds: integer|integer[], options?: {sorted?: boolean}): integer[][]",
		Help:    "The positions lost for the player to move, in lexicographic order. sorted keeps those whose heaps ascend.",
		Example: `nim.rules("wythoff"):p_positions({7, 7}, {sorted = true}) --> {{0, 0}, {1, 2}, {3, 5}, {4, 7}}`,
		Run:     func(c bind.Call) int { return listPositions(c, 2, nil) },
	},
	{
		Name:    "r:with_value",
		Sig:     "(value: integer, bounds: integer|integer[], options?: {sorted?: boolean}): integer[][]",
		Help:    "The same for the positions with one Grundy value.",
		Example: "nim.new().rules:with_value(1, 10) --> {{1}, {5}, {9}}",
		Run: func(c bind.Call) int {
			return listPositions(c, 3, new(bind.Argument(c, 2, "value", bind.ToCount)))
		},
	},
	{
		Name: "r:count",
		Sig: "(bounds: Whole|Whole[], options?: {least?: Whole, sorted?: boolean, value?: integer, modulo?: Whole, " +
			"heaps?: integer, total?: boolean}): integer|BigInt",
		Help: "How many P-positions there are, without listing them. least is the smallest heap, and heaps their number, with one bound for all. " +
			"value counts the positions of a Grundy value instead, and total their tokens. A result from 2^53 up is a bigint.",
		Example: `nim.rules("nim"):count(1023, {heaps = 3}) --> 1048576`,
		Run:     countPositions,
	},
	{
		Name: "r:period",
		Sig:  "(limit?: integer): integer?, integer|string, integer?",
		Help: "The period and preperiod of what r:values gives for one heap, once the heaps up to limit prove them. Without limit it works for some seconds at most. " +
			"A third result is the saltus, if the values rise with each period. Without a proof: nil and why.",
		Example: "nim.rules(\"0.77\"):period(500) --> 12\t71",
		Run:     provedPeriod,
	},
	{
		Name: "r:check",
		Sig:  "(claim: (fun(...: integer): boolean|integer|string), bounds: integer|integer[]): boolean, integer[]?",
		Help: "Tests a claim on every valid position. The claim returns whether it is a P-position, its Grundy value (under points, its margin), or its class. " +
			"Gives true, or false and the first counter-example.",
		Example: "nim.rules(\"wythoff\"):check(function(x, y) return x == y end, {9, 9}) --> false\t{1, 1}",
		Run:     checkClaim,
	},
}

func values(c bind.Call) int {
	r, bounds := Self(c).Rules, bind.Argument(c, 2, "bounds", convert.ToPosition)
	c.AtMost(2, "several bounds go in a list, as in {9, 9}")
	c.Check(r.Fits(bounds))
	last := len(bounds) - 1
	c.Check(c.Job().Reserve("this table", limits.Bytes(bounds.Positions())*bind.ItemBytes+limits.Bytes(bounds[:last].Positions())*8*bind.TableBytes))
	c.ReserveList(float64(slices.Max(bounds)), 0)
	table := bind.Must(lab.Values{Analyzer: Self(c), Bounds: bounds}.Ask(c.SolverJob()))(c).Table
	rows := make([]*lua.LTable, len(bounds)) // the tables that hold the current position
	c.Check(table.EachCell(c.Job(), func(heaps game.Heaps, entry int) error {
		item := entryValue(table, entry)
		for i := last; i >= 0; i-- {
			if heaps[i] > 0 {
				rows[i].RawSetInt(heaps[i], item)
				break
			}
			rows[i] = c.CreateTable(bounds[i], 0)
			rows[i].RawSetInt(0, item)
			item = rows[i]
		}
		return table.Shortfall()
	}))
	return c.Give(rows[0])
}

// entryValue converts the entry of a table to a number or a name, or to nil if there is none.
func entryValue(table *solve.Table, entry int) lua.LValue {
	switch names := table.Names(); {
	case entry == solve.Invalid || entry == solve.Undecided:
		return lua.LNil
	case names != nil:
		return lua.LString(names[entry])
	}
	return bind.Number(entry)
}

// listPositions lists those with a value, or for nil the P-positions. Argument n is the bounds, and the next the options.
func listPositions(c bind.Call, n int, value *int) int {
	q := lab.Positions{Analyzer: Self(c), Bounds: bind.Argument(c, n, "bounds", convert.ToPosition), Value: value}
	c.ReadOptions(n+1, bind.Into("sorted", &q.Sorted, bind.ToBool))
	found, list := bind.Must(q.Ask(c.SolverJob()))(c), c.CreateTable(0, 0)
	c.Check(found.Each(c.Job(), func(heaps game.Heaps) error {
		c.Append(list, bind.Numbers(c.LState, heaps), bind.TableBytes)
		return nil
	}))
	c.Check(found.Shortfall())
	return c.Give(list)
}

// limitArgument reads the largest heap to look at, which may be left out.
func limitArgument(c bind.Call) *int {
	c.AtMost(2, "the limit is one heap size")
	return bind.Optional(c, 2, "limit", bind.Pointer(bind.ToCount), nil)
}

func provedPeriod(c bind.Call) int {
	found := bind.Must(lab.Period{Analyzer: Self(c), Limit: limitArgument(c)}.Ask(c.SolverJob()))(c)
	if !found.Proved {
		return c.Give(lua.LNil, lua.LString(fmt.Sprintf("no period is proved by heap %d: %s", found.Reached, found.WhyNot)))
	}
	results := []lua.LValue{bind.Number(found.Length), bind.Number(found.Preperiod)}
	if found.Saltus != 0 {
		results = append(results, bind.Number(found.Saltus))
	}
	return c.Give(results...)
}

func checkClaim(c bind.Call) int {
	a, claim, bounds := Self(c), bind.Argument(c, 2, "claim", bind.ToFunction), bind.Argument(c, 3, "bounds", convert.ToPosition)
	c.AtMost(3, "several bounds go in a list, as in {9, 9}")
	wrong := bind.Must(a.Check(c.SolverJob(), bounds, func(heaps game.Heaps) (solve.Claim, error) {
		c.Push(claim)
		for _, heap := range heaps {
			c.Push(bind.Number(heap))
		}
		c.Call(len(heaps), 1)
		defer c.Pop(1)
		said, ok := toClaim(c.Get(-1), a.Rules)
		if !ok {
			return said, fmt.Errorf(`at %v the claim returned %s; want true, false or a Grundy value, or a class such as "L"`, heaps, bind.Show(c.Get(-1)))
		}
		return said, nil
	}))(c)
	if wrong == nil {
		return c.Give(lua.LTrue)
	}
	return c.Give(lua.LFalse, bind.Numbers(c.LState, wrong))
}

// toClaim reads what a claim returned for one position.
func toClaim(v lua.LValue, rules *game.Ruleset) (claim solve.Claim, ok bool) {
	switch v := v.(type) {
	case lua.LBool:
		return solve.Claim{Of: method.Outcomes, Entry: int(game.WonIf(!bool(v)))}, true
	case lua.LString:
		class := slices.Index(solve.ClassNames, string(v))
		return solve.Claim{Of: method.Classes, Entry: class}, class >= 0
	}
	number, err := bind.ToInt(v)
	if rules.HasPoints() {
		return solve.Claim{Of: method.Margins, Entry: number}, err == nil
	}
	return solve.Claim{Of: method.Values, Entry: number}, err == nil
}

func countPositions(c bind.Call) int {
	c.AtMost(3, "several bounds go in a list, as in {9, 9}")
	q := lab.Count{Analyzer: Self(c)}
	q.Bounds = bind.Argument(c, 2, "bounds", bind.ListOrOne(numbers.ToNatural))
	c.ReadOptions(3, bind.Into("least", &q.Least, numbers.ToNatural), bind.Into("sorted", &q.Sorted, bind.ToBool),
		bind.Into("value", &q.Value, bind.Pointer(bind.ToCount)), bind.Into("modulo", &q.Modulus, numbers.ToNatural),
		bind.Into("heaps", &q.Heaps, bind.Pointer(bind.ToCount)), bind.Into("total", &q.Total, bind.ToBool))
	return c.Give(numbers.NumberOrBig(c, bind.Must(q.Ask(c.SolverJob()))(c).Number))
}
