package main

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/method"
	"nimlab/builtins/engine/solve/proof"
	"nimlab/builtins/engine/solve/proof/check"
	"nimlab/builtins/engine/solve/proof/numeration"
	"nimlab/builtins/engine/solve/proof/rules"
)

// ruleGrammar has the choices for each <symbol> of some random rules. x and y are the first heap and
// the last, and k is the variable of the innermost loop. Some choices raise errors, or are out of reach.
var ruleGrammar = map[string][]string{
	"rules": {
		"<shape>, options = <options>", "options = <options>", "options = <options>, state = 1", "<shape>, options = <options>, allow = <allow>",
		"<shape>, allow = <allow>", "<shape>, allow = <allow>, <valid>", "<shape>, judge = <judge>", "<shape>, judge = <judge>, allow = <allow>, <valid>",
		"options = <options>, judge = <judge>", "moves = <moves>", "moves = <moves>, from = 'largest'", "moves = <moves>, allow = <allow>",
		"left = {<side>}, right = {<side>}", "left = {<side>}, right = {<side>}, allow = <allow>", "<shape>, options = <pass>",
		"<shape>, vectors = <vectors>", "vectors = <vectors>, allow = <allow>",
	},
	"shape":   {"moves = {1, 2}", "moves = {1, 2, 3}", "moves = {2, 3}", "moves = {1, 4}", "moves = 'any'", "octal = '0.13'"},
	"side":    {"<shape>", "<shape>", "<shape>, allow = <allow>", "options = <options>", "moves = <moves>"},
	"valid":   {"valid = function(x) return x <= 5 end", "valid = function(x) return x % 4 ~= 3 end", "valid = function(x, y) return x ~= y end"},
	"vectors": {"function(...) local x, y = ..., select(-1, ...) return <bits> end"},
	"bits":    {"x == y and bit.band(x, x - 1) == 0", "bit.bxor(x, y) < 2", "bit.bor(x, 2 * y) == 3 * x", "x > 0 and bit.band(x + y, 2 * x) == 0", "x % 2 == 0 and <bits>"},
	"view":    {"local x, y, k = g.heaps[1], g.heaps[#g.heaps], 1"},
	"allow":   {"function(g, move) <view> k = move.count return <test> or <move test> end"},
	"judge":   {"function(g) <view> if <end> then return <verdict> end end"},
	"end":     {"g.tokens == 0", "g.tokens < 3", "not g:can_move()", "not g:can_move() and <test>", "g.tokens < 6 and <test>", "g.taken[1] > 4"},
	"verdict": {"1", "g.turn", "'draw'", "<test> and 1 or 2", "<test> and 'draw' or 3 - g.turn, 'why'", "x + 1", "g.taken[1] > g.taken[2] and 1 or 2"},
	"test": {
		"<n> <= <n>", "<n> == <n>", "(<n> + k) % 2 == 0", "k % 3 == 1", "g.turn == 1", "g.state == 1", "not g.last", "g.taken[g.turn] % 3 == 0",
		"g.taken[2] >= 3", "(g.last and g.last.count ~= k)", "(g.last and g.last.count % 2 == 1)", "(g.last and g.last.heap == 1)",
		"(g.last and g.last.player == 1)", "(g.last and k <= g.last.count + 1)",
	},
	"move test": {"move.heap == 1", "move.to[1] < <n>", "move.state == 'a'", "not g.last or move.heap ~= g.last.heap", "<test>"},
	"n":         {"x", "y", "k", "k", "1", "2", "x - k", "y - 1", "2 * k", "x - y", "math.floor(x / 2)", "math.min(x, 3)", "math.abs(x - y)", "x / 2", "g.tokens"},
	"range": {
		"1, x", "0, x - 1", "1, y", "x - 1, 0, -1", "1, x, 2", "y, 1, -3", "1, 3", "1, 20", "1, x / 2", "k, x", "1, math.min(x, 2)", "<n>, <n>",
	},
	"pass": {"function(g, emit) if g.state ~= 'b' and g.tokens > 0 then emit{count = 0, state = g.state and 'b' or 'a'} end end"},
	"options": {
		"function(g, emit) <view> local list, to, n = {}, g.heaps, 0 " +
			"local function take(i, c, s) if c >= 1 and c <= g.heaps[i] then emit{heap = i, count = c, state = s} end end <step> <step> return list end",
	},
	"step": {
		"<offer>", "for k = <range> do <step> end", "for k = <range> do <offer> end", "for k = <range> do <offer> <step> end", "if <test> then <step> end",
		"if <test> then <step> else <offer> end", "for k = <range> do if <test> then break end <offer> end", "for k = <range> do <offer> <change> end",
		"for _, x in ipairs(g.heaps) do <step> end", "<change>", "if <test> then return list end",
		"for k = <range> do <offer> if <test> then <change> break end end",
		"do local function f(k) if <test> then return end <offer> end local _ = f(1), <test>, f(<n>) end",
	},
	"change": {"n = n + 1", "n = k", "to[1] = math.min(to[1], k)", "to[1] = 0", "if <test> then n = 2 end", "x = y"},
	"offer": {
		"take(1, <n>)", "take(#g.heaps, <n>)", "take(1, k, k % 2)", "take(1, k, 'a')", "take(1, n)", "take(1, math.min(k, 2), math.min(k, 2))", "take(1, #list + 1)",
		"if 0 < k and k <= x then to[1] = x - k emit(to) end", "if 0 < k and k <= x then to[1] = x - k list[#list + 1] = {to = to} end",
		"if 0 < k and k <= x then local t = g.heaps t[1] = x - k table.insert(list, {to = t}) end", "if 0 < k and k <= y then list[#list + 1] = {heap = #to, count = k} end",
		"if 0 <= k and k < x then local t = g.heaps t[#t] = x - 1 - k t[1] = k emit(unpack(t)) end", "list[k] = {heap = 1, count = k}", "emit{to = to, count = <n>}",
	},
	"moves": {"function(x) local y, k, list = x, 1, {} <amounts> <amounts> return list end", "function(x) return x % 2 == 0 and {1, 2} or {1, 3} end"},
	"amounts": {
		"list[#list + 1] = <amount>", "for k = <plain range> do list[#list + 1] = <amount> end", "for k = <plain range> do list[k] = <amount> end",
		"if x % 3 == 1 then <amounts> end", "for k = <plain range> do if k % 3 ~= 2 then table.insert(list, <amount>) end end",
		"for k = <plain range> do if 2 * k > x + 3 then break end <amounts> end", "for k = <plain range> do if k ~= 4 then list[k] = k end end",
	},
	"plain range": {"1, x", "1, x / 2", "1, x, 3", "1, 2", "math.ceil(x / 2), x", "1, x - 1"},
	"amount":      {"k", "k", "2 * k", "k + 1", "x", "{}", "{k - 1}", "{0, math.floor(x / 2)}", "x - k", "{1, k}"},
}

