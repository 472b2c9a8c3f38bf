package symmetry

import (
	"fmt"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/proof/logic"
)

// A formulaCode is the Code of a valid hook that can be read as a formula about the heaps.
type formulaCode interface {
	Formula(job *limits.Job, heaps int) (logic.Formula, error)
}

// followsFromValid reports whether valid is the only code in the rules, and plainly ignores the order of the
// heaps. The prover would take a case for each order of heaps that must all differ, which soon is too many.
func followsFromValid(job *limits.Job, r *game.Ruleset, heaps int) bool {
	if r.Valid == nil || r.Moves != nil || r.Octal.Splits() || r.IsPartizan() { // these might change the number of heaps
		return false
	}
	rest := *r
	rest.Valid = nil
	code, readable := r.Valid.Code.(formulaCode)
	if !readable || !followsFromKeys(&rest) {
		return false
	}
	formula, err := code.Formula(job, heaps)
	if err != nil {
		return false
	}
	// One exchange and one rotation give every order.
	same := linear.Run(0, heaps)
	exchanged, rotated := slices.Clone(same), slices.Concat(same[1:], same[:1])
	slices.Reverse(exchanged[:min(2, heaps)])
	text, ok := spell(formula, same)
	for _, places := range [][]int{exchanged, rotated} {
		other, _ := spell(formula, places)
		ok = ok && other == text
	}
	return ok
}

// spell writes a formula with its variables moved to other places, in a way that does not depend on
// the order of its parts. ok is false if it has anything but linear atoms, "and", "or" and "not".
func spell(f logic.Formula, places []int) (text string, ok bool) {
	var parts []logic.Formula
	switch f := f.(type) {
	case logic.Atom:
		atom := linear.Atom(f)
		atom.Weights = make([]int, len(places))
		for variable, weight := range f.Weights {
			if weight != 0 && variable >= len(places) {
				return "", false
			} else if weight != 0 {
				atom.Weights[places[variable]] = weight
			}
		}
		return fmt.Sprint(linear.Union(linear.Family{atom})), true // in lowest terms
	case logic.Not:
		parts = []logic.Formula{f.Body}
	case logic.And:
		parts = f
	case logic.Or:
		parts = f
	default:
		return "", false
	}
	texts := make([]string, len(parts))
	for i, part := range parts {
		if texts[i], ok = spell(part, places); !ok {
			return "", false
		}
	}
	slices.Sort(texts)
	return fmt.Sprintf("%T%v", f, texts), true
}
