package session

import (
	"errors"
	"fmt"
	"path"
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
	if global, err := s.orGlobal(job, name, want, err); global != nil || err != nil {
		return global, err
	}
	return script, nil
}

// orGlobal follows the search for a script, which ended in searchErr. If no script has
// the name but a global does, it returns that. Otherwise it returns searchErr.
func (s *Session) orGlobal(job *limits.Job, name string, want scripted.Kind, searchErr error) (*scripted.Script, error) {
	value := s.machine.State().G.Global.RawGetString(name)
	_, missing := errors.AsType[*loader.NotFoundError](searchErr)
	if value == lua.LNil || searchErr != nil && !missing {
		return nil, searchErr
	}
	script, err := s.library.ReadScript(job, name, value, want)
	switch {
	case !missing && err == nil && loader.OnDisk(name) == "":
		s.Note("note: %s means the bundled script; to use your global, give it another name", name)
	case missing && err != nil:
		return nil, fmt.Errorf("the global %s: %w", name, err)
	case missing:
		return script, nil
	}
	return nil, nil
}

// Describe gives a line on a bundled script: what rules say of themselves, or else its first comment.
func (s *Session) Describe(job *limits.Job, folder, name string) (label, about string, err error) {
	if folder == "rules" {
		bundled := &loader.Loader{World: s.loader.World, Seed: func() uint64 { return 0 }}
		loaded, err := bundled.Load(job, path.Join(folder, name), nil, scripted.RulesKind)
		if err != nil {
			return "", "", err
		}
		if strings.HasPrefix(loaded.Analyzer.Rules.Name, name+":") {
			name = loaded.Analyzer.Rules.Name
		}
		return name, text.Sentence(loaded.Analyzer.Rules.About), nil
	}
	file, err := loader.Find(path.Join(folder, name), false)
	if err != nil {
		return "", "", err
	}
	about, _, _ = strings.Cut(strings.TrimPrefix(file.Text, "-- "), "\n")
	return name, about, nil
}
