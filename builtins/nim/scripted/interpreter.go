// Package scripted makes Go values of what scripts return: rules, opponents and assignments.
// It also calls an opponent's functions, on their clock. It declares no builtin.
package scripted

import (
	"time"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/bind"
	"nimlab/builtins/hook"
)

// ScriptFinder finds scripts.
type ScriptFinder interface {
	// Load runs a script in a sandbox of its own. params follow any that name has after a colon.
	Load(job *limits.Job, name string, params []any, want Kind) (*Script, error)
	// MoveTime is how long an opponent in this process may take.
	MoveTime() time.Duration
}

// State is the Lua state that an Interpreter lives in.
type State interface {
	bind.Lua
	// Seed restarts its random stream.
	Seed(seed uint64)
	// These three speak of the latest Call, which was of fn: where it returned, an
	// error at that line, and why it gave no result.
	ReturnPlace(fn *lua.LFunction) (file string, line int)
	BlameReturn(fn *lua.LFunction, err error) error
	WhyNoResult() string
}

// Interpreter is one Lua state, with the hooks and the opponents that live in it.
type Interpreter struct {
	*bind.Binder
	*hook.Runtime
	state   State
	playing int // how many calls of its opponents are under way
	scripts ScriptFinder
}

// NewInterpreter returns the interpreter of a state that has been given its builtins.
func NewInterpreter(state State, builtins *bind.Binder, scripts ScriptFinder) *Interpreter {
	return &Interpreter{Binder: builtins, Runtime: hook.NewRuntime(builtins), state: state, scripts: scripts}
}

// FindScriptsWith replaces the finder that NewInterpreter was given.
func (in *Interpreter) FindScriptsWith(scripts ScriptFinder) { in.scripts = scripts }

// IsPlaying reports whether a call of one of its opponents is under way.
func (in *Interpreter) IsPlaying() bool { return in.playing > 0 }
