package repl

import (
	"errors"
	"fmt"
	"io"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/runtime/vm"
)

// Shell is what the prompt needs from the host.
type Shell interface {
	// Commands maps the name of each command to whether it can do without arguments.
	Commands() map[string]bool
	// Command runs one command line.
	Command(job *limits.Job, words []string) error
	// Arguments lists what could follow a command, given the start of the word.
	Arguments(command, word string) []string
	// Job runs a job within the limits, so that Ctrl-C stops it.
	Job(job *limits.Job, run func(*limits.Job) error) error
}

// REPL reads commands and Lua, and runs them.
type REPL struct {
	Console *Console
	VM      *vm.VM
	Shell   Shell
}

// ErrReported ends a run whose errors have all been shown.
var ErrReported = errors.New("reported")

// Run reads until the input ends, or says quit. On a pipe, any error on the way
// makes it return ErrReported.
func (r *REPL) Run(job *limits.Job) (failed error) {
	for {
		err := r.entry(job)
		if _, exits := errors.AsType[*vm.Exit](err); exits || job.Err() != nil {
			return err
		}
		if errors.Is(err, errLeave) {
			return failed
		}
		if err != nil && !errors.Is(err, ErrReported) {
			r.Console.Complain(err)
		}
		if err != nil && !r.Console.terminal {
			failed = ErrReported
		}
	}
}

var errLeave = errors.New("leave")

// read reads one line at the prompt, with completion and history.
func (r *REPL) read(job *limits.Job, prompt string) (line string, err error) {
	e, editing := r.Console.source.(*editor)
	if !editing && r.Console.terminal { // here Ctrl-C is a signal
		err = r.Shell.Job(job, func(job *limits.Job) (err error) {
			line, err = r.Console.ReadLine(job, prompt)
			return err
		})
		return line, err
	}
	if editing {
		e.complete.Store(new(r.complete))
		defer e.complete.Store(nil)
	}
	line, err = r.Console.ReadLine(job, prompt)
	if editing && err == nil && strings.TrimSpace(line) != "" {
		_ = e.lines.SaveHistory(line) // a full disk should not stop the prompt
	}
	return line, err
}

func (r *REPL) entry(job *limits.Job) error {
	line, err := r.read(job, "nimlab> ")
	if errors.Is(err, limits.ErrInterrupted) {
		return nil
	} else if err != nil {
		return errLeave
	}
	trimmed := strings.TrimSpace(line)
	switch word := strings.TrimSuffix(strings.ToLower(trimmed), "()"); {
	case word == "quit" || word == "exit":
		return errLeave
	case word == "" || strings.HasPrefix(word, "#!"):
		return nil
	case r.isCommand(trimmed):
		fields, err := Split(trimmed)
		if err != nil {
			return err
		}
		fields[0] = strings.ToLower(fields[0])
		return r.Shell.Command(job, fields)
	case trimmed[0] == '=': // as in lua5.1
		line = trimmed[1:]
	}
	return r.lua(job, vm.Source{Name: "stdin", Text: line, FirstLine: r.Console.lines})
}

// lua reads the rest of a chunk, if it is unfinished, and runs it.
func (r *REPL) lua(job *limits.Job, source vm.Source) error {
	for {
		var unfinished error
		err := r.Shell.Job(job, func(job *limits.Job) error {
			chunk, err := compile(job, source)
			if failure, ok := errors.AsType[*vm.Error](err); ok && failure.Incomplete {
				unfinished = err
				return nil
			} else if err != nil {
				return r.orMisspeltCommand(source.Text, err)
			}
			return r.evaluate(job, chunk)
		})
		if unfinished == nil {
			return err
		}
		line, err := r.read(job, "   ...> ")
		if errors.Is(err, limits.ErrInterrupted) {
			return nil
		} else if err != nil {
			return unfinished
		}
		source.Text += "\n" + line
	}
}

// compile reads text as an expression if it can, and else as statements.
func compile(job *limits.Job, source vm.Source) (*vm.Chunk, error) {
	expression := source
	expression.Text = "return " + source.Text
	chunk, asExpression := vm.Compile(job, expression)
	if asExpression == nil {
		chunk.Text = source.Text // for excerpts
		return chunk, nil
	}
	chunk, err := vm.Compile(job, source)
	first, _ := errors.AsType[*vm.Error](asExpression)
	second, _ := errors.AsType[*vm.Error](err)
	if first != nil && second != nil && first.Incomplete {
		second.Incomplete = true
	}
	return chunk, err
}

func (r *REPL) evaluate(job *limits.Job, chunk *vm.Chunk) error {
	values, err := r.VM.Call(job, r.VM.Load(chunk))
	if err != nil {
		return r.orCalledCommand(chunk.Text, err)
	}
	if chunk.Locals != nil {
		r.Console.Note(fmt.Sprintf("hint: local %s will not outlive this line; leave out \"local\" to keep it", text.And(chunk.Locals)))
	}
	if len(values) == 0 {
		return nil
	}
	r.VM.State().G.Global.RawSetString("_", values[0])
	content, err := Echo(job, r.VM, values, r.Console.terminal)
	if err == nil {
		_, err = io.WriteString(r.Console, content+"\n")
	}
	if near := r.nearCommand(chunk.Text); near != "" && values[0] == lua.LNil && r.Console.terminal {
		r.Console.Note(fmt.Sprintf("hint: did you mean the command %q?", near))
	}
	return err
}
