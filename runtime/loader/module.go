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
	// rival says that it has itself entered the script's tournament or grading.
	rival bool
}

// Module finds what require(name) reads in this script: a file in NAME/ or lib/ beside
// it, or one that lies beside it. The letter case may differ, as it may on Windows.
func (f *File) Module(name string) (module Module, found bool) {
	parts := strings.Split(strings.ReplaceAll(name, "/", "."), ".")
	if slices.Contains(parts, "") {
		return module, false
	}
	if f.Submission != nil {
		return f.Submission.module(f.Stem(), parts)
	}
	for _, place := range modulePlaces(f.Stem(), parts) {
		module.Source, found = f.read(place.folder, place.file)
		if !found || module.Name == filepath.Clean(f.Name) {
			continue
		}
		if place.folder != "." || parts[0] == "lib" && len(parts) > 1 {
			return module, true
		}
		module.rival = slices.ContainsFunc(f.Rivals, func(rival string) bool {
			return strings.EqualFold(filepath.Clean(rival), filepath.Join(filepath.Dir(f.Name), parts[0]+".lua"))
		})
		if !module.rival || !strings.Contains(place.file, "/") { // a rival's folder of modules is its own
			return module, true
		}
	}
	return Module{}, false
}

// A modulePlace is a file in a folder beside a script, or with the folder "." beside the script itself.
type modulePlace struct{ folder, file string }

// modulePlaces lists where a script looks for a module, in order.
func modulePlaces(stem string, parts []string) (places []modulePlace) {
	for i, folder := range []string{stem, "lib", "."} {
		for _, ending := range []string{".lua", "/init.lua"} {
			if i > 0 || strings.Trim(stem, ".") != "" {
				places = append(places, modulePlace{folder, path.Join(parts...) + ending})
			}
		}
	}
	return places
}

// notFound is the error for a module that the script cannot have.
func (f *File) notFound(name string) error {
	if f.Submission != nil {
		return fmt.Errorf("module '%s' not found among the files that were handed in", text.Clip(name, 60))
	}
	return fmt.Errorf("module '%s' not found beside the script, or in the folders lib/ and %s/ there", text.Clip(name, 60), f.Stem())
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
	file = asSpelt(beside, file)
	info, err = os.Stat(filepath.Join(beside, file))
	if err != nil || !info.Mode().IsRegular() {
		return source, false
	}
	contents, err := vm.ReadCapped(os.OpenInRoot(beside, file))
	return vm.Source{Name: filepath.Join(beside, file), Text: string(contents)}, err == nil
}

// asSpelt returns a path below a folder in the letter case that it has on disk.
func asSpelt(folder, file string) (spelt string) {
	for name := range strings.SplitSeq(file, "/") {
		if _, err := os.Lstat(filepath.Join(folder, spelt, name)); err != nil {
			entries, _ := os.ReadDir(filepath.Join(folder, spelt)) // with none, the file is not found
			if i := slices.IndexFunc(entries, func(e os.DirEntry) bool { return strings.EqualFold(e.Name(), name) }); i >= 0 {
				name = entries[i].Name()
			}
		}
		spelt = filepath.Join(spelt, name)
	}
	return spelt
}

// module looks in the usual places, and then likewise in each folder above the script's.
func (s *Submission) module(stem string, parts []string) (Module, bool) {
	for folder := path.Dir(s.Script); ; folder = path.Dir(folder) {
		for _, place := range modulePlaces(stem, parts) {
			key := s.find(path.Join(folder, place.folder, place.file))
			if key != "" && key != s.Script {
				return Module{Source: vm.Source{Name: key, Text: s.Files[key]}}, true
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
