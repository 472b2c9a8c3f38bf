package cli

import (
	"errors"
	"io"

	"github.com/spf13/pflag"

	"nimlab/builtins/base/text"
	"nimlab/builtins/present/report"
)

// outputs is where a command's result goes, as --format and -o say.
type outputs struct {
	known  []report.Format
	asked  string // after --format
	files  []string
	format report.Format   // of standard output
	byFile []report.Format // of each file
}

// addFlags declares --format and -o, for a command that can write the known formats.
func (o *outputs) addFlags(flags *pflag.FlagSet, known ...report.Format) {
	names := make([]string, len(known))
	for i, format := range known {
		names[i] = string(format)
	}
	o.known = known
	flags.StringVar(&o.asked, "format", "text", "write in the format `F`: "+text.Or(names))
	offerChoices(flags, "format", names)
	flags.StringArrayVarP(&o.files, "output", "o", nil, "write to `FILE`, in the format of its extension; may be repeated")
}

// check reads the flags, and makes sure that the files can be written.
func (o *outputs) check() (err error) {
	o.format, err = report.ParseFormat(o.asked, o.known)
	if err != nil {
		return usageError{err}
	}
	for _, file := range o.files {
		format, err := report.FormatOf(file, o.format, o.known)
		if err != nil {
			return usageError{err}
		}
		if err := checkWritable(file); err != nil {
			return err
		}
		o.byFile = append(o.byFile, format)
	}
	return nil
}

// save writes each file, and tries the rest even if one fails.
func (s *session) save(o *outputs, write func(io.Writer, report.Format) error) (err error) {
	for i, file := range o.files {
		err = errors.Join(err, s.WriteFile(file, func(out io.Writer) error { return write(out, o.byFile[i]) }))
	}
	return err
}

// show writes to standard output.
func (s *session) show(o *outputs, write func(io.Writer, report.Format) error) error {
	return buffered(s.console, func(out io.Writer) error {
		return write(screen{out, s.console.Columns()}, o.format)
	})
}

// A screen is a buffer in front of the console. It implements text.Screen, so that prose still wraps.
type screen struct {
	io.Writer
	columns int
}

func (s screen) Columns() int { return s.columns }
