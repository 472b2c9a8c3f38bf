package session

import (
	"cmp"
	"os"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/copies"
	"nimlab/builtins/lab"
	"nimlab/builtins/nim/scripted"
	"nimlab/runtime/loader"
	"nimlab/runtime/loader/submission"
	"nimlab/runtime/vm"
	"nimlab/runtime/worker"
	"nimlab/scripts"
)

// Players returns the opponents that the words of a command stand for: scripts, folders, zips or globals.
func (s *Session) Players(names []string, options lab.EntryOptions) lab.Players {
	players := lab.Players{EntryOptions: options}
	for _, name := range names {
		players.Sources = append(players.Sources, func(job *limits.Job, options lab.EntryOptions) ([]arena.Entrant, error) {
			if job.Profile == nil {
				entrants, err := s.Entrants(job, name, options)
				if !s.meansGlobal(job, name, scripted.OpponentKind, err) {
					return entrants, err
				}
			}
			// A worker can neither see the user's globals nor fill in their profile, so this one runs here.
			script, err := s.findScript(job, name, scripted.OpponentKind)
			if err != nil {
				return nil, err
			}
			return []arena.Entrant{scripted.Enter(script.Opponent, options)}, nil
		})
	}
	return players
}

// Entrants enters the scripts that a name stands for. They run in workers.
func (s *Session) Entrants(job *limits.Job, name string, options lab.EntryOptions) (entrants []arena.Entrant, err error) {
	files, err := s.findFiles(job, name, options)
	if err != nil {
		return nil, err
	}
	s.scriptsRead.note(name) // it may be a zip
	for _, file := range files {
		s.scriptsRead.noteScript(file)
		entrants = append(entrants, s.workers.Entrant(file, s.workerTime(), options.Access(file.Bundled(), file.InClass())))
	}
	return entrants, nil
}

// findFiles finds the scripts that a name stands for: one script, or one for each student in
// a folder or a zip. NAME.lua comes before the folder NAME, which holds its modules.
func (s *Session) findFiles(job *limits.Job, name string, options lab.EntryOptions) ([]*loader.File, error) {
	isClass := submission.IsZip(name) || isFolder(name) && loader.OnDisk(name) == ""
	if !isClass {
		return loader.FindAll(name)
	}
	probe := func(job *limits.Job, file *loader.File) (worker.Finding, error) {
		return worker.Probe(job, file, s.workerTime())
	}
	note := func(note string) { s.Note("note: %s", note) }
	return submission.Reader{Entry: options.Entry, One: options.OneSubmission, Probe: probe, Note: note}.Read(job, name)
}

// ReadAssignment loads an assignment's file.
func (s *Session) ReadAssignment(job *limits.Job, name string) (*lab.Assignment, error) {
	s.scriptsRead.note(loader.OnDisk(name))
	return s.loader.LoadAssignment(job, name)
}

// workerTime is how long a script in a worker may take to load, and to move.
func (s *Session) workerTime() time.Duration { return cmp.Or(s.MoveTime, workerMoveTime) }

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

// CopyFinder finds the scripts of a class that are copies, of one another or of a bundled one.
func (*Session) CopyFinder() copies.Finder {
	return copies.Finder{Outline: vm.Outline, Bundled: scripts.Files}
}
