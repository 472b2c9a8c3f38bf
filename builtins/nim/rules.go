package nim

import (
	"cmp"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/text"
	"nimlab/builtins/bind"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/nim/analysis"
	"nimlab/builtins/nim/proofs"
	"nimlab/builtins/present/describe"
)

func selfRules(c bind.Call) *game.Ruleset { return analysis.Self(c).Rules }

var rulesSection = bind.Section{
	Name: "r", Class: "Rules", Title: "Rules and analysis", Noun: "a set of rules",
	About: "Rules come from nim.rules or g.rules. Their keys are name, about, tokens or heaps, state, moves or octal, except, unequal, from, " +
		"vectors, rays, options, allow, left, right, sum, valid, symmetric, misere, loopy, points, judge, formula and board. " +
		"A position is a number or a list of heaps. " +
		"Bounds are the same, and mean every position up to them, themselves included.",
	Operators: []bind.Builtin{
		{Name: "__tostring", Run: func(c bind.Call) int {
			return c.Give(lua.LString("rules: " + text.Plain(describe.Title(selfRules(c)))))
		}},
		{Name: "__eq", Run: func(c bind.Call) int {
			other, ok := bind.Unwrap[*solve.Analyzer](c.Get(2))
			return c.Give(lua.LBool(ok && selfRules(c) == other.Rules))
		}},
	},
	Builtins: slices.Concat([]bind.Builtin{
		{
			Name:    "r.name",
			Sig:     "string",
			Help:    "The name or, if it has none, its moves in words.",
			Example: `nim.rules("kayles").name --> kayles`,
			Run: func(c bind.Call) int {
				return c.Give(lua.LString(cmp.Or(selfRules(c).Name, describe.Title(selfRules(c)))))
			},
		},
		{
			Name:    "r.about",
			Sig:     "string?",
			Help:    "A line about the rules.",
			Example: `nim.rules{about = "a test"}.about --> a test`,
			Run:     func(c bind.Call) int { return c.Give(bind.TextOrNil(selfRules(c).About)) },
		},
		{
			Name:    "r.misere",
			Sig:     "boolean",
			Help:    "Whether the player with no move wins.",
			Example: `nim.rules("marienbad").misere --> true`,
			Run:     func(c bind.Call) int { return c.Give(lua.LBool(selfRules(c).Misere)) },
		},
		{
			Name:    "r.loopy",
			Sig:     "boolean",
			Help:    "Whether positions may recur.",
			Example: `nim.rules("epstein").loopy --> true`,
			Run:     func(c bind.Call) int { return c.Give(lua.LBool(selfRules(c).Loopy)) },
		},
		{
			Name:    "r.points",
			Sig:     "boolean",
			Help:    "Whether points decide the game.",
			Example: `nim.rules("collect").points --> true`,
			Run:     func(c bind.Call) int { return c.Give(lua.LBool(selfRules(c).HasPoints())) },
		},
		{
			Name:    "r.heaps",
			Sig:     "integer[]",
			Help:    "The default start.",
			Example: `nim.rules("nim").heaps --> {3, 4, 5}`,
			Run:     func(c bind.Call) int { return c.Give(bind.Numbers(c.LState, selfRules(c).Start)) },
		},
		{
			Name:    "r:with",
			Sig:     "(keys: RulesTable): Rules",
			Help:    "The rules with some keys changed. Unless only the start or the names change, the formula is dropped.",
			Example: `nim.rules("nim"):with{misere = true}:outcome{1, 1, 1} --> loss`,
			Run: func(c bind.Call) int {
				return c.Give(c.Wrap("Rules", bind.Must(libraryOf(c).RulesReader(c.Job()).Table(c.Get(2), analysis.Self(c)))(c)))
			},
		},
	}, analysis.PositionMethods, analysis.TableMethods, plotMethods, analysis.MisereMethods, proofs.Methods),
}
