package proofs

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/bind"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/engine/solve/proof"
	"nimlab/builtins/engine/solve/proof/automaton"
	"nimlab/builtins/engine/solve/proof/logic"
	"nimlab/builtins/numbers"
	"nimlab/builtins/present/theorem"
)

var setSection = bind.Section{
	Name: "s", Class: "Set", Title: "Sets", Noun: "a set",
	About: "A set of tuples of whole numbers, held as an automaton that reads their digits. Entries and bounds may be bigints " +
		"or strings of digits. The option time is in seconds (30), and running out of it is an error.",
	Operators: []bind.Builtin{{Name: "__tostring", Run: func(c bind.Call) int { return c.Give(lua.LString("set: " + selfStatement(c).Summary())) }}},
	Builtins:  setMembers,
}

const evens = "s = nim.set(function(x) return x % 2 == 0 end)\n"

// setMembers are those of a proof too.
var setMembers = []bind.Builtin{
	{
		Name:    "s.numeration",
		Sig:     "string",
		Help:    `How the automaton writes numbers: "base 2", "Zeckendorf", "Tribonacci" or such as "Q(3,2)".`,
		Example: evens + "s.numeration --> base 2",
		Run:     func(c bind.Call) int { return c.Give(lua.LString(selfAutomaton(c).System.Name)) },
	},
	{
		Name:    "s.states",
		Sig:     "integer",
		Help:    "The states of the smallest such automaton, without a dead state.",
		Example: evens + "s.states --> 2",
		Run:     func(c bind.Call) int { return c.Give(bind.Number(selfAutomaton(c).States())) },
	},
	{
		Name:    "s:holds",
		Sig:     "(tuple: Whole|Whole[]): boolean",
		Help:    "Whether a tuple is in the set. Inside a condition the entries may be any linear terms. A negative entry is in no set.",
		Example: evens + `s:holds{"323606797749978969640"} --> true`,
		Run:     setHolds,
	},
	{
		Name:    "s:count",
		Sig:     "(bounds: Whole|Whole[], " + timeOption + "): integer|BigInt",
		Help:    "How many members have no entry above its bound. One bound stands for all.",
		Example: evens + `s:count("1000000000000000000") --> 500000000000000001`,
		Run:     func(c bind.Call) int { count, _ := setTotals(c); return c.Give(numbers.NumberOrBig(c, count)) },
	},
	{
		Name:    "s:sum",
		Sig:     "(bounds: Whole|Whole[], " + timeOption + "): integer|BigInt",
		Help:    "The total of all the entries of those members.",
		Example: evens + "s:sum(10) --> 30",
		Run:     func(c bind.Call) int { _, sum := setTotals(c); return c.Give(numbers.NumberOrBig(c, sum)) },
	},
	{
		Name:    "s:list",
		Sig:     "(bounds: Whole|Whole[], " + timeOption + "): (integer|BigInt)[][]",
		Help:    "Those members, in lexicographic order.",
		Example: evens + "s:list(5) --> {{0}, {2}, {4}}",
		Run:     setList,
	},
	{
		Name:    "s:check",
		Sig:     "(claim: " + conditionType + ", " + timeOption + "): " + verdictType,
		Help:    "Proves that a condition is true of every member. Else false and a smallest counter-example.",
		Example: evens + "s:check(function(x) return x % 6 ~= 4 end) --> false\t{4}",
		Run: func(c bind.Call) int {
			s, fn := selfSet(c), bind.Argument(c, 2, "claim", bind.ToFunction)
			return giveVerdict(c, timed(c, 3, func(job *limits.Job) ([]*big.Int, error) {
				claim, err := readCondition(c, job, fn, s.Arity)
				if err != nil {
					return nil, err
				}
				return logic.Example(job, logic.And{s.HasVariables(0), logic.Negation(claim)}, s.Arity)
			}))
		},
	},
	{
		Name:    "s:equals",
		Sig:     "(other: Set|Proof, " + timeOption + "): " + verdictType,
		Help:    "Whether two sets are the same. Else false and a smallest tuple that is in only one. An error if their numerations do not mix.",
		Example: evens + "s:equals(nim.set(function(x) return bit.band(x, 1) == 0 end)) --> true",
		Run: func(c bind.Call) int {
			s, other := selfSet(c), bind.Argument(c, 2, "other", toSet)
			if s.Arity != other.Arity {
				c.Fail("one set is about %s, and the other about %d", text.Count(s.Arity, entryNoun(c)), other.Arity)
			}
			return giveVerdict(c, timed(c, 3, func(job *limits.Job) ([]*big.Int, error) {
				return logic.Example(job, logic.Differ(s.HasVariables(0), other.HasVariables(0)), s.Arity)
			}))
		},
	},
	{
		Name:    "s:describe",
		Sig:     "(" + timeOption + "): string?",
		Help:    "The set in words that are proved to be right, or nil if none are found in time (10 seconds).",
		Example: evens + "s:describe() --> the numbers that are even",
		Run:     func(c bind.Call) int { return giveDescription(c, (*theorem.Statement).Words) },
	},
	{
		Name:    "s:source",
		Sig:     "(" + timeOption + "): string?",
		Help:    "Where those words are a condition, the source of a plain Lua function that tests it. Else nil.",
		Example: evens + `loadstring("return " .. s:source())()(7) --> false`,
		Run:     func(c bind.Call) int { return giveDescription(c, (*theorem.Statement).Source) },
	},
	{
		Name: "s:save",
		Sig:  "(file: string, rules?: Rules): string?",
		Help: "Writes a .tex file for a paper, the automaton as .txt for Walnut or .dot for Graphviz, or a .walnut file " +
			"with which Walnut checks a proof, or that the set is the P-positions of some rules. It returns advice on where Walnut wants the files.",
		Example: evens + "s:save(\"evens.txt\")\nio.open(\"evens.txt\"):read() --> msd_2",
		Run:     setSave,
	},
}

