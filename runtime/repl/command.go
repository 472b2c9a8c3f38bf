package repl

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/text"
)

func firstWord(line string) (word, rest string) {
	line = strings.TrimSpace(line)
	if end := strings.IndexFunc(line, unicode.IsSpace); end >= 0 {
		return line[:end], strings.TrimSpace(line[end:])
	}
	return line, ""
}

// isCommand tells "play smart_ai" from "play = 3".
func (r *REPL) isCommand(line string) bool {
	word, rest := firstWord(line)
	standsAlone, known := r.Shell.Commands()[strings.ToLower(word)]
	isGlobal := r.VM.State().G.Global.RawGetString(word) != lua.LNil
	switch {
	case !known || isGlobal && word != strings.ToLower(word):
		return false
	case rest == "":
		return standsAlone || !isGlobal
	}
	next, _ := firstWord(rest)
	operators := []string{"+", "-", "*", "/", "%", "^", "..", "and", "or"}
	return !strings.ContainsRune("=~<>,([{:", rune(rest[0])) && (!isGlobal || !slices.Contains(operators, next))
}

// nearCommand returns the command for which a line's first word may be a slip.
func (r *REPL) nearCommand(line string) string {
	word, _ := firstWord(line)
	if len(word) < 3 || r.VM.State().G.Global.RawGetString(word) != lua.LNil {
		return ""
	}
	return text.Nearest(word, append(slices.Collect(maps.Keys(r.Shell.Commands())), "quit", "exit"))
}

// orMisspeltCommand explains a line that is no Lua, if it looks like a command.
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

// Split cuts a command line into words at spaces. Quotes keep spaces in a word,
// though an apostrophe inside one is itself. So is a backslash, for Windows paths.
// " -- " starts a comment.
func Split(line string) (fields []string, err error) {
	for line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "-- "); line = strings.TrimSpace(line) {
		field := ""
		for line != "" && strings.TrimLeftFunc(line, unicode.IsSpace) == line {
			piece, closed := line[:1], true
			line = line[1:]
			if piece == `"` || piece == "'" && (field == "" || strings.ContainsAny(field[len(field)-1:], ":=")) {
				piece, line, closed = strings.Cut(line, piece)
			}
			field += piece
			if !closed {
				return nil, errors.New("a closing quote is missing")
			}
		}
		fields = append(fields, field)
	}
	return fields, nil
}

// orCalledCommand explains the error of calling a command as a function.
func (r *REPL) orCalledCommand(line string, err error) error {
	word, _, _ := strings.Cut(line, "(")
	word = strings.TrimSpace(word)
	if _, known := r.Shell.Commands()[word]; known && strings.Contains(err.Error(), "call global '"+word+"'") {
		return fmt.Errorf("%s is a command, not a function: leave out the brackets", word)
	}
	return err
}
