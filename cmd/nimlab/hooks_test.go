package main

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
	"nimlab/builtins/bind"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/hook"
	"nimlab/builtins/nim"
	"nimlab/runtime/loader"
	"nimlab/runtime/vm"
	"nimlab/scripts"
)

// A hookLab makes rules in this process, so that their hooks can be called one by one.
type hookLab struct {
	t   *testing.T
	job *limits.Job
	vm  *vm.VM
}

func newHookLab(t *testing.T) *hookLab {
	machine := vm.New(vm.Config{Stdout: io.Discard})
	nim.Install(machine, &loader.Loader{World: &loader.World{Stdout: io.Discard, Time: time.Minute}, Seed: machine.Draw}, nil)
	return &hookLab{t: t, job: limits.NewJob(t.Context()), vm: machine}
}

// rules runs Lua that returns rules.
func (lab *hookLab) rules(source string) *game.Ruleset {
	lab.t.Helper()
	results, err := lab.vm.Run(lab.job, vm.Source{Name: "rules.lua", Text: source})
	if err != nil {
		lab.t.Fatalf("%v in\n%s", err, source)
	}
	analyzer, _ := bind.Unwrap[*solve.Analyzer](results[0])
	return analyzer.Rules
}

// slowLine is a statement that does nothing, and that only the interpreter takes.
const slowLine = `local _ = "" .. "" `

// bothWays makes rules with one hook, which runs natively in the first and is interpreted in the second.
func (lab *hookLab) bothWays(key, parameters, body string) (fast, slow *game.Ruleset) {
	lab.t.Helper()
	const source = "local b = beatty('phi') return nim.rules{heaps = {3, 4}, %s = function(%s) %s%s end}"
	fast, slow = lab.rules(fmt.Sprintf(source, key, parameters, "", body)), lab.rules(fmt.Sprintf(source, key, parameters, slowLine, body))
	if whyInterpreted(fast) != "" || whyInterpreted(slow) == "" {
		lab.t.Fatalf("%s: the reasons to interpret are %q and %q", body, whyInterpreted(fast), whyInterpreted(slow))
	}
	return fast, slow
}

func whyInterpreted(r *game.Ruleset) (why string) {
	r.EachHook(func(_ string, code game.Code) { why += code.WhyInterpreted() })
	return why
}

// askHook spells all that comes of calling the one hook of some rules: results, error and fields read.
func askHook(job *limits.Job, h *game.Hooks, r *game.Ruleset, p *game.Position, m game.Move, wanted int) (answer string, read game.Fields) {
	v := &game.View{Job: job, Position: p, Rules: r.Noting(&read)}
	read = 0
	switch {
	case h.Options != nil:
		err := h.Options.Run(v, func(request *game.MoveRequest) bool {
			answer += fmt.Sprint(*request)
			wanted--
			return wanted > 0
		})
		answer += fmt.Sprint(err)
	case h.Allow != nil:
		answer = fmt.Sprint(h.Allow.Run(v, m))
	case h.Points != nil:
		answer = fmt.Sprint(h.Points.Run(v, m))
	case h.Judge != nil:
		answer = fmt.Sprint(h.Judge.Run(v))
	case h.Formula != nil:
		answer = fmt.Sprint(h.Formula.Run(v))
	case h.Valid != nil:
		answer = fmt.Sprint(h.Valid.Run(job, p.Heaps))
	case h.Moves != nil:
		answer = fmt.Sprint(h.Moves.Run(job, p.Heaps[0]+1))
	case h.AllowsVector != nil:
		answer = fmt.Sprint(h.AllowsVector.Allows(job, p.Heaps)) + fmt.Sprint(h.AllowsVector.Row(job, p.Heaps[:1], 70))
	}
	return answer, read
}

// randomHookBody fills in N (a number, mostly), H (heaps) and M (a move), for a hook that sees x and y or g.
func randomHookBody(random *rand.Rand, template string, numbers []string) string {
	parts := grammar{
		'N': slices.Concat(numbers, numbers, []string{
			"0", "1", "1", "2", "2", "(N % 3)", "(N - 1)", "(N + N)", "(N / 2)", "(N or 1)", "(N == 1 and 2 or 1)", "bit.bxor(N, N)", "bit.band(N, 6)", "bit.bor(N, N)",
			"bit.lshift(N, 51)", "bit.rshift(N, 1)", "fusc(N)", "fusc.ratio(N)", "b:pair(N)", "(b:admits(N, N) and 1 or 0)", "nil", `"draw"`, "2^53", "1e400", "false",
		}),
		'H': {"{N, N}", "{N, N}", "{N}", "{}", "{k = 1, N, N}", "{2^52, 2^52}", "N"},
		'M': {"N", "{heap = N, count = N}", "{heap = 1, count = 1}", "{to = H}", "{to = H, state = N}", "{count = N}", "{}", "{count = 0, player = 1}", "{size = N}", "H"},
	}
	return parts.expand(random, template, math.MaxInt)
}

