package arena

import (
	"sync"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/course"
)

// Entrant is an opponent that can be loaded afresh.
type Entrant struct {
	Name string
	// File is the path of its script, and Source the text. Both are "" if it has none.
	File, Source string
	// Program is the same for two entrants only if they are bound to play alike: it stands for
	// the text, the parameters, the modules and the access. It is "" for an entrant
	// that has no script to load afresh, and so keeps what it learns.
	Program string
	// Student is who handed it in, if it came with a class.
	Student course.Student
	// Folder holds its file. It tells apart entrants with one name.
	Folder string
	// Modules has the text of each module that it requires by name.
	Modules []string
	// AmongRivals, if set, is told the files of all the entrants, none of which it may then pass
	// off as its own module. It returns the Program that is left to it.
	AmongRivals func(files []string) (program string)
	// Apart says that each of its instances runs in a process of its own.
	Apart bool
	// Load returns an instance that has no more access than job, or a *Fault if the script
	// is to blame. The caller holds referee whenever it calls the instance, which may let
	// go of it while it waits for another process.
	Load func(job *limits.Job, seed uint64, referee sync.Locker) (Instance, error)
	// Close, if set, frees what its instances have left behind. It may be called more than once.
	Close func()
}

// Instance is an entrant's script, loaded once.
type Instance interface {
	Player
	// Reseed restarts its random stream.
	Reseed(seed uint64)
	// Output returns what it has printed since the last call.
	Output() string
	// Unload ends it, and must be its last call.
	Unload()
}

// CloseAll closes some entrants.
func CloseAll(entrants []Entrant) {
	for _, e := range entrants {
		if e.Close != nil {
			e.Close()
		}
	}
}
