package submission

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/runtime/loader"
	"nimlab/runtime/vm"
)

// read returns a student's script, or a file that says why they have none.
func (r Reader) read(job *limits.Job, s *student) (*loader.File, error) {
	if s.problem != "" {
		return s.unusable("%s", s.problem), nil
	}
	files := s.unpack()
	switch {
	case s.script != "":
		return files[0], job.Stopped()
	case len(s.items) == 0:
		return s.unusable("nothing was handed in: the folder is empty"), nil
	case len(files) == 0:
		return s.unusable("there is no .lua file, only %s", s.contents()), nil
	case r.Entry != "":
		return s.named(files, r.Entry), job.Stopped()
	case len(files) == 1:
		return files[0], job.Stopped()
	}
	return r.onlyOpponent(job, s, files)
}

func (s *student) unusable(format string, values ...any) *loader.File {
	return &loader.File{Title: s.name, Unreadable: fmt.Sprintf(format, values...)}
}

// contents names the student's files in a phrase.
func (s *student) contents() string {
	var names []string
	for _, it := range s.items {
		name := it.name()
		if !it.mode.IsRegular() {
			name += " (a link, or not a plain file)"
		} else if IsZip(name) {
			name += " (a zip within a submission is not opened)"
		}
		names = append(names, name)
	}
	return firstFew(names)
}

func firstFew(names []string) string {
	const shown = 4
	if len(names) > shown {
		names = append(names[:shown-1:shown-1], fmt.Sprint(len(names)-shown+1, " others"))
	}
	return text.And(names)
}

func namesOf(files []*loader.File) string {
	var names []string
	for _, file := range files {
		names = append(names, file.Name)
	}
	return firstFew(names)
}

// unpack reads each of the student's scripts as a file that has them all as its modules.
func (s *student) unpack() (files []*loader.File) {
	modules := map[string]string{}
	for _, it := range s.scripts() {
		file := &loader.File{Source: vm.Source{Name: it.name()}, Title: s.name, Submission: &loader.Submission{Script: it.scriptName(), Files: modules}}
		files = append(files, file)
		script, err := it.read()
		if err != nil {
			file.Unreadable = fmt.Sprintf("cannot read %s: %v", it.name(), withoutPath(err))
			continue
		}
		file.Text = script
		if _, taken := modules[it.scriptName()]; !taken || it.scriptName() == it.name() { // x.lua comes before x.lua.txt
			modules[it.scriptName()] = script
		}
	}
	return files
}

func (it item) read() (string, error) {
	file, err := it.open()
	if err != nil {
		return "", err
	}
	defer file.Close()
	script, err := io.ReadAll(io.LimitReader(file, int64(MostBytesEach)+1)) // a file on disk may have grown
	return string(script), err
}

// named picks the file that entry names, in any letter case, at any depth, and with or without .lua.
func (s *student) named(files []*loader.File, entry string) *loader.File {
	wanted := item{path: splitPath(strings.TrimSpace(entry))}.scriptName()
	if !hasEnding(wanted, ".lua") {
		wanted += ".lua"
	}
	matches := slices.DeleteFunc(slices.Clone(files), func(f *loader.File) bool { return !hasEnding("/"+f.Submission.Script, "/"+wanted) })
	switch len(matches) {
	case 0:
		return s.unusable("there is no %s, only %s", wanted, s.contents())
	case 1:
		return matches[0]
	}
	return s.unusable("there is more than one %s: %s", wanted, namesOf(matches))
}

// onlyOpponent picks the one file that returns an opponent. A module may return a
// function too, so a file that an opponent requires as it loads does not count.
func (r Reader) onlyOpponent(job *limits.Job, s *student, files []*loader.File) (*loader.File, error) {
	var opponents, broken []*loader.File
	var problems []string
	required := map[string]bool{}
	for _, file := range files {
		found, err := r.Probe(job, file)
		if err != nil {
			return nil, err
		}
		if found.Opponent {
			opponents = append(opponents, file)
			for _, module := range found.Required {
				required[module] = required[module] || module != file.Submission.Script
			}
		} else if !found.Ran {
			broken, problems = append(broken, file), append(problems, text.Line(found.Problem, 120))
		}
	}
	opponents = slices.DeleteFunc(opponents, func(f *loader.File) bool { return required[f.Submission.Script] })
	switch {
	case len(opponents) == 1:
		if len(broken) > 0 { // one of those may be the real script, and this only its module
			s.doubt = fmt.Sprintf("%s: using %s, since the other candidates do not load (%s)", s.name, opponents[0].Name, firstFew(problems))
		}
		return opponents[0], nil
	case len(opponents) > 1:
		return s.unusable("more than one script returns an opponent: %s; --entry can name the one to use", namesOf(opponents)), nil
	case len(broken) == 1: // it was probably meant as the opponent, and loading it will show its error
		return broken[0], nil
	case len(broken) > 1:
		return s.unusable("no script returns an opponent, and %d do not load: %s", len(broken), strings.Join(problems, "; ")), nil
	}
	return s.unusable("none of %s returns an opponent, which is a function or a table with choose", namesOf(files)), nil
}
