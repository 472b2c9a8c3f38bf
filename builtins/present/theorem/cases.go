package theorem

import (
	"fmt"
	"slices"
	"strings"

	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/proof/pattern"
)

// This file words the descriptions that are made of linear clauses.

func (w wording) cases(cases pattern.Cases) string {
	only := cases[0]
	switch {
	case len(cases) > 1:
	case len(only) == 0:
		return "all " + w.member + "s"
	case w.arity == 1 && len(only) == 1 && only[0].Relation == linear.Congruent:
		return "the " + plural(w.entry) + " that are " + predicate(only[0])
	}
	var each []string
	for _, c := range cases {
		each = append(each, text.And(clauses(c)))
	}
	return w.where() + strings.Join(each, "; or ")
}

// clauses words a case. It runs equal entries together, as in "a = b = c", and entries with the same remainders.
func clauses(c pattern.Case) (words []string) {
	for len(c) > 0 {
		clause := c[0]
		alike := func(other pattern.Clause) bool { return isAlike(clause, other) }
		group := append(pattern.Case{clause}, slices.DeleteFunc(slices.Clone(c[1:]), func(other pattern.Clause) bool { return !alike(other) })...)
		words, c = append(words, together(group)), slices.DeleteFunc(slices.Clone(c[1:]), alike)
	}
	return words
}

// entriesOf returns the entries that a clause speaks of.
func entriesOf(clause pattern.Clause) []int { return linear.Weighted(clause.Weights) }

// isEquality reports whether a clause says that two entries are equal.
func isEquality(clause pattern.Clause) bool {
	return clause.Relation == linear.Equal && slices.Equal(clause.Values, []int{0}) && len(entriesOf(clause)) == 2 &&
		slices.Max(clause.Weights) == 1 && slices.Min(clause.Weights) == -1
}

func isAlike(a, b pattern.Clause) bool {
	if isEquality(a) {
		return isEquality(b) && entriesOf(a)[0] == entriesOf(b)[0]
	}
	isSingle := func(c pattern.Clause) bool { return len(entriesOf(c)) == 1 && slices.Max(c.Weights) == 1 }
	return a.Relation == linear.Congruent && isSingle(a) && isSingle(b) && a.Modulus == b.Modulus && len(a.Values) == 1 && slices.Equal(a.Values, b.Values)
}

// together words clauses that are alike.
func together(group pattern.Case) string {
	clause := group[0]
	var subjects []string
	for _, c := range group {
		if isEquality(c) {
			subjects = append(subjects, letter(entriesOf(c)[1]))
		} else {
			subjects = append(subjects, "$"+sum(c.Weights, "")+"$")
		}
	}
	switch {
	case isEquality(clause):
		return "$" + letter(entriesOf(clause)[0]) + " = " + strings.Join(subjects, " = ") + "$"
	case len(group) > 1:
		return text.And(subjects) + " are " + predicate(clause)
	case clause.Relation == linear.Congruent:
		return subjects[0] + " is " + predicate(clause)
	case clause.Relation == linear.Equal:
		return equation(clause)
	}
	left, right, swapped := sides(clause.Weights, clause.Values[0], "")
	switch {
	case swapped:
		return "$" + left + " ≥ " + right + "$"
	case clause.Values[0] == -1:
		left, right, _ = sides(clause.Weights, 0, "")
		return "$" + left + " < " + right + "$"
	}
	return "$" + left + " ≤ " + right + "$"
}

// equation solves for the one entry on its side, and of two such, for the last that has no factor.
func equation(clause pattern.Clause) string {
	weights, values, entries := clause.Weights, clause.Values, entriesOf(clause)
	negatives := len(slices.DeleteFunc(slices.Clone(weights), func(weight int) bool { return weight >= 0 }))
	if negatives == 1 && (len(entries) > 2 || slices.Min(weights) == -1 || slices.Max(weights) > 1) {
		weights, values = linear.Negated(weights), linear.Negated(values)
		slices.Reverse(values)
	}
	left, right, _ := sides(weights, values[0], "")
	switch {
	case len(values) == 1:
		return "$" + left + " = " + right + "$"
	case len(values) > 2:
		return "$" + sum(weights, "") + "$ is " + numbers(values)
	}
	_, other, _ := sides(weights, values[1], "")
	return "$" + left + "$ is $" + right + "$ or $" + other + "$"
}

// predicate says what a congruence asks of its sum.
func predicate(clause pattern.Clause) string {
	if clause.Modulus == 2 && len(clause.Values) == 1 {
		return []string{"even", "odd"}[clause.Values[0]]
	}
	return fmt.Sprintf("%s modulo %d", numbers(clause.Values), clause.Modulus)
}

// numbers offers a choice of rising numbers, with a long run as "0, 2, ..., 98".
func numbers(values []int) string {
	var items []string
	for _, run := range pattern.Runs(values) {
		if run.First == run.Last {
			items = append(items, fmt.Sprintf("$%d$", run.First))
		} else {
			items = append(items, fmt.Sprintf("$%d, %d, …, %d$", run.First, run.First+run.Step, run.Last))
		}
	}
	return text.Or(items)
}
