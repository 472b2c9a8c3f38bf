package proofs

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/bind"
	"nimlab/builtins/engine/solve/proof"
	"nimlab/builtins/engine/solve/proof/logic"
	"nimlab/builtins/lab"
	"nimlab/builtins/nim/analysis"
	"nimlab/builtins/numbers"
)

// Methods are the methods of rules that prove theorems.
var Methods = []bind.Builtin{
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
			r := analysis.Self(c).Rules
			return c.Give(c.Wrap("Set", timed(c, 2, func(job *limits.Job) (*logic.Set, error) { return proof.Relation(job, r, len(r.Start)) })))
		},
	},
}

const wythoffProof = "p = nim.rules(\"wythoff\"):prove()\n"

var proofSection = bind.Section{
	Name: "p", Class: "Proof", Title: "Proofs", Noun: "a proof",
	About:     "A proof comes from r:prove. It is a set of positions, proved for all heap sizes, with every member of a set and these.",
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
	q, claim := lab.Prove{Analyzer: analysis.Self(c)}, lua.LNil
	q.Time = readOptions(c, 2,
		bind.Into("numeration", &q.System, toNumeration),
		bind.Into("claim", &claim, func(v lua.LValue) (lua.LValue, error) {
			if _, err := toSet(v); err != nil && v.Type() != lua.LTFunction {
				return v, bind.Mismatch(v, "a function or a set")
			}
			return v, nil
		}),
		bind.Into("value", &q.Value, bind.Pointer(bind.ToCount)))
	if fn, ok := claim.(*lua.LFunction); ok {
		q.Claim = within(c, q.Time, func(job *limits.Job) (*logic.Set, error) {
			return defineSet(c, job, fn, len(q.Analyzer.Rules.Start), q.System)
		})
	} else if claim != lua.LNil {
		q.Claim = bind.Must(toSet(claim))(c)
	}
	switch found := bind.Must(q.Ask(c.SolverJob()))(c); {
	case found.Failure == nil:
		return c.Give(c.Wrap("Proof", found.Proof))
	case found.Failure.At != nil:
		return c.Give(lua.LNil, lua.LString(found.Failure.Why), bigPosition(c, found.Failure.At, false))
	default:
		return c.Give(lua.LNil, lua.LString(found.Failure.Why))
	}
}

func proofMove(c bind.Call) int {
	c.AtMost(2, "several heaps go in a list, as in {3, 5}")
	to := bind.Must(selfProof(c).Move(c.SolverJob(), tupleArgument(c, "position", numbers.ToNatural)))(c)
	if to == nil {
		return c.Give(lua.LNil)
	}
	isNumber := bind.Argument(c, 2, "position", bind.ListOrOne(func(v lua.LValue) (bool, error) { return v.Type() == lua.LTNumber, nil }))
	return c.Give(bigPosition(c, to, slices.Contains(isNumber, false)))
}

func proofAdmits(c bind.Call) int {
	p, job := selfProof(c), c.SolverJob()
	c.AtMost(2, "several amounts go in a list, as in {1, 3}")
	from, to, err := p.Obstacle(job, bind.Argument(c, 2, "vector", bind.ListOrOne(bind.ToInt)))
	c.Check(err)
	if from == nil {
		return c.Give(lua.LTrue)
	}
	return c.Give(lua.LFalse, bigPosition(c, from, false), bigPosition(c, to, false))
}
