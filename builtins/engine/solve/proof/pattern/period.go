package pattern

import (
	"slices"

	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/proof/automaton"
	"nimlab/builtins/engine/solve/proof/logic"
)

// Period says that a tuple whose entries add up to From or more is a member just if it plus Step is.
// Unlike the other shapes, it does not say which the first members are.
type Period struct {
	Step []int
	From int
}

// seemsPeriodic reports whether the samples stay in the set at several multiples of a step.
func (f *finder) seemsPeriodic(step []int) bool {
	return !slices.ContainsFunc([]int{1, -1, 37, 1009}, func(times int) bool {
		return slices.ContainsFunc(f.samples, func(member []int) bool { return !f.has(linear.Plus(member, times, step)) })
	})
}

// provePeriod returns the least period that it can prove, with a nil Step if there is none.
func (f *finder) provePeriod() Period {
	const mostTries = 4
	tries := 0
	steps := slices.Clip(smallVectors(f.set.Tracks))
	for n := len(steps) + 1; f.set.Tracks == 1 && n <= 8*f.set.States(); n++ { // a long period takes many states
		steps = append(steps, []int{n})
	}
	for _, step := range steps {
		if slices.Min(step) < 0 || !f.seemsPeriodic(step) {
			continue
		}
		var later []logic.Term
		for i, n := range step {
			later = append(later, logic.Variable(i).Shifted(n))
		}
		breaks := f.compile(f.known.Has(later...)).Difference(f.work, f.set)
		if from, ok := beyond(breaks); ok {
			return Period{step, from}
		}
		if tries++; tries == mostTries {
			break
		}
	}
	return Period{}
}

// beyond returns the least number that is above the total of each member, if the set is small.
func beyond(set *automaton.Set) (total int, ok bool) {
	const mostMembers = 1 << 20
	bound, count := set.Bound(), 0
	if bound == nil || bound.BitLen() > 50 {
		return 0, false
	}
	set.Each(set.Tracks*int(bound.Int64()), func(member []int) bool {
		total, count = max(total, linear.Total(member)+1), count+1
		return count < mostMembers
	})
	return total, count < mostMembers
}

func (f *finder) period() *Description {
	if f.set.Bound() != nil {
		return nil
	}
	period := f.provePeriod()
	if period.Step == nil {
		return nil
	}
	return f.exactly(period)
}

// remainders describes a periodic set of numbers by its remainders, from some number on if need be.
func (f *finder) remainders() *Description {
	if f.set.Tracks > 1 || f.set.Bound() != nil {
		return nil
	}
	period := f.provePeriod()
	if period.Step == nil || period.Step[0] > automaton.MaxWeight && period.From > 0 {
		return nil
	}
	var all Case
	if modulus := period.Step[0]; modulus > 1 {
		all = Case{{Weights: []int{1}, Relation: linear.Congruent, Modulus: modulus}}
		for remainder := range modulus {
			if f.has([]int{period.From*modulus + remainder}) {
				all[0].Values = append(all[0].Values, remainder)
			}
		}
		if len(Runs(all[0].Values)) > mostListed {
			return nil
		}
	}
	if period.From == 0 { // so the first period says it all
		return f.exactly(Cases{all})
	}
	if d := f.decide(Cases{all}, all.meaning(), mostExceptions); d != nil {
		return d
	}
	later := append(all, Clause{Weights: []int{-1}, Values: []int{-period.From}})
	return f.decide(Cases{later}, later.meaning(), mostListed)
}

// Run is the numbers from First to Last, Step apart.
type Run struct{ First, Last, Step int }

// Runs cuts rising numbers into runs. Each has one number, or at least five.
func Runs(numbers []int) (runs []Run) {
	for len(numbers) > 0 {
		length := min(2, len(numbers))
		for length < len(numbers) && numbers[length]-numbers[length-1] == numbers[1]-numbers[0] {
			length++
		}
		if length < 5 {
			runs, numbers = append(runs, Run{numbers[0], numbers[0], 1}), numbers[1:]
		} else {
			runs, numbers = append(runs, Run{numbers[0], numbers[length-1], numbers[1] - numbers[0]}), numbers[length:]
		}
	}
	return runs
}
