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

// Entrant describes the script as an entrant with some access. The host adds the way to load it.
func (f *File) Entrant(access limits.Access) arena.Entrant {
	required, complete := f.requirements()
	program := f.digest(access, required)
	if !complete {
		program += f.allModules()
	}
	usesDisk := f.Submission == nil && (required != nil || !complete)
	return arena.Entrant{
		Name: f.DisplayName(), File: f.Name, Source: f.Text, Program: program, Student: f.Student, Folder: filepath.Dir(f.Name),
		Module: func(name string) (string, bool) {
			module, found := f.Module(name)
			return module.Text, found
		},
		Rivals: func(files []string) {
			if usesDisk {
				f.Rivals = files
			}
		},
	}
}

// InClass reports whether the script came out of a folder or a zip of entries.
func (f *File) InClass() bool { return f.Student.Name != "" || f.Submission != nil }

// digest stands for the script and the modules that it names, wherever they are kept. Only
// a module that lies beside the script is told from its copies, since it may be refused as a rival.
func (f *File) digest(access limits.Access, required []requirement) string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q %q %#v %d", f.Text, f.Unreadable, f.Params, access)
	for _, r := range required {
		fmt.Fprintf(hash, " %t %t %q", r.found, r.beside, r.Text)
	}
	return string(hash.Sum(nil))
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
