package nim

import "nimlab/builtins/engine/game"

// ForkHooks implements game.Forker.
func (*hookCode) ForkHooks(hooks *game.Hooks, fallback game.Hooks) game.Hooks {
	trees := TreesOf(hooks)
	return trees.Over(fallback)
}
