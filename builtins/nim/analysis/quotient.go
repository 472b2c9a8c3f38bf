package analysis

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/text"
	"nimlab/builtins/bind"
	"nimlab/builtins/convert"
	"nimlab/builtins/engine/solve/misere"
	"nimlab/builtins/engine/solve/misere/monoid"
	"nimlab/builtins/lab"
)

// MisereMethods are the methods of rules for misère sums.
var MisereMethods = []bind.Builtin{
	{
		Name: "r:quotient",
		Sig:  "(limit?: integer): Quotient",
		Help: "The misère quotient of the heaps up to limit, whether or not the rules set misere. " +
			"It ends sooner if a period is proved or a limit of nimlab's is met. Without limit it works for some seconds at most.",
		Example: `nim.rules("kayles"):quotient().order --> 40`,
		Run:     findQuotient,
	},
	{
		Name:    "r:genus",
		Sig:     "(position: integer|integer[]): string, boolean",
		Help:    "The genus of a position of any finite impartial game, found by search, and whether it is tame. A value above 9 after the caret stands in brackets.",
		Example: "nim.rules(\"kayles\"):genus(5) --> 4^146\tfalse",
		Run:     findGenus,
	},
}

// MisereSections are the classes of their results.
var MisereSections = []*bind.Section{{
	Name: "q", Class: "Quotient", Title: "Misère quotients", Noun: "a quotient",
	About: "A quotient comes from r:quotient. It gives each heap a class, and a sum is lost in misère play just if the product " +
		`of its heaps' classes is in q.lost. A class is named by a word such as "ab2", which is a times b squared.`,
	Operators: []bind.Builtin{{Name: "__tostring", Run: quotientField(summariseQuotient)}},
	Builtins: []bind.Builtin{
		{
			Name:    "q.order",
			Sig:     "integer",
			Help:    "The number of elements.",
			Example: `nim.rules("0.75"):quotient().order --> 8`,
			Run:     quotientField(func(_ bind.Call, q misere.Quotient) lua.LValue { return bind.Number(q.Order()) }),
		},
		{
			Name:    "q.lost",
			Sig:     "string[]",
			Help:    "The P-portion: the elements that are lost for the player to move.",
			Example: `table.concat(nim.rules("0.75"):quotient().lost, " ") --> a b2`,
			Run:     quotientWords(monoid.Names.Lost),
		},
		{
			Name:    "q.generators",
			Sig:     "string[]",
			Help:    `The letters, in the order of the first heap that has each. After z, a generator is its heap in square brackets, as in "[40]".`,
			Example: `table.concat(nim.rules("0.75"):quotient().generators, " ") --> a b c`,
			Run:     quotientWords(func(names monoid.Names) []string { return names.Presentation().Generators }),
		},
		{
			Name:    "q.relations",
			Sig:     "string[]",
			Help:    "Equations that, used from left to right, bring every word to the name of its element.",
			Example: `table.concat(nim.rules("0.75"):quotient().relations, " ") --> a2=1 b3=b bc=ab c2=b2`,
			Run:     quotientWords(func(names monoid.Names) []string { return names.Presentation().Relations }),
		},
		{
			Name:    "q.heaps",
			Sig:     "integer",
			Help:    "The largest heap that was verified. With a period, the quotient covers all larger heaps too.",
			Example: `nim.rules("0.07"):quotient(20).heaps --> 20`,
			Run:     quotientField(func(_ bind.Call, q misere.Quotient) lua.LValue { return bind.Number(q.Heaps()) }),
		},
		{
			Name:    "q.period",
			Sig:     "integer?",
			Help:    "The period of the heaps' classes, or nil if none is proved.",
			Example: `nim.rules("kayles"):quotient().period --> 12`,
			Run:     quotientField(func(_ bind.Call, q misere.Quotient) lua.LValue { return ifPeriodic(q, q.Period) }),
		},
		{
			Name:    "q.preperiod",
			Sig:     "integer?",
			Help:    "The first heap from which the classes repeat, or nil if no period is proved.",
			Example: `nim.rules("kayles"):quotient().preperiod --> 71`,
			Run:     quotientField(func(_ bind.Call, q misere.Quotient) lua.LValue { return ifPeriodic(q, q.Preperiod) }),
		},
		{
			Name:    "q.stopped",
			Sig:     "string?",
			Help:    "The limit that ended the work early, or nil. It does not show that the whole quotient is infinite.",
			Example: `nim.rules("kayles"):quotient().stopped == nil --> true`,
			Run:     quotientField(func(_ bind.Call, q misere.Quotient) lua.LValue { return bind.TextOrNil(q.Stopped) }),
		},
		{
			Name:    "q:element",
			Sig:     "(position: integer|integer[]): string",
			Help:    `The product of the heaps' classes. The identity is "1". A heap that the quotient does not cover is an error.`,
			Example: `nim.rules("kayles"):quotient():element{1, 2, 2} --> ab2`,
			Run: func(c bind.Call) int {
				q, element := elementArgument(c)
				return c.Give(lua.LString(q.Names().Of(element)))
			},
		},
		{
			Name:    "q:outcome",
			Sig:     `(position: integer|integer[]): "win"|"loss"`,
			Help:    "The outcome in misère play for the player to move, read from that product.",
			Example: `nim.rules("kayles"):quotient():outcome{1e12, 1e12} --> loss`,
			Run: func(c bind.Call) int {
				q, element := elementArgument(c)
				return c.Give(lua.LString(q.Outcome(element).String()))
			},
		},
	},
}}

