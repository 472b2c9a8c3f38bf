package loader

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/arena"
)

// Entrant describes the script as an entrant with some access. A worker.Pool adds the way to load it.
func (f *File) Entrant(access limits.Access) arena.Entrant {
	required, complete := f.requirements()
	e := arena.Entrant{Name: f.DisplayName(), File: f.Name, Source: f.Text, Student: f.Student, Folder: filepath.Dir(f.Name)}
	e.Program = f.program(access, required, complete)
	for _, module := range modulesOf(required) {
		e.Modules = append(e.Modules, module.Text)
	}
	if f.Submission == nil && (required != nil || !complete) {
		e.AmongRivals = func(files []string) string {
			f.Rivals = files
			required, complete := f.requirements() // the rivals change what a name finds
			return f.program(access, required, complete)
		}
	}
	return e
}

// InClass reports whether the script came out of a folder or a zip of entries.
func (f *File) InClass() bool { return f.Student.Name != "" || f.Submission != nil }

// program stands for the script and the modules that it can require, wherever they are kept.
func (f *File) program(access limits.Access, required []requirement, complete bool) string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q %q %#v %d", f.Text, f.Unreadable, f.Params, access)
	for _, r := range required {
		fmt.Fprintf(hash, " %t %t %q", r.found, r.rival, r.Text)
	}
	if complete {
		return string(hash.Sum(nil))
	}
	return string(hash.Sum(nil)) + f.allModules()
}

// allModules stands for all that a script could require. A folder on disk may be of any size, so its path
// must do. That is not hashed, so that programs keep their order when the folder above them is moved.
func (f *File) allModules() string {
	if f.Submission == nil {
		folder := filepath.Dir(f.Name)
		if _, err := os.Stat(filepath.Join(folder, f.Stem())); err == nil {
			return fmt.Sprintf("%t %s/ %s", f.Embedded, folder, f.Stem())
		}
		return fmt.Sprintf("%t %s/", f.Embedded, folder)
	}
	hash := sha256.New()
	for _, path := range slices.Sorted(maps.Keys(f.Submission.Files)) {
		if path != f.Submission.Script { // whose place decides what a name finds
			fmt.Fprintf(hash, "%q %q %q", f.Submission.Script, path, f.Submission.Files[path])
		}
	}
	return string(hash.Sum(nil))
}
