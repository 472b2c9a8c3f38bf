package pattern

import (
	"fmt"
	"math"
	"math/big"
	"slices"

	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/sequence"
	"nimlab/builtins/engine/solve/proof/automaton"
	"nimlab/builtins/engine/solve/proof/logic"
	"nimlab/builtins/engine/solve/proof/numeration"
)

// This file has the templates for pairs with their mirror images, as in Wythoff's game.

// Beatty is the pairs (floor(n*alpha) + Shifts[0], floor(n*beta) + Shifts[1]) for each n from First on,
// and their mirror images, where 1/alpha + 1/beta = 1.
type Beatty struct {
	Alpha  Surd
	Shifts [2]int
	First  int
}

// Surd is the number (P + Q*sqrt(D))/R.
type Surd struct{ P, Q, D, R int }

// ShiftedDigits is the pairs in which one entry's digits end in an even number of zeros, and the other's are the same with one more zero.
type ShiftedDigits struct{ System *numeration.System }

// Recurrence is the pairs (a(n), b(n)) for n = 0, 1, 2, ..., and their mirror images. After those of First,
// a(n) is the least number that is in no earlier pair, and b(n) is S*a(n) + T*n + C.
type Recurrence struct {
	First   [][2]int
	S, T, C int
}

var left, right = logic.Variable(0), logic.Variable(1)

// mirrored says that a pair, or its mirror image, satisfies a formula.
func mirrored(of func(a, b logic.Term) logic.Formula) logic.Formula {
	return logic.Or{of(left, right), of(right, left)}
}

// rising returns the first pairs a <= b, by rising a. It returns fewer than count if they are sparse.
func (f *finder) rising(count int) (pairs [][2]int) {
	box := automaton.Box{Most: numeration.Bigs(4*count, far)}
	seen := 0
	err := f.set.List(f.work.Job, box, func(pair []*big.Int) bool {
		if pair[0].Cmp(pair[1]) <= 0 {
			pairs = append(pairs, [2]int{int(pair[0].Int64()), int(pair[1].Int64())})
		}
		seen++
		return len(pairs) < count && seen < 8*count
	})
	f.work.Fail(err)
	return pairs
}

// isThin reports whether the set seems to be pairs with their mirror images, in which each number has one partner.
func (f *finder) isThin() bool {
	return f.set.Tracks == 2 && f.samples != nil && !slices.ContainsFunc(f.samples, func(p []int) bool {
		return p[0] == p[1] || !f.has([]int{p[1], p[0]}) || f.has([]int{p[0], p[1] + 1}) || f.has([]int{p[0], p[1] + 2})
	})
}

func (f *finder) shiftedDigits() *Description {
	if !f.isThin() {
		return nil
	}
	shift, even := logic.Shift(f.set.System), logic.EndsInEvenZeros(f.set.System)
	return f.decide(ShiftedDigits{f.set.System}, mirrored(func(a, b logic.Term) logic.Formula { return logic.And{even.Has(a), shift.Has(a, b)} }), mostExceptions)
}

// beatty takes alpha from the ratio in a far pair, which is nearly beta/alpha, or 1/(alpha - 1).
func (f *finder) beatty() *Description {
	const mostShift = 8
	if !f.isThin() {
		return nil
	}
	largest := slices.MaxFunc(f.samples, func(p, q []int) int { return slices.Min(p) - slices.Min(q) })
	alpha, found := surdNear(1+float64(slices.Min(largest))/float64(slices.Max(largest)), f.set.System)
	pairs, err := sequence.NewBeatty(fmt.Sprintf("(%d+(%d)*sqrt(%d))/%d", alpha.P, alpha.Q, alpha.D, alpha.R))
	floors := [2]*logic.Set{}
	if found && err == nil {
		floors, err = logic.BeattyFloors(pairs)
	}
	if !found || err != nil {
		return nil // that alpha was only a guess
	}
	pair := func(n int) []int {
		exact, _ := pairs.Pair(big.NewInt(int64(n))) // a quadratic settles every floor
		return []int{int(exact[0].Int64()), int(exact[1].Int64())}
	}
	var trials [][]int
	for range 40 {
		trials = append(trials, pair(1000+f.random.IntN(1<<30)))
	}
	for i := range (2*mostShift + 1) * (2*mostShift + 1) {
		shifts := []int{i/(2*mostShift+1) - mostShift, i%(2*mostShift+1) - mostShift}
		if slices.ContainsFunc(trials, func(p []int) bool { return !f.has(linear.Plus(p, 1, shifts)) }) {
			continue
		}
		b, n := Beatty{Alpha: alpha, Shifts: [2]int(shifts)}, logic.Variable(2)
		for slices.Min(linear.Plus(pair(b.First), 1, shifts)) < 0 {
			b.First++
		}
		return f.decide(b, mirrored(func(x, y logic.Term) logic.Formula {
			return logic.Exists{Variables: []int{2}, Body: logic.And{
				logic.AtMost(logic.Term{Constant: b.First}, n), floors[0].Has(n, x.Shifted(-shifts[0])), floors[1].Has(n, y.Shifted(-shifts[1])),
			}}
		}), mostExceptions)
	}
	return nil
}

