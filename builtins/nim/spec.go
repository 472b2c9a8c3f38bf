package nim

import (
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// specKeys reads the keys of a rules table into s.
func (l *Lab) specKeys(s *game.Spec) []key {
	return []key{
		into("name", &s.Name, toText),
		into("about", &s.About, toText),
		into("tokens", &s.Start, func(v lua.LValue) (game.Heaps, error) {
			tokens, err := toCount(v)
			return game.Heaps{tokens}, err
		}),
		into("heaps", &s.Start, toHeaps),
		into("state", &s.State, toState),
		{"moves", func(v lua.LValue) error { return l.readMoves(s, v) }},
		{"octal", func(v lua.LValue) (err error) {
			s.Any, s.Amounts, s.Moves = false, nil, nil
			s.Octal, err = toOctal(v)
			return err
		}},
		into("unequal", &s.Unequal, toBool),
		into("from", &s.Largest, func(v lua.LValue) (bool, error) {
			if v != lua.LString("largest") && v != lua.LString("any") {
				return false, mismatch(v, `"largest" or "any"`)
			}
			return v == lua.LString("largest"), nil
		}),
		{"vectors", func(v lua.LValue) (err error) {
			s.Vectors, s.Test = nil, nil
			if v.Type() == lua.LTFunction {
				s.Test = l.vectorTest(v.(*lua.LFunction))
			} else {
				s.Vectors, err = toVectors(v)
			}
			return err
		}},
		into("rays", &s.Rays, toVectors),
		into("options", &s.Options, hook(l, l.optionsHook)),
		into("allow", &s.Allow, hook(l, l.allowHook)),
		into("misere", &s.Misere, toBool),
		into("judge", &s.Judge, hook(l, l.judgeHook)),
		into("formula", &s.Formula, hook(l, l.formulaHook)),
	}
}

func (l *Lab) readMoves(s *game.Spec, v lua.LValue) (err error) {
	s.DropHeapMoves()
	switch {
	case v == lua.LString("any"):
		s.Any = true
	case v.Type() == lua.LTFunction:
		s.Moves, err = hook(l, l.movesHook)(v)
	case v.Type() == lua.LTTable:
		s.Amounts, err = toList(v, toAmount)
	default:
		err = mismatch(v, `a list of amounts, "any" or a function`)
	}
	return err
}

func toOctal(v lua.LValue) (game.Octal, error) {
	code, ok := v.(lua.LString)
	if !ok {
		return nil, mismatch(v, `a code in quotes, such as "0.77"`)
	}
	return game.ParseOctal(string(code))
}

func toVectors(v lua.LValue) ([][]int, error) { return toList(v, toCounts) }

// readRules reads a rules table, as a variation of base if that is not nil.
// more are other keys that the table may have. They are read first.
func (l *Lab) readRules(v lua.LValue, base *game.Rules, more ...key) (*game.Rules, error) {
	var s game.Spec
	if base != nil {
		s = base.Spec
	}
	if err := readKeys(v, append(more, l.specKeys(&s)...)...); err != nil {
		return nil, err
	}
	t := v.(*lua.LTable)
	has := func(name string) bool { return t.RawGetString(name) != lua.LNil }
	for _, pair := range [][2]string{{"tokens", "heaps"}, {"moves", "octal"}} {
		if has(pair[0]) && has(pair[1]) {
			return nil, &KeyError{pair[1], fmt.Errorf("give %s or %s, not both", pair[0], pair[1])}
		}
	}
	if base != nil {
		return base.With(s)
	}
	return game.NewRules(s)
}

// toRules takes rules, a table of their keys, the name of a script or an octal code.
func (l *Lab) toRules(job *limits.Job, v lua.LValue, params ...any) (*game.Rules, error) {
	if name, ok := v.(lua.LString); ok {
		script, err := l.host.Load(job, string(name), params, RulesKind)
		if err != nil {
			return nil, err
		}
		return script.Rules, nil
	}
	if len(params) > 0 {
		return nil, errors.New("only a script's name can take parameters")
	}
	if r, ok := unwrap[*game.Rules](v); ok {
		return r, nil
	}
	if v.Type() != lua.LTTable {
		return nil, mismatch(v, `rules: a table, a script's name or an octal code in quotes`)
	}
	return l.readRules(v, nil)
}

// readVariation reads a rules table whose key "rules", if it has one, names the rules that it varies.
func (l *Lab) readVariation(job *limits.Job, v lua.LValue, more ...key) (_ *game.Rules, err error) {
	var base *game.Rules
	if t, ok := v.(*lua.LTable); ok && t.RawGetString("rules") != lua.LNil {
		base, err = l.toRules(job, t.RawGetString("rules"))
		if err != nil {
			return nil, err
		}
	}
	return l.readRules(v, base, append(more, key{"rules", func(lua.LValue) error { return nil }})...)
}
