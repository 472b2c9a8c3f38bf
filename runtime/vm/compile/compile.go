// Package compile is the one way from Lua text to code.
//
// It takes a script through four steps. screen refuses what would exhaust the
// parser, and syntax from other languages. gopher-lua parses it. A rewriter
// changes the syntax tree to avoid the shapes that gopher-lua compiles wrongly or
// slowly. And once that is compiled, link finishes the code for package thread.
//
// It also answers questions about a script's syntax. It runs nothing.
package compile

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"

	"nimlab/builtins/base/limits"
	"nimlab/runtime/vm/fault"
)

// Chunk is compiled Lua. Any number of VMs may load it.
type Chunk struct {
	Source
	// Locals lists what it declares, if it does nothing else.
	Locals []string
	// IsData says that it does nothing but return constants and tables of them.
	IsData bool
	// IsEmpty says that it has no statement.
	IsEmpty bool

	proto    *lua.FunctionProto
	original func() *original
}

// Function makes a function of the chunk, which has L's globals.
func (c *Chunk) Function(L *lua.LState) *lua.LFunction { return L.NewFunctionFromProto(c.proto) }

// ReadsArguments reports whether the chunk uses "..." at all.
func (c *Chunk) ReadsArguments() bool { return c.proto.IsVarArg&lua.VarArgNeedsArg == 0 }

// Compile compiles a script. Unless job ends, any error is a *fault.Error.
func Compile(job *limits.Job, source Source) (*Chunk, error) {
	const quick = 32 << 10 // shorter sources compile in no time worth interrupting
	chunk := &Chunk{Source: source}
	if source.FirstLine > 0 {
		chunk.ChunkName = cmp.Or(source.ChunkName, "="+source.Name)
	}
	chunk.FirstLine = max(1, source.FirstLine)
	if job.ReadScript != nil && chunk.ChunkName == "" {
		job.ReadScript(source.Name)
	}
	if len(source.Text) > MaxSource {
		chunk.Text = ""
		return nil, chunk.ErrorAt(chunk.FirstLine, errors.New("the source is longer than the limit of 16 MiB"))
	}
	w := &rewriter{chunk: chunk, profile: job.Profile}
	var failure, stopped error
	if len(source.Text) < quick {
		failure = chunk.compile(w)
	} else {
		failure, stopped = limits.Detach(job, func() error { return chunk.compile(w) })
	}
	if err := cmp.Or(stopped, failure); err != nil {
		return nil, err
	}
	return chunk, nil
}

// syntaxError is a fault in a script's text. The steps of compiling panic with
// one, and compile recovers it.
type syntaxError struct {
	line       int // counted from 1, or parse.EOF, or a tag
	message    string
	incomplete bool
}

func (e *syntaxError) Error() string { return e.message }

func (c *Chunk) compile(w *rewriter) (failure error) {
	defer func() {
		if r := recover(); r != nil {
			failure = c.failure(r, w.tags)
		}
	}()
	c.Text = tidy(c.Text)
	script := screen(withoutShebang(c.Text, c.ChunkName == ""))
	tree, err := parse.Parse(strings.NewReader(script), c.Name)
	if refusal, ok := errors.AsType[*parse.Error](err); ok {
		err = diagnose(script, refusal, c.FirstLine)
	}
	if err != nil {
		return c.failure(err, nil)
	}
	c.Locals, c.IsData, c.IsEmpty = onlyLocals(tree), isData(tree), len(tree) == 0
	c.original = parseLater(c.Name, script, c.FirstLine)
	c.proto, err = lua.Compile(w.function(tree), c.Name)
	if err != nil {
		return c.failure(err, w.tags)
	}
	w.link(c.proto)
	return nil
}

// failure makes the Error for whatever went wrong in compiling.
func (c *Chunk) failure(wrong any, tags tags) *fault.Error {
	e := &syntaxError{line: 1, message: fmt.Sprint("cannot compile: ", wrong)}
	switch wrong := wrong.(type) {
	case *syntaxError:
		e = wrong
	case *lua.CompileError:
		e = &syntaxError{line: cmp.Or(wrong.Line, 1), message: wrong.Message}
	}
	line := tags.line(e.line)
	if last := lastLine(c.Text); line == parse.EOF || line > last { // the compiler may name the line after the last
		line = last
	}
	line += c.FirstLine - 1
	if strings.HasPrefix(c.Line(line), "#") && !e.incomplete { // whatever the rest of that line looked like to the parser
		e.message = near("#") + ": " + hashComment
	}
	failure := c.ErrorAt(line, e)
	failure.Incomplete = e.incomplete
	return failure
}

// lastLine is the number of the last line that is not blank.
func lastLine(script string) int {
	return strings.Count(strings.TrimRight(script, " \t\r\n"), "\n") + 1
}

// Emptiness is the error for a chunk that IsEmpty, where a script is wanted.
func (c *Chunk) Emptiness() error {
	if strings.TrimSpace(c.Text) == "" {
		return fmt.Errorf("%s is empty; has it been saved?", c.Name)
	}
	return fmt.Errorf("%s is empty but for comments", c.Name)
}
