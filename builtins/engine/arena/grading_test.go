package arena

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/solvetest"
)

// byDefinition grades a player that goes by the heaps and its seat, with no solver.
type byDefinition struct {
	job           *limits.Job
	choose        func(g *game.Game, moves []game.Move) game.Move
	won           map[string]bool
	notLost, kept int
	byChance      float64 // kept by random moves, on average
	smallest      int     // tokens at a mistake, or 0
}

// wins visits each game that follows from g once, and says whether the mover wins g.
func (d *byDefinition) wins(g *game.Game) bool {
	key := fmt.Sprint(g.Heaps, g.Turn)
	if g.Over() {
		return int(g.Winner) == g.Turn
	}
	if won, known := d.won[key]; known {
		return won
	}
	after := func(m game.Move) *game.Game {
		next, _ := g.Play(d.job, m)
		return next
	}
	moves, _ := g.Moves(d.job)
	winning := 0
	for _, m := range moves {
		if !d.wins(after(m)) {
			winning++
		}
	}
	won := winning > 0
	d.byChance += float64(winning) / float64(len(moves))
	d.won[key] = won
	if won {
		d.notLost++
		if !d.wins(after(d.choose(g, moves))) {
			d.kept++
		} else if d.smallest == 0 || g.Heaps.Tokens() < d.smallest {
			d.smallest = g.Heaps.Tokens()
		}
	}
	return won
}

func TestGradesAndVerificationsFollowTheDefinition(t *testing.T) {
	job, random := limits.NewJob(t.Context()), rand.New(rand.NewPCG(1, 2))
	for round := range 40 {
		spec := solvetest.SmallRules(random)
		exam := examOf(t, spec)
		choose := func(g *game.Game, moves []game.Move) game.Move {
			return moves[seedOf(round, g.Heaps, g.Turn)>>32%uint64(len(moves))]
		}
		entrants := []Entrant{standInEntrant("any", func(_ *standIn, g *game.Game, moves []game.Move) (game.Move, error) {
			return choose(g, moves), nil
		})}
		want := &byDefinition{job: job, choose: choose, won: map[string]bool{}}
		swapped, _ := game.New(job, exam.Start.Rules, exam.Start.SwapSeats())
		want.wins(exam.Start)
		want.wins(swapped)

		grades := testkit.Must(Grading{Entrants: entrants, Exams: []Exam{exam}, WithChance: true}.Run(job))(t)
		got := grades[0]
		if got.NotLost != want.notLost || got.Kept != want.kept || 2*got.Positions != len(want.won) || len(got.Mistakes) != min(got.Wrong, keptMistakes) {
			t.Fatalf("%+v: got %+v, want %d of %d kept in %d tries", spec, got, want.kept, want.notLost, len(want.won))
		}
		if want.notLost > 0 && math.Abs(got.Chance-want.byChance/float64(want.notLost)) > 1e-9 {
			t.Fatalf("%+v: chance scores %v, want %v of %d", spec, got.Chance, want.byChance, want.notLost)
		}
		v, err := Verify(job, entrants, exam, 0, 1)
		if err != nil || (v.Mistake == nil) != (want.smallest == 0) {
			t.Fatalf("%+v: verify gave %+v, %v", spec, v, err)
		}
		if v.Mistake != nil && (v.Mistake.Game.Heaps.Tokens() != want.smallest || got.Mistakes[0].Game.Heaps.Tokens() != want.smallest) {
			t.Fatalf("%+v: mistakes at %v and %v, want %d tokens", spec, v.Mistake.Game, got.Mistakes[0].Game, want.smallest)
		}
	}
}

