package nim

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/present/plot"
)

func (c call) rules() *game.Rules { return self[*game.Rules](c, "rules") }

func rulesField(read func(call, *game.Rules) lua.LValue) func(call) int {
	return func(c call) int { return c.give(read(c, c.rules())) }
}

var rulesSection = Section{
	Name: "r", Class: "Rules", Title: "Rules and analysis", noun: "a set of rules",
	About: "Rules come from nim.rules or g.rules. Their keys are name, about, tokens or heaps, state, moves or octal, unequal, from, " +
		"vectors, rays, options, allow, misere, judge and formula. A position is a number or a list of heaps. " +
		"Bounds are the same, and mean every position up to them, themselves included.",
	operators: []Builtin{
		{Name: "__tostring", run: func(c call) int { return c.give(lua.LString("rules: " + c.rules().Title())) }},
		{Name: "__eq", run: func(c call) int {
			other, _ := unwrap[*game.Rules](c.Get(2))
			return c.give(lua.LBool(c.rules() == other))
		}},
	},
	Builtins: []Builtin{
		{
			Name:    "r.name",
			Sig:     "string",
			Help:    "The name or, if it has none, its moves in words.",
			Example: `nim.rules("kayles").name --> kayles`,
			run:     rulesField(func(_ call, r *game.Rules) lua.LValue { return lua.LString(cmp.Or(r.Name, r.Title())) }),
		},
		{
			Name:    "r.about",
			Sig:     "string?",
			Help:    "A line about the rules.",
			Example: `nim.rules{about = "a test"}.about --> a test`,
			run:     rulesField(func(_ call, r *game.Rules) lua.LValue { return textOrNil(r.About) }),
		},
		{
			Name:    "r.misere",
			Sig:     "boolean",
			Help:    "Whether the player with no move wins.",
			Example: `nim.rules("marienbad").misere --> true`,
			run:     rulesField(func(_ call, r *game.Rules) lua.LValue { return lua.LBool(r.Misere) }),
		},
		{
			Name:    "r.heaps",
			Sig:     "integer[]",
			Help:    "The default start.",
			Example: `nim.rules("nim").heaps --> {3, 4, 5}`,
			run:     rulesField(func(c call, r *game.Rules) lua.LValue { return numbers(c.LState, r.Start) }),
		},
		{
			Name:    "r:with",
			Sig:     "(keys: RulesTable): Rules",
			Help:    "The rules with some keys changed. Unless only the start changes, the formula is dropped.",
			Example: `nim.rules("nim"):with{misere = true}:outcome{1, 1, 1} --> loss`,
			run:     func(c call) int { return c.give(c.wrap("Rules", must(c.readRules(c.Get(2), c.rules()))(c))) },
		},
		{
			Name:    "r:outcome",
			Sig:     `(position: integer|integer[]): "win"|"loss"|"draw"`,
			Help:    "The outcome of a game that starts there.",
			Example: `nim.rules("wythoff"):outcome{3, 5} --> loss`,
			run:     func(c call) int { return c.give(lua.LString(c.askAt(solve.AskOutcome).Outcome.String())) },
		},
		{
			Name:    "r:grundy",
			Sig:     "(position: integer|integer[]): integer",
			Help:    "The Grundy value of a game that starts there.",
			Example: `nim.rules("0.77"):grundy(1e15) --> 1`,
			run:     func(c call) int { return c.give(number(c.askAt(solve.AskGrundy).Value)) },
		},
		{
			Name:    "r:values",
			Sig:     "(bounds: integer|integer[]): table",
			Help:    "Grundy values as t[n] or t[x][y], indexed by heap size from 0.",
			Example: `nim.rules("wythoff"):values{20, 30}[20][30] --> 4`,
			run:     values,
		},
		{
			Name:    "r:p_positions",
			Sig:     "(bounds: integer|integer[], options?: {sorted: boolean}): integer[][]",
			Help:    "The positions lost for the player to move, in lexicographic order. sorted keeps those whose heaps ascend.",
			Example: `nim.rules("wythoff"):p_positions({7, 7}, {sorted = true}) --> {{0, 0}, {1, 2}, {3, 5}, {4, 7}}`,
			run:     func(c call) int { return c.positions(2, false, int(solve.Loss)) },
		},
		{
			Name:    "r:with_value",
			Sig:     "(value: integer, bounds: integer|integer[], options?: {sorted: boolean}): integer[][]",
			Help:    "The same for the positions with one Grundy value.",
			Example: "nim.new().rules:with_value(1, 10) --> {{1}, {5}, {9}}",
			run:     func(c call) int { return c.positions(3, true, argument(c, 2, "value", toCount)) },
		},
		{
			Name:    "r:period",
			Sig:     "(limit: integer): integer?, integer|string",
			Help:    "The period and preperiod of one heap's values, once the heaps up to limit prove them. Else nil and why.",
			Example: "nim.rules(\"0.77\"):period(500) --> 12\t71",
			run:     period,
		},
		{
			Name:    "r:check",
			Sig:     "(claim: (fun(...: integer): boolean|integer), bounds: integer|integer[]): boolean, integer[]?",
			Help:    "Tests a claim against search. It returns whether a position is lost, or its Grundy value. Gives true, or false and the first counter-example.",
			Example: "nim.rules(\"wythoff\"):check(function(x, y) return x == y end, {9, 9}) --> false\t{1, 1}",
			run:     checkClaim,
		},
		{
			Name:    "r:plot",
			Sig:     "(bounds: integer|integer[], file?: string, options?: {value?: integer, heat?: boolean})",
			Help:    "Draws one heap's values or two heaps' P-positions: in the terminal, or into a .png or .svg file.",
			Example: "nim.rules(\"wythoff\"):plot({99, 99}, \"wythoff.svg\")\nio.open(\"wythoff.svg\"):read(5) --> <?xml",
			run:     drawPlot,
		},
	},
}

