package arena

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/solvetest"
)

func pickOrFail(p *standIn, g *game.Game, moves []game.Move) (game.Move, error) {
	if p.random.IntN(12) == 0 {
		return game.Move{}, &Fault{Cause: ScriptError, Err: errors.New("it fails")}
	}
	return pickAtRandom(p, g, moves)
}

// Whatever can happen in a game, the checks for damage must let it pass.
func TestEveryTournamentThatWasPlayedOpensWhole(t *testing.T) {
	t.Parallel()
	for kind, draw := range solvetest.Kinds {
		played := 0
		for seed := range testkit.Rounds(uint64(100)) {
			exam := examOf(t, draw(t, rand.New(rand.NewPCG(seed, 7))))
			if exam.Start.Over() {
				continue
			}
			entrants := []Entrant{standInEntrant("chancy", pickAtRandom), standInEntrant("plain", pickFirst), standInEntrant("frail", pickOrFail)}
			tournament := Tournament{Entrants: entrants, Analyzer: exam.Analyzer, Start: exam.Start, RulesText: "Rules.", Reason: declaredReason, Games: 4, Seed: int64(seed)}
			var stored, again strings.Builder
			testkit.Check(t, testkit.Must(tournament.Run(limits.NewJob(t.Context())))(t).WriteJSON(&stored))
			opened, err := ReadReport(stored.String())
			if err != nil {
				t.Fatalf("%s, seed %d: %v", kind, seed, err)
			}
			testkit.Check(t, opened.WriteJSON(&again))
			if again.String() != stored.String() {
				t.Fatalf("%s, seed %d: it was stored as\n%s\nand opens as\n%s", kind, seed, &stored, &again)
			}
			played++
		}
		if played < testkit.Rounds(30) {
			t.Errorf("%s: only %d tournaments were played", kind, played)
		}
	}
}
