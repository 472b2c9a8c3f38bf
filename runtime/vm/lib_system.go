package vm

import (
	"io"
	"os"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// openSystem adds what reaches outside the VM. Every way to load a file goes
// through Compile.
func (vm *VM) openSystem() {
	loaded := vm.loaded()
	pack := vm.open(lua.OpenPackage) // which starts a new table of loaded modules
	loaded.ForEach(vm.loaded().RawSet)
	searchers := vm.install(vm.root.CreateTable(0, 1), library{{"require", searchPath}})
	pack.RawGetString("loaders").(*lua.LTable).RawSetInt(2, searchers.RawGetString("require"))

	vm.install(vm.root.G.Global, library{{"dofile", doFile}, {"loadfile", loadFile}})
	vm.install(vm.open(lua.OpenOs), osLibrary)
	vm.install(vm.open(lua.OpenDebug), library{{"traceback", debugTraceback}})
	vm.openIO()
}

func (a args) compileFile(n int) (*lua.LFunction, error) {
	source := Source{Name: "stdin"}
	var err error
	if a.Get(n) == lua.LNil {
		var text []byte
		text, err = io.ReadAll(io.LimitReader(a.vm.config.System.Stdin(a.Job()), MaxSource+1))
		source.Text = string(text)
	} else {
		source, err = ReadFile(a.text(n))
	}
	if err != nil {
		return nil, err
	}
	chunk, err := Compile(a.Job(), source)
	if err != nil {
		return nil, err
	}
	return a.vm.Load(chunk), nil
}

func loadFile(a args) int {
	fn, err := a.compileFile(1)
	if err != nil {
		return a.loadFailed(err)
	}
	return a.give(fn)
}

func doFile(a args) int {
	fn, err := a.compileFile(1)
	check(err)
	return a.give(callAll(a.LState, fn, nil)...)
}

// searchPath is the entry of package.loaders that finds Lua files.
func searchPath(a args) int {
	name := strings.ReplaceAll(a.text(1), ".", string(os.PathSeparator))
	path, ok := a.GetField(a.vm.loaded().RawGetString("package"), "path").(lua.LString)
	if !ok {
		a.fail("'package.path' must be a string")
	}
	var tried []string
	for template := range strings.SplitSeq(string(path), ";") {
		file := strings.ReplaceAll(template, "?", name)
		if info, err := os.Stat(file); err == nil && !info.IsDir() {
			a.Push(lua.LString(file))
			fn, err := a.compileFile(a.GetTop())
			check(err)
			return a.give(fn)
		}
		tried = append(tried, "no file '"+file+"'")
	}
	return a.give(lua.LString(strings.Join(tried, "\n\t")))
}

func debugTraceback(a args) int {
	n := 1
	if a.Get(1).Type() == lua.LTThread {
		n++
	}
	message, isText := toText(a.Get(n))
	switch {
	case isText:
		message += "\n"
	case a.Get(n) != lua.LNil:
		return a.give(a.Get(n))
	}
	return a.give(lua.LString(message + a.vm.traceback(max(0, min(a.optInt(n+1, 1), 1000)))))
}
