package loader

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"nimlab/builtins/base/text"
	"nimlab/runtime/vm"
)

// module finds what a script requires, in the folders lib/ and NAME/ beside it and nowhere else.
func (f *File) module(name string) (vm.Source, error) {
	parts := strings.Split(strings.ReplaceAll(name, "/", "."), ".")
	for _, folder := range []string{f.Stem(), "lib"} {
		if slices.Contains(parts, "") || strings.Trim(folder, ".") == "" {
			continue
		}
		within := []string{path.Join(parts...) + ".lua"}
		if parts[0] == folder { // as it would be required from outside
			within = append(within, path.Join(parts[1:]...)+".lua")
		}
		for _, file := range within {
			if source, ok := f.read(folder, file); ok {
				return source, nil
			}
		}
	}
	return vm.Source{}, fmt.Errorf("module '%s' not found: a script can require only from the folders lib/ and %s/ beside it",
		text.Clip(name, 60), f.Stem())
}

// read reads a file in a folder beside f. No link leads out of that folder.
func (f *File) read(folder, file string) (source vm.Source, ok bool) {
	if f.Embedded {
		if module := embedded(path.Join(strings.TrimPrefix(path.Dir(f.Name)+"/", "scripts/"), folder, file)); module != nil {
			return module.Source, true
		}
		return source, false
	}
	folder = filepath.Join(filepath.Dir(f.Name), folder)
	if info, err := os.Lstat(folder); err != nil || !info.IsDir() {
		return source, false
	}
	text, err := vm.ReadCapped(os.OpenInRoot(folder, file))
	return vm.Source{Name: filepath.Join(folder, file), Text: string(text)}, err == nil
}
