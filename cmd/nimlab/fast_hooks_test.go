package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"nimlab/builtins/base/testkit"
	"nimlab/builtins/engine/batch"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/engine/solve/graph"
	"nimlab/builtins/engine/solve/method"
	"nimlab/builtins/engine/solve/simpler"
)

// A grammar has, for some capital letters, the texts that may stand in their place.
type grammar map[rune][]string

// expand fills in a template. From some depth on it takes the first choices, which must lead no deeper.
func (g grammar) expand(random *rand.Rand, template string, depth int) string {
	var out strings.Builder
	for _, letter := range template {
		if choices := g[letter]; choices == nil {
			out.WriteRune(letter)
		} else if depth <= 0 {
			out.WriteString(g.expand(random, choices[random.IntN(min(4, len(choices)))], 0))
		} else {
			out.WriteString(g.expand(random, choices[random.IntN(len(choices))], depth-1))
		}
	}
	return out.String()
}

// programs has numbers N, conditions C and statements S, over the locals x, y and t.
var programs = grammar{
	'N': {
		"x", "y", "2", "t[1]", "x", "y", "1", "0", "#t", "t[2]", "(N + N)", "(N - N)", "(N * N)", "(N % 3)", "(N / 2)", "(-N)", "(N ^ 2)", "(C and N or N)", "(t[N] or 5)",
		"math.min(N, N)", "math.max(N, N, N)", "math.floor(N / 3)", "math.abs(N)", "bit.bxor(x % 8, 5)", "(row[N] or 0)", "grid[1 + x % 2][1 + y % 2]",
		"twice(N)", "(pair(N))", "select('#', pair(N))", "select(2, N, N)", "math.max(unpack(t))", "total(N, N, N)", "named.k",
	},
	'C': {"x < y", "x == 2", "y >= 3", "x ~= y", "N <= N", "N > N", "N == N", "(C and C)", "(C or C)", "not (C)", "t[N]", "row[N] == nil", "(C) == (C)", "small(N)"},
	'S': {
		"x = N", "y = N", "t[1] = N", "x, y = y, N", "S S", "S S", "if C then S end", "if C then S else S end", "if C then R end", "local x = N S", "local u, v = pair(N) y = u + (v or 0)",
		"for i = 1, 3 do S y = y + i end", "for i = x % 4, 0, -1 do S if C then break end end", "for i, v in ipairs(t) do y = y + i * v if C then R end end",
		"local k = 0 while k < 3 and C do k = k + 1 S end", "local k = 0 repeat k = k + 1 local z = N do S end until z > 2 or k > 2", "for _, v in pairs(row) do x = x + v % 2 end",
		"t[1 + x % 2] = N", "t[1], t[2] = t[2], t[1]", "t = {N, N}", "local u = {} u[1] = N table.insert(u, N) table.sort(u) x = u[1] - u[2]", "bump(t)", "x = t[1] + bump(t)", "E", "E",
	},
}

const programHelpers = `local row, grid, named = {3, 1, 4}, {{1, 2}, {5, 7}}, {k = 2}
	local function twice(n) if n > 3 then return n - 3 end return 2 * n end
	local function pair(n) if n == 1 then return 7 end return n, n + 1 end
	local function small(n) return n < 3 end
	local function bump(list) list[1] = list[1] + 1 return list[2] end
	local function total(...) local sum = 0 for _, n in ipairs{...} do sum = sum + n end return sum end
	`

// randomProgram draws rules with one hook. An options hook only emits heaps that are smaller.
func randomProgram(random *rand.Rand, key string) string {
	g := grammar{'N': programs['N'], 'C': programs['C'], 'S': programs['S'], 'E': {"x = x + 1"}, 'R': {"return C"}}
	head := "(g, move) local t, x, y = g.heaps, move.count + g.tokens % 2, move.heap or move.to[2] + g.state"
	switch key {
	case "valid":
		head = "(...) local t, x, y = {...}, ..."
	case "points":
		g['R'] = []string{"return math.floor(N)"}
	case "options":
		head = "(g, emit) local t, a, b = g.heaps, unpack(g.heaps) local x, y = a, b"
		g['R'] = []string{"return"}
		g['E'] = []string{"if a > 0 then emit(math.floor(N) % a, b) end", "if a + b > 0 then emit{math.max(0, a - 1), math.floor(b / 2)} end", "for left = b - 1, 0, -2 do emit(a, left) end"}
	}
	body := g.expand(random, "S S E R", 4)
	return fmt.Sprintf("%sreturn nim.rules{heaps = {1, 1}, state = 1, moves = {1, 3}, rays = {{1, 1}}, %s = function%s %s end}", programHelpers, key, head, body)
}

