package limits

import "time"

// Stopwatch measures the time for which this process really ran. Time that it
// spent stopped by Ctrl-Z, asleep, or waiting for a busy machine does not count.
type Stopwatch struct {
	began time.Time
	cpu   time.Duration
}

// StartStopwatch returns a stopwatch that starts now.
func StartStopwatch() Stopwatch { return Stopwatch{began: time.Now(), cpu: processTime()} }

// Elapsed returns the CPU time used since the start, but never more than the time
// on the wall: work on several cores at once, such as the collector's, counts once.
func (w Stopwatch) Elapsed() time.Duration { return min(time.Since(w.began), processTime()-w.cpu) }

// Backstop is how long on the wall to wait for work that has limit of CPU time,
// before concluding that it is asleep and will never use it up.
func Backstop(limit time.Duration) time.Duration { return 10*limit + 10*time.Second }
