package repl

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"

	"github.com/chzyer/readline"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
)

// An editor reads a terminal through readline. It never closes readline, since
// that can hang: the console restores the terminal itself.
type editor struct {
	in      io.Reader
	console *Console
	prompt  func() string

	lines    *readline.Instance
	ready    string
	gone     atomic.Bool
	complete atomic.Pointer[func(before string) (word string, candidates []string)]
}

func (e *editor) want(_ *limits.Job, prompt func() string) { e.prompt = prompt }

func (e *editor) Read(buffer []byte) (int, error) {
	if e.ready == "" {
		line, err := e.readLine()
		if err != nil {
			return 0, err
		}
		e.ready = line + "\n"
	}
	n := copy(buffer, e.ready)
	e.ready = e.ready[n:]
	return n, nil
}

func (e *editor) readLine() (line string, err error) {
	if e.gone.Load() { // readline would wait for ever
		return "", io.EOF
	}
	if e.lines == nil {
		e.lines, err = readline.NewEx(&readline.Config{
			Stdin: io.NopCloser(keys{e}), Stdout: e.console.out, AutoComplete: e, InterruptPrompt: "^C",
			HistoryFile: historyFile(), HistoryLimit: 1000, DisableAutoSaveHistory: true, HistorySearchFold: true,
			FuncGetWidth: func() int {
				if width := readline.GetScreenWidth(); width > 0 {
					return width
				}
				return 80
			},
		})
		if err != nil {
			return "", err
		}
	}
	if e.prompt != nil {
		e.lines.SetPrompt(e.prompt())
	} else { // readline erases the line, so it must draw it again
		e.lines.SetPrompt(text.Plain(e.console.takeTail()))
	}
	line, err = e.lines.Readline()
	if errors.Is(err, readline.ErrInterrupt) {
		err = limits.ErrInterrupted
	}
	return line, err
}

// keys is the terminal as readline sees it.
type keys struct{ *editor }

func (k keys) Read(buffer []byte) (int, error) {
	n, err := k.in.Read(buffer)
	if err != nil {
		k.gone.Store(true)
	}
	pasted := bytes.Count(buffer[:n], []byte("\r"))+bytes.Count(buffer[:n], []byte("\n")) > 1
	for i, key := range buffer[:n] {
		switch {
		case key == 0: // a Ctrl-D typed between prompts, at which readline would stop for good
			buffer[i] = readline.CharDelete
		case key == '\t' && pasted:
			buffer[i] = ' '
		}
	}
	return n, err
}

// Do implements readline.AutoCompleter.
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
		if ending, ok := strings.CutPrefix(candidate, word); ok && text.Plain(ending) == ending {
			endings = append(endings, []rune(ending))
		}
	}
	return endings, len([]rune(word))
}

// historyFile returns a private file in the user's state directory, or "" if there can be none.
func historyFile() string {
	folder := os.Getenv("XDG_STATE_HOME")
	if home, err := os.UserHomeDir(); folder == "" && runtime.GOOS == "windows" {
		folder = os.Getenv("LocalAppData")
	} else if folder == "" && err == nil {
		folder = filepath.Join(home, ".local", "state")
	}
	name := filepath.Join(folder, "nimlab", "history")
	if folder == "" || os.MkdirAll(filepath.Dir(name), 0o700) != nil {
		return ""
	}
	file, err := os.OpenFile(name, os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil || errors.Join(file.Close(), os.Chmod(name, 0o600)) != nil {
		return ""
	}
	return name
}
