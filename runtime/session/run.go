package session

import (
	"errors"
	"io"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/profile"
	"nimlab/builtins/present/report"
	"nimlab/runtime/loader"
	"nimlab/runtime/vm"
)

// RunFile runs a script with the whole standard library, in the session's globals.
// As in lua, the script finds its name and its arguments in arg, and the arguments in "..." too.
func (s *Session) RunFile(job *limits.Job, args []string) error {
	source, err := s.readProgram(job, args[0])
	if err != nil {
		return err
	}
	arg, values := s.machine.State().CreateTable(len(args), 0), make([]lua.LValue, len(args))
	for i, word := range args {
		values[i] = lua.LString(word)
		arg.RawSetInt(i, values[i])
	}
	s.machine.State().G.Global.RawSetString("arg", arg)
	chunk, err := vm.Compile(job, source)
	if err != nil {
		return err
	}
	if chunk.IsEmpty {
		s.Note("note: %v", chunk.Emptiness())
	}
	_, err = s.machine.Call(job, s.machine.Load(chunk), values[1:]...)
	return err
}

// StandardInput is the name under which a script is read from standard input.
const StandardInput = "-"

func (s *Session) readProgram(job *limits.Job, name string) (vm.Source, error) {
	if name == StandardInput && loader.OnDisk(name) == "" {
		program, err := io.ReadAll(io.LimitReader(s.Console.Stdin(job), vm.MaxSource+1))
		return vm.Source{Name: "stdin", Text: string(program)}, err
	}
	file, err := loader.Find(name, true)
	if err != nil {
		return vm.Source{}, err
	}
	return file.Source, nil
}

// RunCode runs some Lua from the command line, in the session's globals.
func (s *Session) RunCode(job *limits.Job, code string) error {
	_, err := s.machine.Run(job, vm.Source{Name: "(command line)", ChunkName: "=(command line)", Text: code})
	return err
}

// profilingCost is about how many times slower Lua runs while it is profiled. The time for a move grows to match.
const profilingCost = 4

// Profiled calls run with a job that measures every script that it loads, and then shows where the time went.
func (s *Session) Profiled(job *limits.Job, run func(*limits.Job) error) error {
	job = job.Child()
	job.Profile = profile.New()
	s.loader.Time *= profilingCost
	err := run(job)
	if _, misused := errors.AsType[UsageError](err); misused {
		return err
	}
	return errors.Join(err, report.Profile(s.Console.Stderr(), job.Profile))
}
