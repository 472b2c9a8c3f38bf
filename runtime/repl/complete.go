package repl

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/bind"
	"nimlab/runtime/vm"
)

// complete returns the word that ends a line, and names that could stand there. It runs no Lua.
func (r *REPL) complete(before string) (word string, candidates []string) {
	defer func() { candidates = slices.Compact(slices.Sorted(slices.Values(candidates))) }()
	if command, _ := firstWord(before); strings.ContainsRune(strings.TrimLeft(before, " "), ' ') && r.isCommand(before+"x") {
		word = before[strings.LastIndexByte(before, ' ')+1:]
		return word, r.Shell.Arguments(strings.ToLower(command), word)
	}
	path := before[len(strings.TrimRightFunc(before, func(c rune) bool {
		return c == '_' || c == '.' || c == ':' || unicode.IsLetter(c) || unicode.IsDigit(c)
	})):]
	if join := strings.LastIndex(path, ".."); join >= 0 {
		path = path[join+2:]
	}
	names := strings.Split(strings.ReplaceAll(path, ":", "."), ".")
	var owner lua.LValue = r.VM.State().G.Global
	for _, name := range names[:len(names)-1] {
		t, ok := owner.(*lua.LTable)
		if !ok {
			return "", nil
		}
		owner = t.RawGetString(name)
	}
	word, candidates = names[len(names)-1], vm.Fields(r.VM.State(), owner)
	if section := bind.SectionOf(owner); section != nil {
		candidates = section.Members()
	}
	if strings.TrimSpace(before) == word {
		candidates = append(slices.AppendSeq(candidates, maps.Keys(r.Shell.Commands())), "quit", "exit")
	}
	return word, candidates
}
