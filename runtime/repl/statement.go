package repl

import (
	"strings"

	"nimlab/builtins/base/limits"
	"nimlab/runtime/session"
)

// Editor implements session.Console.
func (c *Console) Editor() session.Editor {
	if e, editing := c.source.(*editor); editing {
		return e
	}
	return nil
}

// ReadStatement implements session.Editor.
func (e *editor) ReadStatement(job *limits.Job, prompt string, complete session.Completer) (string, error) {
	e.complete.Store(new(completer(complete)))
	defer e.complete.Store(nil)
	line, err := e.console.ReadLine(job, prompt)
	e.console.linesRead += strings.Count(line, string(lineBreak))
	return strings.ReplaceAll(line, string(lineBreak), "\n"), err
}

// Remember implements session.Editor.
func (e *editor) Remember(typed string) { e.remember(typed) }