func (c call) askAt(q solve.Question) solve.Answer {
	r := c.rules()
	c.atMost(2, "several heaps go in a list, as in {3, 5}")
	g := must(game.New(c.Job(), r, r.At(argument(c, 2, "position", toPosition))))(c)
	return c.ask(&handle{Game: g}, q)
}

func values(c call) int {
	r, bounds := c.rules(), argument(c, 2, "bounds", toPosition)
	c.atMost(2, "several bounds go in a list, as in {9, 9}")
	c.check(r.Fits(bounds))
	last := len(bounds) - 1
	c.check(c.Job().Reserve("this table", limits.Bytes(solve.Size(bounds))*itemBytes+limits.Bytes(solve.Size(bounds[:last]))*8*tableBytes))
	c.reserveList(float64(slices.Max(bounds)), 0)
	table := must(solve.Tabulate(c.solving(), r, bounds, true))(c)
	rows := make([]*lua.LTable, len(bounds)) // the tables that hold the current position
	c.check(table.Each(c.Job(), func(heaps game.Heaps, value int) error {
		item := number(value)
		for i := last; i >= 0; i-- {
			if heaps[i] > 0 {
				rows[i].RawSetInt(heaps[i], item)
				break
			}
			rows[i] = c.CreateTable(bounds[i], 0)
			rows[i].RawSetInt(0, item)
			item = rows[i]
		}
		return nil
	}))
	return c.give(rows[0])
}

// positions lists those with some entry. Argument n is the bounds, and the next the options.
func (c call) positions(n int, grundy bool, entry int) int {
	r, bounds, sorted := c.rules(), argument(c, n, "bounds", toPosition), false
	if c.Get(n+1) != lua.LNil {
		c.check(readKeys(c.Get(n+1), into("sorted", &sorted, toBool)))
	}
	table, list := must(solve.Tabulate(c.solving(), r, bounds, grundy))(c), c.CreateTable(0, 0)
	c.check(table.EachWith(c.Job(), entry, sorted, func(heaps game.Heaps) error {
		c.push(list, numbers(c.LState, heaps), tableBytes)
		return nil
	}))
	return c.give(list)
}

func period(c call) int {
	proof := must(solve.Period(c.solving(), c.rules(), argument(c, 2, "limit", toCount)))(c)
	if proof.Period == 0 {
		return c.give(lua.LNil, lua.LString(proof.WhyNot))
	}
	return c.give(number(proof.Period), number(proof.Preperiod))
}

func checkClaim(c call) int {
	r, claim, bounds := c.rules(), argument(c, 2, "claim", toFunction), argument(c, 3, "bounds", toPosition)
	c.atMost(3, "several bounds go in a list, as in {9, 9}")
	wrong := must(solve.Check(c.solving(), r, bounds, func(heaps game.Heaps) (solve.Claim, error) {
		c.Push(claim)
		for _, heap := range heaps {
			c.Push(number(heap))
		}
		c.Call(len(heaps), 1)
		defer c.Pop(1)
		if lost, ok := c.Get(-1).(lua.LBool); ok {
			return solve.Claim{Lost: bool(lost)}, nil
		}
		value, err := toInt(c.Get(-1))
		if err != nil {
			err = fmt.Errorf("at %v the claim returned %s; want true, false or a Grundy value", heaps, show(c.Get(-1)))
		}
		return solve.Claim{IsValue: true, Value: value}, err
	}))(c)
	if wrong == nil {
		return c.give(lua.LTrue)
	}
	return c.give(lua.LFalse, numbers(c.LState, wrong))
}

func (c call) needDesk() Desk {
	if c.desk == nil {
		c.check(errors.New("opponents and rules cannot use this; it works at the prompt and in nimlab FILE.lua"))
	}
	return c.desk
}

func drawPlot(c call) int {
	r, bounds, desk := c.rules(), argument(c, 2, "bounds", toPosition), c.needDesk()
	if c.Get(3).Type() == lua.LTTable { // options with no file
		c.Insert(lua.LNil, 3)
	}
	file := optional(c, 3, "file", toText, "")
	if file != "" {
		c.check(plot.CheckName(file))
	}
	var o plot.Options
	if c.Get(4) != lua.LNil {
		c.check(readKeys(c.Get(4), into("heat", &o.Heat, toBool), into("value", &o.Value, func(v lua.LValue) (*int, error) {
			value, err := toCount(v)
			return &value, err
		})))
	}
	picture := must(plot.Draw(c.solving(), r, bounds, o))(c)
	if file == "" {
		must(io.WriteString(desk.Console(), picture.Text(desk.Console().Colour())))(c)
	} else {
		c.check(desk.WriteFile(file, func(out io.Writer) error { return picture.Write(out, file) }))
	}
	return 0
}
