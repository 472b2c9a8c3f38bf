package loader

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/lab"
	"nimlab/builtins/nim/scripted"
	"nimlab/runtime/vm"
)

// LoadAssignment runs an assignment's file. It must mean the same to the teacher and to each student,
// wherever they run it. So its random numbers are always the same, and nothing depends on the current folder.
func (l *Loader) LoadAssignment(job *limits.Job, name string) (*lab.Assignment, error) {
	if OnDisk(name) == "" {
		return nil, fmt.Errorf("there is no assignment %q; new assignment NAME writes one", text.Clip(name, 200))
	}
	file, err := Find(name, true)
	if err != nil {
		return nil, err
	}
	chunk, err := vm.Compile(job, file.Source)
	if err != nil {
		return nil, err
	}
	fixed := &Loader{World: l.World, Seed: func() uint64 { return 1 }}
	box := fixed.newSandbox(file)
	box.library.FindScriptsWith(neighbours{&Loader{World: l.World, Seed: fixed.Seed, parent: box}, filepath.Dir(file.Name)})
	script, err := box.run(job, chunk, scripted.AssignmentKind)
	if err != nil {
		return nil, err
	}
	return script.Assignment, nil
}

// neighbours finds the files in one folder as well as the bundled scripts. The bare name of bundled rules always means those.
type neighbours struct {
	*Loader
	folder string
}

// Load implements scripted.ScriptFinder.
func (n neighbours) Load(job *limits.Job, name string, params []any, want scripted.Kind) (*scripted.Script, error) {
	stem, _, _ := strings.Cut(name, ":")
	if !filepath.IsLocal(stem) || game.LooksOctal(stem) || slices.Contains(BundledIn("rules"), stem) || OnDisk(filepath.Join(n.folder, stem)) == "" {
		return n.Loader.Load(job, name, params, want)
	}
	fromDisk := *n.Loader
	fromDisk.Disk = true
	return fromDisk.Load(job, filepath.Join(n.folder, name), params, want)
}
