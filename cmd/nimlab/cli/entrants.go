package cli

import (
	"cmp"
	"fmt"
	"os"
	"time"

	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/nim"
	"nimlab/runtime/vm"
	"nimlab/runtime/worker"
)

func noSolverFlag(flags *pflag.FlagSet) *bool {
	return flags.Bool("no-solver", false, "close the solver to all but the bundled opponents")
}

// workerTime is how long a script in a worker may take to load, and to move.
func (s *session) workerTime() time.Duration { return cmp.Or(s.moveTime, workerMoveTime) }

// withEntrants calls run with the opponents that some names stand for, and then ends their processes.
func (s *session) withEntrants(job *limits.Job, names []string, options nim.EntryOptions, run func([]arena.Entrant) error) error {
	var all []arena.Entrant
	defer func() { arena.CloseAll(all) }()
	for _, name := range names {
		entrants, err := s.entrantsNamed(job, name, options)
		if err != nil {
			return err
		}
		all = append(all, entrants...)
	}
	return run(all)
}

// entrantsNamed is Entrants for a word of a command, which may also name a global.
func (s *session) entrantsNamed(job *limits.Job, name string, options nim.EntryOptions) ([]arena.Entrant, error) {
	own := s.overridingGlobal(job, name, nim.OpponentKind)
	if own != nil && !isFolder(name) {
		return []arena.Entrant{nim.Enter(own.Opponent, options)}, nil
	}
	entrants, err := s.Entrants(job, name, options)
	if err == nil {
		return entrants, nil
	}
	global, err := s.orGlobal(job, name, nim.OpponentKind, err)
	if err != nil {
		return nil, err
	}
	return []arena.Entrant{nim.Enter(global.Opponent, options)}, nil
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

// Entrants implements nim.UserAccess.
func (s *session) Entrants(job *limits.Job, name string, options nim.EntryOptions) ([]arena.Entrant, error) {
	files, err := s.findFiles(job, name, options.Entry)
	if err != nil {
		return nil, err
	}
	entrants := make([]arena.Entrant, len(files))
	for i, file := range files {
		remote := &worker.Remote{File: file, Time: s.workerTime(), Access: options.Access(file.Bundled()), Disturbed: s.noteDisturbance}
		entrants[i] = remote.Entrant()
	}
	return entrants, nil
}

func (s *session) noteDisturbance(why error) {
	fmt.Fprintf(s.console.Stderr(), "note: %s; starting it again\n", text.Line(why.Error(), 400))
}

// Tokens implements nim.UserAccess.
func (*session) Tokens(script string) (tokens []string, ok bool) { return vm.Tokens(script) }
