package cli

import (
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/lab"
	"nimlab/builtins/present/report"
	"nimlab/runtime/session"
)

// outputs is where the result of a question goes, as --format and -o say.
type outputs struct {
	*shell
	known  []report.Format
	asked  string // after --format
	files  []string
	format report.Format   // of standard output
	byFile []report.Format // of each file
}

// outputFlags declares --format and -o, for a question that can write the known formats.
func outputFlags(s *shell, flags *pflag.FlagSet, known ...report.Format) *outputs {
	o, names := &outputs{shell: s, known: known}, make([]string, len(known))
	for i, format := range known {
		names[i] = string(format)
	}
	flags.StringVar(&o.asked, "format", "text", "write in the format `F`: "+text.Or(names))
	offerChoices(flags, "format", names)
	flags.StringArrayVarP(&o.files, "output", "o", nil, "write to `FILE`, in the format of its extension; may be repeated")
	return o
}

// checked makes an action check the flags first, and that the files can be written, so that a mistake costs no work.
func (o *outputs) checked(run action) action {
	return func(job *limits.Job, args []string) (err error) {
		o.KeepOutputClean()
		o.format, err = report.ParseFormat(o.asked, o.known)
		if err != nil {
			return session.UsageError{Err: err}
		}
		err = checkFiles(o.Host, o.files, func(file string) error {
			format, err := report.FormatOf(file, o.format, o.known)
			o.byFile = append(o.byFile, format)
			return err
		})
		if err != nil {
			return err
		}
		return run(job, args)
	}
}

// wants reports whether anything is to be written in a format.
func (o *outputs) wants(format report.Format) bool {
	return o.format == format || slices.Contains(o.byFile, format)
}

// deliver writes a result to its files or, if there are none, to standard output.
func (o *outputs) deliver(job *limits.Job, result lab.Result) error {
	if o.files != nil {
		return o.save(job, result)
	}
	return o.show(job, result)
}

// saveAndShow writes a result to its files, and to standard output too.
func (o *outputs) saveAndShow(job *limits.Job, result lab.Result) error {
	return errors.Join(o.save(job, result), o.show(job, result))
}

// savePartial shows what was finished before Ctrl-C. It replaces no file, but is saved beside each as NAME.partial.EXT.
func (o *outputs) savePartial(job *limits.Job, result lab.Result) error {
	partial := *o
	partial.files = nil
	for _, file := range o.files {
		extension := filepath.Ext(file)
		partial.files = append(partial.files, strings.TrimSuffix(file, extension)+".partial"+extension)
	}
	err := partial.saveAndShow(job, result)
	if err == nil && partial.files != nil {
		o.Note("What was finished is in %s.", text.And(partial.files))
	}
	return err
}

// save writes each file, and tries the rest even if one fails.
func (o *outputs) save(job *limits.Job, result lab.Result) (err error) {
	for i, file := range o.files {
		err = errors.Join(err, o.Host.WriteFile(file, func(out io.Writer) error { return result.Write(job, out, o.byFile[i]) }))
	}
	return err
}

// show writes to standard output. A console that can show the result's page gets that too.
func (o *outputs) show(job *limits.Job, result lab.Result) error {
	if viewer, ok := o.Console.(session.PageViewer); ok && slices.Contains(o.known, report.HTML) {
		var page strings.Builder
		if result.Write(job, &page, report.HTML) == nil { // else the text must do
			viewer.ShowPage(page.String())
		}
	}
	return session.Buffered(o.Console, func(out io.Writer) error { return result.Write(job, screen{out, o.Console.Columns()}, o.format) })
}

// A screen is a buffer in front of the console. It implements text.Screen, so that prose still wraps.
type screen struct {
	io.Writer
	columns int
}

func (s screen) Columns() int { return s.columns }

// checkFiles refuses a file that checkName does, or that cannot be written.
func checkFiles(host session.Host, files []string, checkName func(string) error) error {
	for _, file := range files {
		if err := checkName(file); err != nil {
			return session.UsageError{Err: err}
		}
		if err := host.CheckWritable(file); err != nil {
			return err
		}
	}
	return nil
}
