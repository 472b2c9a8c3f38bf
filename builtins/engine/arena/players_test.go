package arena

import (
	"errors"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/engine/solve/solvetest"
)

// A stand-in is a player written in Go. pick gets the legal moves of a game.
type standIn struct {
	name   string
	random *rand.Rand
	moved  int // since it was loaded
	pick   picker
}

type picker func(p *standIn, g *game.Game, moves []game.Move) (game.Move, error)

func (p *standIn) Name() string                                             { return p.name }
func (*standIn) Place() string                                              { return "" }
func (*standIn) Start(*limits.Job, *solve.Analyzer, *game.Game, int) error  { return nil }
func (*standIn) Finish(*limits.Job, *solve.Analyzer, *game.Game, int) error { return nil }

func (p *standIn) Choose(job *limits.Job, _ *solve.Analyzer, g *game.Game) (game.MoveRequest, error) {
	moves, err := g.Moves(job)
	if err != nil {
		return game.MoveRequest{}, err
	}
	p.moved++
	move, err := p.pick(p, g, moves)
	return move.Request(), err
}

func (p *standIn) Reseed(seed uint64) { p.random = rand.New(rand.NewPCG(seed, 1)) }
func (*standIn) Output() string       { return "" }
func (*standIn) Unload()              {}

// standInEntrant enters a player whose program is its name, up to any "#".
func standInEntrant(name string, pick picker) Entrant {
	source, _, _ := strings.Cut(name, "#")
	load := func(_ *limits.Job, seed uint64, _ sync.Locker) (Instance, error) {
		p := &standIn{name: name, pick: pick}
		p.Reseed(seed)
		return p, nil
	}
	return Entrant{Name: name, File: name + ".lua", Source: source, Program: source, Apart: true, Load: load}
}

// erring plays "take 1, 2 or 3" perfectly, but for a share of its moves. It errs by chance if
// habit is 0, and else always in the same positions, which habit picks.
func erring(share float64, habit uint64) picker {
	return func(p *standIn, g *game.Game, moves []game.Move) (game.Move, error) {
		random := p.random
		if habit != 0 {
			random = rand.New(rand.NewPCG(habit, uint64(g.Heaps[0])))
		}
		if best := g.Heaps[0] % 4; best > 0 && random.Float64() >= share {
			return moves[best-1], nil
		}
		return moves[random.IntN(len(moves))], nil
	}
}

// failing forfeits wherever it is told to, and elsewhere leaves a multiple of four if it can.
func failing(cause Cause, at func(tokens int) bool) picker {
	return func(p *standIn, g *game.Game, moves []game.Move) (game.Move, error) {
		if at(g.Heaps[0]) {
			return game.Move{}, &Fault{Cause: cause, Err: errors.New(p.name + ".lua:1: it fails")}
		}
		return moves[max(0, g.Heaps[0]%4-1)], nil
	}
}

func declaredReason(g *game.Game) string { return g.Reason }

func always(int) bool { return true }

func pickFirst(_ *standIn, _ *game.Game, moves []game.Move) (game.Move, error) { return moves[0], nil }

func pickAtRandom(p *standIn, _ *game.Game, moves []game.Move) (game.Move, error) {
	return moves[p.random.IntN(len(moves))], nil
}

func examOf(t *testing.T, spec game.Spec) Exam {
	t.Helper()
	start := solvetest.Start(t, spec)
	return Exam{Analyzer: solve.NewAnalyzer(start.Rules), Start: start}
}
