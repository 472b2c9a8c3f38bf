package pattern

import (
	"slices"

	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/proof/logic"
)

// Xor is the tuples in which the XOR of entry i plus Shifts[i] is Value. None of those sums may be negative.
type Xor struct {
	Shifts []int
	Value  int
	// Distinct keeps only the tuples whose entries all differ, and Valid, unless it is nil, only those that satisfy it.
	Distinct bool
	Valid    linear.Condition
}

func (x Xor) meaning() logic.Formula {
	arity := len(x.Shifts)
	entry := func(i int) logic.Term { return logic.Variable(i).Shifted(x.Shifts[i]) }
	var all logic.And
	soFar := entry(0)
	for i := 1; i < arity; i++ {
		all, soFar = append(all, logic.BitXor.Has(soFar, entry(i), logic.Variable(arity+i))), logic.Variable(arity+i)
		for earlier := 0; earlier < i && x.Distinct; earlier++ {
			all = append(all, logic.Not{Body: logic.Equal(logic.Variable(earlier), logic.Variable(i))})
		}
	}
	xor := logic.Exists{Variables: linear.Run(arity+1, arity-1), Body: append(all, logic.Equal(soFar, logic.Term{Constant: x.Value}))}
	if x.Valid != nil {
		return logic.And{xor, logic.OfCondition(x.Valid)}
	}
	return xor
}

// of returns the XOR for a tuple.
func (x Xor) of(tuple []int) (value int) {
	for i, n := range tuple {
		value ^= n + x.Shifts[i]
	}
	return value
}

// plainXor leaves out the shifts of two entries, whose XOR is usually plainer as a few equations.
func (f *finder) plainXor() *Description {
	if f.set.Tracks == 2 {
		return f.xor([][]int{{0, 0}})
	}
	return f.xor(shiftsFor(f.set.Tracks))
}

func (f *finder) shiftedXorOfTwo() *Description {
	if f.set.Tracks != 2 {
		return nil
	}
	return f.xor(shiftsFor(2)[1:])
}

// fits reports whether the samples have the XOR, and whether each stays a member when two entries change in the same bit.
func (f *finder) fits(x Xor) bool {
	return !slices.ContainsFunc(f.samples, func(member []int) bool {
		moved, i := slices.Clone(member), f.random.IntN(len(member))
		for _, entry := range []int{i, (i + 1) % len(member)} {
			moved[entry] = ((moved[entry] + x.Shifts[entry]) ^ (far >> 10)) - x.Shifts[entry]
		}
		return x.of(member) != x.Value || !f.has(moved) && (f.valid == nil || f.valid.Holds(moved))
	})
}

func (f *finder) xor(choices [][]int) *Description {
	const mostValue = 1 << 10
	if f.set.Tracks < 2 || f.set.System.Name != logic.BitXor.System.Name || f.samples == nil {
		return nil
	}
	for _, shifts := range choices {
		x := Xor{Shifts: shifts}
		x.Value = x.of(f.samples[0])
		isEquation := len(shifts) == 2 && x.Value == 0
		if x.Value < 0 || x.Value > mostValue || isEquation || !f.fits(x) {
			continue
		}
		variants := []Xor{x, {shifts, x.Value, true, nil}}
		if f.valid != nil {
			variants = append(variants, Xor{shifts, x.Value, false, f.valid})
		}
		for _, x := range variants {
			if d := f.decide(x, x.meaning(), mostExceptions); d != nil {
				return d
			}
		}
	}
	return nil
}

// shiftsFor lists the shifts worth trying: the same for all entries, and then small ones that differ.
func shiftsFor(arity int) (all [][]int) {
	for _, shift := range []int{0, 1, -1, 2, -2, 3, -3, 4, -4, 5, 6, 7, 8} {
		all = append(all, slices.Repeat([]int{shift}, arity))
	}
	for shifts := make([]int, arity); arity <= 5 && game.Next(shifts, slices.Repeat([]int{5}, arity)); {
		all = append(all, linear.Plus(shifts, -2, slices.Repeat([]int{1}, arity)))
	}
	return all
}
