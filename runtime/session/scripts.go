package session

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/nim/scripted"
	"nimlab/runtime/loader"
)

// findScript loads what a name stands for: a file, a code, a bundled script or a global.
func (s *Session) findScript(job *limits.Job, name string, want scripted.Kind) (*scripted.Script, error) {
	if _, err := strconv.ParseFloat(name, 64); err == nil && game.LooksOctal(name) {
		if _, err := game.ParseOctal(name); err != nil {
			return nil, Usage("%w (a heap is a whole number)", err)
		}
	}
	script, err := s.loader.Load(job, name, nil, want)
	if _, missing := errors.AsType[*loader.NotFoundError](err); missing && strings.Contains(name, plus) {
		return nil, Usage("there is no script %q; in a sum, put a space on each side of the +", text.Clip(name, 200))
	}
	if !s.meansGlobal(job, name, want, err) {
		return script, err
	}
	script, err = s.library.ReadScript(job, name, s.global(name), want)
	if err != nil {
		return nil, fmt.Errorf("the global %s: %w", name, err)
	}
	return script, nil
}

// meansGlobal follows the search for a script, which ended in searchErr. It reports whether no
// script has the name but a global does. It tells the user if a bundled script hides that global.
func (s *Session) meansGlobal(job *limits.Job, name string, want scripted.Kind, searchErr error) bool {
	if s.global(name) == lua.LNil {
		return false
	}
	if searchErr == nil && loader.OnDisk(name) == "" {
		if _, err := s.library.ReadScript(job, name, s.global(name), want); err == nil {
			s.Note("note: %s means the bundled script; to use your global, give it another name", name)
		}
	}
	_, missing := errors.AsType[*loader.NotFoundError](searchErr)
	return missing
}

func (s *Session) global(name string) lua.LValue {
	return s.machine.State().G.Global.RawGetString(name)
}

// Describe gives a line on a bundled script: what rules say of themselves, or else its first comment.
func (s *Session) Describe(job *limits.Job, file *loader.File) (label, about string, err error) {
	if path.Dir(file.Name) != "scripts/rules" {
		return file.Stem(), titleOf(file), nil
	}
	bundled := &loader.Loader{World: s.loader.World, Seed: func() uint64 { return 0 }}
	loaded, err := bundled.Load(job, file.Name, nil, scripted.RulesKind)
	if err != nil {
		return "", "", err
	}
	label, rules := file.Stem(), loaded.Analyzer.Rules
	if strings.HasPrefix(rules.Name, label+":") { // with its default parameters
		label = rules.Name
	}
	return label, text.Sentence(rules.About), nil
}

// Edit opens a script in the user's editor. A bundled one is first copied to the current folder, with its modules.
func (s *Session) Edit(name string) error {
	name, _, _ = loader.SplitParams(name)
	file, err := loader.Find(name, true)
	if err != nil {
		return fmt.Errorf("%w\nTo start one, type: %s", err, s.AsTyped("new opponent "+QuoteWord(name)))
	}
	if !file.Embedded {
		return s.Host.LaunchEditor(file.Name)
	}
	own := file.Stem() + ".lua"
	if loader.OnDisk(own) == "" {
		if err := copyBundled(file, own); err != nil {
			return err
		}
		text.Say(s.Console, "Copied the bundled script to %s. In this folder, the name %s now means your copy.", own, file.Stem())
	}
	return s.Host.LaunchEditor(own)
}

func copyBundled(file *loader.File, own string) error {
	for _, module := range file.Modules() {
		name := strings.TrimPrefix(module.Name, strings.TrimSuffix(file.Name, own))
		if loader.OnDisk(name) != "" {
			continue
		}
		if err := cmp.Or(CannotWrite(name, os.MkdirAll(filepath.Dir(name), 0o777)), CreateFile(name, module.Text)); err != nil {
			return err
		}
	}
	return CreateFile(own, file.Text)
}
