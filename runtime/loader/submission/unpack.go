package submission

import (
	"cmp"
	"fmt"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/runtime/loader"
	"nimlab/runtime/vm"
)

// A script is one of a student's, once it has been read.
type script struct {
	item
	file *loader.File
}

func (s script) is(other script) bool { return s.file == other.file }

// openZips puts the contents of the student's zips in their place. One that cannot be opened stays, with its failure.
func (s *student) openZips() {
	var items []item
	room := MostBytesEach
	for _, it := range slices.Backward(s.items) { // the latest first, in case there is no room for all
		var inner []item
		switch {
		case !it.isZip():
		case it.size > room:
			it.failure = fmt.Errorf("it is %v, and the limit for one student is %v", it.size, MostBytesEach)
		default:
			room -= it.size
			inner, it.failure = it.unzip()
		}
		if it.failure != nil {
			s.choices = append(s.choices, fmt.Sprintf("%s was not opened: %v", it.name(), it.failure))
		}
		if len(inner) == 0 {
			inner = []item{it}
		}
		items = append(items, inner...)
	}
	s.items = items
	s.sortItems()
}

// sortItems puts the student's files in the order in which they were handed in, and else by name.
func (s *student) sortItems() {
	slices.SortStableFunc(s.items, func(a, b item) int { return cmp.Or(a.compareAge(b), slices.Compare(a.path, b.path)) })
}

// compareAge is negative if it was handed in before another item.
func (it item) compareAge(other item) int {
	return cmp.Or(it.label.attempt.compare(other.label.attempt), cmp.Compare(it.label.upload, other.label.upload))
}

// sizeOf adds up the student's files of one kind, as far as they will be unpacked.
func (s *student) sizeOf(kind func(item) bool) (count int, size limits.Bytes) {
	for _, it := range s.items {
		if kind(it) {
			count, size = count+1, size+it.size
		}
	}
	return count, size
}

// checkSize returns how many bytes of scripts will be read for the student: none, if they are past a limit.
func (s *student) checkSize() limits.Bytes {
	switch count, size := s.sizeOf(item.isScript); {
	case count > MostScriptsEach:
		s.problem = fmt.Sprintf("it has %d scripts, and the limit for one student is %d", count, MostScriptsEach)
	case size > MostBytesEach:
		s.problem = fmt.Sprintf("its scripts unpack to %v, and the limit for one student is %v", size, MostBytesEach)
	default:
		return size
	}
	return 0
}

// unpack reads each of the student's scripts as a file that has them all as its modules.
// A module's name stands for the latest file that answers to it, and then for the one that has just that name.
func (s *student) unpack() (scripts []script) {
	modules, sources := map[string]string{}, map[string]item{}
	for _, it := range s.items {
		if !it.isScript() {
			continue
		}
		file := &loader.File{Source: vm.Source{Name: it.name()}, Submission: &loader.Submission{Script: it.scriptName(), Files: modules}}
		scripts = append(scripts, script{it, file})
		contents, err := it.read(MostBytesEach)
		if err != nil {
			file.Unreadable = fmt.Sprintf("cannot read %s: %v", it.name(), loader.WithoutPath(err))
			continue
		}
		file.Text = contents
		for _, name := range it.names() {
			if earlier, taken := sources[name]; !taken || earlier.name() != name || earlier.compareAge(it) < 0 {
				modules[name], sources[name] = contents, it
			}
		}
	}
	return scripts
}
