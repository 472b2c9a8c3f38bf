package loader

import (
	"path/filepath"
	"strings"

	"nimlab/builtins/engine/course"
	"nimlab/runtime/vm"
	"nimlab/scripts"
)

// File is a script that has been read. It is plain data, so it can be sent to a worker.
type File struct {
	vm.Source
	// Params are what the script gets as its "...".
	Params []any
	// Title, if not "", is the name to show in place of the file's, such as a student's.
	Title string
	// Student is who handed it in, if it came with a class.
	Student course.Student
	// Embedded says that it came out of the binary, and its modules will too.
	Embedded bool
	// Submission, if not nil, holds all the modules that it can require.
	Submission *Submission
	// Rivals are the paths of the other entrants in its tournament or grading.
	Rivals []string
	// Unreadable, if not "", is why there is no script to run.
	Unreadable string
}

// Submission is one student's files, in memory. A script that has one reads nothing from disk.
type Submission struct {
	// Script is the path in Files of the script itself.
	Script string
	// Files has the text of each file, by its path with slashes.
	Files map[string]string
}

// Stem is the file's name without its folder and .lua.
func (f *File) Stem() string {
	base := filepath.Base(f.Name)
	if isLua(base) && len(base) > len(".lua") {
		return base[:len(base)-len(".lua")]
	}
	return base
}

// DisplayName is what the script is called in results: its title, or its stem and parameters.
func (f *File) DisplayName() string {
	if f.Title != "" {
		return f.Title
	}
	return joinParams(f.Stem(), f.Params)
}

func isLua(name string) bool { return strings.EqualFold(filepath.Ext(name), ".lua") }

// Bundled reports whether it is a bundled opponent, or an exact copy under the same
// name. What a student hands in never is.
func (f *File) Bundled() bool {
	current, err := scripts.Files.ReadFile(f.Stem() + ".lua")
	if err != nil || f.Submission != nil {
		return false
	}
	source := strings.ReplaceAll(f.Text, "\r\n", "\n")
	return source == string(current)
}
