package nim

import (
	"errors"
	"io"
	"io/fs"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/bind"
	"nimlab/builtins/nim/plaindata"
)

// dataFunctions are the functions of nim that keep plain data in a file.
var dataFunctions = []bind.Builtin{
	{
		Name: "nim.save",
		Sig:  "(file: string, value: any)",
		Help: "Writes numbers, strings, booleans and tables of them as a Lua file, with the keys in a fixed order. " +
			"The file is written whole or not at all. An opponent cannot call this, but can require such a file beside it.",
		Example: "nim.save(\"notes.lua\", {wins = 3, lost = {4, 8}})\nnim.load(\"notes.lua\").lost --> {4, 8}",
		Run:     saveData,
	},
	{
		Name: "nim.load",
		Sig:  "(file: string, otherwise?: any): any",
		Help: "Reads a file such as nim.save writes. It runs no code: a file that holds any is an error. " +
			"So is a missing file, unless otherwise is given to be returned in its place.",
		Example: `nim.load("missing.lua", {}) --> {}`,
		Run:     loadData,
	},
}

func saveData(c bind.Call) int {
	user, file := needUser(c), bind.Argument(c, 1, "file", bind.ToText)
	if c.Get(2) == lua.LNil { // most likely a misspelt variable, which must not wipe the file
		c.Fail("value: %w", bind.Mismatch(lua.LNil, "something to save"))
	}
	script := bind.Must(plaindata.Script(c.Job(), c.Get(2)))(c)
	c.Check(user.WriteFile(file, func(out io.Writer) error {
		_, err := out.Write(script)
		return err
	}))
	return 0
}

func loadData(c bind.Call) int {
	value, err := needUser(c).ReadData(c.Job(), bind.Argument(c, 1, "file", bind.ToText))
	if errors.Is(err, fs.ErrNotExist) && c.Get(2) != lua.LNil {
		return c.Give(c.Get(2))
	}
	c.Check(err)
	return c.Give(value)
}