func TestLoopingCostsAFewLimits(t *testing.T) {
	for name, c := range map[string]struct {
		loopsAt                 func(tokens int) bool
		score                   float64
		loops, forfeits, unseen int
	}{
		"always":    {func(int) bool { return true }, 0, 3 + 1, 40, 37},
		"at seven":  {func(tokens int) bool { return tokens == 7 }, 29.0 / 30, 1 + 1, 1, 0},
		"when lost": {func(tokens int) bool { return tokens%4 == 0 }, 0.75, 3 + 3, 10, 7},
	} {
		loops := 0
		looper := standInEntrant("looper", func(_ *standIn, g *game.Game, moves []game.Move) (game.Move, error) {
			if c.loopsAt(g.Heaps[0]) {
				loops++
				return game.Move{}, &Fault{Cause: TimeLimit, Err: limits.Overtime(time.Second)}
			}
			return moves[max(0, g.Heaps[0]%4-1)], nil
		})
		exam := examOf(t, game.Spec{Start: game.Heaps{40}})
		grades := testkit.Must(Grading{Entrants: []Entrant{looper}, Exams: []Exam{exam, exam}}.Run(limits.NewJob(t.Context())))(t)
		if g := grades[0]; g.Score() != c.score || loops != c.loops || g.Forfeits != c.forfeits || g.Untried != c.unseen {
			t.Errorf("%s: looped %d times, and got %+v", name, loops, g)
		}
	}
}

func TestDisturbanceIsNobodysFault(t *testing.T) {
	for _, kills := range []int{1, 100} {
		left := kills
		victim := standInEntrant("victim", func(_ *standIn, g *game.Game, moves []game.Move) (game.Move, error) {
			if g.Heaps[0] == 5 && left > 0 {
				left--
				return game.Move{}, &Disturbance{errors.New("killed")}
			}
			return moves[max(0, g.Heaps[0]%4-1)], nil
		})
		grades, err := Grading{Entrants: []Entrant{victim}, Exams: []Exam{examOf(t, game.Spec{})}}.Run(limits.NewJob(t.Context()))
		if _, gaveUp := errors.AsType[*Disturbance](err); gaveUp != (kills > mostDisturbances) || err == nil && grades[0].Score() != 1 {
			t.Errorf("after %d kills: %+v, %v", kills, grades, err)
		}
	}
}

func TestAGradeCountsEveryForfeitAndIgnoresTheName(t *testing.T) {
	t.Parallel()
	entrants := []Entrant{
		standInEntrant("zero", failing(IllegalMove, func(tokens int) bool { return tokens%4 == 0 })),
		standInEntrant("random", pickAtRandom), standInEntrant("other text", pickAtRandom),
	}
	grades, err := Grading{Entrants: entrants, Exams: []Exam{examOf(t, game.Spec{})}}.Run(limits.NewJob(t.Context()))
	if err != nil || grades[0].Score() != 0.75 || grades[0].Forfeits != 3 || grades[1].Score() != grades[2].Score() {
		t.Errorf("got %+v, %v", grades, err)
	}
}

func TestALargeGameIsVerifiedOnASample(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	job, exam := limits.NewJob(t.Context()), examOf(t, game.Spec{Start: game.Heaps{1e12}})
	verify := func(exam Exam, sample int, wrongAt func(tokens int) bool) Verification {
		v := testkit.Must(Verify(job, []Entrant{standInEntrant("mine", failing(ScriptError, wrongAt))}, exam, sample, 1))(t)
		return v
	}
	never := func(int) bool { return false }
	if v := verify(exam, 0, never); !v.Sampled || v.Perfect() || v.Mistake != nil || v.Covered != DefaultSample || v.Largest < 1e11 {
		t.Errorf("got %+v", v)
	}
	for _, from := range []int{1, 100, 1e6, 1e11} { // a script that fails only among the lost positions of one size
		v := verify(exam, 0, func(tokens int) bool { return tokens%4 == 0 && from <= tokens && tokens < 10*from })
		if v.Mistake == nil {
			t.Errorf("no failure was found from %d tokens up", from)
		}
	}
	small := examOf(t, game.Spec{Start: game.Heaps{50}})
	if whole, part := verify(small, 50, never), verify(small, 20, never); !whole.Perfect() || whole.Covered != 50 || !part.Sampled || part.Covered != 20 {
		t.Errorf("got %+v and %+v", whole, part)
	}
}