var grammarSymbol = regexp.MustCompile(`<([a-z][a-z ]*)>`)

func expandGrammar(random *rand.Rand, text string, depth int) string {
	return grammarSymbol.ReplaceAllStringFunc(text, func(symbol string) string {
		choices := ruleGrammar[strings.Trim(symbol, "<>")]
		if depth > 4 && (symbol == "<step>" || symbol == "<amounts>") {
			choices = choices[:1]
		}
		return expandGrammar(random, choices[random.IntN(len(choices))], depth+1)
	})
}

// A readGame is some random rules that the prover has read.
type readGame struct {
	*game.Ruleset
	read     *rules.Linear
	outcomes map[string]game.Outcome
	source   string
	random   *rand.Rand
	job      *limits.Job
	t        *testing.T
}

// eachReadGame visits those of some seeded random rules that can be read. NIMLAB_ROUNDS asks for more.
func eachReadGame(t *testing.T, seed uint64, rounds int, visit func(*readGame)) {
	more, _ := strconv.Atoi(os.Getenv("NIMLAB_ROUNDS"))
	lab, read := newHookLab(t), 0
	rounds = cmp.Or(more, testkit.Rounds(rounds))
	for round := range rounds {
		random := rand.New(rand.NewPCG(seed, uint64(round)))
		start := []string{"heaps = {0}", "heaps = {0}", "heaps = {0}, misere = true", "heaps = {0, 1}", "heaps = {0, 1}, misere = true"}[random.IntN(5)]
		g := &readGame{source: expandGrammar(random, "return nim.rules{"+start+", <rules>}", 0), outcomes: map[string]game.Outcome{}, random: random, job: lab.job, t: t}
		g.Ruleset = lab.rules(g.source)
		var err error
		if g.read, err = rules.Read(lab.job, g.Ruleset, len(g.Start)); err == nil {
			read++
			visit(g)
		} else if _, refused := errors.AsType[*rules.OutOfReach](err); !refused {
			t.Fatalf("%v in\n%s", err, g.source)
		}
	}
	if read < rounds/2 {
		t.Errorf("only %d of %d rules were read", read, rounds)
	}
}

