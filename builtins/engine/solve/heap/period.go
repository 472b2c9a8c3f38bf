package heap

import (
	"math"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/solve/period"
)

// prove sets the table's period, if its entries so far satisfy the theorem.
func (s *singleHeaps) prove() {
	if s.isWide {
		s.proved = period.Prove(s.theorem, s.wide)
	} else {
		s.proved = period.Prove(s.theorem, s.narrow)
	}
}

// searchBounds returns the last heap and the effort of a search for a period up to some limit.
func searchBounds(limit int) (last int, effort float64) {
	if limit == period.NoLimit {
		return unaskedHeaps, unaskedEffort
	}
	return limit, math.Inf(1)
}

func (s *singleHeaps) ProvePeriod(job *limits.Job, limit int) (period.Search, error) {
	const enoughToObserve = 10_000
	search := period.Search{Reached: limit, Exempt: s.theorem.Exempt}
	last, effort := searchBounds(limit)
	if !s.theorem.Applies() {
		if limit != period.NoLimit {
			return search, nil
		}
		last, effort = enoughToObserve, effort/4
	} else if limit == period.NoLimit && s.theorem.Reach > last { // no proof is within reach
		last = enoughToObserve
	}
	err := s.extend(job, last, effort)
	if err != nil && (limit != period.NoLimit || !job.Refused(err)) {
		return search, err
	}
	if s.proved.Length == 0 {
		s.prove() // an interrupted run may have left the last heaps untried
	}
	search.Reached = min(last, s.length()-1)
	if needed := s.theorem.LastNeeded(s.proved); s.proved.Length > 0 && needed <= last {
		search.Period, search.Reached = s.proved, needed
	}
	return search, nil
}
