package stdlib

import (
	"cmp"
	"errors"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"nimlab/runtime/vm/coerce"
	"nimlab/runtime/vm/compile"
	"nimlab/runtime/vm/fault"
)

func baseLoad(a args) int {
	if text, ok := a.Get(1).(lua.LString); ok { // as from Lua 5.2 on
		env, _ := a.Get(4).(*lua.LTable)
		return a.loadText(string(text), a.optText(2, string(text)), env)
	}
	reader := a.function(1)
	var text strings.Builder
	for text.Len() <= compile.MaxSource {
		out, failure := a.vm.Catch(a.Job(), nil, reader, nil)
		if failure != nil {
			return a.loadFailed(failure)
		}
		if len(out) == 0 || out[0] == lua.LNil || out[0] == lua.LString("") {
			break
		}
		piece, ok := coerce.ToText(out[0])
		if !ok {
			return a.loadFailed(errors.New("reader function must return a string"))
		}
		text.WriteString(piece)
	}
	return a.loadText(text.String(), a.optText(2, "=(load)"), nil)
}

// loadText returns a script as a function, whose globals are env unless that is nil.
func (a args) loadText(script, name string, env *lua.LTable) int {
	chunk, err := compile.Compile(a.Job(), compile.Source{Name: shortName(name), Text: script, ChunkName: cmp.Or(name, "=")})
	if err != nil {
		return a.loadFailed(err)
	}
	fn := chunk.Function(&a.LState)
	fn.Env = cmp.Or(env, fn.Env)
	return a.Give(fn)
}

// loadFailed returns nil and the message, unless no script may catch the error.
func (a args) loadFailed(err error) int {
	fault.Check(a.Job().Stopped())
	if e, ok := errors.AsType[*fault.Error](err); ok && e.Fatal {
		panic(e)
	}
	return a.Give(lua.LNil, lua.LString(err.Error()))
}

// shortName is how messages name a chunk, given the name that it was loaded with.
func shortName(name string) string {
	const longest = 43
	if strings.HasPrefix(name, "=") || strings.HasPrefix(name, "@") {
		return name[1:]
	}
	end := min(len(name), longest)
	if newline := strings.IndexAny(name[:end], "\r\n"); newline >= 0 {
		end = newline
	}
	if end < len(name) {
		name = name[:end] + "..."
	}
	return `[string "` + name + `"]`
}
