//go:build js

package main

import (
	"bufio"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"nimlab/builtins/base/limits"
	"nimlab/cmd/nimlab/cli"
	"nimlab/runtime/session"
	"nimlab/runtime/vm"
)

// receive acts on a message from the page.
func (c *console) receive(m message) {
	switch m.Type {
	case "columns":
		c.columns = m.Columns
	case "line":
		c.typed = append(c.typed, m.Text)
	case "command":
		c.typed, c.command, c.askedToQuit = nil, m.Text, false
		if !c.reading {
			c.interrupt()
		}
	case "stop":
		c.typed, c.command, c.cancelled = nil, "", c.reading
		if !c.reading {
			c.interrupt()
		}
	case "complete":
		word, candidates := "", []string{}
		if c.complete != nil {
			word, candidates = c.complete(m.Text)
		}
		send(message{Type: "answer", ID: m.ID, Value: map[string]any{"word": word, "candidates": append([]string{}, candidates...)}})
	case "check":
		go func() { send(message{Type: "answer", ID: m.ID, Value: syntaxProblem(m.Text)}) }()
	}
	select {
	case c.changed <- struct{}{}:
	default:
	}
}

func (c *console) interrupt() {
	if c.stopJob != nil {
		c.stopJob(limits.ErrInterrupted)
	}
}

// syntaxProblem compiles a script, and runs nothing. It returns nil if all is well.
func syntaxProblem(script string) map[string]any {
	_, err := vm.Compile(limits.NewJob(context.Background()), vm.Source{Name: "script", Text: script})
	failure, failed := errors.AsType[*vm.Error](err)
	if !failed {
		return nil
	}
	return map[string]any{"line": failure.Place.Line, "message": strings.TrimPrefix(failure.Message, failure.Place.Prefix())}
}

// ReadStatement implements session.Editor.
func (c *console) ReadStatement(job *limits.Job, prompt string, complete session.Completer) (string, error) {
	c.complete = complete
	defer func() { c.complete = nil }()
	line, err := c.read(job, prompt, statement)
	c.inLesson = strings.HasPrefix(strings.ToLower(strings.TrimSpace(line)), "learn")
	return line, err
}

// ReadLine reads for a game or a lesson.
func (c *console) ReadLine(job *limits.Job, prompt string) (string, error) {
	if strings.HasPrefix(prompt, "your move") {
		return c.read(job, prompt, move)
	}
	return c.read(job, prompt, answer)
}

// luaStatement matches the start of a call or an assignment, which no move has.
var luaStatement = regexp.MustCompile(`^\s*[A-Za-z_](\w*[.:]\w+|\w+|\s)\s*[({"=]`)

// isForThePrompt reports whether a line that was typed in a game is a command or Lua.
func isForThePrompt(line string) bool {
	word, _, _ := strings.Cut(strings.ToLower(strings.TrimSpace(line)), " ")
	gameKnows := word == "help" || word == "again"
	return !gameKnows && slices.Contains(cli.CommandNames(), word) || luaStatement.MatchString(line)
}

// read waits for a line. A command that comes in mid-game ends the game: the
// page opens on one that the user has not asked for, and its buttons work at any time.
func (c *console) read(job *limits.Job, prompt string, kind wanted) (line string, err error) {
	if len(c.typed) == 0 && c.command == "" {
		if err := c.await(job, prompt, kind); err != nil {
			return "", err
		}
	}
	if c.command == "" {
		line, c.typed = c.typed[0], c.typed[1:]
		if kind == move && !c.inLesson && isForThePrompt(line) {
			c.command, c.askedToQuit = line, false
		}
	}
	switch {
	case c.command == "":
	case prompt == session.MainPrompt && kind == statement:
		line, c.command = c.command, ""
	case kind == statement || c.askedToQuit || prompt == "":
		c.interrupt()
		return "", limits.ErrInterrupted
	default:
		line, c.askedToQuit = "quit", true
	}
	c.linesRead++
	send(message{Type: "echo", Prompt: prompt, Text: line, Wanted: kind})
	return line, job.Stopped()
}

// await waits until there is a line or a command.
func (c *console) await(job *limits.Job, prompt string, kind wanted) error {
	send(message{Type: "read", Prompt: prompt, Wanted: kind})
	c.reading = true
	defer func() { c.reading, c.cancelled = false, false }()
	for len(c.typed) == 0 && c.command == "" {
		select {
		case <-c.changed:
		case <-job.Done():
			return job.Stopped()
		}
		if c.cancelled {
			c.interrupt()
			return limits.ErrInterrupted
		}
	}
	return nil
}

// Stdin returns the input of a script.
func (c *console) Stdin(job *limits.Job) *bufio.Reader {
	c.scriptJob = job
	return c.scriptInput
}

// readForScript returns the next line for Stdin, with its newline.
func (c *console) readForScript() (string, error) {
	line, err := c.read(c.scriptJob, "", answer)
	return line + "\n", err
}
