package nim

import (
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/bind"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
)

// specKeys reads the keys of a rules table into s.
func (l *Library) specKeys(s *game.Spec) []bind.Key {
	return append([]bind.Key{
		bind.Into("name", &s.Name, bind.ToText),
		bind.Into("about", &s.About, bind.ToText),
		bind.Into("tokens", &s.Start, func(v lua.LValue) (game.Heaps, error) {
			tokens, err := bind.ToCount(v)
			return game.Heaps{tokens}, err
		}),
		bind.Into("heaps", &s.Start, toHeaps),
		bind.Into("state", &s.State, toState),
		{Name: "moves", Take: func(v lua.LValue) error { return l.readMoves(s, v) }},
		{Name: "octal", Take: func(v lua.LValue) (err error) {
			s.Any, s.Amounts, s.Moves = false, nil, nil
			s.Octal, err = toOctal(v)
			return err
		}},
		bind.Into("unequal", &s.Unequal, bind.ToBool),
		bind.Into("from", &s.Largest, func(v lua.LValue) (bool, error) {
			if v != lua.LString("largest") && v != lua.LString("any") {
				return false, bind.Mismatch(v, `"largest" or "any"`)
			}
			return v == lua.LString("largest"), nil
		}),
		{Name: "vectors", Take: func(v lua.LValue) (err error) {
			s.Vectors, s.Test = nil, nil
			if v.Type() == lua.LTFunction {
				s.Test = l.vectorTest(v.(*lua.LFunction))
			} else {
				s.Vectors, err = toVectors(v)
			}
			return err
		}},
		bind.Into("rays", &s.Rays, toVectors),
		bind.Into("misere", &s.Misere, bind.ToBool),
	}, l.hookKeys(&s.Hooks)...)
}

func (l *Library) readMoves(s *game.Spec, v lua.LValue) (err error) {
	s.DropHeapMoves()
	switch {
	case v == lua.LString("any"):
		s.Any = true
	case v.Type() == lua.LTFunction:
		s.Moves, err = l.toMovesHook(v)
	case v.Type() == lua.LTTable:
		s.Amounts, err = bind.ToList(v, toAmount)
	default:
		err = bind.Mismatch(v, `a list of amounts, "any" or a function`)
	}
	return err
}

func toOctal(v lua.LValue) (game.Octal, error) {
	code, ok := v.(lua.LString)
	if !ok {
		return nil, bind.Mismatch(v, `a code in quotes, such as "0.77"`)
	}
	return game.ParseOctal(string(code))
}

func toVectors(v lua.LValue) ([][]int, error) { return bind.ToList(v, bind.ToCounts) }

// readRules reads a rules table, as a variation of base if that is not nil.
// more are other keys that the table may have. They are read first.
func (l *Library) readRules(v lua.LValue, base *solve.Analyzer, more ...bind.Key) (*solve.Analyzer, error) {
	var s game.Spec
	if base != nil {
		s = base.Rules.Spec
	}
	if err := bind.ReadKeys(v, append(more, l.specKeys(&s)...)...); err != nil {
		return nil, err
	}
	t := v.(*lua.LTable)
	has := func(name string) bool { return t.RawGetString(name) != lua.LNil }
	for _, pair := range [][2]string{{"tokens", "heaps"}, {"moves", "octal"}} {
		if has(pair[0]) && has(pair[1]) {
			return nil, &bind.KeyError{Key: pair[1], Err: fmt.Errorf("give %s or %s, not both", pair[0], pair[1])}
		}
	}
	if base != nil {
		return base.Vary(s)
	}
	return newAnalyzer(s)
}

func newAnalyzer(s game.Spec) (*solve.Analyzer, error) {
	rules, err := game.NewRuleset(s)
	if err != nil {
		return nil, err
	}
	return solve.NewAnalyzer(rules), nil
}

// toRules takes rules, a table of their keys, the name of a script or an octal code.
func (l *Library) toRules(job *limits.Job, v lua.LValue, params ...any) (*solve.Analyzer, error) {
	if name, ok := v.(lua.LString); ok {
		script, err := l.scripts.Load(job, string(name), params, RulesKind)
		if err != nil {
			return nil, err
		}
		return script.Analyzer, nil
	}
	if len(params) > 0 {
		return nil, errors.New("only a script's name can take parameters")
	}
	if r, ok := bind.Unwrap[*solve.Analyzer](v); ok {
		return r, nil
	}
	if v.Type() != lua.LTTable {
		return nil, bind.Mismatch(v, `rules: a table, a script's name or an octal code in quotes`)
	}
	return l.readRules(v, nil)
}

// readVariation reads a rules table whose key "rules", if it has one, names the rules that it varies.
func (l *Library) readVariation(job *limits.Job, v lua.LValue, more ...bind.Key) (_ *solve.Analyzer, err error) {
	var base *solve.Analyzer
	if t, ok := v.(*lua.LTable); ok && t.RawGetString("rules") != lua.LNil {
		base, err = l.toRules(job, t.RawGetString("rules"))
		if err != nil {
			return nil, err
		}
	}
	return l.readRules(v, base, append(more, bind.Key{Name: "rules", Take: func(lua.LValue) error { return nil }})...)
}
