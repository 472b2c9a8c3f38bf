// Package loader finds opponents and rules, on disk or among the bundled ones,
// and loads each into a sandbox of its own.
package loader

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"nimlab/builtins/base/text"
	"nimlab/runtime/vm"
	"nimlab/scripts"
)

// NotFoundError reports that no script has some name.
type NotFoundError struct{ Name, Hint string }

func (e *NotFoundError) Error() string {
	return fmt.Sprintf("there is no script %q%s", text.Clip(e.Name, 200), e.Hint)
}

// OnDisk returns the user's file that a name stands for, with or without .lua, or "".
func OnDisk(name string) string {
	for _, candidate := range []string{name + ".lua", name} {
		if info, err := os.Stat(candidate); err == nil && !info.IsDir() {
			return candidate
		}
	}
	return ""
}

// SameFile reports whether two paths lead to one file, which need not exist yet.
func SameFile(a, b string) bool {
	first, _ := os.Stat(a) // a file that is missing is the same as no other
	second, _ := os.Stat(b)
	return filepath.Clean(a) == filepath.Clean(b) || os.SameFile(first, second)
}

// WithoutPath returns the cause of a failure with a file, for a message that names the file itself.
func WithoutPath(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}

// Find looks a name up as a path, if disk allows, and then among the bundled scripts.
func Find(name string, disk bool) (*File, error) {
	if disk {
		if file := OnDisk(name); file != "" {
			source, err := vm.ReadFile(file)
			return &File{Source: source}, err
		}
	}
	short := strings.TrimSuffix(path.Clean(strings.ToLower(strings.ReplaceAll(name, `\`, "/"))), ".lua")
	for _, folder := range slices.Concat(Folders, []string{LessonFolder}) {
		file := embedded(path.Join(folder, strings.TrimPrefix(short, "scripts/")) + ".lua")
		if file != nil && !strings.Contains(short, "..") {
			return file, nil
		}
	}
	return nil, &NotFoundError{name, hint(name, disk)}
}

// findWithParams is Find for a name that may end in parameters, as "mcts:200" does.
// A file whose own name has a colon in it comes first.
func findWithParams(name string, disk bool) (*File, error) {
	if disk && OnDisk(name) != "" {
		return Find(name, disk)
	}
	name, params, err := SplitParams(name)
	if err != nil {
		return nil, err
	}
	file, err := Find(name, disk)
	if err != nil {
		return nil, err
	}
	file.Params = params
	return file, nil
}

// FindAll finds one script, with any parameters. Where the user has nothing of
// that name, "scripts" stands for all the bundled opponents.
func FindAll(name string) ([]*File, error) {
	file, err := findWithParams(name, true)
	if err == nil {
		return []*File{file}, nil
	}
	if path.Clean(filepath.ToSlash(name)) != "scripts" {
		return nil, err
	}
	return BundledFiles("."), nil
}

// ReadEntry reads one script of a folder. If it cannot be read, the file says why.
func ReadEntry(name string) *File {
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() { // reading a pipe could take for ever
		return &File{Source: vm.Source{Name: name}, Unreadable: name + " is not a plain file"}
	}
	source, err := vm.ReadFile(name)
	if err != nil {
		return &File{Source: source, Unreadable: err.Error()}
	}
	return &File{Source: source}
}

// embedded returns a bundled script by its path below scripts/, or nil.
func embedded(name string) *File {
	source, err := scripts.Files.ReadFile(name)
	if err != nil {
		return nil
	}
	return &File{Source: vm.Source{Name: "scripts/" + name, Text: string(source)}, Embedded: true}
}

// Folders are where the bundled opponents, rules and examples lie.
var Folders = []string{".", "rules", "examples"}

// LessonFolder is where the bundled lessons lie. Find looks there last.
const LessonFolder = "lessons"

// BundledIn lists the names of the bundled scripts in some Folders.
func BundledIn(folders ...string) (names []string) {
	for _, folder := range folders {
		files, _ := fs.Glob(scripts.Files, path.Join(folder, "*.lua")) // the pattern is sound
		for _, file := range files {
			names = append(names, strings.TrimSuffix(path.Base(file), ".lua"))
		}
	}
	return names
}

// BundledFiles reads the bundled scripts of one folder.
func BundledFiles(folder string) (files []*File) {
	for _, name := range BundledIn(folder) {
		files = append(files, embedded(path.Join(folder, name)+".lua"))
	}
	return files
}

// hint ends the error for a name that was not found.
func hint(name string, disk bool) string {
	if !disk && strings.ContainsAny(name, `/\`) {
		return "; a script can load only the bundled ones"
	}
	folder, base := filepath.Split(strings.TrimSuffix(name, ".lua"))
	near := BundledIn(Folders...)
	if disk {
		entries, _ := os.ReadDir(filepath.Clean(folder)) // with no such folder there is less to suggest
		for _, entry := range entries {
			if file := entry.Name(); isLua(file) && !strings.HasPrefix(file, ".") && !entry.IsDir() {
				near = append(near, strings.TrimSuffix(file, ".lua"))
			}
		}
	}
	meant := text.Nearest(base, near)
	if slices.Contains(near, base) {
		meant = base
	}
	switch {
	case meant == "":
		return "; list shows the bundled ones"
	case disk && OnDisk(folder+meant) != "":
		meant = folder + meant
	}
	return fmt.Sprintf("; did you mean %q?", meant)
}
