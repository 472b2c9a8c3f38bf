package loader

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"nimlab/builtins/base/text"
	"nimlab/runtime/vm"
)

// Module is a file that a script can require.
type Module struct {
	vm.Source
	// Path is its key in the Files of a Submission, or "" if the script has none.
	Path string
	// dataOnly says that it lies beside the script, where other people's scripts lie
	// too. It may be required only if it is plain data, such as nim.save writes.
	dataOnly bool
}

// Module finds what require(name) reads in this script.
func (f *File) Module(name string) (module Module, found bool) {
	parts := strings.Split(strings.ReplaceAll(name, "/", "."), ".")
	if slices.Contains(parts, "") {
		return module, false
	}
	if f.Submission != nil {
		return f.Submission.module(f.Stem(), path.Join(parts...))
	}
	for _, folder := range []string{f.Stem(), "lib"} {
		if strings.Trim(folder, ".") == "" {
			continue
		}
		paths := []string{path.Join(parts...)}
		if parts[0] == folder && len(parts) > 1 { // as it would be required from outside
			paths = append(paths, path.Join(parts[1:]...))
		}
		for _, file := range moduleFiles(paths...) {
			module.Source, found = f.read(folder, file)
			if found {
				return module, true
			}
		}
	}
	if len(parts) > 1 || f.Embedded {
		return Module{}, false
	}
	module.Source, found = f.read(".", name+".lua")
	module.dataOnly = true
	return module, found
}

// moduleFiles lists the files in which Lua looks for the modules at some paths.
func moduleFiles(paths ...string) (files []string) {
	for _, ending := range []string{".lua", "/init.lua"} {
		for _, modulePath := range paths {
			files = append(files, modulePath+ending)
		}
	}
	return files
}

// notFound is the error for a module that the script cannot have.
func (f *File) notFound(name string) error {
	if f.Submission != nil {
		return fmt.Errorf("module '%s' not found among the files that were handed in", text.Clip(name, 60))
	}
	return fmt.Errorf("module '%s' not found: a script can require only from the folders lib/ and %s/ beside it, or a file of plain data beside it",
		text.Clip(name, 60), f.Stem())
}

// read reads a plain file in a folder beside f. No link leads out of that folder.
func (f *File) read(folder, file string) (source vm.Source, found bool) {
	if f.Embedded {
		module := embedded(path.Join(strings.TrimPrefix(path.Dir(f.Name)+"/", "scripts/"), folder, file))
		if module == nil {
			return source, false
		}
		return module.Source, true
	}
	beside := filepath.Join(filepath.Dir(f.Name), folder)
	info, err := os.Lstat(beside)
	if err != nil || folder != "." && !info.IsDir() {
		return source, false
	}
	info, err = os.Stat(filepath.Join(beside, file))
	if err != nil || !info.Mode().IsRegular() {
		return source, false
	}
	contents, err := vm.ReadCapped(os.OpenInRoot(beside, file))
	return vm.Source{Name: filepath.Join(beside, file), Text: string(contents)}, err == nil
}

// module looks beside the script, in NAME/ and lib/ there, and then likewise in each
// folder above. The letter case may differ, as it may on the student's own computer.
func (s *Submission) module(stem, modulePath string) (Module, bool) {
	for folder := path.Dir(s.Script); ; folder = path.Dir(folder) {
		places := []string{path.Join(folder, modulePath), path.Join(folder, stem, modulePath), path.Join(folder, "lib", modulePath)}
		for _, file := range moduleFiles(places...) {
			key := s.find(file)
			if key != "" && key != s.Script {
				return Module{Source: vm.Source{Name: path.Join(s.Folder, key), Text: s.Files[key]}, Path: key}, true
			}
		}
		if folder == path.Dir(folder) {
			return Module{}, false
		}
	}
}

// find returns the key of Files that is a path, or else the first that is so in another letter case, or "".
func (s *Submission) find(file string) string {
	if _, found := s.Files[file]; found {
		return file
	}
	for _, key := range slices.Sorted(maps.Keys(s.Files)) {
		if strings.EqualFold(key, file) {
			return key
		}
	}
	return ""
}
