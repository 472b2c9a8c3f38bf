package automaton

import (
	"fmt"
	"math/big"
	"slices"
	"sync"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/proof/numeration"
)

// MaxWeight is the largest weight or modulus that an atom may have. The states grow as a power of it.
const MaxWeight = 1024

// CheckAtom refuses an atom whose numbers are too large to build an automaton for.
func CheckAtom(atom linear.Atom) error {
	for _, n := range append([]int{atom.Modulus}, atom.Weights...) {
		if n > MaxWeight || n < -MaxWeight {
			return fmt.Errorf("it has the factor %d, and the limit is %d", max(n, -n), MaxWeight)
		}
	}
	return nil
}

// An atomAutomaton decides an atom about greedy strings. Of each column it reads only the
// weight: the sum of each digit times its track's weight in the atom.
type atomAutomaton struct {
	accepts      []bool
	least, width int32   // the weights run from least to least+width-1
	next         []int32 // by state and then by weight
}

func (g *atomAutomaton) step(state, weight int32) int32 { return g.next[state*g.width+weight-g.least] }

// A tally is the sum of the columns read so far: entry m is what they are worth if m
// more columns follow. The entries obey the system's recurrence, so the first few fix the rest.
type tally [numeration.MaxOrder]int32

// An atomBuilder builds the automaton of one atom.
type atomBuilder struct {
	*numeration.System
	linear.Atom
	// gain and loss add up the positive weights, and the negative ones without their sign.
	gain, loss int
	// symbols lists the weights that a column can have, in order, each less the least.
	symbols []int32
	// remainders marks those that a congruence accepts.
	remainders []bool
	// open numbers the tallies of a comparison, starting with the tally of no columns. Those whose verdict is already
	// sure become dead or settled. In the systems of package numeration, finitely many others can be reached.
	open numbering
	// overflowed says that a tally did not fit its type, which spoils the automaton.
	overflowed bool
}

// recent keeps small automata of atoms, since the checks of one game, and questions in a loop, need the same few again and again.
var recent struct {
	sync.Mutex
	automata map[string]*atomAutomaton
}

// automatonOf returns the automaton of an atom, or nil if the work fails. A congruence may accept more remainders than its own.
func automatonOf(w *Work, system *numeration.System, atom linear.Atom, moreRemainders ...int) *atomAutomaton {
	const mostKept, mostCells = 256, 1 << 13
	atom.Weights = slices.DeleteFunc(slices.Sorted(slices.Values(atom.Weights)), func(weight int) bool { return weight == 0 })
	key := fmt.Sprint(system.Name, atom, moreRemainders)
	recent.Lock()
	known := recent.automata[key]
	recent.Unlock()
	if known != nil {
		return known
	}
	built := newAtomAutomaton(w, system, atom, moreRemainders)
	if built != nil && len(built.next) <= mostCells {
		recent.Lock()
		defer recent.Unlock()
		if len(recent.automata)%mostKept == 0 {
			recent.automata = map[string]*atomAutomaton{}
		}
		recent.automata[key] = built
	}
	return built
}

func newAtomAutomaton(w *Work, system *numeration.System, atom linear.Atom, moreRemainders []int) *atomAutomaton {
	if w.Fail(CheckAtom(atom)); w.Failed() {
		return nil
	}
	b := &atomBuilder{System: system, Atom: atom}
	for _, weight := range atom.Weights {
		b.gain, b.loss = b.gain+max(weight, 0), b.loss+max(-weight, 0)
	}
	g := &atomAutomaton{least: int32(-b.loss * (system.Digits - 1)), width: int32((b.gain+b.loss)*(system.Digits-1) + 1)}
	b.symbols = []int32{-g.least}
	for _, weight := range atom.Weights {
		for _, symbol := range slices.Clone(b.symbols) {
			for digit := 1; digit < system.Digits; digit++ {
				b.symbols = append(b.symbols, symbol+int32(digit*weight))
			}
		}
		slices.Sort(b.symbols)
		b.symbols = slices.Compact(b.symbols)
	}
	construct := b.comparison
	if atom.Relation == linear.Congruent {
		construct, b.remainders = b.congruence, make([]bool, atom.Modulus)
		for _, remainder := range append([]int{atom.Constant}, moreRemainders...) {
			b.remainders[linear.Mod(remainder, atom.Modulus)] = true
		}
	}
	states := construct(w, g)
	if b.overflowed || states.States() > maxCells/int(g.width) {
		w.Fail(&limits.LimitError{Message: "a condition's numbers are too large for " + system.Name})
	}
	if w.Reserve("this automaton", 4*limits.Bytes(states.States())*limits.Bytes(g.width)); w.Failed() {
		return nil
	}
	g.accepts, g.next = states.accepts, slices.Repeat([]int32{dead}, states.States()*int(g.width))
	for state := range int32(states.States()) {
		for _, edge := range states.Edges(state) {
			g.next[state*g.width+edge.Symbol] = edge.To
		}
	}
	return g
}

