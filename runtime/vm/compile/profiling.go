package compile

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"nimlab/runtime/vm/thread"
)

// reportToProfile returns a call, to go before a statement, that tells the profile which line has
// been reached. Code that is compiled without a profile has nothing added, and so pays nothing.
func (w *rewriter) reportToProfile(line int) ast.Stmt {
	measured := w.profile
	record := measured.Declare(w.chunk.Name, line+w.chunk.FirstLine-1, w.functionLine, w.chunk.Line)
	reach := &lua.LFunction{IsG: true, GFunction: func(*lua.LState) int { return 0 }}
	(&thread.Builtin{Shortcut: func(t *thread.Thread, _ []lua.LValue) lua.LValue {
		if t.Job().Profile == measured { // a function can outlive the job that it was compiled for
			measured.Reach(record)
		}
		return lua.LNil
	}}).Mark(reach)
	return at(&ast.FuncCallStmt{Expr: at(&ast.FuncCallExpr{Func: w.tags.placeholder(reach, line)}, line)}, line)
}
