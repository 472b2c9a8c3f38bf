package limits

import (
	"os"
	"runtime/debug"
	"time"
)

// A pace spaces out collections while they are many and find little alive. Lua that
// makes short-lived tables would else be collected every 4 MB, which takes a third of
// its time. A large heap, or one that is seldom collected, keeps Go's usual pace.
type pace struct {
	sinceLast Stopwatch
	relaxed   bool
}

// collected is called after each collection, with the memory that it found alive.
func (p *pace) collected(alive Bytes) {
	const small, soon = 16 * MiB, 100 * time.Millisecond
	frequent := !p.sinceLast.began.IsZero() && p.sinceLast.Elapsed() < soon
	p.relax(alive < small && (p.relaxed || frequent))
	p.sinceLast = StartStopwatch()
}

// relax lets the heap grow to four times what is alive, or to the usual twice. A user's GOGC stands.
func (p *pace) relax(relaxed bool) {
	if relaxed == p.relaxed || os.Getenv("GOGC") != "" {
		return
	}
	p.relaxed = relaxed
	if relaxed {
		debug.SetGCPercent(300)
	} else {
		debug.SetGCPercent(100)
	}
}