func (g *readGame) must(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatalf("%v in\n%s", err, g.source)
	}
}

// eachPosition plays a few random moves from some random valid starts.
func (g *readGame) eachPosition(starts, largest int, visit func(p *game.Position, moves []game.Move)) {
	for range starts {
		p := g.At(game.Heaps{g.random.IntN(largest + 1), g.random.IntN(largest + 1)}[:len(g.Start)])
		valid, err := g.IsValid(g.job, &p)
		g.must(err)
		for played := 0; valid && played < 5; played++ {
			verdict, err := g.Judged(g.job, &p)
			g.must(err)
			var moves []game.Move
			if verdict.Winner == game.Nobody {
				moves, err = g.List(g.job, &p)
				g.must(err)
			}
			if visit(&p, moves); len(moves) == 0 {
				break
			}
			p = p.After(moves[g.random.IntN(len(moves))])
		}
	}
}

// outcome solves a position by the definition.
func (g *readGame) outcome(p game.Position) game.Outcome {
	best, known := g.outcomes[fmt.Sprint(p)]
	if known {
		return best
	}
	verdict, err := g.Verdict(g.job, &p)
	if g.must(err); verdict.Winner != game.Nobody {
		return verdict.Winner.OutcomeFor(p.Turn)
	}
	moves, err := g.List(g.job, &p)
	g.must(err)
	best = game.Lost
	for _, m := range moves {
		best = max(best, g.outcome(p.After(m)).Opposite())
	}
	g.outcomes[fmt.Sprint(p)] = best
	return best
}

// entries returns nil for a position that the reading does not cover.
func (g *readGame) entries(p *game.Position, drawsLose bool) (entries []int) {
	position, covered := g.read.Position(numeration.Bigs(p.Heaps...), p)
	if covered && drawsLose {
		position = g.read.ForWinning(position)
	}
	for i := 0; covered && i < len(position); i++ {
		entries = append(entries, int(position[i].Int64()))
	}
	return entries
}

func (g *readGame) isMove(from, to []int) bool {
	for i, family := range g.read.Moves {
		if to == nil || !family.Holds(slices.Concat(from, to)) || !g.read.Valid.Holds(to) {
			continue
		}
		if g.read.Filters == nil || g.read.Filters[i] == nil {
			return true
		}
		filter, err := g.read.Filters[i].Automaton(g.job)
		if g.must(err); filter.Has(numeration.Bigs(linear.Plus(from, -1, to)[:g.read.Heaps]...)) {
			return true
		}
	}
	return false
}

// compareReading checks the verdict at a position, each of its moves, and all others to heaps that are not much larger.
func (g *readGame) compareReading(p *game.Position, moves []game.Move) {
	from := g.entries(p, false)
	verdict, _ := g.Judged(g.job, p)
	if from == nil || !g.read.Valid.Holds(from) || g.read.Lost.Holds(from) != (int(verdict.Winner) == 3-p.Turn) ||
		g.read.Won.Holds(from) != (int(verdict.Winner) == p.Turn || verdict.Winner == game.Draw) {
		g.must(fmt.Errorf("%+v, with the verdict %v, is misread as %v", *p, verdict, from))
	}
	legal := map[string]bool{}
	for _, m := range moves {
		to := g.entries(new(p.After(m)), true)
		if legal[fmt.Sprint(to)] = true; !g.isMove(from, to) {
			g.must(fmt.Errorf("from %+v, the move %+v is missing", *p, m))
		}
	}
	bounds := slices.Repeat([]int{p.Heaps.Tokens() + 1}, len(p.Heaps))
	for heaps, more := make(game.Heaps, len(bounds)), true; more; more = game.Next(heaps, bounds) {
		m, _ := game.MoveRequest{To: heaps}.Spell(p)
		to := g.entries(new(p.After(m)), true)
		for extra := len(heaps) - 1; extra < len(to); extra++ { // as it is, and then with each extra entry changed
			for value := range 3 {
				changed := slices.Clone(to)
				if extra >= len(heaps) {
					changed[extra] = value
				}
				if g.isMove(from, changed) && !legal[fmt.Sprint(changed)] {
					g.must(fmt.Errorf("from %+v, the reading has a move to %v, of %v", *p, changed, g.read.Extras))
				}
			}
		}
	}
}

