package arena

import (
	"cmp"
	"errors"
	"fmt"
	"hash/fnv"
	"runtime"
	"slices"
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
	// Module, if set, returns the text that require would read for it.
	Module func(name string) (text string, found bool)
	// Rivals, if set, is told the files of all the entrants, none of which it may then pass off as its own module.
	Rivals func(files []string)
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

// introduceRivals tells each entrant of the others' files.
func introduceRivals(entrants []Entrant) {
	files := make([]string, len(entrants))
	for i, e := range entrants {
		files[i] = e.File
	}
	for _, e := range entrants {
		if e.Rivals != nil {
			e.Rivals(files)
		}
	}
}

// inParallel calls do for each number below count, in order but on every core, until one call
// fails. It holds referee during each call, so the calls overlap only while they wait for a
// worker. It uses one core if an entrant is in this process, since a Lua state serves
// one goroutine at a time.
func inParallel(job *limits.Job, referee sync.Locker, entrants []Entrant, count int, do func(job *limits.Job, number int) error) (err error) {
	cores := runtime.GOMAXPROCS(0)
	if slices.ContainsFunc(entrants, func(e Entrant) bool { return !e.Apart }) {
		cores = 1
	}
	begun := 0
	work := func(job *limits.Job) {
		referee.Lock()
		defer referee.Unlock()
		defer func() { // nothing else would keep a panic on this goroutine from ending the prompt
			if panicked := recover(); panicked != nil {
				err = fmt.Errorf("internal error: %v", panicked)
			}
		}()
		for begun < count && err == nil {
			begun++
			if failure := do(job, begun-1); err == nil {
				err = failure
			}
		}
	}
	var others sync.WaitGroup
	for range min(cores, count) - 1 {
		others.Go(func() { work(job.Fork()) })
	}
	work(job.Fork())
	others.Wait()
	return err
}

// interrupted reports whether Ctrl-C is behind an error, which may be that of a worker that it stopped.
func interrupted(job *limits.Job, err error) bool {
	return errors.Is(cmp.Or(job.Stopped(), err), limits.ErrInterrupted)
}

// seedOf makes a seed that depends on some texts and numbers, and on nothing else.
func seedOf(parts ...any) uint64 {
	hash := fnv.New64a()
	for _, part := range parts {
		fmt.Fprint(hash, part, "\x00")
	}
	return hash.Sum64()
}
