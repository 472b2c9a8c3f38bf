package nim

import (
	"fmt"
	"math/big"
	"slices"
	"time"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/bind"
	"nimlab/builtins/engine/solve/proof"
	"nimlab/builtins/engine/solve/proof/numeration"
	"nimlab/builtins/lab"
	"nimlab/builtins/numbers"
	"nimlab/builtins/present/theorem"
)

// proofMethods are the methods of rules that prove theorems.
var proofMethods = []bind.Builtin{
	{
		Name: "r:prove",
		Sig:  "(options?: {value?: integer, numeration?: string|integer, time?: number}): Proof?, string?",
		Help: "Proves the P-positions, or those of one Grundy value, for all sizes of as many heaps as the start has. " +
			"It looks for time seconds (30). Without a proof it gives nil and why.",
		Example: `nim.rules("wythoff"):prove().states --> 7`,
		Run:     prove,
	},
}

// proofSections are the classes of their results.
var proofSections = []*bind.Section{&proofSection}

const wythoffProof = "p = nim.rules(\"wythoff\"):prove()\n"

var proofSection = bind.Section{
	Name: "p", Class: "Proof", Title: "Proofs", Noun: "a proof",
	About: "A proof comes from r:prove. It holds a set of positions, proved for all heap sizes, as an automaton that reads " +
		"their digits. The heaps of a position may be bigints or strings of digits.",
	Operators: []bind.Builtin{
		{Name: "__tostring", Run: func(c bind.Call) int { return c.Give(lua.LString("proof: " + theorem.Summary(selfProof(c)))) }},
	},
	Builtins: []bind.Builtin{
		{
			Name:    "p.numeration",
			Sig:     "string",
			Help:    `How the automaton writes numbers: "base 2", "Zeckendorf", "Tribonacci" or such as "Q(3,2)".`,
			Example: wythoffProof + "p.numeration --> Zeckendorf",
			Run:     func(c bind.Call) int { return c.Give(lua.LString(selfProof(c).Set.System.Name)) },
		},
		{
			Name:    "p.states",
			Sig:     "integer",
			Help:    "The states of the smallest such automaton, without a dead state.",
			Example: wythoffProof + "p.states --> 7",
			Run:     func(c bind.Call) int { return c.Give(bind.Number(selfProof(c).Set.States())) },
		},
		{
			Name:    "p:holds",
			Sig:     "(position: Whole|Whole[]): boolean",
			Help:    "Whether a position is in the set.",
			Example: wythoffProof + `p:holds{"323606797749978969640", "523606797749978969640"} --> true`,
			Run: func(c bind.Call) int {
				p, position := askedPosition(c)
				return c.Give(lua.LBool(bind.Must(p.Holds(position))(c)))
			},
		},
		{
			Name:    "p:move",
			Sig:     "(position: Whole|Whole[]): (integer|BigInt)[]?",
			Help:    "The heaps after the first move that leads into the set, or nil if none does. They are bigints if any of the given heaps was not a number.",
			Example: wythoffProof + "p:move{10, 14} --> {10, 6}",
			Run:     proofMove,
		},
		{
			Name:    "p:equals",
			Sig:     "(other: Proof): boolean, (integer|BigInt)[]?",
			Help:    "Whether two sets are the same for all sizes. Else false and a smallest position that is in only one. An error if they share no numeration.",
			Example: wythoffProof + `p:equals(nim.rules("r_wythoff"):prove()) --> true`,
			Run: func(c bind.Call) int {
				return giveVerdict(c, bind.Must(selfProof(c).Differs(solverJob(c), bind.Argument(c, 2, "other", toProof)))(c))
			},
		},
		{
			Name:    "p:check",
			Sig:     "(claim: fun(...: integer): boolean): boolean, (integer|BigInt)[]?",
			Help:    "Proves that a linear condition on the heaps is true of every position in the set. Else false and a smallest counter-example.",
			Example: wythoffProof + "p:check(function(x, y) return y <= 2 * x end) --> true",
			Run:     proofCheck,
		},
		{
			Name:    "p:admits",
			Sig:     "(vector: integer|integer[]): boolean, (integer|BigInt)[]?, (integer|BigInt)[]?",
			Help:    "Whether the move that takes these amounts can be added without changing the P-positions. Else false, a position that it would spoil, and where it leads from there.",
			Example: wythoffProof + "p:admits{1, 3} --> true",
			Run:     proofAdmits,
		},
		{
			Name:    "p:describe",
			Sig:     "(): string?",
			Help:    "A simple description that the set is proved to have, if one is found.",
			Example: `nim.rules("subtraction", 1, 3, 4):prove():describe() --> the heaps that are 0 or 2 modulo 7`,
			Run: func(c bind.Call) int {
				return c.Give(bind.TextOrNil(bind.Must(theorem.Description(solverJob(c), selfProof(c)))(c)))
			},
		},
		{
			Name:    "p:save",
			Sig:     "(file: string)",
			Help:    "Writes the automaton to a .txt file for Walnut, or a .dot file for Graphviz. A numeration that Walnut lacks goes in two more files beside it.",
			Example: wythoffProof + "p:save(\"wythoff.txt\")\nio.open(\"wythoff.txt\"):read() --> msd_fib msd_fib",
			Run: func(c bind.Call) int {
				bind.Must(theorem.Save(solverJob(c), selfProof(c), bind.Argument(c, 2, "file", bind.ToText), needUser(c).WriteFile))(c)
				return 0
			},
		},
	},
}

