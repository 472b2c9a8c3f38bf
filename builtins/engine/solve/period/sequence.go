package period

import "math/big"

// Sequence is the entries of single heaps from 0 up: all of them if it has a Period, and else those listed.
type Sequence struct {
	Period
	// Entries ends with the first period, if there is one.
	Entries []uint32
}

// ReduceHuge is Reduce for a heap of any size. Without a period, the heap must fit an int, and stands for itself.
func (p Period) ReduceHuge(heap *big.Int) (first int, periods *big.Int) {
	past := new(big.Int).Sub(heap, big.NewInt(int64(p.Preperiod)))
	if past.Sign() < 0 || p.Length == 0 {
		return int(heap.Int64()), new(big.Int)
	}
	periods, rest := past.QuoRem(past, big.NewInt(int64(p.Length)), new(big.Int))
	return p.Preperiod + int(rest.Int64()), periods
}

// At returns the entry of a heap. The sequence must have a period.
func (s Sequence) At(heap *big.Int) *big.Int {
	first, periods := s.ReduceHuge(heap)
	return periods.Add(periods.Mul(periods, big.NewInt(int64(s.Saltus))), big.NewInt(int64(s.Entries[first])))
}

// Frequencies returns how many heaps have each entry from 0 to size-1, among those from first up to
// but not including end. The sequence must reach that far, have no other entries, and have no saltus.
func (s Sequence) Frequencies(first, end *big.Int, size int) []big.Int {
	skipped, periodsSkipped := s.ReduceHuge(first)
	listed, periods := s.ReduceHuge(end)
	periods.Sub(periods, periodsSkipped)
	once, perPeriod := make([]int64, size), make([]int64, size)
	for heap, entry := range s.Entries {
		if heap < listed {
			once[entry]++
		}
		if heap < skipped {
			once[entry]--
		}
		if heap >= s.Preperiod {
			perPeriod[entry]++
		}
	}
	frequencies := make([]big.Int, size)
	var term big.Int
	for entry := range frequencies {
		frequencies[entry].Add(term.Mul(term.SetInt64(perPeriod[entry]), periods), big.NewInt(once[entry]))
	}
	return frequencies
}
