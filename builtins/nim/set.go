package nim

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/bind"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/engine/solve/proof"
	"nimlab/builtins/engine/solve/proof/automaton"
	"nimlab/builtins/engine/solve/proof/logic"
	"nimlab/builtins/engine/solve/proof/numeration"
	"nimlab/builtins/numbers"
	"nimlab/builtins/present/theorem"
)

const (
	conditionType = "fun(...: integer): boolean"
	timeOption    = "options?: {time?: number}"
	verdictType   = "boolean, (integer|BigInt)[]?"
)

// setFunctions are the functions of nim that read a condition.
var setFunctions = []bind.Builtin{
	{
		Name: "nim.set",
		Sig:  "(condition: " + conditionType + ", numeration?: string|integer|{numeration?: string|integer, time?: number}): Set",
		Help: "The tuples of whole numbers from 0 for which a function is true. It has a parameter for each entry, and is read, never sampled. " +
			"Beyond what is linear, it may use nim.exists, nim.all, s:holds, bit operations and b:pair.",
		Example: "nim.set(function(x, y) return x == 2 * y end):count(100) --> 51",
		Run:     newSet,
	},
	{
		Name:    "nim.decide",
		Sig:     "(condition: " + conditionType + ", " + timeOption + "): " + verdictType,
		Help:    "Whether such a function is true for all values of its parameters. Else false and a counter-example with the least total.",
		Example: "nim.decide(function(x, y) return bit.bxor(x, y) == x + y end) --> false\t{1, 1}",
		Run:     func(c bind.Call) int { return giveVerdict(c, findArguments(c, false)) },
	},
	{
		Name:    "nim.exists",
		Sig:     "(condition: " + conditionType + "): boolean",
		Help:    "Whether such a function is true for some values of its parameters. It is meant for use inside another.",
		Example: "nim.decide(function(x) return nim.exists(function(y) return y > x end) end) --> true",
		Run:     func(c bind.Call) int { return c.Give(lua.LBool(findArguments(c, true) != nil)) },
	},
	{
		Name:    "nim.all",
		Sig:     "(condition: " + conditionType + "): boolean",
		Help:    "The same, for all values.",
		Example: "nim.set(function(x) return nim.all(function(y) return x ~= 2 * y end) end):holds(7) --> true",
		Run:     func(c bind.Call) int { return c.Give(lua.LBool(findArguments(c, false) == nil)) },
	},
}

var setSection = bind.Section{
	Name: "s", Class: "Set", Title: "Sets", Noun: "a set",
	About: "A set of tuples of whole numbers, held as an automaton that reads their digits. Entries and bounds may be bigints " +
		"or strings of digits. The option time is in seconds (30), and to pass it is an error.",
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
		members = append(members, member)
	}
	return members
}

func toSet(v lua.LValue) (*logic.Set, error) {
	if p, ok := bind.Unwrap[*proof.Proof](v); ok {
		return p.Members(), nil
	}
	s, ok := bind.Unwrap[*logic.Set](v)
	if !ok {
		return nil, bind.Mismatch(v, "a set or a proof")
	}
	return s, nil
}

