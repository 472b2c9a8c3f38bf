package linear

import (
	"fmt"
	"slices"
)

// Tidy returns the same condition without its empty families, and without the atoms that make
// no difference. Each family costs an automaton, and each atom multiplies its states.
func (c Condition) Tidy() (kept Condition) {
	for _, family := range slices.DeleteFunc(c.withFewerRemainders(), Family.IsEmpty) {
		for i, atom := range slices.Backward(family) {
			fewer := slices.Delete(slices.Clone(family), i, i+1)
			if atom.Relation == AtMost && append(slices.Clip(fewer), atom.Opposites()...).IsEmpty() {
				family = fewer
			}
		}
		kept = append(kept, family)
	}
	return kept
}

// withFewerRemainders joins families that differ only in one remainder, wherever together they make a congruence of a smaller modulus.
func (c Condition) withFewerRemainders() Condition {
	// alike has the family with each remainder, by the text of all else in it.
	alike, joined := map[string]map[int]int{}, make([]bool, len(c))
	var wider Condition
	for i, family := range c {
		for k, atom := range family {
			if atom.Relation != Congruent || joined[i] {
				continue
			}
			others := slices.Delete(slices.Clone(family), k, k+1)
			text := fmt.Sprint(atom.Weights, atom.Modulus, others.Text())
			if alike[text] == nil {
				alike[text] = map[int]int{}
			}
			alike[text][Mod(atom.Constant, atom.Modulus)] = i
			modulus, members := completed(atom, alike[text])
			for _, member := range members {
				joined[member] = true
			}
			if atom.Modulus = modulus; members != nil {
				wider = append(wider, Union(append(others, atom))...)
			}
		}
	}
	var kept Condition
	for i, family := range c {
		if !joined[i] {
			kept = append(kept, family)
		}
	}
	if wider == nil {
		return kept
	}
	return append(kept, wider...).withFewerRemainders()
}

// completed looks for a smaller modulus, such that there is a family for every remainder that is like the atom's modulo that.
func completed(atom Atom, families map[int]int) (modulus int, members []int) {
	for count := 2; count <= len(families); count++ {
		if atom.Modulus%count != 0 {
			continue
		}
		modulus, members = atom.Modulus/count, nil
		for i := range count {
			if member, exists := families[Mod(atom.Constant+i*modulus, atom.Modulus)]; exists {
				members = append(members, member)
			}
		}
		if len(members) == count {
			return modulus, members
		}
	}
	return 0, nil
}

// Text is the same for two families that have the same atoms in lowest terms, in any order.
func (f Family) Text() string {
	atoms := make([]string, len(f))
	for i, atom := range f {
		atoms[i] = fmt.Sprint(atom.reduced())
	}
	slices.Sort(atoms)
	return fmt.Sprint(atoms)
}
