package hook

import (
	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/runtime/vm/native"
)

// This file makes the closure of each kind of hook, which runs it natively. A call that gives up, or
// whose results are not plainly right, is made again slowly, which gives the answer or the error.

// newHook returns nil if code is nil.
func newHook[F any](code *hookCode, run F) *game.Hook[F] {
	if code == nil {
		return nil
	}
	return &game.Hook[F]{Run: run, Fingerprint: code.fingerprint, Code: code}
}

func setValid(h *game.Hooks, code *hookCode) {
	h.Valid = newHook(code, func(job *limits.Job, heaps game.Heaps) (bool, error) {
		if valid, ok := code.Ask(job, heaps); ok {
			return valid, nil
		}
		reply, err := code.slowly(&game.View{Job: job}, Arguments{Numbers: heaps})
		return reply.Truth, err
	})
}

func setAllow(h *game.Hooks, code *hookCode) {
	h.Allow = newHook(code, func(v *game.View, move game.Move) (bool, error) {
		if call := code.begin(v.Job); call != nil {
			call.show(v)
			call.propose(&move)
			if code.end(call, call.finishes()) {
				return call.machine.Result(0).IsTrue(), nil
			}
		}
		reply, err := code.slowly(v, Arguments{Move: move})
		return reply.Truth, err
	})
}

func setPoints(h *game.Hooks, code *hookCode) {
	h.Points = newHook(code, func(v *game.View, move game.Move) (int, error) {
		if call := code.begin(v.Job); call != nil {
			call.show(v)
			call.propose(&move)
			finished := call.finishes()
			points, isWhole := call.machine.Result(0).Whole()
			if code.end(call, finished && isWhole) {
				return points, nil
			}
		}
		reply, err := code.slowly(v, Arguments{Move: move})
		return reply.Points, err
	})
}

func setJudge(h *game.Hooks, code *hookCode) {
	h.Judge = newHook(code, func(v *game.View) (game.Verdict, error) {
		if call := code.begin(v.Job); call != nil {
			call.show(v)
			call.mayList = true
			var verdict game.Verdict
			if code.end(call, call.finishes() && call.readVerdict(&verdict)) {
				return verdict, nil
			}
		}
		reply, err := code.slowly(v, Arguments{})
		return reply.Verdict, err
	})
}

func setFormula(h *game.Hooks, code *hookCode) {
	h.Formula = newHook(code, func(v *game.View) (*game.MoveRequest, error) {
		if call := code.begin(v.Job); call != nil {
			call.show(v)
			call.mayList, call.heaps = true, nil // the caller keeps the heaps
			var request *game.MoveRequest
			ok := call.finishes()
			if ok && call.machine.Result(0).IsTrue() {
				request = new(game.MoveRequest)
				*request, ok = call.readRequest(call.machine.Result(0), call.machine.Result(1))
			}
			if code.end(call, ok) {
				return request, nil
			}
		}
		reply, err := code.slowly(v, Arguments{})
		if len(reply.Moves) == 0 {
			return nil, err
		}
		return &reply.Moves[0], err
	})
}

// setBoard makes a hook that is always interpreted, as it is called once for each move that is shown.
func setBoard(h *game.Hooks, code *hookCode) {
	h.Board = newHook(code, func(v *game.View) ([]game.Row, error) {
		reply, err := code.slowly(v, Arguments{})
		return reply.Rows, err
	})
}

// setMoves makes a hook that remembers its answers for as long as its fingerprint stays the same.
func setMoves(h *game.Hooks, code *hookCode) {
	list := func(job *limits.Job, heap int) (moves []game.HeapMove, err error) {
		if call := code.begin(job); call != nil {
			call.machine.Push(native.Value(heap))
			if code.end(call, call.finishes() && call.readHeapMoves(heap, &moves)) {
				return moves, nil
			}
		}
		reply, err := code.slowly(&game.View{Job: job}, Arguments{Numbers: []int{heap}})
		return reply.HeapMoves, err
	}
	remembered, fingerprint := game.Remembered(list), uint64(0)
	h.Moves = newHook[game.MovesFunc](code, func(job *limits.Job, heap int) ([]game.HeapMove, error) {
		if now := code.fingerprint(); now != fingerprint {
			remembered, fingerprint = game.Remembered(list), now
		}
		return remembered(job, heap)
	})
}

// setOptions makes a hook that may give up after it has offered some moves. The slow
// call then emits the same moves first, as the function is pure, and those are skipped.
func setOptions(h *game.Hooks, code *hookCode) {
	h.Options = newHook(code, func(v *game.View, offer func(*game.MoveRequest) bool) error {
		offered, done := code.offerAll(v, offer)
		if done {
			return nil
		}
		skip := offered // on the heap, so declared only now
		offerRest := func(request *game.MoveRequest) bool {
			skip--
			return skip >= 0 || offer(request)
		}
		reply, err := code.slowly(v, Arguments{offer: offerRest})
		game.OfferAll(reply.Moves, offerRest)
		return err
	})
}

// offerAll runs an options hook. Unless it is done, it says how many moves it has offered.
func (c *hookCode) offerAll(v *game.View, offer func(*game.MoveRequest) bool) (offered int, done bool) {
	call := c.begin(v.Job)
	if call == nil {
		return 0, false
	}
	call.show(v)
	call.offer, call.offered = offer, 0
	defer call.release() // offer may raise a Lua error, which is a panic
	status := call.machine.Run()
	listed := status == native.Finished && call.readOptions()
	if listed {
		game.OfferAll(call.requests, offer)
	}
	return call.offered, c.end(call, listed || status == native.Halted)
}

func (c *hookCall) release() { c.busy, c.offer = false, nil }

func (c *hookCall) finishes() bool { return c.machine.Run() == native.Finished }

func setVectors(h *game.Hooks, code *hookCode) {
	h.AllowsVector = nil
	if code == nil {
		return
	}
	run := func(job *limits.Job, prefix, lasts []int) ([]bool, error) {
		reply, err := code.slowly(&game.View{Job: job}, Arguments{Numbers: prefix, Lasts: lasts})
		return reply.Truths, err
	}
	h.AllowsVector = &game.VectorTest{Run: run, Native: code, Arity: code.parameters, Fingerprint: code.fingerprint, Code: code}
}

// Ask implements game.NativeTest. It calls a function of whole numbers for its truth. ok is false if the interpreter must be asked.
func (c *hookCode) Ask(job *limits.Job, numbers []int) (truth, ok bool) {
	call := c.begin(job)
	if call == nil {
		return false, false
	}
	for _, n := range numbers {
		call.machine.Push(native.Value(n))
	}
	ok = call.finishes()
	return call.machine.Result(0).IsTrue(), c.end(call, ok)
}

// Status implements game.NativeTest.
func (c *hookCode) Status() (version uint64, quick bool) {
	program := c.watcher.ForCall()
	return c.fingerprint(), program != nil && program.Brief
}

// Fork implements game.NativeTest.
func (c *hookCode) Fork() game.NativeTest {
	program, _ := c.watcher.Current()
	if program == nil {
		return nil
	}
	return &hookCode{watcher: native.Fixed(program, "")}
}
