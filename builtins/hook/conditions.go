package hook

import (
	"errors"
	"maps"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/proof/logic"
	"nimlab/builtins/hook/conditions"
	"nimlab/runtime/vm/native"
)

// This file hands functions to package conditions, which reads them for the prover.

// Formula reads a function of so many whole numbers, which must return true or false, as a
// formula. It is never run. toSet converts the values whose method holds it may call.
func (rt *Runtime) Formula(job *limits.Job, fn *lua.LFunction, arguments int, toSet func(lua.LValue) (*logic.Set, error)) (logic.Formula, error) {
	host, sets := hookHost, map[string]*logic.Set{}
	host.Name, host.Functions, host.Callers = rt.binder.NameOf, maps.Clone(host.Functions), []string{conditions.Exists, conditions.ForAll}
	for _, name := range []string{conditions.Exists, conditions.ForAll, conditions.Holds} {
		host.Functions[name] = func(m *native.Machine, _ []native.Value) []native.Value { return m.Refuse() }
	}
	host.Describe = func(data *lua.LUserData) (class, text string, ok bool) {
		set, err := toSet(data)
		if err != nil {
			return hookHost.Describe(data)
		}
		text = strconv.Itoa(len(sets))
		sets[text] = set
		return "Set", text, true
	}
	program, why := native.Watch(fn, nil, &host, rt.binder.Lua.Epoch()).Current()
	if program == nil {
		if strings.HasSuffix(why, "calls beatty") || strings.HasSuffix(why, ":holds") {
			why += "; put each set or Beatty pair in a variable of its own, outside the function"
		}
		return nil, errors.New(why)
	}
	return conditions.OfClaim(job, program.Tree, arguments, sets)
}

// Formula reads a valid hook as a formula about so many heaps.
func (c *hookCode) Formula(job *limits.Job, heaps int) (logic.Formula, error) {
	program, why := c.watcher.Current()
	if program == nil {
		return nil, errors.New(why)
	}
	return conditions.OfClaim(job, program.Tree, heaps, nil)
}

// Code implements linear.Readable.
func (c *hookCode) Code(job *limits.Job) (linear.Code, error) {
	program, why := c.watcher.Current()
	if program == nil {
		return nil, errors.New(why)
	}
	return conditions.Hook{Job: job, Tree: program.Tree}, nil
}
