package cli

import (
	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/runtime/loader"
	"nimlab/runtime/loader/submission"
	"nimlab/runtime/worker"
)

func entryFlag(flags *pflag.FlagSet) *string {
	return flags.String("entry", "", "in each student's folder, use the script with this `NAME`")
}

// findFiles finds the scripts that a name stands for: one script, those at the top
// of a folder, or one for each student in a zip or a folder of folders. entry is the
// value of --entry, or "".
func (s *session) findFiles(job *limits.Job, name, entry string) ([]*loader.File, error) {
	if !submission.IsZip(name) || isFolder(name) {
		files, err := loader.FindAll(name)
		if err == nil && entry != "" && isFolder(name) {
			text.Say(s.console.Stderr(), "note: %s has .lua files at its top, so each is one student, and --entry does not apply", name)
		}
		if err == nil || !isFolder(name) {
			return files, err
		}
	}
	probe := func(job *limits.Job, file *loader.File) (worker.Finding, error) {
		return worker.Probe(job, file, s.workerTime())
	}
	doubt := func(why string) { text.Say(s.console.Stderr(), "note: %s; --entry can name the script to use", why) }
	return submission.Reader{Entry: entry, Probe: probe, Doubt: doubt}.Read(job, name)
}
