package vm

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
)

// MaxSource is the longest script that loads.
const MaxSource = 16 << 20

// Source is Lua text and where it came from.
type Source struct {
	Name string
	Text string
	// FirstLine numbers the first line of Text. Zero means 1.
	FirstLine int
}

// Chunk is compiled Lua. Any number of VMs may load it.
type Chunk struct {
	Source
	// Locals lists what it declares, if it does nothing else.
	Locals []string
	// IsData says that it does nothing but return constants and tables of them.
	IsData   bool
	proto    *lua.FunctionProto
	original func() *original
}

// ReadFile reads a script, or as much of it as shows that it is too long.
func ReadFile(path string) (Source, error) {
	text, err := ReadCapped(os.Open(path))
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("cannot open %s: %w", path, pathError.Err)
	}
	return Source{Name: path, Text: string(text)}, err
}

// ReadCapped is ReadFile for the results of opening a file. It closes the file.
func ReadCapped(file *os.File, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, MaxSource+1))
}

// Compile is the one way from text to code. Unless job ends, any error is an *Error.
func Compile(job *limits.Job, source Source) (*Chunk, error) {
	const quick = 32 << 10 // shorter sources compile in no time worth interrupting
	chunk := &Chunk{Source: source}
	chunk.FirstLine = max(1, chunk.FirstLine)
	var failure *Error
	switch size := len(source.Text); {
	case size > MaxSource:
		chunk.Text = ""
		failure = chunk.ErrorAt(chunk.FirstLine, errors.New("the source is longer than the limit of 16 MiB"))
	case size < quick:
		failure = chunk.compile()
	default:
		var err error
		failure, err = limits.Detach(job, chunk.compile)
		if err != nil {
			return nil, err
		}
	}
	if failure != nil {
		return nil, failure
	}
	return chunk, nil
}

// syntaxError is a fault at a line, counted from 1.
type syntaxError struct {
	line       int
	message    string
	incomplete bool
}

func (e *syntaxError) Error() string { return e.message }

func (c *Chunk) compile() (failure *Error) {
	c.Text = tidy(c.Text)
	content := withoutShebang(c.Text)
	var w rewriter
	defer func() {
		if r := recover(); r != nil {
			failure = c.syntaxError(r)
		}
	}()
	content = screen(content)
	tree, err := parse.Parse(strings.NewReader(content), c.Name)
	if err != nil {
		return c.syntaxError(err)
	}
	c.Locals, c.IsData = onlyLocals(tree), isData(tree)
	c.original = parseLater(c.Name, content, c.FirstLine)
	w.original = c.original
	w.tagFunctions(tree)
	c.proto, err = lua.Compile(w.block(tree, true), c.Name)
	if err != nil {
		if fault, ok := errors.AsType[*lua.CompileError](err); ok {
			fault.Line = w.lineOf(fault.Line)
		}
		return c.syntaxError(err)
	}
	w.link(c.proto, c.FirstLine-1)
	return nil
}

// tidy undoes what editors do to a script: byte order marks, UTF-16, and the
// line ends of old Macs.
func tidy(saved string) string {
	script := text.Decode(saved)
	if !strings.Contains(script, "\n") {
		script = strings.ReplaceAll(script, "\r", "\n")
	}
	return script
}

// withoutShebang turns a first line such as #!/usr/bin/env nimlab into a comment.
func withoutShebang(script string) string {
	if strings.HasPrefix(script, "#!") {
		return "--" + script[2:]
	}
	return script
}

func onlyLocals(tree []ast.Stmt) (names []string) {
	for _, statement := range tree {
		local, ok := statement.(*ast.LocalAssignStmt)
		if !ok {
			return nil
		}
		names = append(names, local.Names...)
	}
	return names
}

// ReadsArguments reports whether the chunk uses "..." at all.
func (c *Chunk) ReadsArguments() bool { return c.proto.IsVarArg&lua.VarArgNeedsArg == 0 }

func (c *Chunk) syntaxError(fault any) *Error {
	e := &syntaxError{line: 1, message: fmt.Sprint("cannot compile: ", fault)}
	switch f := fault.(type) {
	case *syntaxError:
		e = f
	case *lua.CompileError:
		e = &syntaxError{line: max(1, f.Line), message: f.Message}
	case *parse.Error:
		e = fromParser(f)
	}
	if e.line == parse.EOF {
		e.line = strings.Count(strings.TrimRight(c.Text, " \t\r\n"), "\n") + 1
	}
	failure := c.ErrorAt(e.line+c.FirstLine-1, e)
	failure.Incomplete = e.incomplete
	return failure
}

func fromParser(f *parse.Error) *syntaxError {
	switch {
	case f.Message == "unterminated string" && f.Pos.Line == parse.EOF:
		return &syntaxError{line: parse.EOF, message: "unfinished string: a quote is missing"}
	case f.Message == "unterminated string": // the scanner has passed the line's end
		return &syntaxError{line: f.Pos.Line - 1, message: "unfinished string: a quote is missing"}
	case f.Pos.Line == parse.EOF && strings.Contains(f.Message, "multiline"):
		return &syntaxError{parse.EOF, "unfinished long string or comment near '<eof>'", true}
	case f.Pos.Line == parse.EOF && f.Message == "parse error":
		return &syntaxError{parse.EOF, "syntax error near '<eof>': a value alone is not a statement", true}
	case f.Pos.Line == parse.EOF:
		return &syntaxError{parse.EOF, "syntax error near '<eof>': an 'end', a bracket or a value is missing", true}
	case f.Message == "parse error" || f.Message == "Invalid token":
		f.Message = "syntax error"
	}
	return &syntaxError{line: f.Pos.Line, message: fmt.Sprintf("%s near '%s'", f.Message, text.Line(f.Token, 40))}
}

// Load makes a function of a chunk, and remembers its lines for error messages.
func (vm *VM) Load(chunk *Chunk) *lua.LFunction {
	earlier := vm.chunks[chunk.Name]
	if chunk.FirstLine == 1 {
		earlier = nil // the file was read afresh
	}
	vm.chunks[chunk.Name] = append(earlier, chunk)
	return vm.root.NewFunctionFromProto(chunk.proto)
}

// Run compiles source and calls it.
func (vm *VM) Run(job *limits.Job, source Source, in ...lua.LValue) ([]lua.LValue, error) {
	chunk, err := Compile(job, source)
	if err != nil {
		return nil, err
	}
	return vm.Call(job, vm.Load(chunk), in...)
}
