package game

import (
	"fmt"
	"slices"
	"strings"

	"nimlab/builtins/base/limits"
)

// refusal says why w is no move, and what is.
func (r *Ruleset) refusal(job *limits.Job, p *Position, w MoveRequest) error {
	const listed = 8
	if w.To == nil && w.HasCount && w.State == nil {
		if legal, err := r.amountsText(job, p, w.Heap); err != nil {
			return err
		} else if legal != "" {
			return Illegal("%s, not %d", legal, w.Count)
		}
	}
	var asked string
	switch {
	case w.To != nil && slices.Equal(w.To, p.Heaps):
		asked = "you cannot pass"
	case w.To != nil:
		asked = fmt.Sprintf("no move leads from %s to %s", p.Heaps.Phrase(), w.To.Phrase())
	case w.HasCount && w.Heap != 0:
		asked = fmt.Sprintf("you cannot take %d from heap %s", w.Count, Letter(w.Heap-1))
	case w.HasCount:
		asked = fmt.Sprintf("you cannot take %d at %s", w.Count, p.Phrase())
	default:
		asked = "there is no such move"
	}
	moves, all, err := r.Sample(job, p, listed)
	if err != nil {
		return err
	}
	if all {
		return Illegal("%s; the legal moves are %s", asked, choices(p, moves, listed))
	}
	if r.UsesOnly(PlainKeys) && r.Test == nil && r.Moves == nil {
		return Illegal("%s; the rule is to %s", asked, r.MovesInWords(len(p.Heaps)))
	}
	return Illegal("%s; legal moves include %s", asked, choices(p, moves, listed))
}

// Takeable returns, as ranges, the amounts that can be taken from a heap (from 1)
// without splitting it. only says that the heap has no other move. The ranges
// are nil if they cannot be told quickly.
func (r *Ruleset) Takeable(job *limits.Job, p *Position, heap int) (ranges [][2]int, only bool, err error) {
	if size := p.Heaps[heap-1]; r.Any && !r.HasHooks() && size > 0 && r.Movable(p.Heaps, heap-1) {
		return [][2]int{{1, size}}, true, nil
	}
	var amounts []int
	only = true
	w := r.legal(job, p, func(m Move) bool {
		if len(m.To) == len(p.Heaps) && m.Count > 0 {
			amounts = append(amounts, m.Count)
		} else {
			only = false
		}
		return true
	})
	w.heap, w.patience = heap, 20000
	if err := w.run(); err != nil || w.gaveUp() {
		return nil, false, err
	}
	slices.Sort(amounts)
	return rangesOf(amounts), only, nil
}

// amountsText gives "you can take 1, 2 or 3 tokens", or "" if the moves are not that simple.
func (r *Ruleset) amountsText(job *limits.Job, p *Position, heap int) (string, error) {
	where := ""
	switch {
	case len(p.Heaps) == 1:
		heap = 1
	case heap == 0:
		return "", nil
	default:
		where = " from heap " + Letter(heap-1)
	}
	ranges, only, err := r.Takeable(job, p, heap)
	if !only || len(ranges) == 0 {
		return "", err
	}
	return "you can take " + tokensText(ranges) + where, err
}

func choices(p *Position, moves []Move, most int) string {
	var texts []string
	for _, m := range moves[:min(most, len(moves))] {
		texts = append(texts, m.Notation(p))
	}
	if len(moves) > most {
		return strings.Join(texts, "; ") + "; and more"
	}
	return strings.Join(texts, "; ")
}
