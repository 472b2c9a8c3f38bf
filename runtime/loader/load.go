package loader

import (
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"strconv"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/bind"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/nim"
	"nimlab/runtime/vm"
)

// World is what loaded scripts share.
type World struct {
	// Stdout takes what they print, with escape codes spelt out.
	Stdout io.Writer
	// Time is how long each may take to load, and an opponent to move.
	Time time.Duration
}

// Loader is a nim.ScriptFinder.
type Loader struct {
	*World
	// Disk lets it read files. Without it, only bundled scripts are found.
	Disk bool
	// Seed draws the seed of each script's random stream.
	Seed func() uint64

	depth int // of scripts that are loading one another
}

// MoveTime implements nim.ScriptFinder.
func (l *Loader) MoveTime() time.Duration { return l.Time }

// Load implements nim.ScriptFinder.
func (l *Loader) Load(job *limits.Job, name string, params []any, want nim.Kind) (*nim.Script, error) {
	isFile := l.Disk && onDisk(name) != ""
	if !isFile && game.LooksOctal(name) && want != nim.OpponentKind {
		code, err := game.ParseOctal(name)
		if err == nil && len(params) > 0 {
			err = errors.New("an octal code takes no parameters")
		}
		if err != nil {
			return nil, err
		}
		rules, err := game.NewRuleset(game.Spec{Name: code.String(), Shape: game.Shape{Octal: code}})
		return &nim.Script{Analyzer: solve.NewAnalyzer(rules)}, err
	}
	if !isFile {
		short, named, err := SplitParams(name)
		if err != nil {
			return nil, err
		}
		name, params = short, append(named, params...)
	}
	file, err := Find(name, l.Disk)
	if err != nil {
		return nil, err
	}
	chunk, err := vm.Compile(job, file.Source)
	if err != nil {
		return nil, err
	}
	return l.Run(job, file, chunk, params, want)
}

// plainWriter keeps a stranger's text from steering the terminal.
type plainWriter struct{ *World }

func (w plainWriter) Write(content []byte) (int, error) {
	_, err := io.WriteString(w.Stdout, text.Plain(string(content)))
	return len(content), err
}

// Run runs a compiled script in a new sandbox.
func (l *Loader) Run(job *limits.Job, file *File, chunk *vm.Chunk, params []any, want nim.Kind) (*nim.Script, error) {
	const deepest = 20
	if len(params) > 0 && !chunk.ReadsArguments() {
		return nil, fmt.Errorf("%s takes no parameters", file.Stem())
	}
	if l.depth > deepest {
		return nil, errors.New("scripts load one another without end")
	}
	var library *nim.Library
	machine := vm.New(vm.Config{Stdout: plainWriter{l.World}, Seed: l.Seed(), Module: func(job *limits.Job, name string) (*vm.Chunk, error) {
		source, err := file.module(name)
		if err != nil {
			return nil, err
		}
		library.Origin = digest(library.Origin, source.Text)
		return vm.Compile(job, source)
	}})
	library = nim.Install(machine, &Loader{World: l.World, Seed: machine.Draw, depth: l.depth + 1}, nil)
	name := joinParams(file.Stem(), params)
	library.Origin = digest(name, file.Text)

	var results []lua.LValue
	err := job.Timed(l.Time, func(job *limits.Job) (err error) {
		results, err = machine.Call(job, machine.Load(chunk), nim.Params(params)...)
		return err
	})
	if err != nil {
		return nil, err
	}
	script, err := library.Interpret(text.Line(name, 200), append(results, lua.LNil)[0], want)
	if err != nil {
		return nil, chunk.ErrorAt(lineOf(chunk.Text, err), err)
	}
	if script.Opponent != nil {
		script.Opponent.Bundled = file.Bundled()
	}
	return script, nil
}

func digest(before, text string) string {
	hash := fnv.New64a()
	fmt.Fprint(hash, before, "\x00", text)
	return strconv.FormatUint(hash.Sum64(), 36)
}

// lineOf finds where a script went wrong in what it returned: the line that sets
// the key at fault, or else its last return.
func lineOf(text string, err error) int {
	key, _ := errors.AsType[*bind.KeyError](err)
	lines := strings.Split(strings.TrimRight(text, " \t\r\n"), "\n")
	set, returned := 0, len(lines)
	for i, line := range lines {
		line, _, _ = strings.Cut(line, "--")
		if strings.HasPrefix(line, "return") {
			returned = i + 1
		}
		if key != nil && sets(line, key.Key) && (set == 0 || set < returned && returned <= i+1) {
			set = i + 1
		}
	}
	if set > 0 {
		return set
	}
	return returned
}

// sets reports whether a line has "key =" in it.
func sets(line, key string) bool {
	for parts := strings.Split(strings.ReplaceAll(line, "==", ""), "="); len(parts) > 1; parts = parts[1:] {
		before, found := strings.CutSuffix(strings.TrimRight(parts[0], " \t\"']"), key)
		if found && (before == "" || strings.ContainsRune(" \t{,;.\"'", rune(before[len(before)-1]))) {
			return true
		}
	}
	return false
}
