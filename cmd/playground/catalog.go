package main

import (
	"context"
	"io"
	"path"
	"slices"
	"strings"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/nim"
	"nimlab/runtime/loader"
	"nimlab/runtime/session"
	"nimlab/runtime/system"
	"nimlab/runtime/vm"
)

// A catalog is what the editor completes and the menus offer. It is built into the
// page, which can then be used while the engine is still on its way.
type catalog struct {
	Builtins []builtin `json:"builtins"`
	Scripts  []script  `json:"scripts"`
}

type builtin struct {
	Name      string `json:"name"`
	Signature string `json:"signature"`
	Help      string `json:"help"`
}

type script struct {
	Folder string `json:"folder"`
	Name   string `json:"name"`
	About  string `json:"about"`
	Text   string `json:"text"`
	// Modules are those that a copy of it needs beside it, by their paths from there.
	Modules map[string]string `json:"modules"`
}

func newCatalog() (*catalog, error) {
	c := &catalog{Builtins: standardLibrary()}
	for _, section := range nim.Catalog() {
		if section.Class == "" {
			c.Builtins = append(c.Builtins, builtin{Name: section.Name, Help: section.About})
		}
		for _, b := range section.Builtins {
			c.Builtins = append(c.Builtins, builtin{b.Name, b.Sig, b.Help})
		}
	}
	s := session.New(system.NewHost(strings.NewReader(""), io.Discard, io.Discard))
	return c, s.Job(limits.NewJob(context.Background()), func(job *limits.Job) error {
		for _, folder := range []string{".", "rules", "examples", loader.LessonFolder} {
			for _, file := range loader.BundledFiles(folder) {
				_, about, err := s.Describe(job, file)
				if err != nil {
					return err
				}
				c.Scripts = append(c.Scripts, script{folder, file.Stem(), about, file.Text, modulesOf(file)})
			}
		}
		return nil
	})
}

func modulesOf(file *loader.File) map[string]string {
	modules := map[string]string{}
	for _, module := range file.Modules() {
		modules[strings.TrimPrefix(module.Name, path.Dir(file.Name)+"/")] = module.Text
	}
	return modules
}

// standardLibrary lists the names of Lua's own that every script has.
func standardLibrary() (names []builtin) {
	state := vm.New(vm.Config{Stdout: io.Discard}).State()
	for _, global := range slices.Sorted(slices.Values(vm.Fields(state, state.G.Global))) {
		if strings.HasPrefix(global, "_") {
			continue
		}
		names = append(names, builtin{Name: global})
		for _, member := range slices.Sorted(slices.Values(vm.Fields(state, state.G.Global.RawGetString(global)))) {
			names = append(names, builtin{Name: global + "." + member})
		}
	}
	return names
}
