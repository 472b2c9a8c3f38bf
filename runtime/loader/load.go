package loader

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/bind"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/nim"
	"nimlab/builtins/nim/scripted"
	"nimlab/runtime/vm"
)

// deepestNesting is how many scripts may load one another in a chain.
const deepestNesting = 20

// World is what loaded scripts share.
type World struct {
	// Stdout takes what they print, with escape codes spelt out.
	Stdout io.Writer
	// Time is how long each may take to load, and an opponent to move.
	Time time.Duration
}

// Loader is a scripted.ScriptFinder.
type Loader struct {
	*World
	// Disk lets it read files. Without it, only bundled scripts are found.
	Disk bool
	// Seed draws the seed of each script's random stream.
	Seed func() uint64
	// Caller, if not nil, returns the file whose Lua is asking for a script, or "".
	Caller func() string
	// Required, if not nil, is told the file of each module that a script requires.
	Required func(file string)

	parent *sandbox // of the script that this loader serves, or nil for the user's
}

// ResultError reports a script that ran to its end, but returned the wrong thing.
type ResultError struct{ Err error }

func (e *ResultError) Error() string { return e.Err.Error() }
func (e *ResultError) Unwrap() error { return e.Err }

// MoveTime implements scripted.ScriptFinder.
func (l *Loader) MoveTime() time.Duration { return l.Time }

// Load implements scripted.ScriptFinder.
func (l *Loader) Load(job *limits.Job, name string, params []any, want scripted.Kind) (*scripted.Script, error) {
	isOctal := func() bool {
		return want != scripted.OpponentKind && game.LooksOctal(name) && (!l.Disk || OnDisk(name) == "")
	}
	if isOctal() {
		return loadOctal(name, params, isOctal)
	}
	file, err := l.find(name, want)
	if err != nil {
		return nil, err
	}
	if err := job.CheckBundledOpponents(); err != nil && file.Bundled() {
		return nil, err
	}
	chunk, err := vm.Compile(job, file.Source)
	if err != nil {
		return nil, err
	}
	file.Params = append(file.Params, params...)
	box := l.newSandbox(file)
	box.inputs.note(lookup{name: name}, func() bool {
		again, err := findWithParams(name, l.Disk)
		return err == nil && again.Source == file.Source
	})
	return box.run(job, chunk, want)
}

func loadOctal(name string, params []any, stillOctal func() bool) (*scripted.Script, error) {
	code, err := game.ParseOctal(name)
	if err != nil {
		return nil, err
	}
	if len(params) > 0 {
		return nil, errors.New("an octal code takes no parameters")
	}
	analyzer, err := solve.FromSpec(game.Spec{Name: code.String(), Shape: game.Shape{Octal: code}})
	if err != nil {
		return nil, err
	}
	return &scripted.Script{Analyzer: analyzer, Repeatable: stillOctal}, nil
}

