//go:build !js

package repl

import (
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/chzyer/readline"

	"nimlab/builtins/base/text"
)

// A display draws the line that is being edited, in place of readline, which
// counts characters where it should count columns. It is readline's Painter, to
// learn the line, and its Stdout, to replace what it writes to draw and erase it.
type display struct {
	out     io.Writer
	columns func() int

	mu           sync.Mutex // guards the rest
	prompt       string
	before, line string // as drawn, with the prompt: up to the cursor, and whole
	painted      bool   // readline's next write draws the line
}

// readline erases the line by writing erasure, with an eraseRow inside it for each row that it thinks the line has filled.
const erasure, eraseRow = "\x1b[J\x1b[2K\r", "\x1b[2K\r\x1b[A"

// standIns shows the characters that stand for others while a line is edited.
var standIns = strings.NewReplacer(string(lineBreak), "↵", string(pastedTab), "    ", "\t", "    ")

func (d *display) setPrompt(prompt string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.prompt = prompt
}

// Paint implements readline.Painter.
func (d *display) Paint(line []rune, cursor int) []rune {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.before, d.line = standIns.Replace(d.prompt+string(line[:cursor])), standIns.Replace(d.prompt+string(line))
	d.painted = true
	return nil
}

func (d *display) Write(output []byte) (int, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	codes := string(output)
	switch {
	case d.painted:
		codes, d.painted = d.draw(), false
	case strings.ReplaceAll(codes, eraseRow, "") == erasure:
		row, _ := d.cursor()
		codes = move(row, 'A') + "\r\x1b[J"
	}
	_, err := io.WriteString(d.out, codes)
	return len(output), err
}

// draw returns what writes the line and puts the cursor in its place.
func (d *display) draw() string {
	codes := d.line
	lastRow, lastColumn := d.placeAfter(d.line)
	if lastRow > 0 && lastColumn == 0 {
		codes += " \r" // a terminal stays on a full row until it is given more
	}
	if d.before == d.line {
		return codes
	}
	row, column := d.cursor()
	return codes + move(lastRow-row, 'A') + "\r" + move(column, 'C')
}

// cursor returns where the cursor is: on the next character, which may have gone to the next row.
func (d *display) cursor() (row, column int) {
	row, column = d.placeAfter(d.before)
	for character := range text.Characters(d.line[len(d.before):]) {
		if column+text.Width(character) > d.columns() {
			return row + 1, 0
		}
		break
	}
	return row, column
}

// placeAfter returns where some text ends. A wide character that does not fit in a row starts the next.
func (d *display) placeAfter(drawn string) (row, column int) {
	columns := d.columns()
	drawn = drawn[strings.LastIndexByte(drawn, '\n')+1:] // a finished line is not drawn again
	for character := range text.Characters(string(readline.Runes{}.ColorFilter([]rune(drawn)))) {
		width := text.Width(character)
		if column+width > columns {
			row, column = row+1, 0
		}
		if column += width; column == columns {
			row, column = row+1, 0
		}
	}
	return row, column
}

// move returns the code that moves the cursor up (A) or right (C).
func move(steps int, direction byte) string {
	if steps <= 0 {
		return ""
	}
	return fmt.Sprintf("\x1b[%d%c", steps, direction)
}