func TestHooksAreReadAsTheyRun(t *testing.T) {
	t.Parallel()
	eachReadGame(t, 1, 200, func(g *readGame) { g.eachPosition(5, []int{1: 24, 2: 6}[len(g.Start)], g.compareReading) })
}

// Lua finds the targets of an assignment before its values, and of two that are the same place it leaves the first's value.
// A numeric for takes a step back before its first round.
func TestStatementsAreReadInTheOrderThatTheyRun(t *testing.T) {
	t.Parallel()
	lab := newHookLab(t)
	for _, statement := range []string{
		"to[1], to[#to] = x - 1, x - 2",
		"local k = 0 k, k = 1, 2 to[1] = x - k",
		"local t = {} local function grow() t[#t + 1] = 1 return 2 end t[#t + 1], to[1] = grow(), 0 to[1] = x - t[1]",
		"local t = {1} local function flip() t[1] = 2 return x - 1 end to[t[1]] = flip()",
		"for i = 1, 1, 2^60 do to[1] = x - 1 - i end",
	} {
		g := &readGame{random: rand.New(rand.NewPCG(1, 1)), job: lab.job, t: t}
		g.source = "return nim.rules{heaps = {0}, options = function(g, emit) local to, x = g.heaps, g.tokens if x >= 2 then " + statement + " emit(to) end end}"
		g.Ruleset = lab.rules(g.source)
		var err error
		g.read, err = rules.Read(lab.job, g.Ruleset, 1)
		g.must(err)
		g.eachPosition(5, 24, g.compareReading)
	}
}

// compareWithInterpreter checks the reading of some rules against the same rules with their hook interpreted.
// The hook's body must start with <start>. It reports whether the rules were in reach.
func (lab *hookLab) compareWithInterpreter(keys string) (read bool) {
	lab.t.Helper()
	g := &readGame{source: "return nim.rules{heaps = {0}, " + keys + "}", random: rand.New(rand.NewPCG(1, 1)), job: lab.job, t: lab.t}
	g.Ruleset = lab.rules(strings.Replace(g.source, "<start>", slowLine, 1))
	var err error
	g.read, err = rules.Read(lab.job, lab.rules(strings.Replace(g.source, "<start>", "", 1)), 1)
	if _, refused := errors.AsType[*rules.OutOfReach](err); refused {
		return false
	}
	g.must(err)
	g.eachPosition(12, 24, g.compareReading)
	return true
}

// Whether a statement can be explored apart may show only after it has offered moves, or on its second run.
func TestStatementsThatChangeTheRunAreReadFromTheStart(t *testing.T) {
	t.Parallel()
	lab := newHookLab(t)
	for _, body := range []string{
		"local done for k = 1, x do emit(x - k) if k >= 2 then done = true break end end",
		"local function pick(stop) if x % 3 == 0 and stop then return 1 end return 2 end " +
			"local a = pick(false) local b = x >= 9 and 3 or 4 local c = pick(true) if x >= a + b + c then emit(x - a - b - c) end",
	} {
		if !lab.compareWithInterpreter("options = function(g, emit) <start> local x = g.tokens " + body + " end") {
			t.Errorf("%s was refused", body)
		}
	}
}

// The prover may refuse these odd but legal hooks, but must not read them as anything else.
func TestOddHooksAreReadRightlyOrRefused(t *testing.T) {
	t.Parallel()
	lab := newHookLab(t)
	for body, inReach := range map[string]bool{
		"return 1 / (x % 2 * -1) > 0":                      false,
		"local zero = 0 return 1 / -(zero * -1) > 0":       false,
		"return x < 1 / 0 and x > -1 / 0":                  true,
		"return x / 2 + 2^52 - 2^52 == x / 2":              false,
		"return x + 2^52 - 2^52 > 5":                       true,
		"return x * 2^52 + 1 - x * 2^52 == 1":              false,
		"return g.last == g.last":                          false,
		"local m = g.last return not m or m.to == m.to":    false,
		"local m = g.last return not m or m.to ~= g.heaps": true,

		"local t = {} t[g.last or 1] = true return t[g.last or 1]":                                false,
		"local arg = 1 local function f(...) return arg == 1 end return f()":                      false,
		"local t = {[math.min] = true} return t[math.max]":                                        false,
		"local t, n = {1, 2, 3}, 0 for _, v in pairs(t) do t[2] = nil n = n + v end return n > 1": false,
		"local t, n = {1, 2, 3}, 0 for k, v in pairs(t) do t[k] = nil n = n + v end return n > x": true,
		"local t = {2, 1} local function f() return t, nil end table.sort(f()) return t[1] == 1":  false,
	} {
		if !lab.compareWithInterpreter("moves = {1, 2}, allow = function(g) <start> local x = g.tokens "+body+" end") && inReach {
			t.Errorf("%s was refused", body)
		}
	}
	lab.compareWithInterpreter(`options = function(g) <start>
		local list = {}
		local function add(to) list[#list + 1] = {to = to} return 0 end
		for _ = 1, g.tokens do local to = {g.tokens - 1} to[1] = add(to) end
		return list
	end`)
}