// proofMembers returns a set's members as those of a proof. Their examples use a game that is lost at the even heaps.
func proofMembers() (members []bind.Builtin) {
	reword := strings.NewReplacer(evens, "p = nim.rules{moves = {1}}:prove()\n", "s:", "p:", "s.states", "p.states", "s.numeration", "p.numeration", "numbers", "heaps")
	for _, member := range setMembers {
		member.Name, member.Help, member.Example = "p"+member.Name[1:], fmt.Sprintf("As %s.", member.Name), reword.Replace(member.Example)
		member.Inherited = true
		members = append(members, member)
	}
	return members
}

func toSet(v lua.LValue) (*logic.Set, error) {
	if p, ok := bind.Unwrap[*proof.Proof](v); ok {
		return p.Members(), nil
	}
	return bind.Wrapped[*logic.Set]("a set or a proof")(v)
}

// selfSet takes a set, or a proof, which like the solver can be closed to a script.
func selfSet(c bind.Call) *logic.Set {
	if p, ok := bind.Unwrap[*proof.Proof](c.Get(1)); ok {
		c.SolverJob()
		return p.Members()
	}
	return bind.Self[*logic.Set](c, "a set")
}

// entryNoun is what messages call an entry of the receiver's tuples.
func entryNoun(c bind.Call) string {
	if _, ok := bind.Unwrap[*proof.Proof](c.Get(1)); ok {
		return "heap"
	}
	return "number"
}

func selfAutomaton(c bind.Call) *automaton.Set { return bind.Must(selfSet(c).Automaton(c.Job()))(c) }

func selfStatement(c bind.Call) *theorem.Statement {
	if p, ok := bind.Unwrap[*proof.Proof](c.Get(1)); ok {
		return theorem.Of(p)
	}
	return &theorem.Statement{Set: selfAutomaton(c), Time: theorem.DescribingTime}
}

// tupleArgument reads argument 2, which has a whole number for each entry of the receiver's tuples.
func tupleArgument(c bind.Call, name string, convert func(lua.LValue) (*big.Int, error)) []*big.Int {
	arity, tuple := selfSet(c).Arity, bind.Argument(c, 2, name, bind.ListOrOne(convert))
	if name == "bounds" && c.Get(2).Type() != lua.LTTable {
		tuple = slices.Repeat(tuple, arity)
	}
	if len(tuple) != arity {
		c.Fail("got %s, but the %s is about %d", text.Count(len(tuple), entryNoun(c)), strings.ToLower(bind.SectionOf(c.Get(1)).Class), arity)
	}
	c.Check(proof.CheckDigits(tuple))
	return tuple
}

func setHolds(c bind.Call) int {
	c.AtMost(2, "several entries go in a list, as in {3, 5}")
	convert := numbers.ToWhole
	if entryNoun(c) == "heap" { // outside a condition, a negative heap is a mistake
		convert = numbers.ToNatural
	}
	tuple := tupleArgument(c, "tuple", convert)
	return c.Give(lua.LBool(slices.MinFunc(tuple, (*big.Int).Cmp).Sign() >= 0 && selfAutomaton(c).Has(tuple)))
}

func setTotals(c bind.Call) (count, sum *big.Int) {
	set, box := selfAutomaton(c), automaton.Box{Most: tupleArgument(c, "bounds", numbers.ToNatural)}
	count = timed(c, 3, func(job *limits.Job) (count *big.Int, err error) {
		count, sum, err = set.Count(job, box)
		return count, err
	})
	return count, sum
}

func setList(c bind.Call) int {
	set, box := selfAutomaton(c), automaton.Box{Most: tupleArgument(c, "bounds", numbers.ToNatural)}
	count, _ := setTotals(c)
	size, _ := new(big.Float).SetInt(count).Float64()
	c.ReserveList(size, bind.ItemBytes*limits.Bytes(6+set.Tracks))
	return c.Give(timed(c, 3, func(job *limits.Job) (*lua.LTable, error) {
		list := c.CreateTable(int(size), 0)
		return list, set.List(job, box, func(member []*big.Int) bool {
			list.Append(bigPosition(c, member, false))
			return true
		})
	}))
}

func giveDescription(c bind.Call, describe func(*theorem.Statement, *limits.Job) (string, error)) int {
	statement := selfStatement(c)
	statement.Time = cmp.Or(readOptions(c, 2), statement.Time)
	return c.Give(bind.TextOrNil(bind.Must(describe(statement, c.SolverJob()))(c)))
}

func setSave(c bind.Call) int {
	file, writeFile := bind.Argument(c, 2, "file", bind.ToText), c.Owner.(Library).FileWriter(c)
	var claim *proof.Claim
	if a := bind.Optional(c, 3, "rules", bind.Wrapped[*solve.Analyzer]("rules"), nil); a != nil {
		claim = bind.Must(proof.NewClaim(c.SolverJob(), a.Rules, selfSet(c)))(c)
	}
	advice := bind.Must(selfStatement(c).Save(c.SolverJob(), file, claim, writeFile))(c)
	if advice == "" {
		return 0
	}
	return c.Give(lua.LString(advice))
}
