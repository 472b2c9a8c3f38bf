package hook

import (
	"errors"
	"fmt"
	"math/bits"
	"reflect"
	"slices"

	"nimlab/builtins/engine/game"
)

// The size of the sample of a hook's calls.
const (
	firstSampled = 8  // after these, each call whose number is a power of two
	mostSampled  = 16 // of the latest are kept
	mostRecorded = 64 // of the moves that one call emits
)

// A checkedHook calls a function in the interpreter, and refuses it if it turns out not to be a
// function of its arguments. Only one that remembers something can fail so, as a counter or a memo
// does not. Such a hook has a sample of its calls made again in reverse order, at growing intervals.
//
// A native call needs no check: it can change nothing.
type checkedHook struct {
	luaHook
	interpret func(luaHook, *game.View, Arguments) (Reply, error)

	checkedAt uint64 // the fingerprint that the rest is about
	calls     uint
	sample    []sampledCall
	refusal   error
}

type sampledCall struct {
	view game.View
	Arguments
	reply Reply
	// emitted has the first moves that were emitted. cut says that there may have been more.
	emitted []game.MoveRequest
	cut     bool
}

// fingerprint is that of the function, but differs once it is refused, so that its answers are forgotten.
func (h *checkedHook) fingerprint() uint64 {
	now := h.outside.Fingerprint()
	if now != h.checkedAt {
		h.checkedAt, h.calls, h.sample, h.refusal = now, 0, nil, nil
	}
	if h.refusal != nil {
		return now + 1
	}
	return now
}

// call is a caller.
func (h *checkedHook) call(v *game.View, in Arguments) (Reply, error) {
	if h.fingerprint(); h.refusal != nil {
		return Reply{}, h.refusal
	}
	h.calls++
	if h.calls > firstSampled && bits.OnesCount(h.calls) > 1 {
		return h.run(v, in)
	}
	sampled := newSampledCall(v, in)
	reply, err := h.record(&sampled, v, in)
	if err != nil {
		return reply, err
	}
	h.sample = append(h.sample[max(0, len(h.sample)+1-mostSampled):], sampled)
	if variable, remembers := h.outside.Remembers(); remembers {
		if err := h.repeatSample(v, variable); err != nil {
			return Reply{}, err
		}
	}
	return reply, nil
}

func (h *checkedHook) run(v *game.View, in Arguments) (Reply, error) {
	h.outside.Enter()
	defer h.outside.Leave()
	return h.interpret(h.luaHook, v, in)
}

// newSampledCall copies a call's arguments, which its caller goes on to change.
func newSampledCall(v *game.View, in Arguments) (c sampledCall) {
	c.Arguments = Arguments{Move: in.Move.Clone(), Numbers: slices.Clone(in.Numbers), Lasts: slices.Clone(in.Lasts)}
	if v.Position != nil {
		c.view = game.View{Position: new(*v.Position), Rules: v.Rules.Noting(new(game.Fields))}
		c.view.Position.Heaps = slices.Clone(v.Position.Heaps)
	}
	return c
}

// record makes a call, and keeps what comes of it in c.
func (h *checkedHook) record(c *sampledCall, v *game.View, in Arguments) (Reply, error) {
	offer := in.offer
	in.offer = func(m *game.MoveRequest) bool {
		if len(c.emitted) < mostRecorded {
			c.emitted = append(c.emitted, cloneRequest(m))
		}
		more := offer(m)
		c.cut = !more || len(c.emitted) == mostRecorded
		return more
	}
	reply, err := h.run(v, in)
	if !c.cut {
		c.reply = reply
		c.reply.HeapMoves = slices.Clone(reply.HeapMoves) // which the caller sorts
	}
	return reply, err
}

func cloneRequest(m *game.MoveRequest) game.MoveRequest {
	clone := *m
	clone.To = slices.Clone(m.To)
	return clone
}

func (h *checkedHook) repeatSample(v *game.View, variable string) error {
	for _, first := range slices.Backward(h.sample) {
		var again sampledCall
		first.view.Job = v.Job
		first.offer = func(*game.MoveRequest) bool { return len(again.emitted) < mostRecorded }
		if _, err := h.record(&again, &first.view, first.Arguments); v.Job.Stopped() != nil {
			return v.Job.Stopped()
		} else if err != nil {
			continue // an error is no second answer, and a real call would report it
		}
		if first.cut { // it ran on this time, since a hook often writes after its last move
			again.emitted, again.reply = again.emitted[:min(len(again.emitted), len(first.emitted))], Reply{}
		}
		if !reflect.DeepEqual(first.emitted, again.emitted) || !reflect.DeepEqual(first.reply, again.reply) {
			h.refusal = h.binder.Lua.Blame(h.fn, impure(&first, variable))
			return h.refusal
		}
	}
	return nil
}

func impure(c *sampledCall, variable string) error {
	where, why := game.Heaps(c.Numbers).Phrase(), "it keeps something from one call to the next"
	switch {
	case c.view.Position != nil:
		where = c.view.Position.Phrase()
	case c.Lasts != nil:
		where = "a vector"
	}
	if variable != "" {
		why = fmt.Sprintf("it keeps %s from one call to the next", variable)
	}
	return errors.New("it gave two answers for " + where + ", as " + why +
		". Hooks are not called in the order of play: read the last move from g.last, and keep anything else in state")
}
