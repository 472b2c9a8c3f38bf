package limits

import (
	"fmt"
	"math"
	"runtime"
	"runtime/metrics"
	"strconv"
	"strings"
)

// Bytes is an amount of memory. It is a float, so that the size of a hopeless
// request can be stated without overflow.
type Bytes float64

// Units of memory, and the limit that holds where a job sets none.
const (
	KiB Bytes = 1 << (10 * (iota + 1))
	MiB
	GiB

	DefaultMemory = 2 * GiB
)

// String gives "2 GiB", or "500 MB" for an amount that is round only in powers of ten.
func (b Bytes) String() string {
	if b < MiB || math.Mod(float64(b), 1e6) != 0 || math.Mod(float64(b), float64(MiB)) == 0 || b >= 1e12 {
		return b.in(1024, "bytes", "KiB", "MiB", "GiB", "TiB", "PiB")
	}
	return b.in(1000, "bytes", "kB", "MB", "GB")
}

// in spells b in the largest unit that fits. Each unit is step times the one before.
func (b Bytes) in(step Bytes, units ...string) string {
	for len(units) > 1 && b >= step {
		b, units = b/step, units[1:]
	}
	if b >= 1e4 {
		return fmt.Sprintf("%.2g %s", float64(b), units[0])
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", float64(b)), ".0") + " " + units[0]
}

// ParseBytes reads an amount such as "500MB" or "2 GiB".
func ParseBytes(text string) (Bytes, error) {
	lower := strings.ToLower(strings.TrimSpace(text))
	digits := strings.TrimRight(lower, "kmgtib")
	unit, known := map[string]Bytes{
		"kb": 1e3, "mb": 1e6, "gb": 1e9, "tb": 1e12, "k": KiB, "m": MiB, "g": GiB,
		"kib": KiB, "mib": MiB, "gib": GiB, "tib": 1024 * GiB,
	}[lower[len(digits):]]
	n, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
	if !known || err != nil || !(n > 0 && n < 1e6) {
		return 0, fmt.Errorf("got %q, want an amount with its unit, such as 500MB or 4GiB", text)
	}
	return Bytes(n) * unit, nil
}

// Memory is a memory limit.
type Memory struct {
	Limit Bytes
	// Remedy ends each error, and says how to raise the limit if that can be done.
	Remedy string
}

// Adjustable is the limit that the --memory flag sets.
func Adjustable(limit Bytes) Memory { return Memory{limit, "; raise it with --memory"} }

// Reserve refuses, before any is allocated, memory that would pass the limit.
// what is the subject of the error: "this table".
func (j *Job) Reserve(what string, need Bytes) error {
	if need < MiB {
		return nil
	}
	m := j.Memory
	if need > m.Limit {
		return &LimitError{Message: fmt.Sprintf("%s needs %v and the memory limit is %v%s", what, need, m.Limit, m.Remedy)}
	}
	if InUse()+need <= m.Limit {
		return nil
	}
	runtime.GC()
	used := InUse()
	if used+need > m.Limit {
		return &LimitError{Message: fmt.Sprintf("%s needs %v, with %v in use, and the memory limit is %v%s",
			what, need, used, m.Limit, m.Remedy)}
	}
	return nil
}

// Grow makes room for n more items, of size bytes each, within the limit.
func Grow[T any](job *Job, what string, list []T, n int, size Bytes) ([]T, error) {
	if len(list)+n <= cap(list) {
		return list, nil
	}
	room := max(len(list)+n, cap(list)+cap(list)/2, 16)
	if err := job.Reserve(what, Bytes(room)*size); err != nil {
		return list, err
	}
	return append(make([]T, 0, room), list...), nil
}

// InUse is the memory that the process holds now, garbage included.
func InUse() Bytes { return measure("/memory/classes/heap/objects:bytes") }

// live is the memory that the last collection found in use.
func live() Bytes { return measure("/gc/heap/live:bytes") }

func measure(heap string) Bytes {
	samples := []metrics.Sample{{Name: heap}, {Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(samples)
	return Bytes(samples[0].Value.Uint64() + samples[1].Value.Uint64())
}
