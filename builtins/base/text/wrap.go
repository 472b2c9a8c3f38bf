package text

import (
	"fmt"
	"io"
	"strings"

	"github.com/muesli/reflow/wordwrap"
)

// Screen is a writer that may be a terminal.
type Screen interface {
	io.Writer
	// Columns is the width at which prose should wrap, or 0 if it should not.
	Columns() int
}

// Columns is the width at which prose written to out should wrap, or 0 if it should not.
func Columns(out io.Writer) int {
	if screen, ok := out.(Screen); ok {
		return screen.Columns()
	}
	return 0
}

// Say writes a line of prose. The text is made Plain, since parts of it may come
// from a script, and on a terminal it wraps between words. Say returns no error:
// the console remembers a failed write, and so does a bufio.Writer.
func Say(out io.Writer, format string, values ...any) {
	fmt.Fprintln(out, Wrap(Plain(fmt.Sprintf(format, values...)), Columns(out)))
}

// Wrap breaks each line that is wider than columns between its words, and indents
// the pieces as the line was indented. A word is never broken. With 0 columns,
// the text stays as it is.
func Wrap(prose string, columns int) string {
	if columns <= 0 {
		return prose
	}
	lines := strings.Split(prose, "\n")
	for i, line := range lines {
		words := strings.TrimLeft(line, " ")
		indent := line[:len(line)-len(words)]
		lines[i] = indent + hang(words, len(indent), columns)
	}
	return strings.Join(lines, "\n")
}

// Paragraph refills prose into lines of at most so many columns. Each begins with
// prefix, which may be an indent or a comment marker, and ends with a newline.
func Paragraph(prose, prefix string, columns int) string {
	var out strings.Builder
	for _, line := range breakLine(strings.Join(strings.Fields(prose), " "), columns-Width(prefix)) {
		out.WriteString(strings.TrimRight(prefix+line, " ") + "\n")
	}
	return out.String()
}

// hang wraps words that start in some column, and indents each later line to that column.
func hang(words string, start, columns int) string {
	return strings.Join(breakLine(words, columns-start), "\n"+strings.Repeat(" ", start))
}

// breakLine cuts one line into pieces between words.
func breakLine(line string, columns int) []string {
	const narrowest = 16 // less room than this would give each word a line
	columns = max(columns, narrowest)
	if Width(line) <= columns {
		return []string{line}
	}
	wrapper := wordwrap.NewWriter(columns)
	wrapper.Breakpoints = nil            // not after a hyphen, which would break a flag
	_, _ = io.WriteString(wrapper, line) // it writes to memory
	_ = wrapper.Close()
	return strings.Split(wrapper.String(), "\n")
}