func randomSituation(random *rand.Rand) (*game.Position, game.Move) {
	states := []game.State{nil, 1.0, "draw", "other"}
	p := &game.Position{
		Heaps: game.Heaps{random.IntN(5), random.IntN(5)}, Turn: 1 + random.IntN(2), Taken: [2]int{random.IntN(3), random.IntN(3)},
		State: states[random.IntN(4)],
	}
	if random.IntN(4) > 0 {
		p.Moved, p.LastPlayer, p.LastCount, p.LastHeap, p.LastPart = true, 1+random.IntN(2), random.IntN(3), random.IntN(3), random.IntN(3)
	}
	return p, game.Move{Count: random.IntN(4), Heap: random.IntN(3), To: game.Heaps{random.IntN(5), random.IntN(5)}, State: states[random.IntN(4)]}
}

// sent returns hooks as a worker has them.
func sent(t *testing.T, h *game.Hooks, slow *game.Ruleset) *game.Hooks {
	var wire bytes.Buffer
	var packed hook.Packed
	testkit.Check(t, errors.Join(gob.NewEncoder(&wire).Encode(hook.Pack(h)), gob.NewDecoder(&wire).Decode(&packed)))
	return new(packed.Unpack(func(job *limits.Job, key string, call hook.Call) (hook.Reply, game.Fields, error) {
		return hook.Answer(job, slow, key, call)
	}))
}

func TestRandomHooksAgreeWithGopherLua(t *testing.T) {
	t.Parallel()
	view := []string{
		"g.tokens", "g.turn", "g.heaps[1]", "g.heaps[N]", "#g.heaps", "g.taken[2]", "g.state", "(g.last and g.last.count)",
		"(g.last or {}).heap", "g.last.player", "g.last.to[2]", "g.last.state", "g.last.part",
	}
	move := append([]string{"move.count", "move.heap", "move.to[1]", "move.state", "move.part", "#move.to"}, view...)
	plain := []string{"x", "x", "y"}
	kinds := []struct {
		key, parameters, template string
		numbers                   []string
	}{
		{"options", "g, emit", "emit(N, N) emit(H) if N == 1 then emit(M) end", view},
		{"options", "g, emit", "emit(g.heaps) emit{to = g.heaps, state = N} return {M}", view},
		{"options", "g", "return {M, M}", view},
		{"allow", "g, move", "return N == N", move},
		{"allow", "g, move", "local to, own = move.to, g.heaps own[1] = N if N == 1 then to[1] = 0 end return move.to[1] < g.heaps[1]", move},
		{"allow", "g, move", "local own, to = g.heaps, move.to local x, y = own[1] - to[2], own[N] for i, v in ipairs(to) do x = x + i * v end return x > #own == (own[2] <= to[1]), y", move},
		{"points", "g, move", "local own = g.heaps local function f() return own[1] > move.to[N] end return f() and own[2] >= own[3] or own[1] < own[2] and 1 or 2", move},
		{"points", "g, move", "return N", move},
		{"points", "g", "local n = 0 repeat local own = g.heaps n = n + 1 until n > own[2] return n + N", view},
		{"judge", "g", `return N, N == 1 and "why" or N == 2 and 1 or nil`, append(view, "(g:can_move() and 1 or 2)")},
		{"formula", "g", "return M, N == 2 and N or nil", view},
		{"valid", "x, y", "return N < N", plain},
		{"moves", "x, y", "return {N, H}", plain},
		{"vectors", "x, y", "return N <= N", plain},
		{"vectors", "x, y", "for i = 1, 2 do x = N end return x <= N", plain},
	}
	lab := newHookLab(t)
	for seed := range uint64(testkit.Rounds(60) * len(kinds)) {
		random, kind := rand.New(rand.NewPCG(seed, 2)), kinds[int(seed)%len(kinds)]
		body := randomHookBody(random, kind.template, kind.numbers)
		for len(body) > 400 {
			body = randomHookBody(random, kind.template, kind.numbers)
		}
		fast, slow := lab.bothWays(kind.key, kind.parameters, body)
		hooks := &fast.Hooks
		if seed%5 == 0 {
			hooks = sent(t, hooks, slow)
		}
		for range 8 {
			p, m := randomSituation(random)
			wanted := 1 + random.IntN(5)
			got, read := askHook(lab.job, hooks, fast, p, m, wanted)
			want, wantRead := askHook(lab.job, &slow.Hooks, slow, p, m, wanted)
			failed := !strings.HasSuffix(want, "<nil>") // a failing call may read on a little
			if got != want || read != wantRead && !failed {
				t.Fatalf("%s: %s\nat %+v, %+v:\n got %s, reading %b\nwant %s, reading %b", kind.key, body, p, m, got, read, want, wantRead)
			}
			fast.EachHook(func(_ string, code game.Code) {
				if wantRead&^code.Reads() != 0 {
					t.Fatalf("%s: %s\nreads %b, but says that it can read only %b", kind.key, body, wantRead, code.Reads())
				}
			})
		}
	}
}

