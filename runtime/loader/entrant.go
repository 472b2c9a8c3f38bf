package loader

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/arena"
)

// Entrant describes the script as an entrant with some access. The host adds the way to load it.
func (f *File) Entrant(access limits.Access) arena.Entrant {
	return arena.Entrant{
		Name: f.DisplayName(), File: f.Name, Source: f.Text, Program: f.program(access), Student: f.Student, Folder: filepath.Dir(f.Name),
		Module: func(name string) (string, bool) {
			module, found := f.Module(name)
			return module.Text, found
		},
		Rivals: func(files []string) {
			if f.mayRequire() && f.Submission == nil {
				f.Rivals = files
			}
		},
	}
}

// InClass reports whether the script came out of a folder or a zip of entries.
func (f *File) InClass() bool { return f.Student.Name != "" || f.Submission != nil }

func (f *File) mayRequire() bool { return strings.Contains(f.Text, "require") }

// program is a digest of all that decides how the script plays.
func (f *File) program(access limits.Access) string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q %q %#v %d", f.Text, f.Unreadable, f.Params, access)
	switch {
	case !f.mayRequire():
	case f.Submission != nil:
		fmt.Fprintf(hash, "%q", f.Submission.Script)
		for _, path := range slices.Sorted(maps.Keys(f.Submission.Files)) {
			fmt.Fprintf(hash, "%q %q", path, f.Submission.Files[path])
		}
	default:
		modules := filepath.Dir(f.Name)
		if _, err := os.Stat(filepath.Join(modules, f.Stem())); err == nil {
			modules = filepath.Join(modules, f.Stem())
		}
		fmt.Fprintf(hash, "%q", modules)
	}
	return string(hash.Sum(nil))
}
