package cli

import (
	"github.com/spf13/pflag"
	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/runtime/loader"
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
func (s *session) runFile(job *limits.Job, args []string) error {
	file, err := loader.Find(args[0], true)
	if err != nil {
		return err
	}
	arg, values := s.machine.State().CreateTable(len(args), 0), make([]lua.LValue, len(args))
	for i, text := range args {
		values[i] = lua.LString(text)
		arg.RawSetInt(i, values[i])
	}
	s.machine.State().G.Global.RawSetString("arg", arg)
	_, err = s.machine.Run(job, file.Source, values[1:]...)
	return err
}
