// Package nim binds games, rules and opponents to Lua. The bindings are thin: they
// unpack arguments, call the plain Go of the engine, and push the results.
package nim

import (
	_ "embed" // for the types of the meta file
	"errors"
	"io"
	"slices"
	"time"
	"weak"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/bind"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/numbers"
	"nimlab/builtins/present/play"
)

// ScriptFinder finds scripts.
type ScriptFinder interface {
	// Load runs a script in a sandbox of its own. params follow any that name has after a colon.
	Load(job *limits.Job, name string, params []any, want Kind) (*Script, error)
	// MoveTime is how long an opponent in this process may take.
	MoveTime() time.Duration
}

// UserAccess is what only the user's own Lua may use. Sandboxes have none.
type UserAccess interface {
	Console() play.Console
	// Entrants finds opponents by name, or by folder. Script files run in worker processes, until done is called.
	Entrants(name string, noSolver bool) (entrants []arena.Entrant, done func(), err error)
	WriteFile(name string, write func(io.Writer) error) error
}

// Library is nimlab's builtins in one Lua state.
type Library struct {
	*bind.Binder
	// Origin tells this state's functions from those of other scripts.
	Origin string

	scripts ScriptFinder
	user    UserAccess // nil in a sandbox
	hookIDs map[weak.Pointer[lua.LFunction]]int
}

// catalog is set by init, since the functions in it refer back to it.
var catalog bind.Catalog

func init() {
	catalog = slices.Concat([]*bind.Section{&nimSection, &gameSection, &viewSection, &rulesSection, &opponentSection},
		misereSections, proofSections, lessonSections, numbers.Sections)
}

// Catalog returns the declaration of every builtin.
func Catalog() bind.Catalog { return catalog }

//go:embed types.lua
var tableTypes string

// Meta is a file from which the Lua language server learns the builtins.
func Meta() string { return tableTypes + catalog.Annotations() }

// Install adds the builtins to a Lua state. user is nil for a sandbox.
func Install(state bind.Lua, scripts ScriptFinder, user UserAccess) *Library {
	l := &Library{scripts: scripts, user: user, hookIDs: map[weak.Pointer[lua.LFunction]]int{}}
	l.Binder = bind.Install(state, catalog, l)
	return l
}

// libraryOf returns the library of the state that makes a call.
func libraryOf(c bind.Call) *Library { return c.Owner.(*Library) }

// needUser returns what only the user's own Lua may use, and fails in a sandbox.
func needUser(c bind.Call) UserAccess {
	if libraryOf(c).user == nil {
		c.Check(errors.New("opponents and rules cannot use this; it works at the prompt and in nimlab FILE.lua"))
	}
	return libraryOf(c).user
}
