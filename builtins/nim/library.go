// Package nim binds games, rules and opponents to Lua. The bindings are thin: they
// unpack arguments, call the plain Go of the engine, and push the results.
package nim

import (
	_ "embed" // for the types of the meta file
	"errors"
	"io"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/bind"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/copies"
	"nimlab/builtins/hook"
	"nimlab/builtins/lab"
	"nimlab/builtins/nim/analysis"
	"nimlab/builtins/nim/proofs"
	"nimlab/builtins/nim/scripted"
	"nimlab/builtins/numbers"
	"nimlab/builtins/present/play"
	"nimlab/builtins/present/plot"
)

// UserAccess is what only the user's own Lua may use. Sandboxes have none.
type UserAccess interface {
	// Console is where the user types and reads.
	Console() play.Console
	// Entrants finds opponents by name, or by folder. They run in worker processes, until they are closed.
	Entrants(job *limits.Job, name string, options lab.EntryOptions) ([]arena.Entrant, error)
	// CopyFinder finds the scripts of a class that are copies.
	CopyFinder() copies.Finder
	// ReadAssignment loads an assignment's file.
	ReadAssignment(job *limits.Job, file string) (*lab.Assignment, error)
	// ReadData returns the value in a file of plain data. It refuses a file that holds any other Lua.
	ReadData(job *limits.Job, file string) (lua.LValue, error)
	// WriteFile writes a file whole, or not at all.
	WriteFile(name string, write func(io.Writer) error) error
	// WritePicture writes a chart as the end of the file's name says.
	WritePicture(name string, chart *plot.Chart) error
}

// Library is nimlab's builtins in one Lua state.
type Library struct {
	*scripted.Interpreter
	user UserAccess // nil in a sandbox
}

// catalog is set by init, since the functions in it refer back to it.
var catalog bind.Catalog

func init() {
	catalog = slices.Concat([]*bind.Section{&nimSection, &gameSection, hook.ViewSection(&gameSection), &rulesSection, &opponentSection},
		analysis.MisereSections, proofs.Sections, lessonSections, numbers.Sections)
}

// Catalog returns the declaration of every builtin.
func Catalog() bind.Catalog { return catalog }

//go:embed types.lua
var tableTypes string

// Meta is a file from which the Lua language server learns the builtins.
func Meta() string { return tableTypes + catalog.Annotations() }

// Install adds the builtins to a Lua state. user is nil for a sandbox.
func Install(state scripted.State, scripts scripted.ScriptFinder, user UserAccess) *Library {
	l := &Library{user: user}
	l.Interpreter = scripted.NewInterpreter(state, bind.Install(state, catalog, l), scripts)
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

var _ proofs.Library = (*Library)(nil)

// FileWriter implements proofs.Library.
func (*Library) FileWriter(c bind.Call) func(string, func(io.Writer) error) error {
	return needUser(c).WriteFile
}
