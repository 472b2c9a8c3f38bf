// Package fault is how Lua code fails: the Error that a host receives, and the
// panics that carry a failure up the Go stack to the nearest protected call.
//
// What kind of failure it was is always a type or a field, never a matter of
// its wording, which a script can imitate.
package fault

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// Place is a line of a script. The zero Place is nowhere, as for a Go function.
type Place struct {
	File string
	Line int
}

func (p Place) String() string { return p.File + ":" + strconv.Itoa(p.Line) }

// Prefix is the "file:line: " that starts a message, or "" for nowhere.
func (p Place) Prefix() string {
	if p.File == "" {
		return ""
	}
	return p.String() + ": "
}

// Error is a script's failure, in loading or in running.
type Error struct {
	// Value is what pcall returns for it.
	Value lua.LValue
	// Message is what a person reads. It starts with file:line.
	Message string
	// Cause is the Go error behind it, if there is one.
	Cause error
	// Incomplete marks source that more lines could still put right.
	Incomplete bool
	// NilGlobal is the name of the global, if the failure was a call of one that is nil.
	NilGlobal string
	// Fatal says that no script may catch it, as when its job has stopped.
	Fatal bool

	// Place is where it arose, and Callers are the calls that led there, innermost first.
	Place   Place
	Callers []Place
	// SourceLine, if not nil, returns the source at one of those places, or "".
	SourceLine func(Place) string
}

// At returns the Error for a Go error at a line.
func At(place Place, cause error) *Error {
	message := place.Prefix() + cause.Error()
	return &Error{Value: lua.LString(message), Message: message, Cause: cause, Place: place}
}

func (e *Error) Error() string { return e.Message }

func (e *Error) Unwrap() error { return e.Cause }

// Excerpt returns the source line at which the error first arose, numbered, and then the
// calls that led there. It is "" if the source is not known.
func (e *Error) Excerpt() string {
	if inner := Excerpt(e.Cause); inner != "" || e.SourceLine == nil {
		return inner
	}
	line := e.SourceLine(e.Place)
	if line == "" {
		return ""
	}
	excerpt := fmt.Sprintf("%5d | %s", e.Place.Line, line)
	if strings.Contains(line, "[0]") && strings.Contains(e.Message, " nil") {
		excerpt += "\n  hint: Lua's lists start at 1, so [0] gives nil, and the first item is [1]"
	}
	for _, caller := range e.Callers {
		excerpt += strings.TrimSuffix(fmt.Sprintf("\n  called from %v: %s", caller, e.SourceLine(caller)), ": ")
	}
	return excerpt
}

// Excerpt returns the excerpt of the Error within err, or "".
func Excerpt(err error) string {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Excerpt()
	}
	return ""
}

// Exit is the cause of the error with which os.exit ends a script.
type Exit struct{ Status int }

func (e *Exit) Error() string { return fmt.Sprintf("exit status %d", e.Status) }

// ErrOverflow is the cause when a script's calls have used up its stack.
var ErrOverflow = errors.New("stack overflow: too many calls inside one another; does the recursion end?")

// Raised is the panic that carries a Go error out of running Lua.
type Raised struct{ Err error }

// Raise makes err a Lua error at the line that is running. It does not return.
func Raise(err error) { panic(Raised{err}) }

// Fail raises an error that is formatted as by fmt.Errorf. It does not return.
func Fail(format string, values ...any) { Raise(fmt.Errorf(format, values...)) }

// Check raises err, if there is one.
func Check(err error) {
	if err != nil {
		Raise(err)
	}
}

// Thrown is the panic that carries the argument of Lua's error function.
type Thrown struct {
	Value lua.LValue
	// Blamed is the line that goes before a Value that is text, if any does.
	Blamed Place
	// Placed says that the text already starts with its line.
	Placed bool
}
