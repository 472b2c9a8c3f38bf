package compile

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"nimlab/builtins/base/profile"
	"nimlab/runtime/vm/thread"
)

// A profiler makes code that tells a profile which line it has reached. Code that is
// compiled without one has nothing added, and so pays nothing.
type profiler struct {
	profile  *profile.Profile
	chunk    *Chunk
	function int // the first line of the function being rewritten, or 0
}

// before returns the call that goes before a statement on some line.
func (p *profiler) before(line int, tags *tags) ast.Stmt {
	shift, function := p.chunk.FirstLine-1, p.function
	if function > 0 {
		function += shift
	}
	record := p.profile.Declare(p.chunk.Name, line+shift, function, p.chunk.Line)
	reach := &lua.LFunction{IsG: true, GFunction: func(*lua.LState) int { return 0 }}
	(&thread.Builtin{Shortcut: func(t *thread.Thread, _ []lua.LValue) lua.LValue {
		if t.Job().Profile == p.profile { // a function can outlive the job that it was compiled for
			p.profile.Reach(record)
		}
		return lua.LNil
	}}).Mark(reach)
	return at(&ast.FuncCallStmt{Expr: at(&ast.FuncCallExpr{Func: tags.placeholder(reach, line)}, line)}, line)
}
