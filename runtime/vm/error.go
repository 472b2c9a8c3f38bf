package vm

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/text"
)

// Error is a script's failure, in loading or in running.
type Error struct {
	// Value is what pcall returns for it.
	Value lua.LValue
	// Incomplete marks source that more lines could still put right.
	Incomplete bool

	message string
	excerpt string
	cause   error
	fatal   bool // no script may catch it
}

// Error returns the message, which starts with file:line.
func (e *Error) Error() string { return e.message }

func (e *Error) Unwrap() error { return e.cause }

// Excerpt returns the source line at which err first arose, numbered, or "".
func Excerpt(err error) (excerpt string) {
	for ; err != nil; err = errors.Unwrap(err) {
		if e, ok := err.(*Error); ok && e.excerpt != "" { //nolint:errorlint // this loop unwraps
			excerpt = e.excerpt
		}
	}
	return excerpt
}

// Exit is the cause of the error with which os.exit ends a script.
type Exit struct{ Status int }

func (e *Exit) Error() string { return fmt.Sprintf("exit status %d", e.Status) }

// place is a line of a script.
type place struct {
	file string
	line int
}

func (p place) prefix() string {
	if p.file == "" {
		return ""
	}
	return p.file + ":" + strconv.Itoa(p.line) + ": "
}

// frame describes the function at a level of L's call stack. ok is false past
// its end, and at is empty for a Go function.
func frame(L *lua.LState, level int) (fn *lua.LFunction, at place, ok bool) {
	debug, ok := L.GetStack(level)
	if !ok {
		return nil, at, false
	}
	value, _ := L.GetInfo("fl", debug, lua.LNil)
	fn = value.(*lua.LFunction)
	if fn.IsG {
		return fn, at, true
	}
	return fn, place{fn.Proto.SourceName, debug.CurrentLine}, true
}

// running finds the innermost line of Lua that is running.
func (vm *VM) running() place {
	const deepestGoCalls = 8
	for i := len(vm.active) - 1; i >= 0; i-- {
		for level := range deepestGoCalls {
			if _, at, _ := frame(vm.active[i], level); at.file != "" {
				return at
			}
		}
	}
	return place{}
}

// capture turns a panic on L into an Error. L's call stack must still stand.
func (vm *VM) capture(L *lua.LState, panicked any) *Error {
	defer closeUpvalues(L)
	if e, ok := panicked.(*Error); ok {
		return e
	}
	at := vm.running()
	if stop := jobOf(L).Stopped(); stop != nil {
		if r, ok := panicked.(raised); ok && errors.Is(r.err, stop) && Excerpt(r.err) != "" {
			stop = r.err // it knows the line in the script that was called
		}
		e := vm.errorAt(at, stop)
		e.fatal = true
		return e
	}
	switch p := panicked.(type) {
	case raised:
		e := vm.errorAt(at, p.err)
		_, e.fatal = errors.AsType[*Exit](p.err)
		return e
	case thrown:
		return vm.fromValue(L, at, p.value)
	}
	if panicked == "lua callstack overflow" {
		return vm.errorAt(at, errOverflow)
	}
	return vm.errorAt(at, fmt.Errorf("internal error: %v", panicked))
}

var errOverflow = errors.New("stack overflow: too many calls inside one another; does the recursion end?")

// closeUpvalues lets the closures made on L outlive its stack. gopher-lua does
// that only as the first step of raising an error.
func closeUpvalues(L *lua.LState) {
	defer func() { _ = recover() }() // a full stack makes it raise after all
	L.Panic = func(*lua.LState) {}
	L.Error(lua.LNil, 0)
}

func (vm *VM) errorAt(at place, cause error) *Error {
	message := at.prefix() + cause.Error()
	return &Error{Value: lua.LString(message), message: message, excerpt: vm.excerpt(at), cause: cause}
}

// fromValue makes the Error for a value that error() or the VM itself threw.
func (vm *VM) fromValue(L *lua.LState, at place, value lua.LValue) *Error {
	text, isText := value.(lua.LString)
	if !isText {
		return &Error{Value: value, message: at.prefix() + describeObject(value), excerpt: vm.excerpt(at)}
	}
	message := string(text)
	if vm.caught != nil && strings.HasSuffix(message, vm.caught.message) {
		return &Error{Value: value, message: message, cause: vm.caught}
	}
	if better := explain(L, strings.TrimPrefix(message, at.prefix())); better != "" {
		return vm.errorAt(at, errors.New(better))
	}
	if named, ok := vm.placeIn(message); ok {
		return &Error{Value: value, message: message, excerpt: vm.excerpt(named)}
	}
	return &Error{Value: value, message: at.prefix() + strings.TrimPrefix(message, at.prefix()), excerpt: vm.excerpt(at)}
}

func describeObject(value lua.LValue) string {
	if n, ok := value.(lua.LNumber); ok {
		return FormatNumber(float64(n))
	}
	if t, ok := value.(*lua.LTable); ok {
		if message, ok := t.RawGetString("message").(lua.LString); ok {
			return string(message)
		}
	}
	return fmt.Sprintf("(error object is a %s value)", value.Type())
}

// placeIn reads the file:line that starts a message.
func (vm *VM) placeIn(message string) (place, bool) {
	head, _, _ := strings.Cut(message, ": ")
	colon := strings.LastIndexByte(head, ':')
	line, err := strconv.Atoi(head[colon+1:])
	if colon < 0 || err != nil {
		return place{}, false
	}
	return place{head[:colon], line}, true
}

func (vm *VM) excerpt(at place) string {
	chunks := vm.chunks[at.file]
	for i := len(chunks) - 1; i >= 0; i-- {
		if chunks[i].FirstLine <= at.line {
			return chunks[i].excerpt(at.line)
		}
	}
	return ""
}

// Blame puts the file and first line of fn before err, for a function that
// ran well but returned the wrong thing.
func (vm *VM) Blame(fn *lua.LFunction, err error) error {
	if fn.IsG {
		return err
	}
	return vm.errorAt(place{fn.Proto.SourceName, fn.Proto.LineDefined}, err)
}

// traceback lists the calls now running, innermost first, across protected calls.
func (vm *VM) traceback(skip int) string {
	const most = 20
	lines := []string{"stack traceback:"}
	for i := len(vm.active) - 1; i >= 0 && len(lines) <= most; i-- {
		for level := 0; level < skip+2*most && len(lines) <= most; level++ {
			fn, at, ok := frame(vm.active[i], level)
			switch {
			case !ok || fn.IsG:
			case level < skip && i == len(vm.active)-1:
			case fn.Proto.LineDefined == 0:
				lines = append(lines, "\t"+at.prefix()+"in main chunk")
			default:
				lines = append(lines, fmt.Sprintf("\t%sin function <%s:%d>", at.prefix(), at.file, fn.Proto.LineDefined))
			}
		}
	}
	return strings.Join(lines, "\n")
}

func (s *Source) excerpt(line int) string {
	n := s.FirstLine
	for content := range strings.Lines(s.Text) {
		if n == line {
			return fmt.Sprintf("%5d | %s", line, text.Line(strings.TrimSpace(content), 160))
		}
		n++
	}
	return ""
}

// ErrorAt puts a line of the source before err.
func (s *Source) ErrorAt(line int, err error) *Error {
	message := place{s.Name, line}.prefix() + err.Error()
	return &Error{Value: lua.LString(message), message: message, excerpt: s.excerpt(line), cause: err}
}
