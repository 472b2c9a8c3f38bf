package session

import (
	"cmp"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/runtime/loader"
)

// Rerun calls run, and again whenever a script that it read is saved, until Ctrl-C.
// complain is given the outcome of each run after which it waits.
func (s *Session) Rerun(job *limits.Job, run func() error, complain func(error)) error {
	s.scriptsRead = scriptVersions{}
	defer func() { s.scriptsRead = nil }()
	for {
		forgetModules := s.noteModules()
		err := run()
		forgetModules()
		files := slices.Sorted(maps.Keys(s.scriptsRead))
		if errors.Is(err, limits.ErrInterrupted) || files == nil {
			return cmp.Or(err, Usage("--watch: the command read no script of yours, so there is nothing to wait for"))
		}
		complain(err)
		s.Note("\nWaiting until you save %s. Ctrl-C stops.", text.Clip(text.Or(files), 300))
		err = s.Job(job, func(job *limits.Job) error { return s.Host.AwaitChange(job, files, s.scriptsRead.changed) })
		if errors.Is(err, limits.ErrInterrupted) {
			return nil
		} else if err != nil {
			return err
		}
		s.Note("Saved, so here it is again.\n")
		for _, file := range files { // they stay watched, even if an error ends the next run before it reads them
			s.scriptsRead.note(file)
		}
	}
}

// Rerunning reports whether a command is being run by Rerun.
func (s *Session) Rerunning() bool { return s.scriptsRead != nil }

// scriptVersions has the state in which each of some files was read. If it is nil, it notes nothing.
type scriptVersions map[string]os.FileInfo

func (v scriptVersions) note(file string) {
	if v == nil {
		return
	}
	if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() {
		v[filepath.Clean(file)] = info
	}
}

// changed does not count a file that is missing, as it is for a moment while some editors save.
func (v scriptVersions) changed() bool {
	for file, then := range v {
		if now, err := os.Stat(file); err == nil && (!now.ModTime().Equal(then.ModTime()) || now.Size() != then.Size()) {
			return true
		}
	}
	return false
}

// noteScript notes a script that a worker will read, with its modules.
func (v scriptVersions) noteScript(file *loader.File) {
	if v != nil {
		v.note(file.Name)
		for _, module := range file.Modules() {
			v.note(module.Name)
		}
	}
}

// noteModules returns a function that makes require forget the modules that it has loaded since.
func (s *Session) noteModules() (forget func()) {
	loaded, _ := s.machine.State().G.Registry.RawGetString("_LOADED").(*lua.LTable)
	names := func() (names []lua.LValue) {
		loaded.ForEach(func(name, _ lua.LValue) { names = append(names, name) })
		return names
	}
	before := names()
	return func() {
		for _, name := range names() {
			if !slices.Contains(before, name) {
				loaded.RawSet(name, lua.LNil)
			}
		}
	}
}
