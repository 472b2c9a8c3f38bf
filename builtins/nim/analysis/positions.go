// Package analysis binds the questions that Lua can put to rules: about one position,
// about tables of them, and about misère quotients.
package analysis

import (
	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/bind"
	"nimlab/builtins/convert"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/engine/solve/huge"
	"nimlab/builtins/numbers"
)

// Self returns the receiver of a method of rules. Lua holds rules as their analyzer, so that what is computed stays with them.
func Self(c bind.Call) *solve.Analyzer { return bind.Self[*solve.Analyzer](c, "rules") }

// PositionMethods are the methods of rules that solve one position.
var PositionMethods = []bind.Builtin{
	{
		Name:    "r:outcome",
		Sig:     `(position: Whole|Whole[]): "win"|"loss"|"draw"`,
		Help:    "The outcome of a game that starts there. Heaps from 2^53 up need Nim's rule, a period, a quotient or a proof.",
		Example: `nim.rules("wythoff"):outcome{3, 5} --> loss`,
		Run:     outcomeAt,
	},
	{
		Name:    "r:grundy",
		Sig:     "(position: Whole|Whole[]): integer|BigInt",
		Help:    "The Grundy value of a game that starts there. From 2^53 up it is a bigint.",
		Example: `nim.rules("0.77"):grundy(1e15) --> 1`,
		Run:     grundyAt,
	},
	{
		Name:    "r:value",
		Sig:     "(position: integer|integer[]): Value",
		Help:    "The canonical value of a game that starts there.",
		Example: `nim.rules("left_right"):value(2) --> {1|0}`,
		Run:     func(c bind.Call) int { return c.Give(c.Wrap("Value", answerAt(c, solve.AskCanonical).Canonical)) },
	},
	{
		Name: "r:class",
		Sig:  `(position: integer|integer[]): "L"|"R"|"N"|"P"|"D"`,
		Help: "Who wins from there: Left (player 1) or Right (player 2) whoever starts, the Next player to move, or the Previous one. " +
			"It is D if best play Draws for one starter or both.",
		Example: `nim.rules{left = {moves = {1, 4}}, right = {moves = {2, 3}}}:class(3) --> R`,
		Run: func(c bind.Call) int {
			return c.Give(lua.LString(bind.Must(Self(c).Class(c.SolverJob(), positionArgument(c)))(c)))
		},
	},
}

func positionArgument(c bind.Call) game.Heaps {
	c.AtMost(2, "several heaps go in a list, as in {3, 5}")
	heaps := bind.Argument(c, 2, "position", convert.ToPosition)
	c.Check(Self(c).Rules.Fits(heaps))
	return heaps
}

// hugeArgument returns the position argument if no game could hold it. Otherwise it returns nil,
// and leaves numbers in the place of any strings of digits.
func hugeArgument(c bind.Call) huge.Heaps {
	c.AtMost(2, "several heaps go in a list, as in {3, 5}")
	if _, err := convert.ToPosition(c.Get(2)); err == nil {
		return nil
	}
	heaps := huge.Heaps(bind.Argument(c, 2, "position", bind.ListOrOne(numbers.ToNatural)))
	if small, ok := heaps.Small(); ok {
		c.Replace(2, bind.Numbers(c.LState, small))
		return nil
	}
	return heaps
}

func outcomeAt(c bind.Call) int {
	if heaps := hugeArgument(c); heaps != nil {
		return c.Give(lua.LString(bind.Must(huge.Solve(c.SolverJob(), Self(c), heaps, 1))(c).Outcome.String()))
	}
	return c.Give(lua.LString(answerAt(c, solve.AskOutcome).Outcome.String()))
}

func grundyAt(c bind.Call) int {
	if heaps := hugeArgument(c); heaps != nil {
		return c.Give(numbers.NumberOrBig(c, bind.Must(huge.Grundy(c.SolverJob(), Self(c), heaps))(c)))
	}
	return c.Give(bind.Number(answerAt(c, solve.AskGrundy).Value))
}

func answerAt(c bind.Call, q solve.Question) solve.Answer {
	a := Self(c)
	g := bind.Must(a.Rules.Begin(c.Job(), positionArgument(c), 1))(c)
	return bind.Must(a.Answer(c.SolverJob(), g, q))(c)
}
