package native_test

import (
	"bytes"
	"context"
	"encoding/gob"
	"flag"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
	"nimlab/runtime/vm"
	"nimlab/runtime/vm/native"
)

var functions = flag.Int("functions", 600, "how many random functions to compare")

// bareHost offers nothing beyond the standard library.
var bareHost = &native.Host{
	Name:     func(*lua.LFunction) string { return "" },
	Describe: func(*lua.LUserData) (class, text string, ok bool) { return "", "", false },
}

// A subject is a Lua function that can be called both ways.
type subject struct {
	*native.Watcher
	t   *testing.T
	job *limits.Job
	vm  *vm.VM
	fn  *lua.LFunction
}

func newVM() *vm.VM { return vm.New(vm.Config{Stdout: io.Discard}) }

func load(t *testing.T, machine *vm.VM, source string) *subject {
	t.Helper()
	s := &subject{t: t, job: limits.NewJob(t.Context()), vm: machine}
	s.fn = s.run(source)[0].(*lua.LFunction)
	s.Watcher = native.Watch(s.fn, nil, bareHost, machine.Epoch())
	return s
}

func (s *subject) run(source string) []lua.LValue {
	s.t.Helper()
	results, err := s.vm.Run(s.job, vm.Source{Name: "test.lua", Text: source})
	if err != nil {
		s.t.Fatalf("%v in\n%s", err, source)
	}
	return results
}

const shownResults = 16

// interpreted spells the first results of a call in gopher-lua, or its error.
func (s *subject) interpreted(args ...float64) string {
	var in []lua.LValue
	for _, arg := range args {
		in = append(in, lua.LNumber(arg))
	}
	results, err := s.vm.Call(s.job, s.fn, in...)
	if err != nil {
		return "error: " + err.Error()
	}
	results = append(results, slices.Repeat([]lua.LValue{lua.LNil}, shownResults)...)
	var words []string
	for _, result := range results[:shownResults] {
		switch v := result.(type) {
		case lua.LNumber:
			words = append(words, fmt.Sprint(float64(v)+0)) // the sign of zero may differ
		case lua.LString:
			words = append(words, fmt.Sprintf("%q", string(v)))
		case *lua.LTable:
			words = append(words, "table")
		default:
			words = append(words, v.String())
		}
	}
	return strings.Join(words, " ")
}

// natively spells the results of a native call likewise. ok is false if it gave up.
func natively(job *limits.Job, m *native.Machine, args ...float64) (results string, ok bool) {
	m.Begin(job)
	for _, arg := range args {
		m.Push(native.Value(arg))
	}
	if m.Run() != native.Finished {
		return "", false
	}
	var words []string
	for i := range shownResults {
		v := m.Result(i)
		text, isText := m.Text(v)
		switch _, _, isTable := m.Table(v); {
		case v.IsNumber():
			words = append(words, fmt.Sprint(float64(v)+0))
		case isText:
			words = append(words, fmt.Sprintf("%q", text))
		case isTable:
			words = append(words, "table")
		case v.IsNil():
			words = append(words, "nil")
		default:
			words = append(words, fmt.Sprint(v.IsTrue()))
		}
	}
	return strings.Join(words, " "), true
}

func (s *subject) program() *native.Program {
	s.t.Helper()
	program, why := s.Current()
	if program == nil {
		s.t.Fatalf("it is interpreted: %s", why)
	}
	return program
}

// mustAgree fails unless a call runs natively to its end, with gopher-lua's results.
func (s *subject) mustAgree(args ...float64) {
	s.t.Helper()
	got, ok := natively(s.job, s.program().NewMachine(nil), args...)
	if want := s.interpreted(args...); !ok || got != want {
		s.t.Errorf("at %v: got %q (finished: %v), want %q", args, got, ok, want)
	}
}

func throughGob(t *testing.T, tree *native.Tree) *native.Tree {
	var wire bytes.Buffer
	received := new(native.Tree)
	testkit.Check(t, gob.NewEncoder(&wire).Encode(tree))
	testkit.Check(t, gob.NewDecoder(&wire).Decode(received))
	return received
}

