package arena

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
	"nimlab/builtins/engine/game"
)

// gamesByPair plays a tournament, and lists its games by who moved first and second.
func gamesByPair(t *testing.T, names ...string) map[[2]string][]Record {
	t.Helper()
	pickers := map[string]picker{
		"chancy": pickAtRandom, "dicey": pickAtRandom, "late": pickAtRandom, "plain": pickFirst,
		"counting": func(p *standIn, _ *game.Game, moves []game.Move) (game.Move, error) {
			return moves[p.moved%len(moves)], nil
		},
		"slow": func(p *standIn, g *game.Game, moves []game.Move) (game.Move, error) {
			if p.random.IntN(4) == 0 {
				return game.Move{}, &Fault{Cause: TimeLimit, Err: limits.Overtime(time.Second)}
			}
			return pickAtRandom(p, g, moves)
		},
	}
	exam := examOf(t, game.Spec{Start: game.Heaps{20}})
	tournament := Tournament{Analyzer: exam.Analyzer, Start: exam.Start, RulesText: "Rules.", Reason: declaredReason, Games: 3, Seed: 9}
	for _, name := range names {
		tournament.Entrants = append(tournament.Entrants, standInEntrant(name, pickers[name]))
	}
	report := testkit.Must(tournament.Run(limits.NewJob(t.Context())))(t)
	if first := report.Games[0]; first.First != names[0] || first.Second != names[1] || len(report.Games) != 3*len(names)*(len(names)-1) {
		t.Errorf("%v: %d games, and the first is %s against %s", names, len(report.Games), first.First, first.Second)
	}
	games := map[[2]string][]Record{}
	for _, g := range report.Games {
		pair := [2]string{g.First, g.Second}
		g.ID = 0
		games[pair] = append(games[pair], g)
	}
	return games
}

func TestOrderOfEntrantsChangesNoGame(t *testing.T) {
	names, random := []string{"chancy", "counting", "dicey", "plain", "slow"}, rand.New(rand.NewPCG(3, 4))
	want := gamesByPair(t, names...)
	for range 10 {
		random.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
		if !reflect.DeepEqual(gamesByPair(t, names...), want) {
			t.Fatalf("the order %v gives other games", names)
		}
	}
}

func TestLateEntrantChangesNoOtherGame(t *testing.T) {
	with := gamesByPair(t, "late", "plain", "dicey", "counting", "chancy", "slow")
	for pair, want := range gamesByPair(t, "chancy", "counting", "dicey", "plain", "slow") {
		if !reflect.DeepEqual(with[pair], want) {
			t.Errorf("the games of %v changed", pair)
		}
	}
}

func hold(t *testing.T, tokens, games int, seed int64, entrants ...Entrant) *Report {
	t.Helper()
	exam := examOf(t, game.Spec{Start: game.Heaps{tokens}})
	return testkit.Must(Tournament{Entrants: entrants, Analyzer: exam.Analyzer, Start: exam.Start, RulesText: "Rules.", Reason: declaredReason, Games: games, Seed: seed}.Run(limits.NewJob(t.Context())))(t)
}

func rowOf(r *Report, name string) Standing {
	return r.Standings[slices.IndexFunc(r.Standings, func(s Standing) bool { return s.Name == name })]
}

// stored is a report as it opens after it has been saved.
func stored(t *testing.T, r *Report) *Report {
	t.Helper()
	var saved strings.Builder
	testkit.Check(t, r.WriteJSON(&saved))
	return testkit.Must(ReadReport(saved.String()))(t)
}

