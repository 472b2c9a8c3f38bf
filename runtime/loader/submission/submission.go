// Package submission reads what a class hands in: a folder or a zip, as a course
// system packs it or with a file or a folder for each student.
//
// It gives one loader.File for each student, which carries that student's other
// scripts as its modules, and nobody else's. A submission that cannot be used
// still gives a file, which says why, and what belongs to nobody is named in a note.
// Nothing is unpacked to disk, and no script runs in this process.
package submission

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/runtime/loader"
	"nimlab/runtime/worker"
)

// A class past one of these limits is refused.
const (
	// MostFiles counts every file and folder, whatever it holds.
	MostFiles = 100_000
	// MostBytes counts the scripts, with those in the students' own zips.
	MostBytes = 256 * limits.MiB
	// MostZipBytes counts the students' own zips, of which only a few are in memory at once.
	MostZipBytes = 2 * limits.GiB
)

// A student past one of these limits gets a file that says so, and the others are read.
const (
	MostScriptsEach = 100
	// MostBytesEach is a limit on their scripts, and on their zips.
	MostBytesEach = 16 * limits.MiB
)

// Reader reads classes.
type Reader struct {
	// Entry names the script that each student was asked for. If it is empty, a
	// student's script is the only one of theirs that returns an opponent.
	Entry string
	// One says that the folder or zip is one student's, unless it is plainly a class's.
	One bool
	// Probe runs a script safely, to see what it returns. Several goroutines call it at once.
	Probe func(*limits.Job, *loader.File) (worker.Finding, error)
	// Note is told, in a sentence, of what was left out and of each choice between a student's files.
	Note func(string)
}

// IsZip reports whether a name is that of a zip file.
func IsZip(name string) bool { return hasEnding(name, ".zip") }

// Read reads the students in a folder or a zip, in order of name.
func (r Reader) Read(job *limits.Job, name string) ([]*loader.File, error) {
	opened, err := os.Open(name)
	var d *download
	if err == nil {
		defer opened.Close()
		d, err = list(job, opened)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", name, loader.WithoutPath(err))
	}
	r.Entry = entryName(r.Entry)
	d.shareOut(r.Entry, r.One)
	if len(d.students) == 0 {
		return nil, fmt.Errorf("%s has no .lua file, and no folder for each student", name)
	}
	class := &class{Reader: r, download: d, path: name}
	files, err := class.readAll(job)
	if err != nil {
		return nil, err
	}
	for _, note := range d.notes {
		r.Note(note)
	}
	if len(d.strays) > 0 {
		slices.Sort(d.strays)
		r.Note(fmt.Sprintf("left out of %s, as no student's: %s", name, text.Plain(text.And(d.strays))))
	}
	if r.Entry != "" && !slices.ContainsFunc(d.students, func(s *student) bool { return s.script == "" }) {
		r.Note(fmt.Sprintf("each .lua file at the top of %s is one student, so the entry does not apply", name))
	}
	for _, s := range d.students {
		if s.choices != nil {
			r.Note(text.Plain(s.title + ": " + strings.Join(s.choices, "; ")))
		}
	}
	return files, nil
}

// list lists a folder or a zip, whose files can be read for as long as it is open.
func list(job *limits.Job, opened *os.File) (*download, error) {
	info, err := opened.Stat()
	if err != nil {
		return nil, err
	}
	whole, _ := filepath.Abs(opened.Name()) // so that "." has a name; at worst it has none
	d := &download{name: filepath.Base(whole), zipped: !info.IsDir(), byPerson: map[person]*student{}}
	var items []item
	if d.zipped {
		d.name = strings.TrimSuffix(d.name, filepath.Ext(d.name))
		items, err = listZip(opened, info.Size())
	} else {
		items, err = listFolder(job, opened.Name())
	}
	d.hold(items)
	return d, err
}

// A class is a download whose students' files are being read.
type class struct {
	Reader
	*download
	path     string
	unpacked atomic.Int64 // bytes of scripts
}

// readAll reads one student on each core, since a probe may have to wait for its time limit.
func (c *class) readAll(job *limits.Job) ([]*loader.File, error) {
	var zips limits.Bytes
	for _, s := range c.students {
		_, size := s.sizeOf(item.isZip)
		zips += min(size, MostBytesEach)
	}
	if zips > MostZipBytes {
		return nil, fmt.Errorf("the zips in %s come to %v, and the limit is %v", c.path, zips, MostZipBytes)
	}
	files, failures := make([]*loader.File, len(c.students)), make([]error, runtime.GOMAXPROCS(0))
	var begun atomic.Int64
	var lanes sync.WaitGroup
	for lane := range failures {
		own := job.Fork()
		lanes.Go(func() {
			for i := begun.Add(1) - 1; i < int64(len(files)) && failures[lane] == nil; i = begun.Add(1) - 1 {
				files[i], failures[lane] = c.read(own, c.students[i])
			}
		})
	}
	lanes.Wait()
	return files, cmp.Or(failures...)
}

// read returns a student's script, or a file that says why they have none.
func (c *class) read(job *limits.Job, s *student) (*loader.File, error) {
	if !c.zipped && hasEnding(s.script, ".lua") { // it loads as it would by itself, and is named by its path
		file := loader.ReadEntry(filepath.Join(c.path, s.script))
		file.Student.Name = s.name
		return file, job.Stopped()
	}
	s.sortItems()
	s.openZips()
	size := s.checkSize()
	if limits.Bytes(c.unpacked.Add(int64(size))) > MostBytes {
		return nil, fmt.Errorf("the scripts in %s unpack to too much: the limit is %v", c.path, MostBytes)
	}
	if err := job.Reserve("this class", size); err != nil {
		return nil, err
	}
	chosen, err := c.choose(job, s)
	if err != nil {
		return nil, err
	}
	chosen.file.Title, chosen.file.Student = s.title, s.describe(chosen)
	s.items = nil // they hold on to the student's zips
	return chosen.file, job.Stopped()
}
