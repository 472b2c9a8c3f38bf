package canonical

import (
	"cmp"
	"fmt"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/partizan"
	"nimlab/builtins/engine/solve/period"
)

// hasIndependentHeaps reports whether each player's moves change one heap, and depend on that heap alone.
func hasIndependentHeaps(rules *game.Ruleset) bool {
	oneHeap := game.Keys{"moves", "except", "octal", "unequal"}
	return rules.IsPartizan() && rules.UsesOnly(game.Keys{"left", "right"}) && rules.Left.UsesOnly(oneHeap) && rules.Right.UsesOnly(oneHeap)
}

// A heapTable has the value of each heap from 0 up, until a period is proved.
type heapTable struct {
	rules      *game.Ruleset
	calculator *partizan.Calculator
	splits     bool // some move is known to split a heap

	// entries has, for each heap, its place in distinct, and places is the reverse of distinct.
	entries  []uint32
	distinct []partizan.Value
	places   map[partizan.Value]uint32

	// The theorem on Grundy values asks only that equal options make equal games, so it holds here too.
	theorem period.Theorem
	proved  period.Period
}

func newHeapTable(rules *game.Ruleset, calculator *partizan.Calculator) *heapTable {
	t := &heapTable{rules: rules, calculator: calculator, places: map[partizan.Value]uint32{}, theorem: period.TheoremForSides(rules)}
	for _, side := range rules.Inner() {
		t.splits = t.splits || side.Octal.Splits()
		if side.Any || side.Except != nil {
			t.theorem.Exempt = "amounts without a bound"
		}
	}
	return t
}

func (t *heapTable) at(heap int) partizan.Value {
	if heap >= len(t.entries) {
		heap, _ = t.proved.Reduce(heap)
	}
	return t.distinct[t.entries[heap]]
}

func (t *heapTable) valuesOf(job *limits.Job, heaps []int) ([]partizan.Value, error) {
	values := make([]partizan.Value, len(heaps))
	for i, heap := range heaps {
		if err := t.cover(job, heap); err != nil {
			return nil, err
		}
		values[i] = t.at(heap)
	}
	return values, nil
}

// after returns the value of what a move leaves of a heap, which the table covers.
func (t *heapTable) after(job *limits.Job, heap int, m game.HeapMove) (partizan.Value, error) {
	if m.Parts == nil {
		return t.at(heap - m.Count), nil
	}
	t.splits = true
	values, _ := t.valuesOf(job, m.Parts) // each is smaller than the heap
	return t.calculator.Sum(job, values...)
}

// cover makes the table answer for a heap, by reaching it or by proving a period.
func (t *heapTable) cover(job *limits.Job, heap int) error {
	const heapBytes, heapsForPeriod = 200, 1 << 12
	if heap < len(t.entries) || t.proved.Length > 0 {
		return nil
	}
	tooLarge := job.Reserve("this table of values", heapBytes*limits.Bytes(heap-len(t.entries)))
	if tooLarge != nil && !t.theorem.Applies() {
		return tooLarge
	}
	task := job.Begin("heap values", heap)
	defer task.End()
	for nextProof := len(t.entries); len(t.entries) <= heap && t.proved.Length == 0; {
		if tooLarge != nil && len(t.entries) > heapsForPeriod+8*min(t.theorem.Reach, heapsForPeriod) {
			return fmt.Errorf("no period of the canonical values is proved by heap %d, and %w", len(t.entries)-1, tooLarge)
		}
		if err := cmp.Or(task.Step(len(t.entries)), t.addHeap(job)); err != nil {
			return err
		}
		if len(t.entries) > nextProof {
			t.proved, nextProof = period.Prove(t.theorem, t.entries), len(t.entries)*9/8
		}
	}
	return nil
}

func (t *heapTable) addHeap(job *limits.Job) (err error) {
	heap := len(t.entries)
	var options [2][]partizan.Value
	for i, side := range t.rules.Inner() {
		failure := side.EachHeapMove(job, heap, game.AnyCount, func(m game.HeapMove) bool {
			var option partizan.Value
			option, err = t.after(job, heap, m)
			options[i] = append(options[i], option)
			return err == nil
		})
		if err := cmp.Or(failure, err); err != nil {
			return err
		}
	}
	value, err := t.calculator.Of(job, options[partizan.Left], options[partizan.Right])
	if err != nil {
		return err
	}
	if _, known := t.places[value]; !known {
		t.places[value], t.distinct = uint32(len(t.distinct)), append(t.distinct, value)
	}
	t.entries = append(t.entries, t.places[value])
	return nil
}
