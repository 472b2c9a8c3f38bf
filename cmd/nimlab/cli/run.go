package cli

import (
	"io"

	"github.com/spf13/pflag"
	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/runtime/loader"
	"nimlab/runtime/vm"
)

func runCommand() command {
	return command{
		use:     "run FILE.lua [ARG...]",
		short:   "run a Lua script",
		example: "run fusc_terms",
		least:   1, most: -1,
		setUp: (*session).run,
	}
}

func (s *session) run(flags *pflag.FlagSet) action {
	flags.SetInterspersed(false)
	return s.runFile
}

// runFile runs a script with the whole standard library, in the session's globals.
// As in lua, the script finds its name and its arguments in arg, and the arguments in "..." too.
func (s *session) runFile(job *limits.Job, args []string) error {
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
	_, err = s.machine.Run(job, source, values[1:]...)
	return err
}

// standardInput is the name under which a script is read from standard input.
const standardInput = "-"

func (s *session) readProgram(job *limits.Job, name string) (vm.Source, error) {
	if name == standardInput && ownScript(name) == "" {
		program, err := io.ReadAll(io.LimitReader(s.console.Stdin(job), vm.MaxSource+1))
		return vm.Source{Name: "stdin", Text: string(program)}, err
	}
	file, err := loader.Find(name, true)
	if err != nil {
		return vm.Source{}, err
	}
	return file.Source, nil
}
