package arena

import (
	"cmp"
	"errors"
	"fmt"
	"hash/fnv"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
)

// A referee has the entries of one tournament, comparison or exam. Whoever calls
// a script or the rules holds its lock, as the rules' hooks share one Lua state.
type referee struct {
	sync.Mutex
	entries []*entry
}

// An entry is an entrant with a name that no other has.
type entry struct {
	Entrant
	textSeed uint64      // stands for its Source in the seeds of its games
	failures int         // forfeits and bad moves for which the rules may have been audited
	setAside []faultNote // why it takes no part in a tournament, or nil
}

func newReferee(entrants []Entrant) *referee {
	r, named := new(referee), slices.Clone(entrants)
	distinguish(named)
	for _, e := range named {
		r.entries = append(r.entries, &entry{Entrant: e, textSeed: seedOf(e.Source)})
	}
	return r
}

// contestant gives an entry a fresh start at a task.
func (r *referee) contestant(e *entry, seed uint64) *contestant {
	return &contestant{entry: e, referee: r, seed: seed}
}

// distinguish gives the entrants plain names that differ. Where names clash it
// adds folders, as many as it takes, and after that a number.
func distinguish(entrants []Entrant) {
	const longestName, mostFolders = 120, 8
	for i := range entrants {
		entrants[i].Name = text.Line(entrants[i].Name, longestName)
	}
	for depth := 1; depth <= mostFolders; depth++ {
		before := slices.Clone(entrants)
		for i, e := range before {
			folders := strings.FieldsFunc(filepath.ToSlash(e.Folder), func(r rune) bool { return r == '/' })
			clashes := slices.ContainsFunc(before, func(other Entrant) bool { return other.Name == e.Name && other.Folder != e.Folder })
			if clashes && depth <= len(folders) {
				entrants[i].Name = text.Line(folders[len(folders)-depth], longestName) + "/" + e.Name
			}
		}
	}
	taken := map[string]bool{}
	for i, e := range entrants {
		for n := 2; taken[entrants[i].Name]; n++ {
			entrants[i].Name = fmt.Sprintf("%s (%d)", e.Name, n)
		}
		taken[entrants[i].Name] = true
	}
}

// introduceRivals tells each entrant of the others' files.
func (r *referee) introduceRivals() {
	files := make([]string, len(r.entries))
	for i, e := range r.entries {
		files[i] = e.File
	}
	for _, e := range r.entries {
		if e.AmongRivals != nil {
			e.Program = e.AmongRivals(files)
		}
	}
}

// inParallel calls do for each number below count, in order but on every core, until one call
// fails. It holds the lock during each call, so the calls overlap only while they wait for a
// worker. It uses one core if an entrant is in this process, since a Lua state serves
// one goroutine at a time.
func (r *referee) inParallel(job *limits.Job, count int, do func(job *limits.Job, number int) error) (err error) {
	cores := runtime.GOMAXPROCS(0)
	if slices.ContainsFunc(r.entries, func(e *entry) bool { return !e.Apart }) {
		cores = 1
	}
	begun := 0
	work := func(job *limits.Job) {
		r.Lock()
		defer r.Unlock()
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
