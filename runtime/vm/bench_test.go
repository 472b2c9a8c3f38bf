package vm

import (
	"io"
	"testing"
	"time"

	"nimlab/builtins/base/limits"

	lua "github.com/yuin/gopher-lua"
)

// minimax is an opponent's search as people write it, in Lua that stock gopher-lua gets right.
const minimax = `
local function options(heaps)
  local list = {}
  for i, heap in ipairs(heaps) do
    for count = 1, math.min(3, heap) do
      local to = {unpack(heaps)}
      to[i] = heap - count
      list[#list + 1] = to
    end
  end
  return list
end
local memo = {}
local function score(heaps, turn)
  local key = heaps[1] .. "," .. heaps[2] .. "," .. heaps[3] .. ":" .. turn
  if memo[key] then return memo[key] end
  local best, move = -1, nil
  for _, to in ipairs(options(heaps)) do
    local value = -score(to, 3 - turn)
    move = value > best and to or move
    best = math.max(best, value)
  end
  memo[key] = best
  return best
end
return score({9, 10, 12}, 1)`

// cost runs source by turns on a stock state and on a VM, with the same context
// and stack options, and reports the VM's time over the stock time.
func cost(b *testing.B, source string) {
	job, cancel := limits.NewJob(b.Context()).Cancellable()
	defer cancel(nil)
	options := StackOptions
	options.SkipOpenLibs = false
	var stock, cured time.Duration
	for b.Loop() {
		L := lua.NewState(options)
		L.SetContext(job)
		start := time.Now()
		if err := L.DoString(source); err != nil {
			b.Fatal(err)
		}
		stock += time.Since(start)

		machine := New(Config{Stdout: io.Discard})
		start = time.Now()
		got, err := machine.Run(job, Source{Text: source})
		cured += time.Since(start)
		if err != nil || got[0] != L.Get(-1) {
			b.Fatalf("got %v, %v; stock has %v", got, err, L.Get(-1))
		}
	}
	b.ReportMetric(float64(cured)/float64(stock), "x-stock")
}

func BenchmarkMinimax(b *testing.B) { cost(b, minimax) }

func BenchmarkPcall(b *testing.B) {
	cost(b, "local n = 0 for _ = 1, 1e5 do local _, v = pcall(math.abs, -1) n = n + v end return n")
}

func BenchmarkPcallThatFails(b *testing.B) {
	cost(b, "local n = 0 for _ = 1, 1e4 do if not pcall(error, 'x') then n = n + 1 end end return n")
}
