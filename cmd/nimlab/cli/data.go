package cli

import (
	"fmt"
	"io"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/runtime/vm"
)

// ReadData implements nim.UserAccess. The value is built in an empty sandbox, so
// that nothing which the user has defined can take part.
func (*session) ReadData(job *limits.Job, file string) (lua.LValue, error) {
	source, err := vm.ReadFile(file)
	if err != nil {
		return nil, err
	}
	chunk, err := vm.Compile(job, source)
	if err != nil {
		return nil, err
	}
	if !chunk.IsData {
		return nil, fmt.Errorf("%s is not plain data: it must only return numbers, strings, booleans and tables of them", file)
	}
	sandbox := vm.New(vm.Config{Stdout: io.Discard})
	values, err := sandbox.Call(job, sandbox.Load(chunk))
	return append(values, lua.LNil)[0], err
}