func selfProof(c bind.Call) *proof.Proof { return bind.Self[*proof.Proof](c, "a proof") }

func toProof(v lua.LValue) (*proof.Proof, error) {
	p, ok := bind.Unwrap[*proof.Proof](v)
	if !ok {
		return nil, bind.Mismatch(v, "a proof")
	}
	return p, nil
}

func prove(c bind.Call) int {
	a := selfAnalyzer(c)
	c.AtMost(2, "the options go in a table, as in {value = 1}")
	var request proof.Request
	if c.Get(2) != lua.LNil {
		c.Check(bind.ReadKeys(c.Get(2),
			bind.Into("numeration", &request.System, toNumeration),
			bind.Into("time", &request.Time, toSearchTime),
			bind.Into("value", &request.Value, func(v lua.LValue) (*int, error) {
				value, err := bind.ToCount(v)
				return &value, err
			})))
	}
	found := bind.Must(lab.Prove{Analyzer: a, Request: request}.Ask(solverJob(c)))(c)
	if found.Proof == nil {
		return c.Give(lua.LNil, lua.LString(found.Failure.Why))
	}
	return c.Give(c.Wrap("Proof", found.Proof))
}

func toNumeration(v lua.LValue) (*numeration.System, error) {
	if v.Type() != lua.LTString && v.Type() != lua.LTNumber {
		return nil, bind.Mismatch(v, "a name or a base")
	}
	return numeration.Parse(v.String())
}

func toSearchTime(v lua.LValue) (time.Duration, error) {
	const longest = 1e8 // seconds, which is years, and fits a Duration
	seconds, ok := v.(lua.LNumber)
	if !ok || !(seconds > 0) {
		return 0, bind.Mismatch(v, "a positive number of seconds")
	}
	return max(1, time.Duration(min(float64(seconds), longest)*float64(time.Second))), nil
}

// listOrOne makes a converter for a list, which takes a single item as a list of one.
func listOrOne[T any](convert func(lua.LValue) (T, error)) func(lua.LValue) ([]T, error) {
	return func(v lua.LValue) ([]T, error) {
		if v.Type() == lua.LTTable {
			return bind.ToList(v, convert)
		}
		item, err := convert(v)
		return []T{item}, err
	}
}

// askedPosition unpacks a question to a proof about one position. Like the solver, a proof can be closed to a script.
func askedPosition(c bind.Call) (*proof.Proof, []*big.Int) {
	p := selfProof(c)
	solverJob(c)
	c.AtMost(2, "several heaps go in a list, as in {3, 5}")
	return p, bind.Argument(c, 2, "position", listOrOne(numbers.ToNatural))
}

// bigPosition gives a list of numbers, or of bigints if that is asked for or some heap is too large for a number.
func bigPosition(c bind.Call, position []*big.Int, asBigints bool) lua.LValue {
	asBigints = asBigints || slices.ContainsFunc(position, func(heap *big.Int) bool { return heap.Cmp(big.NewInt(bind.MaxExact)) > 0 })
	return bind.ListOf(c.LState, position, func(heap *big.Int) lua.LValue {
		if asBigints {
			return c.Wrap("BigInt", heap)
		}
		return bind.Number(int(heap.Int64()))
	})
}

// giveVerdict gives true, or false and the position that shows why not.
func giveVerdict(c bind.Call, counterExample []*big.Int) int {
	if counterExample == nil {
		return c.Give(lua.LTrue)
	}
	return c.Give(lua.LFalse, bigPosition(c, counterExample, false))
}

func proofMove(c bind.Call) int {
	p, position := askedPosition(c)
	to := bind.Must(p.Move(c.Job(), position))(c)
	if to == nil {
		return c.Give(lua.LNil)
	}
	isNumber := bind.Argument(c, 2, "position", listOrOne(func(v lua.LValue) (bool, error) { return v.Type() == lua.LTNumber, nil }))
	return c.Give(bigPosition(c, to, slices.Contains(isNumber, false)))
}

func proofCheck(c bind.Call) int {
	p, job, claim := selfProof(c), solverJob(c), bind.Argument(c, 2, "claim", bind.ToFunction)
	c.AtMost(2, "a proof needs no bounds")
	if !claim.IsG && int(claim.Proto.NumParameters) > p.Set.Tracks {
		c.Fail("the claim takes %d heaps, but the proof is about %d", claim.Proto.NumParameters, p.Set.Tracks)
	}
	condition, err := libraryOf(c).Claim(claim, p.Set.Tracks)
	if err != nil {
		c.Check(fmt.Errorf("the claim is out of reach: %w", err))
	}
	return giveVerdict(c, bind.Must(p.Check(job, condition))(c))
}

func proofAdmits(c bind.Call) int {
	p, job := selfProof(c), solverJob(c)
	c.AtMost(2, "several amounts go in a list, as in {1, 3}")
	from, to, err := p.Obstacle(job, bind.Argument(c, 2, "vector", listOrOne(bind.ToInt)))
	c.Check(err)
	if from == nil {
		return c.Give(lua.LTrue)
	}
	return c.Give(lua.LFalse, bigPosition(c, from, false), bigPosition(c, to, false))
}
