package conditions

import (
	"maps"
	"math/big"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/sequence"
	"nimlab/builtins/engine/solve/proof/logic"
	"nimlab/runtime/vm/native"
)

// The names in a tree of the functions that only a claim may call. The receiver of Holds is a key of the claim's sets.
const (
	Exists = "nim.exists"
	ForAll = "nim.all"
	Holds  = "Set:holds"
)

// OfClaim returns the formula for where a function of so many whole numbers is true. Beyond what is
// linear, it may use quantifiers, some sets, bit operations and Beatty pairs.
func OfClaim(job *limits.Job, tree *native.Tree, count int, sets map[string]*logic.Set) (logic.Formula, error) {
	r := &reader{tree: tree, job: job, given: count, sets: map[string]*logic.Set{}}
	maps.Copy(r.sets, sets)
	return read(r, func() logic.Formula {
		return r.formulaOf(func() bool { return r.claims(r.function, r.variables(0, count)) })
	})
}

// claims calls a function that must return true, false or nil. To Lua every number
// is true, so a claim that returned one by mistake would be proved.
func (r *reader) claims(f *native.Function, arguments []value) bool {
	result := first(r.call(f, arguments))
	if isTrue(result) && result != true {
		r.function = f
		r.refuse("it must return true or false")
	}
	return isTrue(result)
}

// quantify decides whether a function is true for some, or for all, values of its parameters.
// In a tree no function assigns to a local outside itself, so its runs leave no trace.
func (r *reader) quantify(quantifier string, f *native.Function) bool {
	if f.Variadic {
		r.refuse(`the function of %s takes "..."; give its parameters names`, quantifier)
	}
	start := r.used
	for range f.Params {
		r.fresh()
	}
	bound, arguments := linear.Run(start, len(f.Params)), r.variables(start, r.used)
	body := r.formulaOf(func() bool { return r.claims(f, arguments) })
	r.used = start
	if quantifier == ForAll {
		return !r.decide(logic.Exists{Variables: bound, Body: logic.Negation(body)})
	}
	return r.decide(logic.Exists{Variables: bound, Body: body})
}

// isMember decides whether the one argument, a number or a list of numbers, is in a set.
func (r *reader) isMember(set *logic.Set, entries []value) bool {
	if len(entries) != 1 {
		r.refuse("the entries go in one list, as in s:holds{x, y}")
	}
	if !isNumber(entries[0]) {
		entries = r.items(entries[0])
	}
	if len(entries) != set.Arity {
		r.refuse("the set's members have %d entries, and this has %d", set.Arity, len(entries))
	}
	terms := make([]logic.Term, len(entries))
	for i, entry := range entries {
		terms[i] = r.toTerm(entry)
	}
	return r.decide(set.Has(terms...))
}

func (r *reader) toTerm(v value) logic.Term {
	whole, divisor := cleared(r.toSum(v).terms)
	return logic.Term{Weights: r.toWeights(whole), Constant: r.toInt(whole[r.unknowns], linear.MaxConstant), Divisor: r.toInt(divisor, linear.MaxWeight)}
}

// mustBeCount refuses an argument for which a function of whole numbers from 0 can raise an error.
func (r *reader) mustBeCount(v value) {
	s := r.toSum(v)
	if s.rounded || !s.isWhole() && r.remainder(s, one).Sign() != 0 || !r.atMost(0.0, v) {
		r.refuse("this line can raise an error, for a number that is negative or not whole")
	}
}

// beattyPair is b:pair(n), for the Beatty pair of some alpha.
func (r *reader) beattyPair(alpha string, n value) (pair []value) {
	r.mustBeCount(n)
	b, _ := sequence.NewBeatty(alpha) // it has been read before
	if constant, ok := n.(float64); ok {
		exact, err := b.Pair(big.NewInt(int64(constant)))
		r.check(err)
		return []value{float64(r.toInt(exact[0], maxNumerator)), float64(r.toInt(exact[1], maxNumerator))}
	}
	for i, name := range []string{"alpha of " + alpha, "beta of " + alpha} {
		if r.sets[name] == nil {
			floors, err := logic.BeattyFloors(b)
			r.check(err)
			r.sets[name] = floors[i]
		}
		pair = append(pair, r.define(r.sets[name], r.toTerm(n)))
	}
	return pair
}
