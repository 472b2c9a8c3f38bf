// Package loader finds opponents and rules, on disk or among the bundled ones,
// and loads each into a sandbox of its own.
package loader

import (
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

// File is a script that has been read.
type File struct {
	vm.Source
	// Embedded says that it came out of the binary, and its modules will too.
	Embedded bool
	// Unreadable is why a file that FindAll came across has no text.
	Unreadable string
}

// Stem is the file's name without its folder and .lua.
func (f *File) Stem() string {
	base := filepath.Base(f.Name)
	if isLua(base) && len(base) > len(".lua") {
		return base[:len(base)-len(".lua")]
	}
	return base
}

func isLua(name string) bool { return strings.EqualFold(filepath.Ext(name), ".lua") }

// Bundled reports whether it is a bundled opponent, or an exact copy under the same name.
func (f *File) Bundled() bool {
	text, err := scripts.Files.ReadFile(f.Stem() + ".lua")
	return err == nil && string(text) == strings.ReplaceAll(f.Text, "\r\n", "\n")
}

// NotFoundError reports that no script has some name.
type NotFoundError struct{ Name, Hint string }

func (e *NotFoundError) Error() string {
	return fmt.Sprintf("there is no script %q%s", text.Clip(e.Name, 200), e.Hint)
}

// onDisk returns the file that a name stands for, with or without .lua, or "".
func onDisk(name string) string {
	for _, candidate := range []string{name + ".lua", name} {
		if info, err := os.Stat(candidate); err == nil && !info.IsDir() {
			return candidate
		}
	}
	return ""
}

// Find looks a name up as a path, if disk allows, and then among the bundled scripts.
func Find(name string, disk bool) (*File, error) {
	if disk {
		if file := onDisk(name); file != "" {
			source, err := vm.ReadFile(file)
			return &File{Source: source}, err
		}
	}
	short := strings.TrimSuffix(path.Clean(strings.ToLower(strings.ReplaceAll(name, `\`, "/"))), ".lua")
	for _, folder := range Folders {
		if f := embedded(path.Join(folder, strings.TrimPrefix(short, "scripts/")) + ".lua"); f != nil && !strings.Contains(short, "..") {
			return f, nil
		}
	}
	return nil, &NotFoundError{name, hint(name, disk)}
}

// FindAll finds one script, or every script in a folder. NAME.lua comes before
// the folder NAME, which holds its modules.
func FindAll(name string) ([]*File, error) {
	if info, err := os.Stat(name); err != nil || !info.IsDir() || onDisk(name) != "" {
		file, err := Find(name, true)
		if err == nil {
			return []*File{file}, nil
		}
		if path.Clean(filepath.ToSlash(name)) != "scripts" {
			return nil, err
		}
		var files []*File
		for _, stem := range BundledIn(".") {
			files = append(files, embedded(stem+".lua"))
		}
		return files, nil
	}
	names, err := InFolder(name)
	if err == nil && names == nil {
		err = fmt.Errorf("the folder %s has no .lua file", name)
	}
	files := make([]*File, len(names))
	for i, name := range names {
		files[i] = &File{Source: vm.Source{Name: name}}
		if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
			files[i].Unreadable = name + " is not a plain file"
		} else if files[i].Source, err = vm.ReadFile(name); err != nil {
			files[i].Unreadable = err.Error()
		}
	}
	return files, err
}

func embedded(name string) *File {
	text, err := scripts.Files.ReadFile(name)
	if err != nil {
		return nil
	}
	return &File{Source: vm.Source{Name: "scripts/" + name, Text: string(text)}, Embedded: true}
}

// Folders are where the bundled opponents, rules and examples lie.
var Folders = []string{".", "rules", "examples"}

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

// InFolder lists the scripts directly in a folder, but for hidden ones.
func InFolder(folder string) (files []string, err error) {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if name := entry.Name(); isLua(name) && !strings.HasPrefix(name, ".") && !entry.IsDir() {
			files = append(files, filepath.Join(folder, name))
		}
	}
	return files, err
}

func hint(name string, disk bool) string {
	if !disk && strings.ContainsAny(name, `/\`) {
		return "; a script can load only the bundled ones"
	}
	folder, base := filepath.Split(strings.TrimSuffix(name, ".lua"))
	near := BundledIn(Folders...)
	if disk {
		files, _ := InFolder(filepath.Clean(folder)) // with no such folder there is less to suggest
		for _, file := range files {
			near = append(near, strings.TrimSuffix(filepath.Base(file), ".lua"))
		}
	}
	meant := text.Nearest(base, near)
	if slices.Contains(near, base) {
		meant = base
	}
	switch {
	case meant == "":
		return "; list shows the bundled ones"
	case disk && onDisk(folder+meant) != "":
		meant = folder + meant
	}
	return fmt.Sprintf("; did you mean %q?", meant)
}
