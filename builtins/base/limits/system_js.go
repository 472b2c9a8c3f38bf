package limits

import (
	"runtime"
	"syscall/js"
	"time"
)

var started = time.Now()

// processTime is the time on the wall, as a browser tells no other.
func processTime() time.Duration { return time.Since(started) }

// turnLength is how long work runs before it gives way.
const turnLength = 15 * time.Millisecond

// There is one thread, so these need no lock.
var (
	turnBegan time.Duration
	nextTurn  chan struct{} // while work is giving way, this is closed when it may go on
	wakeUp    = newWakeUp()
)

// giveWay lets everything else run, if the work has had its turn. WebAssembly has no
// preemption: without this no timer would fire, the collector would not report to
// the memory guard, and the page's request to stop would never be read.
func giveWay() {
	if processTime()-turnBegan < turnLength {
		return
	}
	if nextTurn == nil {
		nextTurn = make(chan struct{})
		wakeUp.Call("postMessage", nil)
	}
	<-nextTurn
}

// newWakeUp returns a port whose messages start the next turn. They wait behind the
// browser's other events, as a timer would, but without a timer's least delay.
func newWakeUp() js.Value {
	channel := js.Global().Get("MessageChannel").New()
	channel.Get("port1").Set("onmessage", js.FuncOf(func(js.Value, []js.Value) any {
		close(nextTurn)
		turnBegan, nextTurn = processTime(), nil
		return nil
	}))
	return channel.Get("port2")
}

// Descend must be called at each level of a recursion whose depth a script decides. A browser's
// own stack is far smaller than Go's, and a change of goroutine empties it.
func Descend(depth int) {
	if depth%32 == 31 {
		runtime.Gosched()
	}
}
