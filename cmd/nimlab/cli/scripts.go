package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/nim"
	"nimlab/runtime/loader"
)

// findScript loads what a name stands for: a file, a code, a bundled script or a global.
func (s *session) findScript(job *limits.Job, name string, want nim.Kind) (*nim.Script, error) {
	if _, err := strconv.ParseFloat(name, 64); err == nil && game.LooksOctal(name) {
		if _, err := game.ParseOctal(name); err != nil {
			return nil, usage("%w (a heap is a whole number)", err)
		}
	}
	if own := s.overridingGlobal(job, name, want); own != nil {
		return own, nil
	}
	script, err := s.loader.Load(job, name, nil, want)
	if _, missing := errors.AsType[*loader.NotFoundError](err); missing && strings.Contains(name, plus) {
		return nil, usage("there is no script %q; in a sum, put a space on each side of the +", text.Clip(name, 200))
	}
	if err != nil {
		return s.orGlobal(job, name, want, err)
	}
	return script, nil
}

// orGlobal falls back on a global variable, if err says that no script has its name. Otherwise it returns err.
func (s *session) orGlobal(job *limits.Job, name string, want nim.Kind, err error) (*nim.Script, error) {
	if _, missing := errors.AsType[*loader.NotFoundError](err); !missing {
		return nil, err
	}
	script, failure := s.readGlobal(job, name, want)
	if script == nil && failure == nil {
		return nil, err
	}
	return script, failure
}

// readGlobal returns the script that a global variable holds, or nil if there is no such variable.
func (s *session) readGlobal(job *limits.Job, name string, want nim.Kind) (*nim.Script, error) {
	value := s.machine.State().G.Global.RawGetString(name)
	if value == lua.LNil {
		return nil, nil
	}
	script, err := s.library.ReadScript(job, name, value, want)
	if err != nil {
		return nil, fmt.Errorf("the global %s: %w", name, err)
	}
	return script, nil
}
