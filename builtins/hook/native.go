package hook

import (
	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/runtime/vm/native"
)

// This file runs each kind of hook natively. A call that gives up, or whose results
// are not plainly right, goes to the fallback, which has the answer or the error.

func nativeValid(code *hookCode, fallback validFunc) validFunc {
	return func(job *limits.Job, heaps game.Heaps) (bool, error) {
		if valid, ok := code.truthFor(job, heaps); ok {
			return valid, nil
		}
		return fallback(job, heaps)
	}
}

func nativeAllow(code *hookCode, fallback allowFunc) allowFunc {
	return func(v *game.View, move game.Move) (bool, error) {
		if call := code.begin(v.Job); call != nil {
			call.show(v)
			call.propose(&move)
			if code.end(call, call.finishes()) {
				return call.machine.Result(0).IsTrue(), nil
			}
		}
		return fallback(v, move)
	}
}

func nativePoints(code *hookCode, fallback pointsFunc) pointsFunc {
	return func(v *game.View, move game.Move) (int, error) {
		if call := code.begin(v.Job); call != nil {
			call.show(v)
			call.propose(&move)
			finished := call.finishes()
			points, isWhole := call.machine.Result(0).Whole()
			if code.end(call, finished && isWhole) {
				return points, nil
			}
		}
		return fallback(v, move)
	}
}

func nativeJudge(code *hookCode, fallback judgeFunc) judgeFunc {
	return func(v *game.View) (game.Verdict, error) {
		if call := code.begin(v.Job); call != nil {
			call.show(v)
			call.mayList = true
			var verdict game.Verdict
			if code.end(call, call.finishes() && call.readVerdict(&verdict)) {
				return verdict, nil
			}
		}
		return fallback(v)
	}
}

func nativeFormula(code *hookCode, fallback formulaFunc) formulaFunc {
	return func(v *game.View) (*game.MoveRequest, error) {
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
		return fallback(v)
	}
}

func nativeMoves(code *hookCode, fallback game.MovesFunc) game.MovesFunc {
	list := func(job *limits.Job, heap int) ([]game.HeapMove, error) {
		if call := code.begin(job); call != nil {
			call.machine.Push(native.Value(heap))
			var moves []game.HeapMove
			ok := call.finishes()
			if ok {
				moves, ok = call.readHeapMoves(heap)
			}
			if code.end(call, ok) {
				return moves, nil
			}
		}
		return fallback(job, heap)
	}
	remembered, fingerprint := game.Remembered(list), uint64(0)
	return func(job *limits.Job, heap int) ([]game.HeapMove, error) {
		if now := code.fingerprint(); now != fingerprint {
			remembered, fingerprint = game.Remembered(list), now
		}
		return remembered(job, heap)
	}
}

// nativeOptions may give up after it has offered some moves. The fallback then
// emits the same moves first, as the function is pure, and those are skipped.
func nativeOptions(code *hookCode, fallback optionsFunc) optionsFunc {
	return func(v *game.View, offer func(*game.MoveRequest) bool) error {
		skip, done := code.offerAll(v, offer)
		if done {
			return nil
		}
		return fallback(v, func(request *game.MoveRequest) bool {
			skip--
			return skip >= 0 || offer(request)
		})
	}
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

// A nativeTest is the game.NativeTest of a vectors function.
type nativeTest struct {
	code *hookCode
	// latest is the program that was last seen, and the rest is about it.
	latest *native.Program
	brief  bool
}

func (t *nativeTest) Ask(job *limits.Job, v []int) (allowed, ok bool) { return t.code.truthFor(job, v) }

func (t *nativeTest) Status() (version uint64, quick bool) {
	program := t.code.program()
	if program != nil && program != t.latest {
		t.latest, t.brief = program, program.Tree.IsBrief()
	}
	return t.code.fingerprint(), program != nil && t.brief
}

func (t *nativeTest) Fork() game.NativeTest {
	program, _ := t.code.current()
	if program == nil {
		return nil
	}
	return &nativeTest{code: &hookCode{fixed: program}}
}
