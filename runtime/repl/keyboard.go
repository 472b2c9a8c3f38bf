//go:build !js

package repl

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/chzyer/readline"

	"nimlab/builtins/base/text"
)

// These stand for keys that readline would misread. Unicode reserves their codes for use inside a program.
const (
	deleteKey = '\ufdd0' // it would be taken for Ctrl-D, which on an empty line ends the input
	pastedTab = '\ufdd1' // it would ask for a completion
)

// A terminal sends these around what is pasted, if it has been asked to.
const pasteStart, pasteEnd = "\x1b[200~", "\x1b[201~"

// stringLiteral matches a whole string in Lua.
var stringLiteral = text.LazyPattern(`"[^"]*"|'[^']*'|\[\[.*?\]\]`)

// What readline understands, as it would be typed.
const (
	lineStart  = "\x01" // Ctrl-A
	lineEnd    = "\x05" // Ctrl-E
	wordLeft   = "\x1bb"
	wordRight  = "\x1bf"
	wordDelete = "\x1bd"
)

// keyCodes turns what terminals send for a key into what readline understands.
var keyCodes = strings.NewReplacer(
	"\x1b[1~", lineStart, "\x1b[7~", lineStart, // Home: in tmux and the Linux console, and in rxvt
	"\x1b[4~", lineEnd, "\x1b[8~", lineEnd, // End
	"\x1b[1;5D", wordLeft, "\x1b[5D", wordLeft, "\x1bOd", wordLeft, "\x1b[1;3D", wordLeft, // Ctrl-Left and Alt-Left
	"\x1b[1;5C", wordRight, "\x1b[5C", wordRight, "\x1bOc", wordRight, "\x1b[1;3C", wordRight,
	"\x1b[3;5~", wordDelete, // Ctrl-Delete
	"\x1b[3~", string(deleteKey),
	"\x00", "\x04", // a Ctrl-D typed between prompts arrives as NUL, at which readline would stop for good
)

// A keyboard is the terminal as readline should see it, with the keys that it gets wrong translated.
type keyboard struct {
	in      io.Reader
	suspend func()      // what Ctrl-Z does
	gone    atomic.Bool // in has ended

	held     string       // the start of an escape sequence whose end has not arrived
	ready    bytes.Buffer // translated, and not yet read
	pasting  bool         // a marked paste has started, and not ended
	deleting bool         // the key being handled is Delete
}

func (k *keyboard) Read(buffer []byte) (int, error) {
	for k.ready.Len() == 0 {
		n, err := k.in.Read(buffer)
		if err != nil {
			k.gone.Store(true)
			return 0, err
		}
		k.translate(string(buffer[:n]))
	}
	return k.ready.Read(buffer)
}

func (k *keyboard) translate(typed string) {
	typed = k.held + typed
	whole := len(typed)
	if escape := strings.LastIndexByte(typed, '\x1b'); escape >= 0 && isUnfinished(typed[escape+1:]) {
		whole = escape
	}
	typed, k.held = typed[:whole], typed[whole:]
	// A paste may come unmarked, but nobody types several lines or a whole string at a stroke.
	if strings.Count(typed, "\r")+strings.Count(typed, "\n") > 1 {
		typed = keepTabs(typed)
	}
	typed = stringLiteral().ReplaceAllStringFunc(typed, keepTabs)
	for marked := true; marked; {
		var piece string
		if k.pasting {
			piece, typed, marked = strings.Cut(typed, pasteEnd)
			piece = keepTabs(piece)
		} else {
			piece, typed, marked = strings.Cut(typed, pasteStart)
		}
		k.ready.WriteString(keyCodes.Replace(piece))
		k.pasting = k.pasting != marked
	}
}

func keepTabs(pasted string) string { return strings.ReplaceAll(pasted, "\t", string(pastedTab)) }

// isUnfinished reports whether what follows an escape character still lacks the letter that ends a key's code.
func isUnfinished(code string) bool {
	parameters, bracketed := strings.CutPrefix(code, "[")
	return code == "" || code == "O" || bracketed && strings.Trim(parameters, "0123456789;") == ""
}

// filter hands readline a key that does nothing in place of Delete, which OnChange
// handles, and of Ctrl-Z, at which readline would signal the parent process and wait for it.
func (k *keyboard) filter(key rune) (_ rune, handle bool) {
	if key == readline.CharCtrlZ {
		k.suspend()
	}
	k.deleting = key == deleteKey
	if k.deleting || key == readline.CharCtrlZ {
		return readline.CharBell, true
	}
	return key, true
}

// OnChange implements readline.Listener, which is called after each key.
func (k *keyboard) OnChange(line []rune, cursor int, key rune) (_ []rune, _ int, changed bool) {
	if key != readline.CharBell || !k.deleting || cursor >= len(line) {
		return nil, 0, false
	}
	return slices.Delete(line, cursor, cursor+1), cursor, true
}
