package bind

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
)

// Call is one call of a builtin. Its methods raise a Lua error, under the
// builtin's name, where an argument will not do.
type Call struct {
	*lua.LState
	*Binder
	// Name is the builtin's.
	Name string
}

// Give pushes the results and returns their number, so a builtin can end with "return c.Give(x)".
func (c Call) Give(results ...lua.LValue) int {
	for _, result := range results {
		c.Push(result)
	}
	return len(results)
}

// Check raises err, unless it is nil. The builtin's name goes before it, except when
// the job has stopped, which is no fault of the builtin's.
func (c Call) Check(err error) {
	if err != nil {
		c.raise(err)
	}
}

func (c Call) raise(err error) {
	if c.Job().Stopped() == nil {
		err = fmt.Errorf("%s: %w", c.Name, err)
	}
	c.Lua.Raise(err)
}

// Fail raises an error that is formatted as by fmt.Errorf. It does not return.
func (c Call) Fail(format string, values ...any) { c.Check(fmt.Errorf(format, values...)) }

// Must is Check for a function that also returns a value: Must(f())(c) is that value.
// It takes two steps since Go lets nothing stand beside a call with two results.
func Must[T any](value T, err error) func(Call) T {
	return func(c Call) T {
		c.Check(err)
		return value
	}
}

// Argument converts argument n, which the error calls name.
func Argument[T any](c Call, n int, name string, convert func(lua.LValue) (T, error)) T {
	value, err := convert(c.Get(n))
	if err != nil {
		c.Fail("%s: %w", name, err)
	}
	return value
}

// Optional is Argument for one that may be nil or missing, and is then otherwise.
func Optional[T any](c Call, n int, name string, convert func(lua.LValue) (T, error), otherwise T) T {
	if c.Get(n) == lua.LNil {
		return otherwise
	}
	return Argument(c, n, name, convert)
}

// ReadOptions reads argument n, which is a table of options or is left out.
func (c Call) ReadOptions(n int, keys ...Key) {
	if c.Get(n) != lua.LNil {
		c.Check(ReadKeys(c.Get(n), keys...))
	}
}

// AtMost refuses an argument after the first n, which would be silently ignored.
func (c Call) AtMost(n int, advice string) {
	if c.Get(n+1) != lua.LNil {
		c.Fail("too many arguments; %s", advice)
	}
}

// Unwrap returns the Go value inside a userdata.
func Unwrap[T any](v lua.LValue) (value T, ok bool) {
	if data, isData := v.(*lua.LUserData); isData {
		value, ok = data.Value.(T)
	}
	return value, ok
}

// Self returns the receiver of a method, which the error calls noun.
func Self[T any](c Call, noun string) T {
	value, ok := Unwrap[T](c.Get(1))
	if !ok {
		c.Fail("got %s, want %s first; a method is called with a colon", Show(c.Get(1)), noun)
	}
	return value
}

// Job returns the job that the builtin runs in.
func (c Call) Job() *limits.Job { return c.Context().(*limits.Job) }

// SolverJob is Job for a question to the solver. It fails if the solver is closed to the script.
func (c Call) SolverJob() *limits.Job {
	c.Check(c.Job().CheckSolver())
	return c.Job()
}