// This runs alone, because the time limit counts the CPU time of the whole process.
func TestProofsAboutHooksAgreeWithSearch(t *testing.T) {
	testkit.Slow(t)
	proved, tried := 0, 0
	eachReadGame(t, 2, 60, func(g *readGame) {
		var theorem *check.Theorem
		err := g.job.Timed(100*time.Millisecond, func(job *limits.Job) (err error) {
			theorem, err = proof.Search(job, &g.read.Game, 0, numeration.Catalogue()[:2], 100)
			return err
		})
		if _, endless := errors.AsType[*check.EndlessError](err); !endless && !g.job.Refused(err) {
			g.must(err)
		}
		if tried++; theorem != nil {
			proved++
			g.compareProof(theorem)
		}
	})
	t.Logf("%d of %d rules were proved", proved, tried)
	if proved < tried/4 {
		t.Errorf("only %d of %d rules were proved", proved, tried)
	}
}

// compareProof checks a theorem, and then the answers of the method that rests on it.
func (g *readGame) compareProof(theorem *check.Theorem) {
	solver := proof.Kind.New(g.Ruleset, nil)
	_, err := solver.(proof.Finder).Prove(g.job, proof.Request{Heaps: len(g.Start), System: theorem.Set(0).System})
	g.must(err)
	g.eachPosition(6, []int{1: 13, 2: 5}[len(g.Start)], func(p *game.Position, moves []game.Move) {
		want := g.outcome(*p)
		got, err := solver.Outcome(g.job, p)
		g.must(err)
		if got != want || !p.Moved && theorem.Set(0).Has(numeration.Bigs(p.Heaps...)) != (want == game.Lost) {
			g.must(fmt.Errorf("%+v is proved %v, but is %v", *p, got, want))
		}
		if want != game.Won || moves == nil {
			return
		}
		wins := slices.DeleteFunc(slices.Clone(moves), func(m game.Move) bool { return g.outcome(p.After(m)) != game.Lost })
		found, err := game.Collect(g.job, func(visit func(game.Move) bool) error { return solver.(method.WinFinder).EachWin(g.job, p, visit) })
		if g.must(err); fmt.Sprint(found) != fmt.Sprint(wins) {
			g.must(fmt.Errorf("from %+v the proof wins by %v, want %v", *p, found, wins))
		}
		best, err := solver.(method.Chooser).Choose(g.job, p, want)
		if !errors.Is(err, method.ErrDeclined) && (err != nil || !slices.ContainsFunc(wins, func(m game.Move) bool { return fmt.Sprint(m) == fmt.Sprint(best) })) {
			g.must(fmt.Errorf("from %+v the proof chooses %v, which is not among %v: %w", *p, best, wins, err))
		}
	})
}

func TestProvedSymmetryAgreesWithSearch(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	verdicts := map[bool]int{}
	eachReadGame(t, 3, 80, func(g *readGame) {
		if len(g.Start) == 1 || g.read.Descends(g.job) != nil {
			return
		}
		symmetric, err := rules.IsSymmetric(g.job, g.Ruleset, 2)
		g.must(err)
		if verdicts[symmetric]++; !symmetric {
			return
		}
		g.eachPosition(6, 4, func(p *game.Position, _ []game.Move) {
			mirrored := *p
			if mirrored.Heaps = (game.Heaps{p.Heaps[1], p.Heaps[0]}); g.outcome(*p) != g.outcome(mirrored) {
				g.must(fmt.Errorf("%+v is not like its mirror image", *p))
			}
		})
	})
	if verdicts[true] == 0 || verdicts[false] == 0 {
		t.Errorf("the rules were all alike: %v", verdicts)
	}
}
