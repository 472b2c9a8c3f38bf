package stdlib

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"syscall"

	lua "github.com/yuin/gopher-lua"

	"nimlab/runtime/vm/core"
)

// files is the state of the io library. gopher-lua's would read and write the
// process's streams behind the back of the prompt.
type files struct {
	meta          *lua.LTable
	input, output *lua.LUserData
}

func openIO(vm *core.VM) {
	f := &files{meta: install(vm, "file:", vm.State().CreateTable(0, len(fileMethods)+1), fileMethods)}
	f.meta.RawSetString("__index", f.meta)
	f.input, f.output = f.wrap(&file{stdin: true}), f.wrap(&file{writer: vm.Config.Stdout})
	library := newModule(vm, "io", functions{
		{"close", func(a args) int {
			if a.Get(1) == lua.LNil {
				return a.close(a.usable(f.output))
			}
			return a.close(a.self())
		}},
		{"flush", func(a args) int { return a.Give(lua.LTrue) }},
		{"input", func(a args) int { return f.choose(a, &f.input, "r") }},
		{"lines", f.lines},
		{"open", f.open},
		{"output", func(a args) int { return f.choose(a, &f.output, "w") }},
		{"popen", f.popen},
		{"read", func(a args) int { return a.read(a.usable(f.input), 1) }},
		{"tmpfile", f.tmpfile},
		{"type", ioType},
		{"write", func(a args) int { return a.writeTo(a.usable(f.output), 1) }},
	})
	library.RawSetString("stdin", f.input)
	library.RawSetString("stdout", f.output)
	library.RawSetString("stderr", f.wrap(&file{writer: vm.Config.System.Stderr}))
}

func (f *files) wrap(opened *file) *lua.LUserData {
	return &lua.LUserData{Value: opened, Metatable: f.meta}
}

// outcome returns true, or nil, a message and an error number.
func (a args) outcome(err error, subject string) int {
	if err == nil {
		return a.Give(lua.LTrue)
	}
	code, _ := errors.AsType[syscall.Errno](err)
	return a.Give(lua.LNil, lua.LString(subject+describeSystemError(err)), lua.LNumber(code))
}

// describeSystemError words an error as C's strerror does.
func describeSystemError(err error) string {
	if code, ok := errors.AsType[syscall.Errno](err); ok {
		return strings.ToUpper(code.Error()[:1]) + code.Error()[1:]
	}
	return err.Error()
}

func openFile(path, mode string) (*file, error) {
	flags, ok := map[string]int{
		"r": os.O_RDONLY, "w": os.O_WRONLY | os.O_CREATE | os.O_TRUNC, "a": os.O_WRONLY | os.O_CREATE | os.O_APPEND,
		"r+": os.O_RDWR, "w+": os.O_RDWR | os.O_CREATE | os.O_TRUNC, "a+": os.O_RDWR | os.O_CREATE | os.O_APPEND,
	}[strings.Replace(mode, "b", "", 1)]
	if !ok {
		return nil, syscall.EINVAL
	}
	handle, err := os.OpenFile(path, flags, 0o666)
	if err != nil {
		return nil, err
	}
	return diskFile(handle), nil
}

func (f *files) open(a args) int {
	opened, err := openFile(a.text(1), a.optText(2, "r"))
	if err != nil {
		return a.outcome(err, a.text(1)+": ")
	}
	return a.Give(f.wrap(opened))
}

func (a args) mustOpen(mode string) *file {
	opened, err := openFile(a.text(1), mode)
	if err != nil {
		a.bad(1, a.text(1)+": "+describeSystemError(err))
	}
	return opened
}

// choose is io.input and io.output.
func (f *files) choose(a args, current **lua.LUserData, mode string) int {
	if lua.LVCanConvToString(a.Get(1)) {
		*current = f.wrap(a.mustOpen(mode))
	} else if a.Get(1) != lua.LNil {
		a.self()
		*current = a.Get(1).(*lua.LUserData)
	}
	return a.Give(*current)
}

func (f *files) lines(a args) int {
	if a.Get(1) == lua.LNil {
		return a.lines(a.usable(f.input), false)
	}
	return a.lines(a.mustOpen("r"), true)
}

func (f *files) tmpfile(a args) int {
	handle, err := os.CreateTemp("", "lua")
	if err != nil {
		return a.outcome(err, "")
	}
	_ = os.Remove(handle.Name()) // Windows refuses while it is open, and keeps the file
	return a.Give(f.wrap(diskFile(handle)))
}

func (f *files) popen(a args) int {
	command := shellCommand(a.text(1))
	command.Stderr = a.vm.Config.System.Stderr
	opened := &file{}
	var pipe io.Closer
	var err error
	switch mode := a.optText(2, "r"); mode {
	case "r":
		var out io.ReadCloser
		out, err = command.StdoutPipe()
		pipe, opened.reader = out, bufio.NewReader(out)
	case "w":
		var in io.WriteCloser
		command.Stdout = a.vm.Config.Stdout
		in, err = command.StdinPipe()
		pipe, opened.writer = in, in
	default:
		err = fmt.Errorf("invalid mode '%s'", mode)
	}
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		return a.outcome(err, a.text(1)+": ")
	}
	opened.close = func() error {
		defer func() { _ = command.Wait() }() // Lua 5.1 does not report the exit status
		return pipe.Close()
	}
	return a.Give(f.wrap(opened))
}

func ioType(a args) int {
	switch opened := fileOf(a.any(1)); {
	case opened == nil:
		return a.Give(lua.LNil)
	case opened.closed:
		return a.Give(lua.LString("closed file"))
	}
	return a.Give(lua.LString("file"))
}
