package theorem

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/proof/pattern"
)

// source returns a Lua function that tests a description, or "" if that is not a condition.
func source(d *pattern.Description) string {
	var test string
	switch shape := d.Shape.(type) {
	case nil:
		test = "false"
	case pattern.Cases:
		test = luaOfCases(shape)
	case pattern.Xor:
		test = luaOfXor(shape)
	default:
		return ""
	}
	lines := []string{"function(" + letters(d.Arity) + ")"}
	for i := 0; i < d.Arity && d.Divisor > 1; i++ {
		lines = append(lines, fmt.Sprintf("%s = math.floor(%[1]s / %d)", letter(i), d.Divisor))
	}
	for i, tuple := range slices.Concat(d.Added, d.Removed) {
		if slices.MaxFunc(tuple, (*big.Int).Cmp).BitLen() > 53 { // which a Lua number cannot hold
			return ""
		}
		var equations []string
		for entry, n := range tuple {
			equations = append(equations, fmt.Sprint(letter(entry), " == ", n))
		}
		lines = append(lines, fmt.Sprintf("if %s then return %v end", strings.Join(equations, " and "), i < len(d.Added)))
	}
	return strings.Join(append(lines, "return "+test), "\n  ") + "\nend"
}

func luaOfCases(cases pattern.Cases) string {
	var either []string
	for _, c := range cases {
		var all []string
		for _, clause := range c {
			all = append(all, luaOfClause(clause))
		}
		if all == nil {
			return "true"
		}
		either = append(either, strings.Join(all, " and "))
	}
	return strings.Join(either, "\n    or ")
}

func luaOfClause(clause pattern.Clause) string {
	if clause.Relation != linear.Congruent && len(clause.Values) == 1 {
		left, right, swapped := sides(clause.Weights, clause.Values[0], " * ")
		switch {
		case clause.Relation == linear.Equal:
			return left + " == " + right
		case swapped:
			return left + " >= " + right
		}
		return left + " <= " + right
	}
	subject := sum(clause.Weights, " * ")
	if clause.Relation == linear.Congruent {
		if len(subject) > 1 {
			subject = "(" + subject + ")"
		}
		subject += fmt.Sprint(" % ", clause.Modulus)
	}
	var either []string
	for _, run := range pattern.Runs(clause.Values) {
		test := fmt.Sprintf("%d <= %s and %[2]s <= %d", run.First, subject, run.Last)
		if run.First == run.Last {
			test = fmt.Sprint(subject, " == ", run.First)
		} else if run.Step > 1 {
			test += fmt.Sprintf(" and (%s) %% %d == %d", subject, run.Step, linear.Mod(run.First, run.Step))
		}
		either = append(either, test)
	}
	if len(either) == 1 {
		return either[0]
	}
	return "(" + strings.Join(either, " or ") + ")"
}

func luaOfXor(x pattern.Xor) string {
	var all, terms []string
	for i, shift := range x.Shifts {
		terms = append(terms, letter(i)+plus(shift, ""))
		if shift < 0 {
			all = append(all, fmt.Sprint(letter(i), " >= ", -shift))
		}
		for earlier := 0; earlier < i && x.Distinct; earlier++ {
			all = append(all, letter(earlier)+" ~= "+letter(i))
		}
	}
	all = append(all, fmt.Sprintf("bit.bxor(%s) == %d", strings.Join(terms, ", "), x.Value))
	if x.Valid != nil {
		valid := make(pattern.Cases, len(x.Valid))
		for i, family := range x.Valid {
			for _, atom := range family {
				valid[i] = append(valid[i], pattern.ClauseOf(atom))
			}
		}
		all = append(all, "("+luaOfCases(valid)+")")
	}
	return strings.Join(all, " and ")
}
