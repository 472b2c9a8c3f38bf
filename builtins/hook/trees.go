package hook

import (
	"nimlab/builtins/engine/game"
	"nimlab/runtime/vm/native"
)

// Trees is the hooks of some rules that run natively, as plain data that gob can
// carry. A tree is nil where there is no such hook, or where it is interpreted.
type Trees struct {
	Moves, Test, Options, Allow, Valid, Points, Judge, Formula *native.Tree
}

// TreesOf returns the trees of some hooks, as their upvalues now stand.
func TreesOf(h *game.Hooks) Trees {
	trees := Trees{
		Moves: hookTree(h.Moves), Options: hookTree(h.Options), Allow: hookTree(h.Allow), Valid: hookTree(h.Valid),
		Points: hookTree(h.Points), Judge: hookTree(h.Judge), Formula: hookTree(h.Formula),
	}
	if h.Test != nil {
		trees.Test = codeTree(h.Test.Code)
	}
	return trees
}

func hookTree[F any](hook *game.Hook[F]) *native.Tree {
	if hook == nil {
		return nil
	}
	return codeTree(hook.Code)
}

func codeTree(code game.Code) *native.Tree {
	if own, ok := code.(*hookCode); ok {
		return own.Tree()
	}
	return nil
}

// Over returns hooks that run the trees natively, and call the same hook of fallback
// wherever that gives no answer. They keep its IDs and what it says they read.
//
// They need no Lua state and share nothing that changes, so each goroutine or
// process can have a set of its own.
func (t *Trees) Over(fallback game.Hooks) game.Hooks {
	h := game.Hooks{
		Moves:   movesKind.over(t.Moves, fallback.Moves),
		Options: optionsKind.over(t.Options, fallback.Options),
		Allow:   allowKind.over(t.Allow, fallback.Allow),
		Valid:   validKind.over(t.Valid, fallback.Valid),
		Points:  pointsKind.over(t.Points, fallback.Points),
		Judge:   judgeKind.over(t.Judge, fallback.Judge),
		Formula: formulaKind.over(t.Formula, fallback.Formula),
		Test:    fallback.Test,
	}
	if slow := fallback.Test; slow != nil && t.Test != nil {
		code := treeCode(t.Test, func() game.Fields { return 0 })
		h.Test = &game.VectorTest{Run: slow.Run, Native: &nativeTest{code: code}, Arity: slow.Arity, ID: slow.ID, Code: code}
	}
	return h
}

func (k hookKind[F]) over(tree *native.Tree, fallback *game.Hook[F]) *game.Hook[F] {
	if tree == nil || fallback == nil {
		return fallback
	}
	code := treeCode(tree, fallback.Reads)
	return &game.Hook[F]{Run: k.accelerate(code, fallback.Run), ID: fallback.ID, Code: code}
}

func treeCode(tree *native.Tree, reads func() game.Fields) *hookCode {
	return &hookCode{fixed: native.Compile(tree, &hookHost), reads: reads}
}