func findQuotient(c bind.Call) int {
	return c.Give(c.Wrap("Quotient", bind.Must(lab.Quotient{Analyzer: Self(c), Limit: limitArgument(c)}.Ask(c.SolverJob()))(c).Quotient))
}

func findGenus(c bind.Call) int {
	heaps := positionArgument(c)
	genus := bind.Must(Self(c).Genus(c.SolverJob(), heaps))(c)
	if genus == nil {
		c.Fail("the rules' valid refuses %s", heaps.Phrase())
	}
	return c.Give(lua.LString(genus.String()), lua.LBool(genus.Tame))
}

// selfQuotient returns the receiver. A quotient solves positions, so it is closed when the solver is.
func selfQuotient(c bind.Call) misere.Quotient {
	c.SolverJob()
	return bind.Self[misere.Quotient](c, "a quotient")
}

func quotientField(read func(bind.Call, misere.Quotient) lua.LValue) func(bind.Call) int {
	return func(c bind.Call) int { return c.Give(read(c, selfQuotient(c))) }
}

func quotientWords(read func(monoid.Names) []string) func(bind.Call) int {
	return quotientField(func(c bind.Call, q misere.Quotient) lua.LValue {
		return bind.ListOf(c.LState, read(q.Names()), func(word string) lua.LValue { return lua.LString(word) })
	})
}

func ifPeriodic(q misere.Quotient, n int) lua.LValue {
	if q.Period == 0 {
		return lua.LNil
	}
	return bind.Number(n)
}

func elementArgument(c bind.Call) (misere.Quotient, monoid.Element) {
	q := selfQuotient(c)
	c.AtMost(2, "several heaps go in a list, as in {3, 5}")
	return q, bind.Must(q.Element(bind.Argument(c, 2, "position", convert.ToPosition)))(c)
}

func summariseQuotient(_ bind.Call, q misere.Quotient) lua.LValue {
	reach := fmt.Sprintf("heaps up to %d", q.Heaps())
	if q.Period > 0 {
		reach = fmt.Sprintf("period %d from heap %d", q.Period, q.Preperiod)
	}
	return lua.LString("quotient: " + text.Count(q.Order(), "element") + ", " + reach)
}
