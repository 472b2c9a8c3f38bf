package repl

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/runtime/vm"
)

func (r *REPL) hasGlobal(name string) bool {
	return r.VM.State().G.Global.RawGetString(name) != lua.LNil
}

// commandWords lists every word that is not Lua at the start of a line.
func (r *REPL) commandWords() []string {
	return append(slices.Collect(maps.Keys(r.Shell.Commands())), "quit", "exit")
}

// isCommand tells "play smart_ai" from "play = 3".
func (r *REPL) isCommand(job *limits.Job, line string) bool {
	word, rest := firstWord(line)
	command, known := r.Shell.Commands()[strings.ToLower(word)]
	isGlobal := r.hasGlobal(word)
	switch {
	case !known || isGlobal && word != strings.ToLower(word):
		return false
	case isGlobal && command.Yields && isLua(job, line):
		return false
	case rest == "":
		return command.StandsAlone || !isGlobal
	case strings.ContainsRune("=~<>,([{:", rune(rest[0])): // no argument starts like this
		return false
	}
	next, _ := firstWord(rest)
	operators := []string{"+", "-", "*", "/", "%", "^", "..", "and", "or"}
	return !isGlobal || !slices.Contains(operators, next)
}

// isLua reports whether a line is Lua, or the start of some.
func isLua(job *limits.Job, line string) bool {
	_, err := compile(job, vm.Source{Name: "stdin", Text: line})
	return err == nil || isIncomplete(err)
}

func (r *REPL) runCommand(job *limits.Job, line string) error {
	words, err := Split(line)
	if err != nil {
		return err
	}
	words[0] = strings.ToLower(words[0])
	return r.Shell.Execute(job, words)
}

// nearCommand returns the command for which a line's first word may be a slip, or "".
func (r *REPL) nearCommand(line string) string {
	word, _ := firstWord(line)
	if len(word) < 3 || r.hasGlobal(word) {
		return ""
	}
	return text.Nearest(word, r.commandWords())
}

// hintAtCommand suggests a command, for a line that was Lua but gave nil.
func (r *REPL) hintAtCommand(line string) {
	if near := r.nearCommand(line); near != "" {
		r.Console.Note(fmt.Sprintf("hint: did you mean the command %q?", near))
	}
}

// orMisspeltCommand replaces the syntax error of a line that looks like a command.
func (r *REPL) orMisspeltCommand(line string, err error) error {
	word, rest := firstWord(line)
	if word == "nimlab" {
		return errors.New("this is the nimlab prompt: leave out \"nimlab\"")
	}
	if near := r.nearCommand(line); near != "" && !strings.ContainsAny(rest, "=(\n") {
		return fmt.Errorf("there is no command %q; did you mean %q?", word, near)
	}
	return err
}

// orCalledCommand replaces the error of a line that calls a command as a function.
func (r *REPL) orCalledCommand(line string, err error) error {
	word, _, _ := strings.Cut(line, "(")
	word = strings.TrimSpace(word)
	_, known := r.Shell.Commands()[word]
	if failure, ok := errors.AsType[*vm.Error](err); ok && known && failure.NilGlobal == word {
		return fmt.Errorf("%s is a command, not a function: leave out the brackets", word)
	}
	return err
}
