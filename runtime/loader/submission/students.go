package submission

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"nimlab/builtins/base/limits"
)

// A student is the files that one person handed in, with paths from their own folder.
type student struct {
	name  string
	id    string // the course system's number for them, if it gave one
	items []item
	// script is set if the class is one script for each student. items is then that script and its modules.
	script string
	// problem is why nothing of theirs can be used.
	problem string
	// doubt is why the script that was picked for them may be the wrong one.
	doubt string
}

// courseSuffix matches the name that Moodle gives a student's folder or file: their name, their
// number, the kind of submission and, in a download without folders, the file's own name.
var courseSuffix = regexp.MustCompile(`^(.+?)_(\d+)_assignsubmission_[a-z]+(?:_(.*))?$`)

// group shares a class's files out among its students, and sorts them by name.
func group(items []item) (students []*student) {
	for i, it := range items {
		// A file with a student's name before its own is as if in that student's folder.
		if parts := courseSuffix.FindStringSubmatch(it.path[0]); !it.inFolder() && parts != nil && parts[3] != "" {
			items[i].path = []string{strings.TrimSuffix(it.path[0], parts[3]), parts[3]}
		}
	}
	if slices.ContainsFunc(items, func(it item) bool { return len(it.path) == 1 && it.isScript() }) {
		students = oneScriptEach(items)
		// Other folders hold modules, but one that the course system made is a student's all the same.
		items = slices.DeleteFunc(items, func(it item) bool { return !courseSuffix.MatchString(it.path[0]) })
	}
	students = append(students, oneFolderEach(items)...)
	slices.SortStableFunc(students, func(a, b *student) int { return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.id, b.id)) })
	return students
}

// oneScriptEach makes a student of each script at the top. As on disk, NAME.lua
// has the folder NAME for its own modules, and all share the folder lib.
func oneScriptEach(items []item) (students []*student) {
	folders := map[string][]item{}
	for _, it := range items {
		if len(it.path) > 1 {
			folders[it.path[0]] = append(folders[it.path[0]], it)
		}
	}
	for _, it := range items {
		if len(it.path) > 1 || !it.isScript() {
			continue
		}
		name := it.scriptName()
		name = name[:len(name)-len(".lua")]
		s := &student{name: name, script: it.name(), items: append([]item{it}, folders["lib"]...)}
		if name != "lib" {
			s.items = append(s.items, folders[name]...)
		}
		students = append(students, s)
	}
	return students
}

// oneFolderEach makes a student of each folder at the top. Folders with the same
// name and number are one student's, such as their files and their online text.
func oneFolderEach(items []item) []*student {
	byFolder, namesakes := map[[2]string]*student{}, map[string]int{}
	for _, it := range items {
		if !it.inFolder() {
			continue
		}
		name, id := it.path[0], ""
		if parts := courseSuffix.FindStringSubmatch(name); parts != nil {
			name, id = parts[1], parts[2]
		}
		s := byFolder[[2]string{name, id}]
		if s == nil {
			s = &student{name: name, id: id}
			byFolder[[2]string{name, id}] = s
			namesakes[name]++
		}
		if it.failure != nil {
			s.problem = fmt.Sprintf("cannot read %s: %v", it.name(), it.failure)
		}
		if !it.mode.IsDir() {
			s.items = append(s.items, it.below(1))
		}
	}
	for _, s := range byFolder {
		if namesakes[s.name] > 1 && s.id != "" {
			s.name += " (" + s.id + ")"
		}
	}
	return slices.Collect(maps.Values(byFolder))
}

func (s *student) scripts() []item {
	return slices.DeleteFunc(slices.Clone(s.items), func(it item) bool { return !it.isScript() })
}

// checkSize returns how many bytes of the student's will be read: none, if they are past a limit.
func (s *student) checkSize() (size limits.Bytes) {
	scripts := s.scripts()
	for _, it := range scripts {
		size += it.size
	}
	switch {
	case len(scripts) > MostScriptsEach:
		s.problem = fmt.Sprintf("it has %d scripts, and the limit for one student is %d", len(scripts), MostScriptsEach)
	case size > MostBytesEach:
		s.problem = fmt.Sprintf("its scripts unpack to %v, and the limit for one student is %v", size, MostBytesEach)
	default:
		return size
	}
	return 0
}