func TestRandomFunctionsAgreeWithGopherLua(t *testing.T) {
	calls := [][]float64{
		{1, 2, 3}, {2, 1, 5, 4}, {3, 3, 0, 1, 2}, {0, 0, 7}, {-7, 3, 2, 2}, {5, -2, 1}, {2.5, -0.75, 1, 6},
		{1<<53 - 1, 1<<53 - 2, 3}, {-(1 << 53), 7, 1 << 53}, {math.Inf(1), 2, 1}, {1},
	}
	machine, count := newVM(), testkit.Rounds(*functions)
	var finished, correct, failed int
	for seed := range uint64(count) {
		source := randomFunction(seed)
		s := load(t, machine, source)
		program, _ := s.Current()
		if program == nil {
			continue
		}
		if seed%20 == 0 {
			program = native.Compile(throughGob(t, program.Tree), bareHost)
		}
		m := program.NewMachine(nil)
		for _, args := range calls {
			if current, _ := s.Current(); seed%20 != 0 && current != program || current == nil {
				break // the interpreter has changed a table in the prelude
			}
			got, ok := natively(s.job, m, args...)
			want := s.interpreted(args...)
			if ok && got != want {
				t.Fatalf("seed %d at %v:\n got %s\nwant %s\n%s", seed, args, got, want, source)
			}
			if strings.HasPrefix(want, "error") {
				failed++
			} else {
				correct++
			}
			if ok {
				finished++
			}
		}
	}
	t.Logf("%d calls failed and %d did not; %d ran natively", failed, correct, finished)
	if finished < correct/2 || finished < 2*count || failed < count {
		t.Error("too few calls of some kind for the comparison to mean much")
	}
}

func TestArithmeticAtTheEdges(t *testing.T) {
	edges := []float64{0, 1, -1, 2, 3, -3, 7, 0.5, -2.25, 1<<53 - 1, 1 << 53, -(1 << 53), 1<<53 + 2, 1 << 63, 1e308, 5e-324, math.Inf(1), math.Inf(-1)}
	machine := newVM()
	for _, expression := range []string{"x % y", "x / y", "x ^ y", "x * y", "x + y", "x - y", "x < y, x <= y, x == y", "math.min(x, y), math.max(x, y)", "math.fmod(x, y)"} {
		s := load(t, machine, "return function(x, y) return "+expression+" end")
		m := s.program().NewMachine(nil)
		for _, x := range edges {
			for _, y := range edges {
				got, ok := natively(s.job, m, x, y)
				want := s.interpreted(x, y)
				mayGiveUp := strings.HasPrefix(want, "NaN") || y == 0 && expression == "x / y" || x == 0 && y < 0 && expression == "x ^ y"
				if ok && got != want || !ok && !mayGiveUp {
					t.Errorf("%s at %v, %v: got %q, want %q", expression, x, y, got, want)
				}
			}
		}
	}
}

func TestCommonIdiomsRunNatively(t *testing.T) {
	for _, body := range []string{
		`local seen = {} for _, h in ipairs{...} do if seen[h] then return false end seen[h] = true end return true`,
		`local t = {} for i = 4, 1, -1 do t[i] = i * ... end return #t, unpack(t)`,
		`local t = {...} table.sort(t, function(a, b) return a > b end) return unpack(t)`,
		`for i = 2, select("#", ...) do if select(i, ...) > select(i - 1, ...) then return i end end`,
		`local t = {} local function add(n) table.insert(t, {count = n}) end add(...) add(2) return t[1].count + #t`,
		`local function fib(n) if n < 2 then return n end return fib(n - 1) + fib(n - 2) end return fib(... + 9)`,
		`if DEBUG then print(...) end return ...`,
	} {
		t.Run(body, func(t *testing.T) {
			s := load(t, newVM(), "return function(...) "+body+" end")
			s.mustAgree(3, 1, 2)
			s.mustAgree(5, 5, 0)
		})
	}
}

func TestRefusalsNameTheLine(t *testing.T) {
	for body, want := range map[string]string{
		`print(x)`:                         "it calls print",
		`return math.random(x)`:            "it calls math.random",
		`count = count + 1`:                "it assigns to count, which is declared outside the function",
		`memo[x] = true`:                   "it changes memo, which it did not make itself",
		`table.insert(memo, x)`:            "it changes memo, which it did not make itself",
		`return "a" .. x`:                  `it joins strings with ".."`,
		`return memo[x](x)`:                "it calls memo[...], which is not always the same function",
		`return lazy[x]`:                   "it looks into lazy, which is not a plain table",
		`return ("ab"):sub(x)`:             "it calls (...):sub",
		`for k in next, memo do end`:       "it has a loop over something other than ipairs or pairs",
		`table.sort({x}, math.max)`:        "it sorts by something other than a < b or a > b",
		`table.sort(unpack{{x}, x})`:       "it sorts the results of a call; put the list in a variable",
		`goto done ::done::`:               "it uses goto",
		`local function f() x = 1 end f()`: "it assigns to x, which is declared outside the function",
	} {
		s := load(t, newVM(), "local count, memo, lazy = 0, {}, setmetatable({}, {})\nreturn function(x)\n"+body+"\nend")
		if program, why := s.Current(); program != nil || why != "test.lua:3: "+want {
			t.Errorf("%s: got %q, want line 3: %s", body, why, want)
		}
	}
}