// movesInBatch spells, for each lane, whether it is valid and its legal moves with their points.
func (lab *hookLab) movesInBatch(r *game.Ruleset, positions []game.Heaps) (answers [][]string, ok bool) {
	rules, q := batch.For(r, 2), &batch.Question{From: batch.NewHeaps(2), State: r.State}
	for lane, heaps := range positions {
		q.From[0].Cells[lane], q.From[1].Cells[lane] = float64(heaps[0]), float64(heaps[1])
	}
	answers = make([][]string, len(positions))
	valid, ok := rules.Valid(lab.job, q.From, batch.First(len(positions)))
	q.Lanes = slices.Clone(valid)
	for _, lane := range valid {
		answers[lane] = []string{"valid"}
	}
	q.Emit = func(to batch.Heaps, lanes batch.Lanes) batch.Lanes {
		legal, allowOK := rules.Allowed(lab.job, q.From, to, lanes)
		points, pointsOK := batch.Column{Cells: new(batch.Cells)}, true
		if r.Points != nil {
			points, pointsOK = rules.Points(lab.job, q.From, to, legal)
		}
		for i := 0; i < len(legal) && allowOK && pointsOK; i++ {
			answers[legal[i]] = append(answers[legal[i]], fmt.Sprint(int(to[0].At(legal[i])), int(to[1].At(legal[i])), int(points.At(legal[i]))))
		}
		ok = ok && allowOK && pointsOK
		return lanes
	}
	return answers, ok && rules.EachCandidate(lab.job, q) && ok
}

func (lab *hookLab) movesAlone(r *game.Ruleset, heaps game.Heaps) (answer []string, err error) {
	p := new(r.At(heaps))
	if valid, err := r.IsValid(lab.job, p); !valid {
		return nil, err
	}
	moves, err := r.List(lab.job, p)
	for i := 0; i < len(moves) && err == nil; i++ {
		var points int
		points, err = r.Earns(lab.job, p, moves[i])
		answer = append(answer, fmt.Sprint(moves[i].To[0], moves[i].To[1], points))
	}
	return append(answer, "valid"), err
}

func sortedSet(list []string) []string { return slices.Compact(slices.Sorted(slices.Values(list))) }

func TestBatchesAgreeWithSingleCalls(t *testing.T) {
	t.Parallel()
	lab, taken := newHookLab(t), 0
	var positions []game.Heaps
	for i := range 36 {
		positions = append(positions, game.Heaps{i / 6, i % 6})
	}
	programCount := testkit.Rounds(400)
	for seed := range uint64(programCount) {
		source := randomProgram(rand.New(rand.NewPCG(seed, 1)), []string{"valid", "allow", "points", "options"}[seed%4])
		r := lab.rules(source)
		got, ok := lab.movesInBatch(r, positions)
		for lane := 0; ok && lane < len(positions); lane++ {
			if want, err := lab.movesAlone(r, positions[lane]); err != nil || !slices.Equal(sortedSet(got[lane]), sortedSet(want)) {
				t.Fatalf("at %v: got %q, want %q, %v, under\n%s", positions[lane], got[lane], want, err, source)
			}
		}
		if ok {
			taken++
		}
	}
	if taken < programCount*2/3 {
		t.Errorf("only %d of %d programs ran on a batch", taken, programCount)
	}
}

