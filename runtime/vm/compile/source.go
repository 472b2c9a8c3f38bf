package compile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"nimlab/builtins/base/text"
	"nimlab/runtime/vm/fault"
)

// MaxSource is the longest script that loads.
const MaxSource = 16 << 20

// Source is Lua text and where it came from.
type Source struct {
	// Name is the file that errors name.
	Name string
	Text string
	// FirstLine numbers the first line of Text, where that is a part of a longer
	// input such as the prompt's. It is zero for a whole.
	FirstLine int
	// ChunkName is what debug.getinfo gives as the source of text that is no
	// file, such as "=stdin". It is "" for a file.
	ChunkName string
}

// ReadFile reads a script, or as much of it as shows that it is too long.
func ReadFile(path string) (Source, error) {
	saved, err := ReadCapped(os.Open(path))
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("cannot open %s: %w", path, pathError.Err)
	}
	return Source{Name: path, Text: string(saved)}, err
}

// ReadCapped is ReadFile for the results of opening a file. It closes the file.
func ReadCapped(file *os.File, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, MaxSource+1))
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

// withoutShebang blanks a first line such as #!/usr/bin/env nimlab. In a file,
// as in Lua 5.1, that is any first line which starts with #.
func withoutShebang(script string, isFile bool) string {
	if strings.HasPrefix(script, "#!") || isFile && strings.HasPrefix(script, "#") {
		return "-- " + script
	}
	return script
}

// Line returns a line of the source without its indent, or "" if there is no such line.
func (s *Source) Line(line int) string {
	const widest = 160
	n := max(1, s.FirstLine)
	for written := range strings.Lines(s.Text) {
		if n == line {
			return text.Line(strings.TrimSpace(written), widest)
		}
		n++
	}
	return ""
}

// ErrorAt puts a line of the source before err.
func (s *Source) ErrorAt(line int, err error) *fault.Error {
	failure := fault.At(fault.Place{File: s.Name, Line: line}, err)
	failure.SourceLine = func(at fault.Place) string { return s.Line(at.Line) }
	return failure
}
