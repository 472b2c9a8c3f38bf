//go:build !js

package repl

import (
	"cmp"
	"errors"
	"io"
	"strings"
	"sync/atomic"

	"github.com/chzyer/readline"
	"golang.org/x/term"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/runtime/session"
)

// lineBreak stands for a newline in a statement recalled from the history, since
// readline edits only one line. It is Unicode's line separator, and is shown as ↵.
const lineBreak = '\u2028'

// An editor reads a terminal through readline. It never closes readline, since
// that can hang: the console restores the terminal itself.
type editor struct {
	io.Reader // of the lines that readLine returns
	console   *Console
	prompt    func() string
	// complete is set while the prompt reads, and nil while a game or a script does.
	complete atomic.Pointer[session.Completer]
	reading  atomic.Bool // the terminal is marking pastes

	lines    *readline.Instance // nil until the first read
	keyboard keyboard
	display  display
	history  history
}

// useEditor reads through readline, provided that the terminal's settings can be restored afterwards.
func (c *Console) useEditor(descriptor int) {
	settings, err := term.GetState(descriptor)
	if err != nil {
		return
	}
	e := &editor{console: c}
	e.Reader = text.Stream(e.readLine)
	c.source = e
	c.restore = func() {
		if e.reading.Load() {
			e.setPasteMarks(stopMarkingPastes)
		}
		_ = term.Restore(descriptor, settings) // the terminal may be gone
	}
}

// Editor implements session.Console.
func (c *Console) Editor() session.Editor {
	if e, editing := c.source.(*editor); editing {
		return e
	}
	return nil
}

// ReadStatement implements session.Editor.
func (e *editor) ReadStatement(job *limits.Job, prompt string, complete session.Completer) (string, error) {
	e.complete.Store(&complete)
	defer e.complete.Store(nil)
	line, err := e.console.ReadLine(job, prompt)
	e.console.linesRead += strings.Count(line, string(lineBreak))
	return strings.ReplaceAll(line, string(lineBreak), "\n"), err
}

func (e *editor) prepare(_ *limits.Job, prompt func() string) { e.prompt = prompt }

// readLine returns what is typed next, with its newline.
func (e *editor) readLine() (string, error) {
	if e.keyboard.gone.Load() { // readline would wait for ever
		return "", io.EOF
	}
	if e.lines == nil {
		if err := e.start(); err != nil {
			return "", err
		}
	}
	var prompt string
	if e.prompt != nil {
		prompt = e.prompt()
	} else { // the line is erased, so it must be drawn again
		prompt = text.Plain(e.console.takeTail())
	}
	e.lines.SetPrompt(prompt)
	e.display.setPrompt(prompt)
	e.setPasteMarks(markPastes)
	line, err := e.lines.Readline()
	e.setPasteMarks(stopMarkingPastes)
	if errors.Is(err, readline.ErrInterrupt) {
		return "", limits.ErrInterrupted
	}
	if err == nil {
		_ = e.lines.SaveHistory("") // adds nothing, and makes Up start from the latest entry again
	}
	return strings.ReplaceAll(line, string(pastedTab), "\t") + "\n", err
}

// start opens readline, and gives it the history. Its own Stdout holds its support for the Windows console.
func (e *editor) start() (err error) {
	e.keyboard.in, e.keyboard.suspend = typedKeys(), e.suspend
	e.display.out, e.display.columns = readline.Stdout, func() int { return cmp.Or(e.console.Columns(), 80) }
	e.lines, err = readline.NewEx(&readline.Config{
		Stdin:               io.NopCloser(&e.keyboard),
		FuncFilterInputRune: e.keyboard.filter,
		Listener:            &e.keyboard,
		AutoComplete:        e,
		Painter:             &e.display,
		Stdout:              &e.display,
		FuncGetWidth:        e.display.columns,

		HistoryLimit:           historyEntries,
		DisableAutoSaveHistory: true,
		HistorySearchFold:      true,
	})
	if err != nil {
		return err
	}
	e.history = openHistory()
	for _, entry := range e.history.load() {
		_ = e.lines.SaveHistory(entry) // readline has no file, so this cannot fail
	}
	return nil
}

// Remember implements session.Editor.
func (e *editor) Remember(statement string) {
	entry := strings.ReplaceAll(statement, "\n", string(lineBreak))
	if strings.TrimSpace(entry) != "" {
		_ = e.lines.SaveHistory(entry) // readline has no file, so this cannot fail
		e.history.add(entry)
	}
}

// suspend hands the terminal back to the shell until the process is resumed.
func (e *editor) suspend() {
	e.lines.Clean()
	e.setPasteMarks(stopMarkingPastes)
	_ = e.lines.Terminal.ExitRawMode() // the next read will find a broken terminal
	stopUntilResumed()
	_ = e.lines.Terminal.EnterRawMode()
	e.setPasteMarks(markPastes)
	e.lines.Refresh()
}

// setPasteMarks sends the terminal markPastes or stopMarkingPastes.
func (e *editor) setPasteMarks(code string) {
	e.reading.Store(code == markPastes)
	_, _ = io.WriteString(e.console.out, code) // the next read will find a broken terminal
}

// Do implements readline.AutoCompleter. At the start of a line, Tab indents.
func (e *editor) Do(line []rune, cursor int) (endings [][]rune, typed int) {
	defer func() { _ = recover() }() // a panic here would leave the terminal raw
	before, complete := string(line[:cursor]), e.complete.Load()
	if strings.TrimSpace(before) == "" {
		return [][]rune{[]rune("  ")}, 0
	}
	if complete == nil {
		return nil, 0
	}
	word, candidates := (*complete)(before)
	for _, candidate := range candidates {
		ending, matches := strings.CutPrefix(candidate, word)
		if matches && text.Plain(ending) == ending {
			endings = append(endings, []rune(ending))
		}
	}
	return endings, len([]rune(word))
}