func TestEntrantsWhoNeverMoveAreSetAside(t *testing.T) {
	t.Parallel()
	sound := []Entrant{standInEntrant("good", erring(0, 1)), standInEntrant("fair", erring(0.5, 0)), standInEntrant("plain", pickFirst)}
	unloadable, inProcess := standInEntrant("typo", nil), standInEntrant("function", failing(ScriptError, always))
	unloadable.Load = func(*limits.Job, uint64, sync.Locker) (Instance, error) {
		return nil, &Fault{Cause: NotLoaded, Err: errors.New("typo.lua:1: syntax error")}
	}
	inProcess.Program = ""
	loops := 0
	looper := standInEntrant("looper", failing(TimeLimit, func(int) bool { loops++; return true }))
	broken := []Entrant{unloadable, inProcess, looper, standInEntrant("error#1", failing(ScriptError, always)), standInEntrant("error#2", failing(ScriptError, always))}

	want, got := stored(t, hold(t, 21, 10, 1, sound...)), stored(t, hold(t, 21, 10, 1, slices.Concat(broken[:2], sound, broken[2:])...))
	if !reflect.DeepEqual(got.Standings[:len(sound)], want.Standings) || !reflect.DeepEqual(got.Games, want.Games) || !*got.ClearLead {
		t.Errorf("got the rows %+v, want %+v with the same games", got.Standings, want.Standings)
	}
	for _, row := range got.Standings[len(sound):] {
		if !row.SetAside || row.Games() > 0 || row.Rank != nil || row.Rating != nil || row.Cause == "" || !strings.HasPrefix(row.Example, row.Name+".lua:1:") {
			t.Errorf("got %+v", row)
		}
	}
	if loops != mostBrokenLimits {
		t.Errorf("the looper was run %d times", loops)
	}
	for _, row := range stored(t, hold(t, 21, 10, 1, append(broken[:1], broken[2:]...)...)).Standings {
		if !row.SetAside || row.Wins > 0 {
			t.Errorf("among broken scripts alone: %+v", row)
		}
	}
}

func TestOneLegalMoveIsEnoughToStayIn(t *testing.T) {
	t.Parallel()
	replier := standInEntrant("replier", failing(IllegalMove, func(tokens int) bool { return tokens != 11 }))
	if row := rowOf(hold(t, 12, 1, 1, replier, standInEntrant("plain", pickFirst)), "replier"); row.SetAside || row.Forfeits != 2 {
		t.Errorf("got %+v", row)
	}
}

func TestIdenticalProgramsTieAndNamesChangeNothing(t *testing.T) {
	t.Parallel()
	// This stands for a script that reads the clock: no seed makes it repeat itself.
	restless := func(_ *standIn, _ *game.Game, moves []game.Move) (game.Move, error) {
		return moves[rand.IntN(len(moves))], nil
	}
	entrants := []Entrant{standInEntrant("other", erring(0.5, 0))}
	for i := range 6 {
		entrants = append(entrants, standInEntrant(fmt.Sprint("restless#", i), restless))
	}
	report := stored(t, hold(t, 21, 10, 1, entrants...))
	for _, e := range entrants[1:] {
		got, want := rowOf(report, e.Name), rowOf(report, "restless#0")
		if got.Name = want.Name; !reflect.DeepEqual(got, want) || got.Games() != 6*20 {
			t.Errorf("%s has %+v, want %+v", e.Name, got, want)
		}
	}

	wins := func(a, b string) int {
		first, second := standInEntrant("one", erring(0.5, 0)), standInEntrant("two", erring(0.6, 0))
		first.Name, second.Name = a, b
		return rowOf(hold(t, 21, 200, 1, first, second), a).Wins
	}
	if a, b := wins("ann", "bob"), wins("zoe", "yan"); a != b {
		t.Errorf("%d wins under one name, and %d under another", a, b)
	}
}

func TestAForfeitCountsAgainstAccuracyInALostPositionToo(t *testing.T) {
	t.Parallel()
	report := hold(t, 12, 1, 1, standInEntrant("zero", failing(IllegalMove, func(tokens int) bool { return tokens%4 == 0 })), standInEntrant("plain", pickFirst))
	if row := rowOf(report, "zero"); *row.Accuracy != 0.75 { // it forfeits at 12, and then wins from 11, 7 and 3
		t.Errorf("got %+v with the accuracy %v", row, *row.Accuracy)
	}
}

