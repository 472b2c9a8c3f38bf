package loader

import (
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/parse"

	"nimlab/builtins/base/text"
)

// This file tells from a script's text which modules it requires. It runs nothing.

// waysToAnyGlobal are the names by which a script can reach a global that its text does not show.
var waysToAnyGlobal = []string{"_G", "getfenv", "setfenv", "load", "loadstring"}

// plainRequires are the calls that spell out a module's name, as tokens with the string left empty.
var plainRequires = []string{` require ""`, ` require ( "" )`, ` pcall ( require , "" )`}

// requiredNames lists the module names that Lua text spells out. complete is false
// if it may require others too, as it does if it works a name out.
func requiredNames(script string) (names []string, complete bool) {
	script = text.Decode(script)
	mentions := func(word string) bool { return strings.Contains(script, word) }
	if !mentions("require") && !slices.ContainsFunc(waysToAnyGlobal, mentions) {
		return nil, true
	}
	if strings.HasPrefix(script, "#") { // Lua skips such a first line
		script = "--" + script
	}
	scanner, lexer := parse.NewScanner(strings.NewReader(script), ""), new(parse.Lexer)
	var tokens strings.Builder
	endsIn := func(ending string) bool { return strings.HasSuffix(tokens.String(), ending) }
	lastString, afterDot, uses := "", false, 0
	for {
		token, err := scanner.Scan(lexer)
		switch {
		case err != nil: // the compiler will mend it or report it
			continue
		case token.Type == parse.EOF:
			return names, uses == len(names)
		case token.Type == parse.TString:
			lastString, token.Str = token.Str, `""`
		case token.Str == "require", slices.Contains(waysToAnyGlobal, token.Str) && !afterDot:
			uses++
		}
		afterDot = token.Type == '.' || token.Type == ':'
		tokens.WriteString(" " + token.Str)
		if slices.ContainsFunc(plainRequires, endsIn) {
			names = append(names, lastString)
		}
	}
}

// Modules lists the modules that a script requires by name, and those that they do in turn.
func (f *File) Modules() []Module {
	required, _ := f.requirements()
	return modulesOf(required)
}

func modulesOf(required []requirement) (modules []Module) {
	for _, r := range required {
		if r.found && !slices.Contains(modules, r.Module) {
			modules = append(modules, r.Module)
		}
	}
	return modules
}

// A requirement is the module that a name given to require stands for, if one was found.
type requirement struct {
	found bool
	Module
}

// requirements is requiredNames for a script together with its modules. It lists each name once.
func (f *File) requirements() (required []requirement, complete bool) {
	pending, complete := requiredNames(f.Text)
	for seen := map[string]bool{}; len(pending) > 0; pending = pending[1:] {
		if name := pending[0]; !seen[name] {
			seen[name] = true
			module, found := f.Module(name)
			more, allNamed := requiredNames(module.Text)
			required, pending = append(required, requirement{found, module}), append(pending, more...)
			complete = complete && allNamed
		}
	}
	return required, complete
}