// compareWithSearch asks an analyzer, and a search whose hooks are made to be interpreted at each "@".
// It returns the method that the analyzer used first.
func (lab *hookLab) compareWithSearch(source string, starts ...game.Heaps) (used string) {
	lab.t.Helper()
	fast := solve.NewAnalyzer(lab.rules(strings.ReplaceAll(source, "@", "")))
	slow := lab.rules(strings.ReplaceAll(source, "@", slowLine))
	search := method.NewList([]*method.Kind{&graph.Kind}, slow)
	for _, heaps := range starts {
		g, err := fast.Rules.Begin(lab.job, heaps, 1)
		if err != nil || g.Over() {
			continue
		}
		p, question, want := new(slow.At(heaps)), solve.AskOutcome, solve.Answer{}
		switch {
		case slow.HasPoints():
			question = solve.AskMargin
			_, err = method.Try(lab.job, search, p, func(m method.Scorer) (err error) {
				want.Value, err = m.LeadToCome(lab.job, p)
				return err
			})
			want.Outcome = game.OutcomeOfLead(want.Value)
		case slow.Misere || slow.IsPartizan():
			want.Outcome, err = search.Outcome(lab.job, p)
		default:
			question = solve.AskGrundy
			want.Value, _, err = search.Grundy(lab.job, p)
		}
		got, gotErr := fast.Answer(lab.job, g, question)
		if (gotErr == nil) != (err == nil) || err == nil && (got.Value != want.Value || got.Outcome != want.Outcome) {
			lab.t.Fatalf("at %v: got %+v, %v; want %+v, %v; under\n%s", heaps, got, gotErr, want, err, source)
		}
		if used == "" {
			used = fast.LastWork(lab.job).Method
		}
	}
	return used
}

// The boxes are large enough for a single question to be swept by layers.
func TestDenseGamesAgreeWithSearch(t *testing.T) {
	t.Parallel()
	g := grammar{
		'K': {"1", "2", "3", "5"},
		'M': {"moves = {K, 4}", "moves = {1}, vectors = {{K, 1}, {-1, 2}}", "moves = {1}, vectors = {{1, -1}}", "moves = {1, K}, misere = true", "moves = {1, 2}, symmetric = true"},
		'H': {
			"allow = function(g, m) @ return (g.heaps[1] * g.heaps[2] + m.count) % (K + 4) ~= 0 end",
			"valid = function(a, b) @ return (a * b) % (K + 6) ~= 1 end",
			"valid = function(a, b) @ if a * b == 91 then return ({k = true}).k end return a * b % 11 ~= K end", // which some batches refuse
		},
		'P': {"points = 'taken'", "points = function(g, m) @ return m.count * (g.tokens % 5) - K end"},
	}
	lab := newHookLab(t)
	for seed := range testkit.Rounds(uint64(12)) {
		template := []string{"M, H", "M, H", "moves = {1, K}, H, P"}[seed%3]
		source := "return nim.rules{heaps = {0, 0}, " + g.expand(rand.New(rand.NewPCG(seed, 2)), template, 9) + "}"
		lab.compareWithSearch(source, game.Heaps{66, 70}, game.Heaps{65, 68}, game.Heaps{13, 50}, game.Heaps{40, 9})
	}
}

func TestHeapsStayIndependentJustIfAllowReadsOne(t *testing.T) {
	t.Parallel()
	lab := newHookLab(t)
	for body, independent := range map[string]bool{
		"return m.count ~= 2":                   true,
		"return g.heaps[m.heap] % 3 ~= m.count": true,
		"local h, to = m.heap, m.to if h == nil then return true end return to[h] % 4 ~= 1":         true,
		"local function odd(move) return move.count % 2 == 1 end return odd(m) or #m.to > #g.heaps": true,
		"return not m.heap or m.count * 2 <= g.heaps[m.heap] + 1":                                   true,
		"return m.heap == 1 or m.count == 1":                                                        false,
		"return g.heaps[1] % 3 ~= m.count":                                                          false,
		"return g.tokens % 3 ~= m.count":                                                            false,
		"return #g.heaps % 2 == 0 or m.count == 1":                                                  false,
		"local h = m.heap h = 1 return g.heaps[h] % 3 ~= m.count":                                   false,
		"local h = m.heap or 0 return h ~= m.count":                                                 false,
		"return math.max(unpack(m.to)) % 3 ~= 0":                                                    false,
		"local function first(list) return list[1] end return first(g.heaps) % 3 ~= m.count":        false,
		"return not g.last or g.last.count ~= m.count":                                              false,
	} {
		allow := "allow = function(g, m) @ " + body + " end"
		for _, keys := range []string{"moves = 'any', %s", "octal = '0.77', %s", "moves = {1, 2, 3}, misere = true, %s", "left = {moves = {1, 2}, %s}, right = {moves = {2, 3}}"} {
			source := "return nim.rules{heaps = {1, 1}, " + fmt.Sprintf(keys, allow) + "}"
			if used := lab.compareWithSearch(source, game.Heaps{5, 4}, game.Heaps{3, 1, 4}, game.Heaps{2, 7}); (used != graph.Kind.Name) != independent {
				t.Errorf("%s was solved by %s", source, used)
			}
		}
		source := "return nim.rules{heaps = {1, 1}, moves = 'any', rays = {{1, 1}}, " + allow + "}"
		alongLines := independent && (strings.Contains(body, "not m.heap") || strings.Contains(body, "h == nil"))
		if used := lab.compareWithSearch(source, game.Heaps{7, 9}, game.Heaps{8, 3}); used != "" && (used != graph.Kind.Name) != alongLines {
			t.Errorf("%s was solved by %s", source, used)
		}
	}
}

