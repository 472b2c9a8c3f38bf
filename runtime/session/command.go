package session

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

// commandWords lists every word that is not Lua at the start of a line.
func (p prompt) commandWords() []string {
	return append(slices.Collect(maps.Keys(p.commands)), "quit", "exit")
}

// isCommand tells "play smart_ai" from "play = 3".
func (p prompt) isCommand(line string) bool {
	word, rest := firstWord(line)
	command, known := p.commands[strings.ToLower(word)]
	isGlobal := p.global(word) != lua.LNil
	switch {
	case !known || isGlobal && word != strings.ToLower(word):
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

func (p prompt) runCommand(job *limits.Job, line string) error {
	words, err := Split(line)
	if err != nil {
		return err
	}
	words[0] = strings.ToLower(words[0])
	return p.keepingSettings(func() error { return p.shell.Execute(job, words) })
}

// nearCommand returns the command for which a line's first word may be a slip, or "".
func (p prompt) nearCommand(line string) string {
	word, _ := firstWord(line)
	if len(word) < 3 || p.global(word) != lua.LNil {
		return ""
	}
	return text.Nearest(word, p.commandWords())
}

// hintAtCommand suggests a command, for a line that was Lua but gave nil.
func (p prompt) hintAtCommand(line string) {
	if near := p.nearCommand(line); near != "" {
		p.Note("hint: did you mean the command %q?", near)
	}
}

// orMisspeltCommand replaces the syntax error of a line that looks like a command.
func (p prompt) orMisspeltCommand(line string, err error) error {
	word, rest := firstWord(line)
	if word == "nimlab" {
		return errors.New("this is the nimlab prompt: leave out \"nimlab\"")
	}
	if near := p.nearCommand(line); near != "" && !strings.ContainsAny(rest, "=(\n") {
		return fmt.Errorf("there is no command %q; did you mean %q?", word, near)
	}
	return err
}

// orCalledCommand replaces the error of a line that calls a command as a function.
func (p prompt) orCalledCommand(line string, err error) error {
	word, _, _ := strings.Cut(line, "(")
	word = strings.TrimSpace(word)
	_, known := p.commands[word]
	if failure, ok := errors.AsType[*vm.Error](err); ok && known && failure.NilGlobal == word {
		return fmt.Errorf("%s is a command, not a function: leave out the brackets", word)
	}
	return err
}
