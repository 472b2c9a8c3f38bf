package nim

import (
	"io"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/bind"
	"nimlab/builtins/present/plot"
)

// plotFunctions are the functions of nim that draw.
var plotFunctions = []bind.Builtin{}

// plotMethods are the methods of rules that draw.
var plotMethods = []bind.Builtin{
	{
		Name:    "r:plot",
		Sig:     "(bounds: integer|integer[], file?: string, options?: {value?: integer, heat?: boolean})",
		Help:    "Draws one heap's values or two heaps' P-positions: in the terminal, or into a .png or .svg file.",
		Example: "nim.rules(\"wythoff\"):plot({99, 99}, \"wythoff.svg\")\nio.open(\"wythoff.svg\"):read(5) --> <?xml",
		Run:     drawPlot,
	},
}

func drawPlot(c bind.Call) int {
	a, bounds, user := selfAnalyzer(c), bind.Argument(c, 2, "bounds", toPosition), needUser(c)
	if c.Get(3).Type() == lua.LTTable { // options with no file
		c.Insert(lua.LNil, 3)
	}
	file := bind.Optional(c, 3, "file", bind.ToText, "")
	if file != "" {
		c.Check(plot.CheckName(file))
	}
	var o plot.Options
	if c.Get(4) != lua.LNil {
		c.Check(bind.ReadKeys(c.Get(4), bind.Into("heat", &o.Heat, bind.ToBool), bind.Into("value", &o.Value, func(v lua.LValue) (*int, error) {
			value, err := bind.ToCount(v)
			return &value, err
		})))
	}
	picture := bind.Must(plot.Draw(solverJob(c), a, bounds, o))(c)
	if file == "" {
		bind.Must(io.WriteString(user.Console(), picture.Text(user.Console().Colour())))(c)
	} else {
		c.Check(user.WriteFile(file, func(out io.Writer) error { return picture.Write(out, file) }))
	}
	return 0
}