// add returns the tally after one more column, which is worth weight*U(m) if m columns follow it.
func (b *atomBuilder) add(before []int32, weight int) (after tally) {
	order := len(b.Recurrence)
	for m, place := range b.First {
		worth := weight * place
		if m+1 < order {
			worth += int(before[m+1])
		} else {
			for i, factor := range b.Recurrence {
				worth += factor * int(before[order-1-i])
			}
		}
		if b.Relation == linear.Congruent {
			worth = linear.Mod(worth, b.Modulus)
		}
		after[m] = int32(worth)
		b.overflowed = b.overflowed || int(after[m]) != worth
	}
	return after
}

// congruence keeps the tally modulo the modulus, which leaves finitely many.
func (b *atomBuilder) congruence(w *Work, g *atomAutomaton) *graph {
	var next tally
	return build(w, next[:], func(key []int32, edge func(int32, []int32)) bool {
		for _, symbol := range b.symbols {
			next = b.add(key, int(g.least+symbol))
			edge(symbol, next[:])
		}
		return b.remainders[key[0]]
	})
}

// endsAboveZero reports whether sign times the sum is sure to end above 0, if later columns
// can pull it back by less than pull*U(m). The margin sign*t[m] - pull*U(m) obeys the
// recurrence, so once its first entries are positive and do not fall, all of them are positive.
func (b *atomBuilder) endsAboveZero(t tally, sign, pull int) bool {
	least := 1
	for m, place := range b.First {
		margin := sign*int(t[m]) - pull*place
		if margin < least {
			return false
		}
		least = margin
	}
	return true
}

// comparison treats the constant as one more number, whose digits it takes from the
// columns' weights, and compares the rest with 0. So no tally grows with the constant.
//
// Which digit of the constant belongs under a column depends on how many columns are
// left, and that is not known yet. A state therefore has one entry for each answer:
// entry m supposes that m are left, and the last entry that the constant has yet to begin.
func (b *atomBuilder) comparison(w *Work, g *atomAutomaton) *graph {
	size := new(big.Int).Abs(big.NewInt(int64(b.Constant)))
	digits, sign := numeration.Write(size, b.PlacesUpTo(size)), 1
	if b.Constant < 0 {
		sign, b.gain = -1, b.gain+1
	} else if b.Constant > 0 {
		b.loss++
	}
	b.open.number(new(tally)[:])
	last := len(digits)
	under := func(left int) int { return sign * digits[last-1-left] }
	next := make([]int32, last+1)
	for left := last - 1; left >= 0; left-- { // as if columns of zeros came first
		next[left] = b.step(next[left+1], -under(left))
	}
	return build(w, next, func(key []int32, edge func(int32, []int32)) bool {
		for _, symbol := range b.symbols {
			weight := int(g.least + symbol)
			for left := range last {
				next[left] = b.step(key[left+1], weight-under(left))
			}
			next[last] = b.step(key[last], weight)
			edge(symbol, next)
		}
		return b.accepts(key[0])
	})
}

// settled stands for the tallies whose atom will be true whatever follows.
const settled = -2

// step returns the number of an open tally after one more column.
func (b *atomBuilder) step(number int32, weight int) int32 {
	if number == dead || number == settled {
		return number
	}
	next := b.add(b.open.key(number), weight)
	switch below := b.endsAboveZero(next, -1, b.gain); {
	case below && b.Relation == linear.AtMost:
		return settled
	case below || b.endsAboveZero(next, 1, b.loss):
		return dead
	}
	return b.open.number(next[:])
}

func (b *atomBuilder) accepts(number int32) bool {
	if number == dead || number == settled {
		return number == settled
	}
	sum := b.open.key(number)[0]
	return sum == 0 || sum < 0 && b.Relation == linear.AtMost
}
