package stdlib

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"syscall"

	"nimlab/runtime/vm/coerce"
	"nimlab/runtime/vm/fault"
	"nimlab/runtime/vm/thread"

	lua "github.com/yuin/gopher-lua"
)

// file is an open file of the io library. Writes are not buffered, so none is
// lost when a script ends without closing it.
type file struct {
	stdin  bool
	reader *bufio.Reader
	writer io.Writer
	disk   *os.File
	close  func() error // nil for the standard streams
	closed bool
}

func diskFile(handle *os.File) *file {
	return &file{reader: bufio.NewReader(handle), writer: handle, disk: handle, close: handle.Close}
}

var fileMethods = functions{
	{"close", func(a args) int { return a.close(a.self()) }},
	{"flush", fileNothing},
	{"lines", func(a args) int { return a.lines(a.self(), false) }},
	{"read", func(a args) int { return a.read(a.self(), 2) }},
	{"seek", fileSeek},
	{"setvbuf", fileNothing},
	{"write", func(a args) int { return a.writeTo(a.self(), 2) }},
	{"__tostring", func(a args) int {
		if f := fileOf(a.Get(1)); f != nil && !f.closed {
			return a.Give(lua.LString(fmt.Sprintf("file (%p)", f)))
		}
		return a.Give(lua.LString("file (closed)"))
	}},
}

// fileOf returns the file that v is, or nil.
func fileOf(v lua.LValue) (f *file) {
	if data, ok := v.(*lua.LUserData); ok {
		f, _ = data.Value.(*file)
	}
	return f
}

// usable returns the open file that v must be.
func (a args) usable(v lua.LValue) *file {
	f := fileOf(v)
	if f == nil {
		a.expected(1, "FILE*")
	} else if f.closed {
		fault.Fail("attempt to use a closed file")
	}
	return f
}

// self returns the open file that a method is called on.
func (a args) self() *file { return a.usable(a.Get(1)) }

// fileNothing is a method that an unbuffered file has no use for.
func fileNothing(a args) int {
	a.self()
	return a.Give(lua.LTrue)
}

func (a args) close(f *file) int {
	if f.close == nil {
		return a.Give(lua.LNil, lua.LString("cannot close standard file"))
	}
	f.closed = true
	return a.outcome(f.close(), "")
}

// seek moves through a file on disk, allowing for what was read ahead.
func (f *file) seek(offset int64, whence int) (int64, error) {
	if f.disk == nil {
		return 0, syscall.ESPIPE
	}
	if whence == io.SeekCurrent {
		offset -= int64(f.reader.Buffered())
	}
	position, err := f.disk.Seek(offset, whence)
	if err == nil {
		f.reader.Reset(f.disk)
	}
	return position, err
}

func fileSeek(a args) int {
	f, name := a.self(), a.optText(2, "cur")
	whence, ok := map[string]int{"set": io.SeekStart, "cur": io.SeekCurrent, "end": io.SeekEnd}[name]
	if !ok {
		a.bad(2, "invalid option '"+name+"'")
	}
	position, err := f.seek(int64(a.optInt(3, 0)), whence)
	if err != nil {
		return a.outcome(err, "")
	}
	return a.Give(lua.LNumber(position))
}

// writeTo writes the arguments from the first on.
func (a args) writeTo(f *file, first int) int {
	var err error
	if f.writer == nil {
		err = syscall.EBADF
	} else if f.disk != nil && f.reader.Buffered() > 0 {
		_, err = f.seek(0, io.SeekCurrent)
	}
	for i := first; i <= a.GetTop() && err == nil; i++ {
		_, err = io.WriteString(f.writer, a.text(i))
	}
	return a.outcome(err, "")
}

func (a args) source(f *file) *bufio.Reader {
	if f.stdin {
		return a.vm.Config.System.Stdin(a.Job())
	}
	return f.reader
}

// read reads a value for each format among the arguments from the first on, or else a line.
func (a args) read(f *file, first int) int {
	in, last := a.source(f), max(first, a.GetTop())
	if in == nil {
		return a.outcome(syscall.EBADF, "")
	}
	var results []lua.LValue
	for i := first; i <= last; i++ {
		value, err := a.readOne(in, i)
		fault.Check(a.Job().Stopped())
		if err != nil && !errors.Is(err, io.EOF) {
			return a.outcome(err, "")
		}
		results = append(results, value)
		if value == lua.LNil {
			break
		}
	}
	return a.Give(results...)
}

func (a args) readOne(in *bufio.Reader, n int) (lua.LValue, error) {
	if a.Get(n).Type() == lua.LTNumber {
		if _, err := in.Peek(1); err != nil {
			return lua.LNil, err
		}
		return a.readAll(io.LimitReader(in, int64(a.int(n))))
	}
	switch format := strings.TrimPrefix(a.optText(n, "l"), "*"); {
	case strings.HasPrefix(format, "l"):
		return a.readLine(in)
	case strings.HasPrefix(format, "a"):
		return a.readAll(in)
	case strings.HasPrefix(format, "n"):
		return readNumber(in), nil
	}
	a.bad(n, "invalid format")
	return nil, nil
}

func (a args) readAll(in io.Reader) (lua.LValue, error) {
	out, piece := builder{thread: a.Thread}, make([]byte, 4096)
	for {
		n, err := in.Read(piece)
		out.add(string(piece[:n]))
		if err != nil {
			return lua.LString(out.text.String()), err
		}
	}
}

func (a args) readLine(in *bufio.Reader) (lua.LValue, error) {
	out := builder{thread: a.Thread}
	for {
		piece, err := in.ReadSlice('\n')
		out.add(string(piece))
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
		case out.text.Len() == 0:
			return lua.LNil, err
		default:
			return lua.LString(strings.TrimSuffix(out.text.String(), "\n")), err
		}
	}
}

func readNumber(in *bufio.Reader) lua.LValue {
	var text []byte
	for len(text) < 200 {
		c, err := in.ReadByte()
		if err != nil {
			break
		}
		if len(text) == 0 && strings.IndexByte(coerce.Spaces, c) >= 0 {
			continue
		}
		// Stop at the first byte with which the text can no longer become a number.
		if _, ok := coerce.ParseNumber(string(append(text, c, '0'))); !ok {
			_ = in.UnreadByte() // cannot fail after ReadByte
			break
		}
		text = append(text, c)
	}
	if n, ok := coerce.ParseNumber(string(text)); ok {
		return lua.LNumber(n)
	}
	return lua.LNil
}

// lines returns an iterator over the lines of a file.
func (a args) lines(f *file, closeAtEnd bool) int {
	vm := a.vm
	return a.Give(a.NewFunction(func(L *lua.LState) int {
		a := args{thread.Of(L), vm, "lines"}
		in := a.source(f)
		if f.closed || in == nil {
			fault.Fail("file is already closed, or not open for reading")
		}
		line, err := a.readLine(in)
		if !errors.Is(err, io.EOF) {
			fault.Check(err)
		}
		if line == lua.LNil && closeAtEnd {
			f.closed = true
			fault.Check(f.close())
		}
		return a.Give(line)
	}))
}
