package session

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/arena"
	"nimlab/runtime/loader"
	"nimlab/runtime/vm"
)

// CannotWrite names the file in an error. It returns nil for nil.
func CannotWrite(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", name, loader.WithoutPath(err)) // which may be a temporary one
}

// Buffered calls write with a buffer in front of out, and flushes that.
func Buffered(out io.Writer, write func(io.Writer) error) error {
	buffer := bufio.NewWriterSize(out, 64<<10)
	if err := write(buffer); err != nil {
		return err
	}
	return buffer.Flush()
}

// CreateFile writes a new file, and never replaces one.
func CreateFile(name, contents string) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s already exists, and is left as it is", name)
	} else if err != nil {
		return CannotWrite(name, err)
	}
	_, err = io.WriteString(file, contents)
	err = cmp.Or(err, file.Close())
	if err != nil {
		return CannotWrite(name, errors.Join(err, os.Remove(name)))
	}
	return nil
}

// ReadFile reads a file, or a byte more than the most that is wanted. Its error does not name the file again.
func ReadFile(name string, most limits.Bytes) (string, error) {
	file, err := os.Open(name)
	if err != nil {
		return "", loader.WithoutPath(err)
	}
	defer file.Close()
	contents, err := io.ReadAll(io.LimitReader(file, int64(most)+1))
	return string(contents), loader.WithoutPath(err)
}

// ReadReport opens a saved tournament.
func ReadReport(job *limits.Job, name string) (saved *arena.Report, err error) {
	const memoryPerByte = 4 // the text, its copies, and the report made of it
	if info, missing := os.Stat(name); missing == nil {
		err = job.Reserve("this file", memoryPerByte*limits.Bytes(info.Size()))
	}
	var stored string
	if err == nil {
		stored, err = ReadFile(name, job.Memory.Limit)
	}
	if err == nil {
		saved, err = arena.ReadReport(stored)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", name, err)
	}
	return saved, nil
}

// ReadData implements nim.UserAccess. The value is built in an empty sandbox, so
// that nothing which the user has defined can take part.
func (userAccess) ReadData(job *limits.Job, file string) (lua.LValue, error) {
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
