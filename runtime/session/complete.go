package session

import (
	"slices"
	"strings"
	"unicode"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/bind"
	"nimlab/runtime/vm"
)

// complete returns the word that ends a line, and names that could stand there. It runs no Lua.
func (p prompt) complete(line string) (word string, candidates []string) {
	command, _ := firstWord(line)
	pastCommand := strings.Contains(strings.TrimLeft(line, " "), " ")
	if pastCommand && p.isCommand(line+"x") { // the x stands for the word to come
		word = line[strings.LastIndexByte(line, ' ')+1:]
		earlier := strings.Fields(strings.TrimSuffix(line, word))
		candidates = p.shell.Arguments(strings.ToLower(command), earlier[len(earlier)-1], word)
	} else {
		word, candidates = p.completeLua(line)
		if strings.TrimSpace(line) == word {
			candidates = append(candidates, p.commandWords()...)
		}
	}
	return word, slices.Compact(slices.Sorted(slices.Values(candidates)))
}

// completeLua follows a path such as a.b:c from the globals, and lists the fields that could end it.
func (p prompt) completeLua(line string) (word string, candidates []string) {
	beforePath := strings.TrimRightFunc(line, func(c rune) bool {
		return c == '_' || c == '.' || c == ':' || unicode.IsLetter(c) || unicode.IsDigit(c)
	})
	path := line[len(beforePath):]
	if join := strings.LastIndex(path, ".."); join >= 0 {
		path = path[join+2:]
	}
	names := strings.Split(strings.ReplaceAll(path, ":", "."), ".")
	word = names[len(names)-1]
	var owner lua.LValue = p.machine.State().G.Global
	for _, name := range names[:len(names)-1] {
		t, ok := owner.(*lua.LTable)
		if !ok {
			return word, nil
		}
		owner = t.RawGetString(name)
	}
	if section := bind.SectionOf(owner); section != nil {
		return word, section.Members()
	}
	return word, vm.Fields(p.machine.State(), owner)
}
