package scripted

import (
	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/lab"
)

// Oracle answers questions about the game that an opponent has been handed.
type Oracle func(*limits.Job, *game.Game, solve.Question) (solve.Answer, error)

// Handle is a game as Lua holds it. g:take points it at the next one.
type Handle struct {
	*game.Game
	Analyzer *solve.Analyzer
	// Oracle is set for the game in an opponent's hand, and those that follow from it.
	Oracle Oracle
}

// Current returns the game as it now stands, for a hook that finds the handle outside itself.
func (h *Handle) Current() *game.Game { return h.Game }

// WrapGame makes a Lua value of a game. The oracle may be nil.
func (in *Interpreter) WrapGame(a *solve.Analyzer, g *game.Game, oracle Oracle) lua.LValue {
	return in.Wrap("Game", &Handle{g, a, oracle})
}

// Excuse marks an error of the rules in an opponent's hand as not its fault.
func (h *Handle) Excuse(err error) error {
	if game.IsRulesError(err) && h.Oracle != nil {
		return &arena.Blameless{Err: err}
	}
	return err
}

// Asked returns the game as a question takes it.
func (h *Handle) Asked() lab.Game { return lab.Game{Analyzer: h.Analyzer, Start: h.Game} }
