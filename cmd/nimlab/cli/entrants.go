package cli

import (
	"cmp"
	"sync"

	"github.com/spf13/pflag"

	"nimlab/builtins/engine/arena"
	"nimlab/builtins/nim"
	"nimlab/runtime/loader"
	"nimlab/runtime/worker"
)

func noSolverFlag(flags *pflag.FlagSet) *bool {
	return flags.Bool("no-solver", false, "close the solver to all but the bundled opponents")
}

// entering runs a job with the opponents that some names stand for, and then ends their processes.
func (s *session) entering(names []string, noSolver bool, run func([]arena.Entrant) error) error {
	var all []arena.Entrant
	for _, name := range names {
		entrants, done, err := s.Entrants(name, noSolver)
		defer done()
		if err != nil {
			loaded, err := s.global(name, nim.OpponentKind, err)
			if err != nil {
				return err
			}
			entrants = []arena.Entrant{nim.Enter(loaded.Opponent, noSolver)}
		}
		all = append(all, entrants...)
	}
	return run(all)
}

// Entrants implements nim.UserAccess.
func (s *session) Entrants(name string, noSolver bool) (entrants []arena.Entrant, done func(), err error) {
	var remotes []*worker.Remote
	files, err := loader.FindAll(name)
	for _, file := range files {
		remote := &worker.Remote{File: file, Time: cmp.Or(s.moveTime, workerMoveTime), NoSolver: noSolver && !file.Bundled()}
		remotes, entrants = append(remotes, remote), append(entrants, remote.Entrant())
	}
	return entrants, func() {
		var wg sync.WaitGroup
		for _, remote := range remotes {
			wg.Go(remote.Close)
		}
		wg.Wait()
	}, err
}
