package linear

import "slices"

// This file builds conditions, and changes their variables.

// Unit returns the weights of one variable among so many.
func Unit(count, variable int) []int {
	weights := make([]int, count)
	weights[variable] = 1
	return weights
}

// Run returns the numbers of so many variables in a row.
func Run(first, count int) []int {
	variables := make([]int, count)
	for i := range variables {
		variables[i] = first + i
	}
	return variables
}

// Weighted returns, in order, the variables whose weights are not 0.
func Weighted(weights []int) (variables []int) {
	for variable, weight := range weights {
		if weight != 0 {
			variables = append(variables, variable)
		}
	}
	return variables
}

// Is returns the atom that says that a weighted sum has some value.
func Is(weights []int, value int) Atom {
	return Atom{Weights: weights, Relation: Equal, Constant: value}
}

// AtLeast returns the atom that says that a weighted sum has some value or more.
func AtLeast(weights []int, least int) Atom {
	return Atom{Weights: Negated(weights), Constant: -least}
}

// Scaled returns the weights of a multiple of a sum.
func Scaled(weights []int, factor int) []int {
	products := make([]int, len(weights))
	for i, weight := range weights {
		products[i] = weight * factor
	}
	return products
}

// Plus returns the weights of one sum plus a multiple of another.
func Plus(weights []int, factor int, others []int) []int {
	sum := Scaled(others, factor)
	for i, weight := range weights {
		sum[i] += weight
	}
	return sum
}

// Negated returns the weights of minus a sum.
func Negated(weights []int) []int { return Scaled(weights, -1) }

// Dot returns a weighted sum of some values. There may be more weights than values.
func Dot(weights, values []int) (sum int) {
	for i, value := range values {
		sum += weights[i] * value
	}
	return sum
}

// Total returns the plain sum of some numbers.
func Total(numbers []int) (total int) {
	for _, n := range numbers {
		total += n
	}
	return total
}

// Union joins families, each in lowest terms, and leaves out those that are plainly empty.
func Union(families ...Family) (condition Condition) {
	for _, family := range families {
		if simple, possible := (Family{}).With(family...); possible {
			condition = append(condition, simple)
		}
	}
	return condition
}

// Renumbered returns the condition on so many variables, among which old variable i is places[i].
// A place of -1, or none, is for a variable that the condition does not mention.
func (c Condition) Renumbered(count int, places []int) Condition {
	changed := make(Condition, len(c))
	for k, f := range c {
		for _, atom := range f {
			weights := make([]int, count)
			for i, weight := range atom.Weights {
				if weight != 0 {
					weights[places[i]] += weight
				}
			}
			atom.Weights = weights
			changed[k] = append(changed[k], atom)
		}
	}
	return changed
}

// PlacesAmong returns the places for Renumbered that keep just some of so many entries, before a move and after it.
func PlacesAmong(kept []int, entries int) []int {
	places := slices.Repeat([]int{-1}, 2*entries)
	for i, entry := range kept {
		places[entry], places[entries+entry] = i, len(kept)+i
	}
	return places
}

// Resized adds variables at the end, or drops some there that the condition does not mention.
func (c Condition) Resized(from, to int) Condition { return c.Renumbered(to, Run(0, from)) }

// Substitute returns the condition on new variables, where old variable i is the sum
// of sums[i][j] times new variable j. It is right only where no such sum is negative.
func (c Condition) Substitute(sums [][]int) (changed Condition) {
	for _, f := range c {
		atoms := slices.Clone(f)
		for k, atom := range f {
			atoms[k].Weights = make([]int, len(sums[0]))
			for i, weight := range atom.Weights {
				for j, factor := range sums[i] {
					atoms[k].Weights[j] += weight * factor
				}
			}
		}
		changed = append(changed, Union(atoms)...)
	}
	return changed
}

// Given returns the condition on the other variables where some have given values, which must be
// small enough for their terms not to overflow. Those variables keep their places, with weights of 0.
func (c Condition) Given(variables, values []int) (changed Condition) {
	for _, f := range c {
		atoms := slices.Clone(f)
		for k, atom := range f {
			atoms[k].Weights = slices.Clone(atom.Weights)
			for i, variable := range variables {
				atoms[k].Constant -= atom.Weights[variable] * values[i]
				atoms[k].Weights[variable] = 0
			}
		}
		changed = append(changed, Union(atoms)...)
	}
	return changed
}

// Mentions reports whether any atom of the condition has a weight for a variable.
func (c Condition) Mentions(variable int) bool {
	return slices.ContainsFunc(slices.Concat(c...), func(a Atom) bool { return a.Weights[variable] != 0 })
}
