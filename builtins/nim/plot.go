package nim

import (
	"fmt"
	"math/big"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/bind"
	"nimlab/builtins/convert"
	"nimlab/builtins/nim/analysis"
	"nimlab/builtins/present/plot"
)

// plotFunctions are the functions of nim that draw.
var plotFunctions = []bind.Builtin{
	{
		Name: "nim.plot",
		Sig:  "(list: number[]|number[][], file?: string, options?: {title?: string, x?: string, y?: string})",
		Help: "Draws a list of numbers against their indexes, or a list of {x, y} points: in the terminal, or into a .png, .svg or .pdf file. " +
			"The list may start at index 0. The options give the title and the labels of the axes.",
		Example: "nim.plot({{1, 2}, {3, 5}, {4, 7}}, \"pairs.pdf\", {title = \"Wythoff's pairs\"})\nio.open(\"pairs.pdf\"):read(4) --> %PDF",
		Run:     plotList,
	},
}

// plotMethods are the methods of rules that draw.
var plotMethods = []bind.Builtin{
	{
		Name:    "r:plot",
		Sig:     "(bounds: integer|integer[], file?: string, options?: {value?: integer, heat?: boolean})",
		Help:    "Draws one heap's values or two heaps' P-positions: in the terminal, or into a .png, .svg or .pdf file.",
		Example: "nim.rules(\"wythoff\"):plot({99, 99}, \"wythoff.svg\")\nio.open(\"wythoff.svg\"):read(5) --> <?xml",
		Run:     plotRules,
	},
}

func plotRules(c bind.Call) int {
	a, bounds := analysis.Self(c), bind.Argument(c, 2, "bounds", convert.ToPosition)
	var o plot.Options
	show := pictureArguments(c, 3, bind.Into("heat", &o.Heat, bind.ToBool), bind.Into("value", &o.Value, bind.Pointer(bind.ToCount)))
	picture := bind.Must(plot.Draw(c.SolverJob(), a, bounds, o))(c)
	show(&picture.Picture)
	c.Check(picture.Table.Shortfall())
	return 0
}

func plotList(c bind.Call) int {
	points := bind.Argument(c, 1, "list", toPoints)
	show := pictureArguments(c, 2,
		bind.Into("title", &points.Title, bind.ToText), bind.Into("x", &points.XLabel, bind.ToText), bind.Into("y", &points.YLabel, bind.ToText))
	show(bind.Must(plot.Scatter(points))(c))
	return 0
}

// pictureArguments reads a file as argument n and options after it, of which either may be
// left out. It returns what shows a picture: in that file, or else in the terminal.
func pictureArguments(c bind.Call, n int, options ...bind.Key) (show func(*plot.Picture)) {
	user := needUser(c)
	if c.Get(n).Type() == lua.LTTable {
		c.Insert(lua.LNil, n)
	}
	file := bind.Optional(c, n, "file", bind.ToText, "")
	if file != "" {
		c.Check(plot.CheckName(file))
	}
	c.ReadOptions(n+1, options...)
	return func(picture *plot.Picture) {
		if file == "" {
			c.Check(picture.Show(user.Console(), user.Console().Colour()))
		} else {
			c.Check(user.WritePicture(file, picture.Chart()))
		}
	}
}

// toPoints reads a list of numbers, or of points. A position of one heap, such as {7}, counts as a number.
func toPoints(v lua.LValue) (points plot.Points, err error) {
	items, first, err := bind.ToSequence(v, func(item lua.LValue) ([]float64, error) {
		if item.Type() == lua.LTTable {
			return bind.ToList(item, toCoordinate)
		}
		number, err := toCoordinate(item)
		return []float64{number}, err
	})
	points.XLabel, points.YLabel = "index", "value"
	for i, item := range items {
		switch {
		case err != nil:
		case len(item) != len(items[0]) || len(item) != 1 && len(item) != 2:
			err = fmt.Errorf("item %d: want only numbers, or only {x, y} points", first+i)
		case len(item) == 1:
			points.X, points.Y = append(points.X, float64(first+i)), append(points.Y, item[0])
		default:
			points.X, points.Y = append(points.X, item[0]), append(points.Y, item[1])
			points.XLabel, points.YLabel = "x", "y"
		}
	}
	return points, err
}

func toCoordinate(v lua.LValue) (float64, error) {
	if number, ok := v.(lua.LNumber); ok {
		return float64(number), nil
	}
	if whole, ok := bind.Unwrap[*big.Int](v); ok {
		number, _ := whole.Float64() // a picture needs no more digits
		return number, nil
	}
	return 0, bind.Mismatch(v, "a number")
}
