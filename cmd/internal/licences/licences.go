// Package licences gathers the licences of the libraries and fonts that go into a
// program, which whoever hands that program on must hand on too.
package licences

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Library is something that another project made, and the folders in which its licences may lie.
type Library struct {
	Name    string
	Folders []string
}

// OfProgram lists Go itself, and the modules that a package is built from for any of some targets, such as "js/wasm".
func OfProgram(program string, targets ...string) ([]Library, error) {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return nil, err
	}
	folders := map[string][]string{"Go": {strings.TrimSpace(string(root))}}
	for _, target := range targets {
		system, processor, _ := strings.Cut(target, "/")
		list := exec.Command("go", "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}\t{{$.Dir}}{{end}}{{end}}", program)
		list.Env, list.Stderr = append(os.Environ(), "GOOS="+system, "GOARCH="+processor, "CGO_ENABLED=0"), os.Stderr
		lines, err := list.Output()
		if err != nil {
			return nil, fmt.Errorf("go list %s: %w", program, err)
		}
		for line := range strings.Lines(string(lines)) {
			if fields := strings.Split(strings.TrimSpace(line), "\t"); len(fields) == 3 {
				folders[fields[0]] = append(folders[fields[0]], fields[1:]...)
			}
		}
	}
	var libraries []Library
	for _, name := range slices.Sorted(maps.Keys(folders)) {
		libraries = append(libraries, Library{name, slices.Compact(slices.Sorted(slices.Values(folders[name])))})
	}
	return libraries, nil
}

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]es?|copying|notice|patents)([-_.].*)?$`)

// Notices returns the licences of some libraries. One that has none is an error, since it could not be handed on.
func Notices(libraries []Library) ([]byte, error) {
	notices := []byte("nimlab contains the libraries and fonts below. Each is followed by its own licence.\n")
	for _, library := range libraries {
		files := library.licenceFiles()
		if files == nil {
			return nil, fmt.Errorf("%s has no licence file", library.Name)
		}
		for _, file := range files {
			licence, err := os.ReadFile(file)
			if err != nil {
				return nil, err
			}
			notices = fmt.Appendf(notices, "\n%s\n%s: %s\n\n%s\n", strings.Repeat("=", 78), library.Name, filepath.Base(file), bytes.TrimSpace(licence))
		}
	}
	return notices, nil
}

func (l Library) licenceFiles() (files []string) {
	for _, folder := range l.Folders {
		entries, _ := os.ReadDir(folder) // a folder that cannot be read shows as a missing licence
		for _, entry := range entries {
			path := filepath.Join(folder, entry.Name())
			if entry.IsDir() && licenceName.MatchString(entry.Name()) {
				inside, _ := filepath.Glob(filepath.Join(path, "*"))
				files = append(files, inside...)
			} else if licenceName.MatchString(entry.Name()) && filepath.Ext(path) != ".go" {
				files = append(files, path)
			}
		}
	}
	return files
}