func TestMovesFunctionsComeToListsOfAmounts(t *testing.T) {
	t.Parallel()
	const last = 60
	g := grammar{
		'X': {"k", "k * k", "2 * k", "k * k + 1", "61 - k", "k + 2"},
		'G': {"heap", "math.sqrt(heap)", "top", "heap + 2", "heap / 2", "math.floor(heap ^ 0.5) + 1", "heap - 1", "3 * heap", "heap % 7", "70 - heap"},
		'T': {"X <= G", "G >= X", "X < G", "X <= G and k % 3 ~= 0", "X >= G", "X == G", "k % 2 == 1"},
		'A': {"list[#list + 1] = X", "table.insert(list, X)", "list[k] = X", "if k % 3 ~= 1 then list[#list + 1] = X end", "list[1] = X", "list[#list + 1] = heap", "list[#list + 1] = #list + 2"},
		'L': {
			"for k = 1, G do A end", "local k = 1 while T and k < 70 do A k = k + 1 end", "for k = 1, 30 do if T then A end end", "for k = 1, 30 do if X > G then break end A end",
			"for _, k in ipairs{1, 4, 2, 9, 30} do if T then A else return list end end", "for k = 1, G do A end A", "for k = G, 40 do A end",
		},
	}
	lab, found := newHookLab(t), 0
	for seed := range uint64(500) {
		source := g.expand(rand.New(rand.NewPCG(seed, 3)), "return nim.rules{moves = function(heap) local list, top, k = {}, math.floor(heap), 7 L return list end}", 9)
		r := lab.rules(source)
		amounts, ok := r.Moves.Code.(simpler.AmountLister).Amounts(lab.job, last)
		for heap := 1; ok && heap <= last; heap++ {
			moves, err := r.ListedMoves(lab.job, heap)
			fitting, _ := slices.BinarySearch(amounts, heap+1)
			if err != nil || !slices.EqualFunc(moves, amounts[:fitting], func(m game.HeapMove, amount int) bool { return m.Count == amount }) {
				t.Fatalf("at heap %d: got %v, want %v, %v, under\n%s", heap, amounts[:fitting], moves, err, source)
			}
		}
		if ok {
			found++
		}
	}
	if _, ok := lab.rules("return nim.rules('squares')").Moves.Code.(simpler.AmountLister).Amounts(lab.job, last); !ok || found < 50 {
		t.Errorf("squares: %v; and only %d random functions came to a list", ok, found)
	}
}

// A lead starts in a short cell. With one token to take at a time, it is the points of a move just if the tokens are odd.
func TestLeadsOutgrowShortCells(t *testing.T) {
	t.Parallel()
	lab := newHookLab(t)
	for _, points := range []int{1<<30 - 2, 1<<30 - 1, 1 << 31, -1 << 30, 1 << 52} {
		a := solve.NewAnalyzer(lab.rules(fmt.Sprintf("return nim.rules{heaps = {70, 71}, moves = {1}, points = function() return %d end}", points)))
		g, _ := a.Rules.Begin(lab.job, a.Rules.Start, 1)
		if got, err := a.Answer(lab.job, g, solve.AskMargin); err != nil || got.Value != points {
			t.Errorf("got %d, %v; want %d", got.Value, err, points)
		}
	}
}