func TestChangesOutsideAreSeen(t *testing.T) {
	s := load(t, newVM(), `
		local k, list, lib = 1, {10, 20, {30}}, {f = function(x) return x end}
		offset = 5
		function set_k(n) k = n end
		function parts() return list, lib end
		return function(x) return k, list[1], list[x], #list, list[3][x - 1], lib.f(x), lib.g, offset, math.min(x, 0) end`)
	before := s.interpreted(2)
	s.mustAgree(2)
	for _, change := range []string{
		`set_k(2)`, `set_k("text")`, `offset = nil`, `parts()[1] = 11`, `parts()[2] = 21`, `parts()[4] = 0`, `parts()[3][1] = 31`,
		`select(2, parts()).f = math.sqrt`, `select(2, parts()).g = true`, `math.min = math.max`,
		`math = {min = function(a, b) return b - a end}`,
	} {
		s.run(change)
		s.mustAgree(2)
		after := s.interpreted(2)
		if after == before {
			t.Errorf("%s changes nothing, and so tests nothing", change)
		}
		before = after
	}
	s.run(`setmetatable(_G, {__index = function() return 1 end})`)
	if program, _ := s.Current(); program != nil {
		t.Error("a missing global now comes from a metatable, but the function is still native")
	}
	s.run(`offset = 8`)
	s.mustAgree(2)
}

func TestAnUpvalueThatAlwaysChangesIsSeldomReadAgain(t *testing.T) {
	s := load(t, newVM(), `local k = 0 function bump() k = k + 1 end return function() return k end`)
	bump, readings := s.vm.State().GetGlobal("bump"), 0
	for range 2000 {
		if _, err := s.vm.Call(s.job, bump); err != nil {
			t.Fatal(err)
		}
		if program := s.ForCall(); program != nil {
			readings++
			if got, _ := natively(s.job, program.NewMachine(nil)); got != s.interpreted() {
				t.Fatalf("got %s, want %s", got, s.interpreted())
			}
		}
	}
	if readings < 2 || readings > 20 {
		t.Errorf("it was read %d times in 2000 calls", readings)
	}
}

func TestEndlessCallsGiveUp(t *testing.T) {
	for body, needsStopping := range map[string]bool{
		`while true do end`:           true,
		`repeat until false`:          true,
		`for _ = 1, math.huge do end`: true,
		`local function f(n) if n > 0 then f(n - 1) f(n - 1) end end f(500)`: true,
		`local function f() return f() end f()`:                              false,
		`while true do local _ = {} end`:                                     false,
		`local t = {1} for _, v in ipairs(t) do t[#t + 1] = v end`:           false,
	} {
		s := load(t, newVM(), "return function() "+body+" end")
		ctx, stop := context.WithCancel(t.Context())
		if needsStopping {
			go stop()
		}
		job := limits.NewJob(ctx)
		job.Memory.Limit = 64 * limits.MiB
		if _, ok := natively(job, s.program().NewMachine(nil)); ok {
			t.Errorf("%s finished", body)
		}
		stop()
	}
}

const busy = `local primes = {2, 3, 5}
	local function count(t, n) local c = 0 for _, p in ipairs(t) do if n % p == 0 then c = c + 1 end end return c end
	return function(...) local t = {...} t[#t + 1] = {size = 1} return count(primes, t[1] * t[2]) + t[#t].size end`

func TestCallsAllocateNothing(t *testing.T) {
	s := load(t, newVM(), busy)
	m := s.program().NewMachine(nil)
	allocations := testing.AllocsPerRun(100, func() {
		m.Begin(s.job)
		m.Push(4)
		m.Push(15)
		if m.Run() != native.Finished || m.Result(0) != 4 {
			t.Fatalf("got %v, want 4", m.Result(0))
		}
	})
	if allocations > 0 {
		t.Errorf("a call makes %v allocations", allocations)
	}
}

func TestGoroutinesShareAProgram(t *testing.T) {
	s := load(t, newVM(), busy)
	program := s.program()
	var group sync.WaitGroup
	for x := range 4 {
		want := s.interpreted(float64(x), 5)
		group.Go(func() {
			m := program.NewMachine(nil)
			for range 500 {
				if got, _ := natively(s.job, m, float64(x), 5); got != want {
					t.Errorf("got %s, want %s", got, want)
					return
				}
			}
		})
	}
	group.Wait()
}
