package vm

import (
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
)

func liveBytes() limits.Bytes {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return limits.Bytes(stats.HeapAlloc + stats.StackInuse)
}

// kept runs sources one after another, and returns how much more memory their VM then holds.
func kept(t *testing.T, sources ...Source) limits.Bytes {
	t.Helper()
	machine, job := New(Config{Stdout: io.Discard}), limits.NewJob(t.Context())
	defer runtime.KeepAlive(machine)
	before := liveBytes()
	for _, source := range sources {
		if _, err := machine.Run(job, source); err != nil {
			t.Fatal(err)
		}
	}
	return liveBytes() - before
}

func TestMemoryIsOnlyWhatAScriptStillNeeds(t *testing.T) {
	testkit.Slow(t)
	for script, most := range map[string]limits.Bytes{
		"t = {[6e7] = 1} t[5e7] = 2 rawset(t, 4e7, 3) table.insert(t, 3e7, 4) for i = 0, 25 do t[2^i] = i end":             limits.MiB,
		"t = {} for i = 1, 1e4 do local record = {} record.wins = 0 t[i] = record end":                                     10 * limits.MiB,
		"t = {keep = 1} for i = 1, 1e5 do t['p' .. i] = 1 t['p' .. i] = nil t[i * 99] = 1 t[i * 99] = nil end":             limits.MiB,
		"t = {} for i = 1, 5e4 do t['p' .. i], t[i] = 1, 1 end for key in pairs(t) do t[key] = nil end":                    limits.MiB / 2,
		"local function f() local big = ('x'):rep(1e7) return #big end f() pcall(function(s) error() end, ('x'):rep(1e7))": limits.MiB,
		"for _ = 1, 3000 do local co co = coroutine.create(function() coroutine.yield(co) end) coroutine.resume(co) end":   limits.MiB,
		`local waiting = setmetatable({}, {__index = function() coroutine.yield() end})
		for _ = 1, 3000 do local co co = coroutine.create(function() return waiting[co] end) coroutine.resume(co) end`: limits.MiB,
	} {
		if got := kept(t, Source{Text: script}); got > most {
			t.Errorf("%s\nkeeps %v, want at most %v", script, got, most)
		}
	}
}

func TestALineAtThePromptKeepsOnlyItsText(t *testing.T) {
	lines := make([]Source, 2000)
	for i := range lines {
		lines[i] = Source{Name: "stdin", Text: fmt.Sprint("x = ", i), FirstLine: i + 1}
	}
	if each := kept(t, lines...) / limits.Bytes(len(lines)); each > 300 {
		t.Errorf("each line keeps %v", each)
	}
}

func TestLargeConstructorsKeepTheirValuesAndNames(t *testing.T) {
	var fields strings.Builder
	for i := 1; i <= 30000; i++ {
		fmt.Fprintf(&fields, "k%d = -%d.5, ", i, i)
	}
	got, err := run(t, "local t = {"+fields.String()+"7, 8} print(t.k1, t.k30000, #t)\nreturn t.late.x")
	if want := "-1.5\t-30000.5\t2"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if want := "a.lua:2: attempt to index field 'late' (a nil value)"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}