// selfSet takes a set, or a proof, which like the solver can be closed to a script.
func selfSet(c bind.Call) *logic.Set {
	if p, ok := bind.Unwrap[*proof.Proof](c.Get(1)); ok {
		solverJob(c)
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

// readOptions reads argument n, which is the last, and returns its time, or 0.
func readOptions(c bind.Call, n int, keys ...bind.Key) (limit time.Duration) {
	c.AtMost(n, "the options go in a table, as in {time = 60}")
	if c.Get(n) != lua.LNil {
		c.Check(bind.ReadKeys(c.Get(n), append(keys, bind.Into("time", &limit, toSearchTime))...))
	}
	return limit
}

// timed does some work within the time that the options in argument n allow.
func timed[T any](c bind.Call, n int, work func(*limits.Job) (T, error)) T {
	return within(c, readOptions(c, n), work)
}

func within[T any](c bind.Call, limit time.Duration, work func(*limits.Job) (T, error)) (result T) {
	job, limit := solverJob(c), cmp.Or(limit, proof.DefaultTime)
	err := job.Timed(limit, func(job *limits.Job) (err error) {
		result, err = work(job)
		return err
	})
	if reached, ok := errors.AsType[*limits.LimitError](err); ok && reached.Time && job.Refused(err) {
		c.Fail("there was no answer after %v; give it longer, as in {time = 600}", limit)
	}
	c.Check(err)
	return result
}

// parametersOf counts a condition's parameters.
func parametersOf(c bind.Call, fn *lua.LFunction) int {
	if fn.IsG || fn.Proto.IsVarArg != 0 {
		c.Fail("the condition must be a Lua function with a named parameter for each entry")
	}
	return int(fn.Proto.NumParameters)
}

// readCondition reads a function of so many numbers.
func readCondition(c bind.Call, job *limits.Job, fn *lua.LFunction, arity int) (logic.Formula, error) {
	if !fn.IsG && int(fn.Proto.NumParameters) > arity {
		return nil, fmt.Errorf("the claim takes %s, but there are only %d", text.Count(int(fn.Proto.NumParameters), "heap"), arity)
	}
	formula, err := libraryOf(c).Formula(job, fn, arity, toSet)
	if err != nil {
		return nil, cmp.Or(job.Stopped(), fmt.Errorf("the claim is out of reach: %w", err))
	}
	return formula, nil
}

// defineSet makes the set of a function of so many numbers, with its automaton. The system may be nil.
func defineSet(c bind.Call, job *limits.Job, fn *lua.LFunction, arity int, system *numeration.System) (*logic.Set, error) {
	formula, err := readCondition(c, job, fn, arity)
	if err != nil {
		return nil, err
	}
	s, err := logic.Define(job, formula, arity)
	if err == nil {
		s.System = cmp.Or(system, s.System)
		_, err = s.Automaton(job)
	}
	return s, err
}

func newSet(c bind.Call) int {
	fn, options := bind.Argument(c, 1, "condition", bind.ToFunction), 2
	var system *numeration.System
	if c.Get(2).Type() != lua.LTTable {
		system, options = bind.Optional(c, 2, "numeration", toNumeration, nil), 3
	}
	limit, arity := readOptions(c, options, bind.Into("numeration", &system, toNumeration)), parametersOf(c, fn)
	if arity == 0 {
		c.Fail("the condition needs a parameter for each entry, as in function(x, y)")
	}
	return c.Give(c.Wrap("Set", within(c, limit, func(job *limits.Job) (*logic.Set, error) { return defineSet(c, job, fn, arity, system) })))
}

// findArguments returns the smallest arguments for which a condition has some result, or nil if there are none.
func findArguments(c bind.Call, result bool) []*big.Int {
	fn := bind.Argument(c, 1, "condition", bind.ToFunction)
	arity := parametersOf(c, fn)
	return timed(c, 2, func(job *limits.Job) ([]*big.Int, error) {
		formula, err := readCondition(c, job, fn, arity)
		if err != nil {
			return nil, err
		}
		if !result {
			formula = logic.Negation(formula)
		}
		return logic.Example(job, formula, arity)
	})
}

// tupleArgument reads argument 2, which has a whole number for each entry of the receiver's tuples.
func tupleArgument(c bind.Call, name string, convert func(lua.LValue) (*big.Int, error)) []*big.Int {
	arity, tuple := selfSet(c).Arity, bind.Argument(c, 2, name, listOrOne(convert))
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
	return c.Give(bind.TextOrNil(bind.Must(describe(statement, solverJob(c)))(c)))
}

func setSave(c bind.Call) int {
	file, writeFile := bind.Argument(c, 2, "file", bind.ToText), needUser(c).WriteFile
	var claim *proof.Claim
	if c.Get(3) != lua.LNil {
		a, ok := bind.Unwrap[*solve.Analyzer](c.Get(3))
		if !ok {
			c.Fail("rules: %w", bind.Mismatch(c.Get(3), "rules"))
		}
		claim = bind.Must(proof.NewClaim(solverJob(c), a.Rules, selfSet(c)))(c)
	}
	advice := bind.Must(selfStatement(c).Save(solverJob(c), file, claim, writeFile))(c)
	if advice == "" {
		return 0
	}
	return c.Give(lua.LString(advice))
}
