// Package submission reads what a class hands in: a folder or a zip, with a
// script or a folder for each student.
//
// It gives one loader.File for each student, which carries that student's other
// scripts as its modules, and nobody else's. A submission that cannot be used
// still gives a file, which says why. Nothing is unpacked to disk, and no script
// runs in this process.
package submission

import (
	"cmp"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"nimlab/builtins/base/limits"
	"nimlab/runtime/loader"
	"nimlab/runtime/worker"
)

// A class past one of these limits is refused.
const (
	// MostFiles counts every file and folder, whatever it holds.
	MostFiles = 100_000
	// MostBytes counts only the scripts, since nothing else is ever unpacked.
	MostBytes = 256 * limits.MiB
)

// A student past one of these limits gets a file that says so, and the others are read.
const (
	MostScriptsEach = 100
	MostBytesEach   = 16 * limits.MiB
)

// Reader reads classes.
type Reader struct {
	// Entry names the script that each student was asked for. If it is empty, a
	// student's script is the only one of theirs that returns an opponent.
	Entry string
	// Probe runs a script safely, to see what it returns. Several goroutines call it at once.
	Probe func(*limits.Job, *loader.File) (worker.Finding, error)
	// Doubt is told of each student whose script may have been picked wrongly, in a sentence.
	Doubt func(string)
}

// IsZip reports whether a name is that of a zip file.
func IsZip(name string) bool { return strings.EqualFold(filepath.Ext(name), ".zip") }

// Read reads the students in a folder or a zip, in order of name.
func (r Reader) Read(job *limits.Job, name string) ([]*loader.File, error) {
	items, done, err := list(job, name)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", name, err)
	}
	defer done()
	students := group(items)
	if len(students) == 0 {
		return nil, fmt.Errorf("%s has no .lua file, and no folder for each student", name)
	}
	var total limits.Bytes
	for _, s := range students {
		total += s.checkSize()
	}
	if total > MostBytes {
		return nil, fmt.Errorf("the scripts in %s unpack to %v, and the limit is %v", name, total, MostBytes)
	}
	err = job.Reserve("this class", total)
	if err != nil {
		return nil, err
	}
	files, err := r.readAll(job, students)
	for _, s := range students {
		if s.doubt != "" && r.Doubt != nil {
			r.Doubt(s.doubt)
		}
	}
	return files, err
}

// readAll reads one student on each core, since a probe may have to wait for its time limit.
func (r Reader) readAll(job *limits.Job, students []*student) ([]*loader.File, error) {
	files, failures := make([]*loader.File, len(students)), make([]error, runtime.GOMAXPROCS(0))
	waiting := make(chan int, len(students))
	for i := range students {
		waiting <- i
	}
	close(waiting)
	var wg sync.WaitGroup
	for lane := range failures {
		own := job.Fork()
		wg.Go(func() {
			for i := range waiting {
				files[i], failures[lane] = r.read(own, students[i])
				if failures[lane] != nil {
					return
				}
			}
		})
	}
	wg.Wait()
	return files, cmp.Or(failures...)
}
