package nim

import (
	"math/big"
	"slices"
	"time"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/bind"
	"nimlab/builtins/engine/solve/proof"
	"nimlab/builtins/engine/solve/proof/logic"
	"nimlab/builtins/engine/solve/proof/numeration"
	"nimlab/builtins/lab"
	"nimlab/builtins/numbers"
)

// proofMethods are the methods of rules that prove theorems.
var proofMethods = []bind.Builtin{
	{
		Name: "r:prove",
		Sig: "(options?: {value?: integer, numeration?: string|integer, time?: number, claim?: Set|Proof|" + conditionType + "}): " +
			"Proof?, string?, (integer|BigInt)[]?",
		Help: "Proves the P-positions, or those of one Grundy value, for all sizes of as many heaps as the start has. " +
			"It looks for time seconds (30). Without a proof it gives nil and why. With a claim it checks the valid members of that set " +
			"and guesses nothing, and if it is false also gives a position at which it is wrong.",
		Example: `nim.rules("wythoff"):prove().states --> 7`,
		Run:     prove,
	},
	{
		Name:    "r:relation",
		Sig:     "(" + timeOption + "): Set",
		Help:    "The legal moves on as many heaps as the start has, as the set of the heaps before and then the heaps after.",
		Example: `nim.rules("wythoff"):relation():holds{5, 7, 1, 3} --> true`,
		Run: func(c bind.Call) int {
			r := selfAnalyzer(c).Rules
			return c.Give(c.Wrap("Set", timed(c, 2, func(job *limits.Job) (*logic.Set, error) { return proof.Relation(job, r, len(r.Start)) })))
		},
	},
}

// proofSections are the classes of their results.
var proofSections = []*bind.Section{&setSection, &proofSection}

const wythoffProof = "p = nim.rules(\"wythoff\"):prove()\n"

var proofSection = bind.Section{
	Name: "p", Class: "Proof", Title: "Proofs", Noun: "a proof",
	About:     "A proof comes from r:prove. It is a set of positions that is proved for all heap sizes, and serves wherever a set does.",
	Operators: []bind.Builtin{{Name: "__tostring", Run: func(c bind.Call) int { return c.Give(lua.LString("proof: " + selfStatement(c).Summary())) }}},
	Builtins: append([]bind.Builtin{
		{
			Name:    "p:move",
			Sig:     "(position: Whole|Whole[]): (integer|BigInt)[]?",
			Help:    "The heaps after the first move that leads into the set, or nil if none does. They are bigints if any of the given heaps was not a number.",
			Example: wythoffProof + "p:move{10, 14} --> {10, 6}",
			Run:     proofMove,
		},
		{
			Name:    "p:admits",
			Sig:     "(vector: integer|integer[]): boolean, (integer|BigInt)[]?, (integer|BigInt)[]?",
			Help:    "Whether the move that takes these amounts can be added without changing the P-positions. Else false, a position that it would spoil, and where it leads from there.",
			Example: wythoffProof + "p:admits{1, 3} --> true",
			Run:     proofAdmits,
		},
	}, proofMembers()...),
}

func selfProof(c bind.Call) *proof.Proof { return bind.Self[*proof.Proof](c, "a proof") }

func prove(c bind.Call) int {
	q, claim := lab.Prove{Analyzer: selfAnalyzer(c)}, lua.LNil
	q.Time = readOptions(c, 2,
		bind.Into("numeration", &q.System, toNumeration),
		bind.Into("claim", &claim, func(v lua.LValue) (lua.LValue, error) {
			if _, err := toSet(v); err != nil && v.Type() != lua.LTFunction {
				return v, bind.Mismatch(v, "a function or a set")
			}
			return v, nil
		}),
		bind.Into("value", &q.Value, func(v lua.LValue) (*int, error) {
			value, err := bind.ToCount(v)
			return &value, err
		}))
	if fn, ok := claim.(*lua.LFunction); ok {
		q.Claim = within(c, q.Time, func(job *limits.Job) (*logic.Set, error) {
			return defineSet(c, job, fn, len(q.Analyzer.Rules.Start), q.System)
		})
	} else if claim != lua.LNil {
		q.Claim = bind.Must(toSet(claim))(c)
	}
	switch found := bind.Must(q.Ask(solverJob(c)))(c); {
	case found.Failure == nil:
		return c.Give(c.Wrap("Proof", found.Proof))
	case found.Failure.At != nil:
		return c.Give(lua.LNil, lua.LString(found.Failure.Why), bigPosition(c, found.Failure.At, false))
	default:
		return c.Give(lua.LNil, lua.LString(found.Failure.Why))
	}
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
	c.AtMost(2, "several heaps go in a list, as in {3, 5}")
	to := bind.Must(selfProof(c).Move(solverJob(c), tupleArgument(c, "position", numbers.ToNatural)))(c)
	if to == nil {
		return c.Give(lua.LNil)
	}
	isNumber := bind.Argument(c, 2, "position", listOrOne(func(v lua.LValue) (bool, error) { return v.Type() == lua.LTNumber, nil }))
	return c.Give(bigPosition(c, to, slices.Contains(isNumber, false)))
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
