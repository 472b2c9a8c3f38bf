package repl

import (
	"io"
	"os"
	"strings"
	"unicode/utf16"
	"unsafe"

	"golang.org/x/sys/windows"

	"nimlab/builtins/base/text"
)

// A console does not mark what is pasted: consoleKeys does.
const markPastes, stopMarkingPastes = "", ""

// obeysEscapeCodes asks a console to take the codes for colour and erasing, and
// reports whether it will. The console that a double click opens does not until it is asked.
func obeysEscapeCodes(console *os.File) bool {
	var mode uint32
	handle := windows.Handle(console.Fd())
	return windows.GetConsoleMode(handle, &mode) == nil &&
		windows.SetConsoleMode(handle, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}

// stopUntilResumed does nothing, as Windows has no job control.
func stopUntilResumed() {}

// typedKeys returns what is typed at the console, as a terminal would send it.
func typedKeys() io.Reader { return text.Stream(consoleKeys) }

var readConsoleInput = windows.NewLazySystemDLL("kernel32.dll").NewProc("ReadConsoleInputW")

// A keyEvent is Windows' INPUT_RECORD, for an event of the keyboard.
type keyEvent struct {
	kind                         uint16
	down                         int32
	repeats, key, scan, codeUnit uint16
	modifiers                    uint32
}

// keysWithoutCharacters has what each sends alone, and with Ctrl.
var keysWithoutCharacters = map[uint16]struct{ alone, withCtrl string }{
	windows.VK_UP:     {"\x1b[A", "\x1b[A"},
	windows.VK_DOWN:   {"\x1b[B", "\x1b[B"},
	windows.VK_RIGHT:  {"\x1b[C", wordRight},
	windows.VK_LEFT:   {"\x1b[D", wordLeft},
	windows.VK_HOME:   {lineStart, lineStart},
	windows.VK_END:    {lineEnd, lineEnd},
	windows.VK_DELETE: {"\x1b[3~", wordDelete},
}

// sent returns the UTF-16 that a terminal would send for an event.
func (e keyEvent) sent() []uint16 {
	ctrl := e.modifiers&(windows.LEFT_CTRL_PRESSED|windows.RIGHT_CTRL_PRESSED) != 0
	codes, special := keysWithoutCharacters[e.key]
	switch {
	case e.kind != windows.KEY_EVENT || e.down == 0 || e.codeUnit == 0 && !special:
		return nil
	case special && ctrl:
		return utf16.Encode([]rune(codes.withCtrl))
	case special:
		return utf16.Encode([]rune(codes.alone))
	case e.modifiers&windows.LEFT_ALT_PRESSED != 0 && !ctrl: // Ctrl with Alt is AltGr
		return []uint16{'\x1b', e.codeUnit}
	}
	return []uint16{e.codeUnit}
}

// consoleKeys reads all the keys that are waiting. readline's own reader takes
// one at a time, which hides a paste, and drops Home, End and Delete.
func consoleKeys() (string, error) {
	var units []uint16
	for len(units) == 0 || units[len(units)-1]&0xfc00 == 0xd800 { // a high surrogate is half a character
		var events [4096]keyEvent
		var count uint32
		ok, _, err := readConsoleInput.Call(os.Stdin.Fd(), uintptr(unsafe.Pointer(&events)), uintptr(len(events)), uintptr(unsafe.Pointer(&count)))
		if ok == 0 {
			return "", err
		}
		for _, event := range events[:count] {
			units = append(units, event.sent()...)
		}
	}
	typed := string(utf16.Decode(units))
	if strings.Contains(strings.TrimRight(typed, "\t"), "\t") { // nobody types on so soon after Tab
		typed = pasteStart + typed + pasteEnd
	}
	return typed, nil
}