// find finds a script. A user's euclid.lua that asks for the rules "euclid" means the
// bundled ones, and not itself, as it would by "euclid.lua" or "./euclid".
func (l *Loader) find(name string, want scripted.Kind) (*File, error) {
	file, err := findWithParams(name, l.Disk)
	if err != nil || file.Embedded || want != scripted.RulesKind || l.Caller == nil || !SameFile(file.Name, l.Caller()) {
		return file, err
	}
	if bare, _, _ := strings.Cut(name, ":"); strings.ContainsAny(bare, `./\`) {
		return file, nil
	}
	bundled, err := findWithParams(name, false)
	if err != nil || !strings.HasPrefix(bundled.Name, "scripts/rules/") {
		return file, nil //nolint:nilerr // with no bundled rules of that name, it does mean itself
	}
	return bundled, nil
}

// Run runs a file, which has been compiled, in a new sandbox.
func (l *Loader) Run(job *limits.Job, file *File, chunk *vm.Chunk, want scripted.Kind) (*scripted.Script, error) {
	return l.newSandbox(file).run(job, chunk, want)
}

// A sandbox is the Lua state of one loaded script.
type sandbox struct {
	loader  *Loader
	file    *File
	depth   int     // of scripts that have loaded one another
	inputs  *inputs // shared with the scripts that it loads
	machine *vm.VM
	library *nim.Library
}

func (l *Loader) newSandbox(file *File) *sandbox {
	box := &sandbox{loader: l, file: file, inputs: &inputs{lookups: map[lookup]func() bool{}}}
	if l.parent != nil {
		box.depth, box.inputs = l.parent.depth+1, l.parent.inputs
	}
	box.machine = vm.New(vm.Config{Stdout: plainWriter{l.World}, Seed: l.Seed(), Module: box.require, Drew: func(uint64) { box.inputs.random = true }})
	box.library = nim.Install(box.machine, &Loader{World: l.World, Seed: box.machine.SeedForAnother, parent: box}, nil)
	return box
}

func (box *sandbox) run(job *limits.Job, chunk *vm.Chunk, want scripted.Kind) (*scripted.Script, error) {
	file := box.file
	if chunk.IsEmpty {
		return nil, &ResultError{chunk.Emptiness()}
	}
	if len(file.Params) > 0 && !chunk.ReadsArguments() {
		return nil, fmt.Errorf("%s takes no parameters", file.Stem())
	}
	if box.depth > deepestNesting {
		return nil, errors.New("scripts load one another without end")
	}
	var results []lua.LValue
	err := job.Timed(box.loader.Time, func(job *limits.Job) (err error) {
		results, err = box.machine.Call(job, box.machine.Load(chunk), scripted.Params(file.Params)...)
		return err
	})
	if err != nil {
		return nil, err
	}
	script, err := box.library.ReadScript(job, text.Line(file.DisplayName(), 200), append(results, lua.LNil)[0], want)
	if err != nil {
		return nil, chunk.ErrorAt(faultyLine(chunk, err), &ResultError{err})
	}
	if script.Opponent != nil {
		script.Opponent.Bundled = file.Bundled()
	}
	script.Repeatable = box.inputs.unchanged
	return script, nil
}

// faultyLine finds where a script went wrong in what it returned: the line that sets
// the key at fault, or else its last return.
func faultyLine(chunk *vm.Chunk, err error) int {
	if key, ok := errors.AsType[*bind.KeyError](err); ok {
		return cmp.Or(chunk.KeyLine(key.Key), chunk.LastReturnLine())
	}
	return chunk.LastReturnLine()
}

// require compiles a module for the script.
func (box *sandbox) require(job *limits.Job, name string) (*vm.Chunk, error) {
	file := box.file
	module, found := file.Module(name)
	box.inputs.note(lookup{name, file.Name}, func() bool {
		again, foundAgain := file.Module(name)
		return foundAgain == found && again.Text == module.Text
	})
	if !found {
		return nil, file.notFound(name)
	}
	chunk, err := vm.Compile(job, module.Source)
	if module.rival && (err != nil || !box.isModule(job, module, chunk)) { // not even its syntax errors are this script's business
		return nil, cmp.Or(job.Stopped(), fmt.Errorf("module '%s' not found: that file is another entrant", text.Clip(name, 60)))
	}
	if box.loader.Required != nil {
		box.loader.Required(module.Name)
	}
	return chunk, err
}

// isModule runs a file where nothing of it can be seen, and reports whether it gives something other than an opponent.
func (box *sandbox) isModule(job *limits.Job, module Module, chunk *vm.Chunk) bool {
	if chunk.IsData {
		return true
	}
	unseen := &Loader{World: &World{Stdout: io.Discard, Time: box.loader.Time}, Seed: func() uint64 { return 1 }, parent: box}
	_, err := unseen.Run(job, &File{Source: module.Source, Rivals: box.file.Rivals}, chunk, scripted.OpponentKind)
	_, isOther := errors.AsType[*ResultError](err)
	return isOther
}

// plainWriter keeps a stranger's text from steering the terminal.
type plainWriter struct{ *World }

func (w plainWriter) Write(printed []byte) (int, error) {
	_, err := io.WriteString(w.Stdout, text.Plain(string(printed)))
	return len(printed), err
}