// The true rating is that of a tournament with far more starts. Each is a game of Nim
// in which a player errs with some chance, or in some share of the positions.
func TestIntervalsCoverTheTruthInWholeTournaments(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	const players = 6
	exam, tournaments := examOf(t, game.Spec{Start: game.Heaps{5, 6, 7}, Shape: game.Shape{Any: true}}), 30
	for _, byChance := range []bool{false, true} {
		tournament := Tournament{Analyzer: exam.Analyzer, Start: exam.Start, RulesText: "Rules.", Reason: declaredReason, Games: 80}
		for i := range players {
			tournament.Entrants = append(tournament.Entrants, standInEntrant(fmt.Sprint(i), erringAtNim(float64(i+1)/12, uint64(i), byChance)))
		}
		run := func() *Report {
			report := testkit.Must(tournament.Run(limits.NewJob(t.Context())))(t)
			return report
		}
		truth, covered, width := run(), 0, 0
		for seed := range tournaments {
			tournament.Games, tournament.Seed = DefaultGames, int64(seed+1)
			for _, row := range run().Standings {
				if rating := *rowOf(truth, row.Name).Rating; *row.RatingLow <= rating && rating <= *row.RatingHigh {
					covered++
				}
				width += *row.RatingHigh - *row.RatingLow
			}
		}
		share, width := float64(covered)/float64(players*tournaments), width/(players*tournaments)
		t.Logf("by chance %t: %.3f covered, %d wide", byChance, share, width)
		if share < 0.92 || width > 250 {
			t.Errorf("by chance %t: the intervals cover %.3f of the true ratings, and are %d wide", byChance, share, width)
		}
	}
}

func erringAtNim(share float64, habit uint64, byChance bool) picker {
	return func(p *standIn, g *game.Game, moves []game.Move) (game.Move, error) {
		random := p.random
		if !byChance {
			random = rand.New(rand.NewPCG(habit, uint64(g.Heaps[0]<<16|g.Heaps[1]<<8|g.Heaps[2])))
		}
		best := slices.IndexFunc(moves, func(m game.Move) bool { return m.To[0]^m.To[1]^m.To[2] == 0 })
		if best >= 0 && random.Float64() >= share {
			return moves[best], nil
		}
		return moves[random.IntN(len(moves))], nil
	}
}

func TestALeadIsCalledClearOnlyIfItIs(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	falseLeads := 0
	for seed := range int64(100) {
		if *hold(t, 21, 10, seed, standInEntrant("a", erring(0.4, 0)), standInEntrant("b", erring(0.4, 0))).ClearLead {
			falseLeads++
		}
	}
	if falseLeads > 5 {
		t.Errorf("equal players were told apart in %d tournaments of 100", falseLeads)
	}
	unequal := []Entrant{standInEntrant("good", erring(0, 1)), standInEntrant("plain", pickFirst)}
	if report := hold(t, 21, 10, 1, unequal...); !*report.ClearLead || report.Starts != 10 {
		t.Errorf("got %+v", report.Standings)
	}
	// Four starts give no interval, however often they are played.
	if report := hold(t, 5, 100, 1, unequal...); report.Starts != 4 || report.ClearLead != nil || report.Standings[0].RatingLow != nil || report.Standings[0].Rating == nil {
		t.Errorf("got %d starts, and %+v", report.Starts, report.Standings)
	}
}

func TestInterruptionKeepsWhatWasFinished(t *testing.T) {
	t.Parallel()
	// interruptedAt gives two players, of whom the second presses Ctrl-C at one of its moves.
	interruptedAt := func(move int) (*limits.Job, []Entrant) {
		job, cancel := limits.NewJob(t.Context()).Cancellable()
		t.Cleanup(func() { cancel(nil) })
		entrants := []Entrant{standInEntrant("first", pickFirst), standInEntrant("second", func(p *standIn, _ *game.Game, moves []game.Move) (game.Move, error) {
			if p.moved == move {
				cancel(limits.ErrInterrupted)
			}
			return moves[0], nil
		})}
		return job, entrants
	}
	exam := examOf(t, game.Spec{})
	job, entrants := interruptedAt(20) // each game takes six moves from each
	report, err := Tournament{Entrants: entrants, Analyzer: exam.Analyzer, Start: exam.Start, RulesText: "Rules.", Reason: declaredReason, Games: 10, Fixed: true}.Run(job)
	if !errors.Is(err, limits.ErrInterrupted) || !report.Interrupted || len(stored(t, report).Games) != 3 {
		t.Errorf("got %v, and %+v", err, report)
	}
	job, entrants = interruptedAt(5)
	grades, err := Grading{Entrants: entrants, Exams: []Exam{exam}}.Run(job)
	if !errors.Is(err, limits.ErrInterrupted) || len(grades) != 1 || grades[0].Kept != 6 {
		t.Errorf("got %v, and %+v", err, grades)
	}
}
