package loader

import (
	"fmt"
	"io"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/nim"
	"nimlab/runtime/vm"
)

// Doubts points to lines of a script and its modules that are sound Lua, but may be why it plays badly.
func (f *File) Doubts(job *limits.Job) (doubts []string) {
	sandbox := vm.New(vm.Config{Stdout: io.Discard})
	nim.Install(sandbox, nil, nil)
	set, firstRead := map[string]bool{}, map[string]string{}
	var read []string
	for _, part := range append([]Module{{Source: f.Source}}, f.Modules()...) {
		chunk, err := vm.Compile(job, part.Source)
		if err != nil {
			return nil // which has been reported already
		}
		for _, doubt := range chunk.Doubts() {
			doubts = append(doubts, fmt.Sprintf("%s:%d: %s", chunk.Name, doubt.Line, doubt.Advice))
		}
		chunk.EachGlobal(func(name string, line int, sets bool) {
			set[name] = set[name] || sets
			if !sets && firstRead[name] == "" {
				read, firstRead[name] = append(read, name), fmt.Sprintf("%s:%d", chunk.Name, line)
			}
		})
	}
	if slices.ContainsFunc(waysToAnyGlobal, func(name string) bool { return firstRead[name] != "" }) {
		return slices.Compact(doubts) // it may set globals in ways that its text does not show
	}
	for _, name := range read {
		if !set[name] && sandbox.State().G.Global.RawGetString(name) == lua.LNil {
			doubts = append(doubts, fmt.Sprintf("%s: nothing sets the global %s, so it is always nil%s", firstRead[name], name, meantFor(name)))
		}
	}
	return slices.Compact(doubts)
}

// meantFor suggests the field of the game that a global's name resembles.
func meantFor(global string) string {
	fields := nim.Catalog().Class("Game").Members()
	if !slices.Contains(fields, global) {
		global = text.Nearest(global, fields)
	}
	if global == "" {
		return ""
	}
	return "; did you mean g." + global + "?"
}