// TestBundledHooksRunNatively plays some moves first, since WhyInterpreted also tells of calls that give up.
func TestBundledHooksRunNatively(t *testing.T) {
	files, err := fs.Glob(scripts.Files, "rules/*.lua")
	if err != nil || len(files) < 20 {
		t.Fatal(files, err)
	}
	names := []string{"bridge:odd", "bridge:even", "bridge:powers", "beatty:phi"}
	for _, file := range files {
		names = append(names, strings.TrimSuffix(path.Base(file), ".lua"))
	}
	lab := newHookLab(t)
	for _, name := range names {
		r := lab.rules(fmt.Sprintf("local r = nim.rules(%q) local g = nim.new(r) g:after(g:moves()[1]):moves() return r", name))
		if r.Formula != nil {
			if _, err := r.Formula.Run(&game.View{Job: lab.job, Position: new(r.At(r.Start)), Rules: r}); err != nil {
				t.Error(name, err)
			}
		}
		if why := whyInterpreted(r); why != "" {
			t.Errorf("%s is interpreted: %s", name, why)
		}
	}
}

func TestWhatAHookCanRead(t *testing.T) {
	lab := newHookLab(t)
	for body, want := range map[string]game.Fields{
		`return g.tokens > move.count`:                       0,
		`return not g.last or move.count ~= g.last.count`:    game.Last,
		`local last = g.last return last and last.count > 1`: game.Last,
		`return limit(g) > lib.limit(g)`:                     game.Last,
		`return (g.last or move).player`:                     game.Last | game.Turn,
		`return next(g.last)`:                                game.Last | game.Turn,
		`local h = g return h.taken[1]`:                      game.Taken | game.Turn,
		`return (function() return g.turn end)()`:            game.Turn,
		`return g[lib.key]`:                                  game.AllFields,
		`local t = {g} return t[1].heaps`:                    game.AllFields,
		`local h h = g return h.heaps`:                       game.AllFields,
		`return same(g).heaps`:                               game.AllFields,
		`return first(g)`:                                    game.AllFields,
		`local limit = same return limit(g).turn`:            game.AllFields,
	} {
		for _, line := range []string{"", slowLine} {
			r := lab.rules(`local function limit(h) return h.last and h.last.count or 0 end
				local lib, same, first = {limit = limit}, function(h) return h end, function(...) return (...).turn end
				return nim.rules{allow = function(g, move) ` + line + body + ` end}`)
			if got := r.Allow.Code.Reads(); got != want {
				t.Errorf("%s%s: got %03b, want %03b", line, body, got, want)
			}
		}
	}
}

func TestALongRowOfVectorsIsFilledRightly(t *testing.T) {
	const bound = 9000
	lab := newHookLab(t)
	// The first gives up wherever y is a multiple of 1000, and the second is too slow to be asked twice.
	for _, body := range []string{`return x / (y % 1000) > 1 or y % 7 == x`, `while y > 9 do y = y / 3 end return y > x`} {
		fast, slow := lab.bothWays("vectors", "x, y", body)
		for _, x := range []int{0, 5, 5} {
			got, err := fast.AllowsVector.Row(lab.job, []int{x}, bound)
			want, slowErr := slow.AllowsVector.Row(lab.job, []int{x}, bound)
			if err != nil || slowErr != nil || !slices.Equal(got, want) || len(got) != bound/64+1 {
				t.Errorf("%s: the rows for %d differ (%v, %v)", body, x, err, slowErr)
			}
		}
	}
}

func TestAnEndlessHookStopsAsInLua(t *testing.T) {
	lab := newHookLab(t)
	fast, slow := lab.bothWays("valid", "x", "while x == 9 do end return true")
	for _, r := range []*game.Ruleset{fast, slow} {
		ctx, interrupt := context.WithCancelCause(t.Context())
		time.AfterFunc(5*time.Millisecond, func() { interrupt(limits.ErrInterrupted) })
		if _, err := r.Valid.Run(limits.NewJob(ctx), game.Heaps{9}); !errors.Is(err, limits.ErrInterrupted) {
			t.Errorf("after Ctrl-C: got %v", err)
		}
		err := lab.job.Timed(5*time.Millisecond, func(job *limits.Job) error {
			_, err := r.Valid.Run(job, game.Heaps{9})
			return err
		})
		if limit, ok := errors.AsType[*limits.LimitError](err); !ok || !limit.Time {
			t.Errorf("after the time limit: got %v", err)
		}
		if valid, err := r.Valid.Run(lab.job, game.Heaps{1}); !valid || err != nil {
			t.Errorf("afterwards: got %v, %v", valid, err)
		}
	}
}

// In a function with many constants, the name of a method reaches its call through a register.
func TestAChangedMethodOfStringsIsSeenAmongManyConstants(t *testing.T) {
	t.Parallel()
	lab, names := newHookLab(t), ""
	for i := range 300 {
		names += fmt.Sprintf("global%d, ", i)
	}
	r := lab.rules("function string.most() return 1 end " +
		"return nim.rules{moves = 'any', allow = function(g, move) local _ = {" + names + "} return move.count <= (''):most() end}")
	before := r.Allow.Fingerprint()
	lab.rules("function string.most() return 2 end return nim.rules{moves = 'any'}")
	if r.Allow.Fingerprint() == before {
		t.Error("the hook's fingerprint is as it was")
	}
}
