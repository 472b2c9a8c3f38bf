package game

import (
	"cmp"
	"fmt"
	"slices"

	"nimlab/builtins/base/limits"
)

// optionWalk is the part of a walk that takes moves from the options hook.
type optionWalk struct {
	view View
	// take is the walk's takeOption. It is bound once, as a search makes millions of walks.
	take   func(*MoveRequest) bool
	faulty error           // what is wrong with a move that the hook offered
	seen   map[string]bool // the keys of the moves so far
	key    []byte
}

// optionMoves offers the moves of the options hook, as the hook comes up with them.
func (w *walk) optionMoves() {
	o := &w.options
	if o.take == nil {
		o.take = w.takeOption
	}
	o.view, o.faulty, o.seen = View{Job: w.job, Position: w.p, Rules: w.Ruleset, Ignores: w.ignores}, nil, nil
	err := w.Options.Run(&o.view, o.take)
	w.fail(Blame(w.job, "options", cmp.Or(o.faulty, err)))
}

// takeOption checks a move from the hook and offers it. It reports whether more are wanted.
func (w *walk) takeOption(request *MoveRequest) bool {
	m := &w.move
	err := request.spellInto(w.p, m, &w.scratch)
	if err == nil && len(m.To) != len(w.p.Heaps) && w.HasVectors() {
		err = errSplitsWithVectors
	}
	switch {
	case err != nil:
		w.options.faulty = err
		return false
	case w.repeats:
		return w.offer()
	case !w.passes(m) || w.target != nil && !slices.Equal(m.To, w.target) || w.isRepeat(m):
		return w.step()
	}
	return w.offer()
}

// isRepeat reports whether an option's move has come before, from the hook or from the other keys.
func (w *walk) isRepeat(m *Move) bool {
	if m.State == w.p.State && w.comesEarlier(m, w.vectorSources()) {
		return true
	}
	o, next := &w.options, Position{Heaps: m.To, State: m.State}
	o.key = next.AppendKey(o.key[:0], 0)
	if o.seen[string(o.key)] {
		return true
	}
	if o.seen == nil {
		o.seen = map[string]bool{}
	}
	o.seen[string(o.key)] = true
	return false
}

// optionBytes is the memory that is allowed for each move that options offers from one position.
const optionBytes limits.Bytes = 512

// CheckOptions refuses a position from which the options hook offers more moves than
// a search or a referee could go through. It only counts them, so it is quick.
func (r *Ruleset) CheckOptions(job *limits.Job, p *Position) error {
	for i, summand := range r.Sum {
		own, _ := p.PartAt(i)
		if err := summand.Rules.CheckOptions(job, &own); err != nil {
			return err
		}
	}
	side := r.Side(p.Turn)
	if side.Options == nil {
		return nil
	}
	count, most := 0, int(job.Memory.Limit/optionBytes)
	err := side.Options.Run(&View{Job: job, Position: p, Rules: side}, func(*MoveRequest) bool {
		count++
		return count <= most
	})
	if err != nil || count <= most {
		return Blame(job, "options", err)
	}
	return &limits.LimitError{Message: fmt.Sprintf("%s has more than %d moves, the most that options may offer with a memory limit of %v%s",
		p.Phrase(), most, job.Memory.Limit, job.Memory.Remedy)}
}