// surdNear finds small numbers for a surd that is close to x, with the square root of a system's own root.
func surdNear(x float64, system *numeration.System) (s Surd, found bool) {
	const most = 24
	if len(system.Recurrence) != 2 {
		return s, false
	}
	s.D = system.Recurrence[0]*system.Recurrence[0] + 4*system.Recurrence[1]
	for factor := 2; factor*factor <= s.D; factor++ {
		for s.D%(factor*factor) == 0 {
			s.D /= factor * factor
		}
	}
	for s.R = 1; s.R <= most; s.R++ {
		for s.Q = -most; s.Q <= most; s.Q++ {
			p := x*float64(s.R) - float64(s.Q)*math.Sqrt(float64(s.D))
			if s.P = int(math.Round(p)); s.Q != 0 && math.Abs(p-float64(s.P)) < 1e-7 {
				return s, true
			}
		}
	}
	return s, false
}

// recurrence fits S, T and C to the last of the first few hundred pairs.
func (f *finder) recurrence() *Description {
	const listed, mostFactor = 200, 16
	if !f.isThin() {
		return nil
	}
	pairs := f.rising(listed)
	if len(pairs) < listed {
		return nil
	}
	for s := 1; s <= mostFactor; s++ {
		last, before := pairs[listed-1], pairs[listed-2]
		r := Recurrence{S: s, T: last[1] - before[1] - s*(last[0]-before[0])}
		r.C = last[1] - s*last[0] - r.T*(listed-1)
		irregular, used, unused, gap := 0, map[int]bool{}, 0, 0
		for n, pair := range pairs {
			for used[unused] {
				unused++
			}
			if pair != [2]int{unused, s*unused + r.T*n + r.C} {
				irregular, gap = n+1, 0
			} else if n > irregular {
				gap = max(gap, pair[0]-pairs[n-1][0])
			}
			used[pair[0]], used[pair[1]] = true, true
		}
		if irregular <= mostListed && r.T >= 0 && s+r.T > 1 { // else the pairs lie on a line
			r.First = pairs[:irregular:irregular]
			return f.proveRecurrence(r, pairs[irregular], gap)
		}
	}
	return nil
}

// proveRecurrence decides a recurrence, given the first pair that follows its rule and a bound on a(n+1) - a(n).
//
// Call the members with start[0] <= a <= b regular. Each must be followed by just the one that the rule
// gives, as far as b goes. As for a, it is the least unused number if every number is in some pair,
// which for a smaller number is an earlier pair, and if a itself is in no earlier pair.
func (f *finder) proveRecurrence(r Recurrence, start [2]int, gap int) *Description {
	constant := func(n int) logic.Term { return logic.Term{Constant: n} }
	is := func(pair [2]int) logic.Formula {
		return logic.And{logic.Equal(left, constant(pair[0])), logic.Equal(right, constant(pair[1]))}
	}
	member, other := f.known.Has(left, right), logic.Variable(2)
	regularSet := f.compile(logic.And{member, logic.AtMost(constant(start[0]), left), logic.AtMost(left, right)})
	regular, smaller := logic.Known(regularSet, nil), logic.Known(regularSet.Project(f.work, 1), nil)
	listed := logic.Or{regular.Has(left, right)}
	for _, pair := range r.First {
		listed = append(listed, is(pair))
	}
	faults := []logic.Formula{
		logic.And{member, logic.Not{Body: f.known.Has(right, left)}},
		logic.And{member, logic.AtMost(left, right), logic.Not{Body: listed}},
		logic.Exists{Variables: []int{2}, Body: logic.And{regular.Has(left, right), regular.Has(left, other), logic.Less(right, other)}},
		logic.Not{Body: logic.Exists{Variables: []int{1}, Body: member}},
		logic.And{smaller.Has(left), member, logic.Less(right, left)},
	}
	noneYet := logic.And{regular.Has(left, right)}
	for step := 1; step <= gap; step++ {
		next := smaller.Has(left.Shifted(step))
		faults = append(faults, logic.And{noneYet, next, logic.Not{Body: regular.Has(left.Shifted(step), right.Shifted(r.S*step+r.T))}})
		noneYet = logic.And{noneYet, logic.Not{Body: next}}
	}
	for _, fault := range append(faults, noneYet) {
		if !f.compile(fault).IsEmpty() {
			return nil
		}
	}
	return f.exactly(r)
}
