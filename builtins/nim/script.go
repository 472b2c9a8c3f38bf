package nim

import (
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
)

// Kind is what a script is wanted as.
type Kind int

// The kinds of script.
const (
	AnyKind Kind = iota
	OpponentKind
	RulesKind
)

// Script is a loaded script: an opponent or rules.
type Script struct {
	Opponent *Opponent
	Rules    *game.Rules
}

// Interpret tells what a script is by the value that it returned. One that
// returned nothing may have defined a global choose.
func (l *Lab) Interpret(name string, v lua.LValue, want Kind) (s *Script, err error) {
	if globals := l.lua.State().G.Global; v == lua.LNil && globals.RawGetString("choose") != lua.LNil {
		v = globals
	}
	s = new(Script)
	rules, isRules := unwrap[*game.Rules](v)
	t, isTable := v.(*lua.LTable)
	switch {
	case isTable && !looksLikeOpponent(t) && (want != OpponentKind || looksLikeRules(l, t)):
		s.Rules, err = l.readRules(t, nil)
	case isRules:
		s.Rules = rules
	case want == RulesKind && !isTable && v.Type() != lua.LTFunction:
		err = fmt.Errorf("a rules script must return a table of rules, and this returns %s", show(v))
	default:
		s.Opponent, err = l.readOpponent(name, v)
	}
	switch {
	case err != nil:
		return nil, err
	case s.Rules == nil && want == RulesKind:
		return nil, errors.New("this is an opponent, where rules are wanted")
	case s.Rules != nil && want == OpponentKind:
		return nil, errors.New("these are rules, where an opponent is wanted")
	case s.Rules != nil && s.Rules.Name == "":
		named := *s.Rules
		named.Name, s.Rules = name, &named
	}
	return s, nil
}

func looksLikeOpponent(t *lua.LTable) bool {
	return t.RawGetString("choose") != lua.LNil || misspeltChoose(t) != ""
}

// misspeltChoose returns a key that was probably meant as choose.
func misspeltChoose(t *lua.LTable) string {
	for key, _ := t.Next(lua.LNil); key != lua.LNil; key, _ = t.Next(key) {
		if text.Nearest(key.String(), []string{"choose"}) != "" {
			return key.String()
		}
	}
	return ""
}

func looksLikeRules(l *Lab, t *lua.LTable) bool {
	for _, k := range l.specKeys(new(game.Spec)) {
		if k.name != "name" && k.name != "about" && t.RawGetString(k.name) != lua.LNil {
			return true
		}
	}
	return false
}

// Params converts the parameters of a rules script.
func Params(params []any) []lua.LValue {
	values := make([]lua.LValue, len(params))
	for i, param := range params {
		values[i] = scalar(param)
	}
	return values
}

func toParam(v lua.LValue) (any, error) {
	if b, ok := v.(lua.LBool); ok {
		return bool(b), nil
	}
	return toState(v)
}
