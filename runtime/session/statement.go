package session

import (
	"errors"
	"io"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/runtime/vm"
)

// runLua reads the rest of a statement, if its first line leaves it unfinished, and runs it.
func (p prompt) runLua(job *limits.Job, source vm.Source) error {
	for {
		var unfinished error
		err := p.Job(job, func(job *limits.Job) error {
			chunk, err := compile(job, source)
			if isIncomplete(err) {
				unfinished = err
				return nil
			}
			p.remember(source.Text)
			if err != nil {
				return p.orMisspeltCommand(source.Text, err)
			}
			return p.evaluate(job, chunk)
		})
		if unfinished == nil {
			return err
		}
		more, err := p.readMore(job, source.Text)
		if more == "" {
			p.remember(source.Text)
			if errors.Is(err, limits.ErrInterrupted) {
				return nil
			}
			return unfinished
		}
		source.Text += more
	}
}

// readMore returns further lines of an unfinished statement, each after a newline.
// It reads just one, so that a mistake is reported at once, unless the statement is
// long and comes from a pipe.
func (p prompt) readMore(job *limits.Job, statement string) (_ string, err error) {
	const short = 2000 // bytes, which compile in no time
	var more strings.Builder
	nextLine := func() (line string, ok bool) {
		line, err = p.readLine(job, "   ...> ")
		if err == nil {
			more.WriteString("\n" + line)
		}
		return line, err == nil && more.Len() <= vm.MaxSource
	}
	if p.Console.Terminal() || len(statement) < short {
		nextLine()
	} else {
		readWhileOpen(statement, nextLine)
	}
	return more.String(), err
}

// isIncomplete reports whether err is a syntax error that more lines could put right.
func isIncomplete(err error) bool {
	failure, ok := errors.AsType[*vm.Error](err)
	return ok && failure.Incomplete
}

// compile reads source as an expression if it can, and else as statements. If
// more lines could make it either, the error is an incomplete one.
func compile(job *limits.Job, source vm.Source) (*vm.Chunk, error) {
	expression := source
	expression.Text = "return " + source.Text
	chunk, expressionErr := vm.Compile(job, expression)
	if expressionErr == nil {
		chunk.Text = source.Text // for excerpts
		return chunk, nil
	}
	chunk, err := vm.Compile(job, source)
	if failure, ok := errors.AsType[*vm.Error](err); ok && isIncomplete(expressionErr) {
		failure.Incomplete = true
	}
	return chunk, err
}

// evaluate runs a statement, and echoes its values.
func (p prompt) evaluate(job *limits.Job, chunk *vm.Chunk) error {
	values, err := p.machine.Call(job, p.machine.Load(chunk))
	if err != nil {
		return p.orCalledCommand(chunk.Text, err)
	}
	if chunk.Locals != nil {
		p.Note("hint: local %s will not outlive this line; leave out \"local\" to keep it", text.And(chunk.Locals))
	}
	if len(values) == 0 {
		return nil
	}
	p.machine.State().G.Global.RawSetString("_", values[0])
	if err := p.echo(job, values); err != nil {
		return err
	}
	if values[0] == lua.LNil && p.Console.Terminal() {
		p.hintAtCommand(chunk.Text)
	}
	return nil
}

func (p prompt) echo(job *limits.Job, values []lua.LValue) error {
	shown, err := vm.Show(job, p.machine, values, p.Console.Terminal())
	if err != nil {
		return err
	}
	if p.Console.Watched() { // a value may hold a script's text, which must not steer the terminal
		shown = text.Plain(shown)
	}
	_, err = io.WriteString(p.Console, shown+"\n")
	return err
}
