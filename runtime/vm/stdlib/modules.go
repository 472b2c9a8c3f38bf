package stdlib

import (
	"io"
	"os"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"nimlab/runtime/vm/coerce"
	"nimlab/runtime/vm/compile"
	"nimlab/runtime/vm/core"
	"nimlab/runtime/vm/fault"
	"nimlab/runtime/vm/table"
)

// openPackage adds the ways to load a file, which all go through package compile.
func openPackage(vm *core.VM) {
	earlier := vm.Loaded
	pack := openStock(vm, lua.OpenPackage) // which starts a new table of loaded modules
	vm.Loaded = pack.RawGetString("loaded").(*lua.LTable)
	earlier.ForEach(vm.Loaded.RawSet)
	if os.Getenv(lua.LuaPath) == "" {
		folder := strings.Join([]string{".", "?", "init.lua"}, lua.LuaDirSep)
		pack.RawSetString("path", lua.LString(pack.RawGetString("path").String()+lua.LuaPathSep+folder))
	}
	install(vm, "package.", pack, functions{
		{"loadlib", func(a args) int {
			return a.Give(lua.LNil, lua.LString("C modules cannot be loaded"), lua.LString("absent"))
		}},
		{"seeall", seeAll},
	})
	loaders := pack.RawGetString("loaders").(*lua.LTable)
	loaders.RawSetInt(1, newFunction(vm, "package.", "preload", func(a args) int { return a.searchPreload(pack) }))
	loaders.RawSetInt(2, newFunction(vm, "package.", "path", func(a args) int { return a.searchPath(pack) }))
	stockModule := vm.State().GetGlobal("module").(*lua.LFunction).GFunction
	install(vm, "", vm.State().G.Global, functions{
		{"dofile", doFile},
		{"loadfile", loadFile},
		{"module", func(a args) int { return declareModule(a, stockModule) }},
		{"require", func(a args) int { return a.require(func(name string) lua.LValue { return a.askLoaders(pack, name) }) }},
	})
}

// declareModule is module. It tells the marks of the tables that gopher-lua's is about to write to.
func declareModule(a args, stock lua.LGFunction) int {
	name := lua.LVAsString(a.Get(1))
	written, isLoaded := a.vm.Loaded.RawGetString(name).(*lua.LTable)
	if !isLoaded {
		table.NoteWrite(a.vm.Loaded)
		written = a.G.Global
		for part := range strings.SplitSeq(name, ".") {
			inner, exists := written.RawGetString(part).(*lua.LTable)
			if !exists {
				break
			}
			written = inner
		}
	}
	table.NoteWrite(written) // the module, or the table in which it is made
	return stock(&a.LState)
}

// seeAll is package.seeall. gopher-lua's would not tell the module's mark of the change.
func seeAll(a args) int {
	module := a.table(1)
	meta, ok := module.Metatable.(*lua.LTable)
	if !ok {
		meta = table.New(0, 1)
		table.NoteWrite(module)
		module.Metatable = meta
	}
	table.Set(meta, lua.LString("__index"), a.G.Global)
	return 0
}

// beingLoaded stands for a module in package.loaded while it runs, and stays if it fails.
var beingLoaded = &lua.LUserData{Metatable: lua.LNil}

// require returns a module. The first time, it runs the function that find gives for its name.
func (a args) require(find func(name string) lua.LValue) int {
	name, loaded := a.text(1), a.vm.Loaded
	switch module := loaded.RawGetString(name); {
	case module == beingLoaded:
		fault.Fail("loop or previous error loading module '%s'", name)
	case lua.LVAsBool(module):
		return a.Give(module)
	}
	loader := find(name)
	table.Set(loaded, lua.LString(name), beingLoaded)
	if module := a.CallOne(loader, lua.LString(name)); module != lua.LNil {
		table.Set(loaded, lua.LString(name), module)
	} else if loaded.RawGetString(name) == beingLoaded { // the module has not set it itself
		table.Set(loaded, lua.LString(name), lua.LTrue)
	}
	return a.Give(loaded.RawGetString(name))
}

// askLoaders returns the first function that an entry of package.loaders gives for a name.
func (a args) askLoaders(pack *lua.LTable, name string) lua.LValue {
	loaders, ok := pack.RawGetString("loaders").(*lua.LTable)
	if !ok {
		fault.Fail("'package.loaders' must be a table")
	}
	var tried strings.Builder
	for i := 1; table.GetInt(loaders, i) != lua.LNil; i++ {
		found := a.CallOne(table.GetInt(loaders, i), lua.LString(name))
		if found.Type() == lua.LTFunction {
			return found
		}
		reason, _ := coerce.ToText(found)
		tried.WriteString(reason)
	}
	fault.Fail("module '%s' not found:%s", name, tried.String())
	return nil
}

// searchPreload is the entry of package.loaders that looks in package.preload.
func (a args) searchPreload(pack *lua.LTable) int {
	name := a.text(1)
	if loader := a.Index(pack.RawGetString("preload"), lua.LString(name)); loader != lua.LNil {
		return a.Give(loader)
	}
	return a.Give(lua.LString("\n\tno field package.preload['" + name + "']"))
}

// searchPath is the entry of package.loaders that finds Lua files.
func (a args) searchPath(pack *lua.LTable) int {
	name := strings.ReplaceAll(a.text(1), ".", string(os.PathSeparator))
	path, ok := pack.RawGetString("path").(lua.LString)
	if !ok {
		fault.Fail("'package.path' must be a string")
	}
	var tried strings.Builder
	for template := range strings.SplitSeq(string(path), lua.LuaPathSep) {
		file := strings.ReplaceAll(template, "?", name)
		if info, err := os.Stat(file); err == nil && !info.IsDir() {
			fn, err := a.loadSource(compile.ReadFile(file))
			fault.Check(err)
			return a.Give(fn)
		}
		tried.WriteString("\n\tno file '" + file + "'")
	}
	return a.Give(lua.LString(tried.String()))
}

// readScript reads the file that the first argument names, or without one the standard input.
func (a args) readScript() (compile.Source, error) {
	if a.Get(1) != lua.LNil {
		return compile.ReadFile(a.text(1))
	}
	script, err := io.ReadAll(io.LimitReader(a.vm.Config.System.Stdin(a.Job()), compile.MaxSource+1))
	return compile.Source{Name: "stdin", Text: string(script)}, err
}

// loadSource compiles the results of reading a script.
func (a args) loadSource(source compile.Source, err error) (*lua.LFunction, error) {
	if err != nil {
		return nil, err
	}
	chunk, err := compile.Compile(a.Job(), source)
	if err != nil {
		return nil, err
	}
	return a.vm.Load(chunk), nil
}

func loadFile(a args) int {
	fn, err := a.loadSource(a.readScript())
	if err != nil {
		return a.loadFailed(err)
	}
	return a.Give(fn)
}

func doFile(a args) int {
	fn, err := a.loadSource(a.readScript())
	fault.Check(err)
	return a.Give(a.CallAll(fn)...)
}
