package scripted

import (
	"errors"
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/bind"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/lab"
)

// Kind is what a script is wanted as.
type Kind int

// The kinds of script.
const (
	AnyKind Kind = iota
	OpponentKind
	RulesKind
	AssignmentKind
)

// Script is a loaded script: an opponent, rules or, if that was asked for, an assignment.
type Script struct {
	Opponent *Opponent
	// Analyzer holds the rules.
	Analyzer   *solve.Analyzer
	Assignment *lab.Assignment

	// Repeatable reports whether loading the script again, by the same name, is sure to
	// give the very same thing. It is if every name that the script has looked up so far
	// still leads to the same text, and if it has drawn no random number.
	Repeatable func() bool
}

// ReadScript tells what a script is by the value that it returned. One that
// returned nothing may have defined a global choose.
func (in *Interpreter) ReadScript(job *limits.Job, name string, v lua.LValue, want Kind) (s *Script, err error) {
	globals := in.Lua.State().G.Global
	if v == lua.LNil && globals.RawGetString("choose") != lua.LNil {
		v = globals
	}
	s = &Script{Repeatable: func() bool { return false }} // only a loader can know better
	if want == AssignmentKind {
		s.Assignment, err = in.readAssignment(job, name, v)
		return s, err
	}
	rules, isRules := bind.Unwrap[*solve.Analyzer](v)
	t, isTable := v.(*lua.LTable)
	switch {
	case isTable && !looksLikeOpponent(t) && (want != OpponentKind || looksLikeRules(in.RulesReader(job).keys(), t)):
		s.Analyzer, err = in.RulesReader(job).Table(t, nil)
	case isRules:
		s.Analyzer = rules
	case want == RulesKind && !isTable && v.Type() != lua.LTFunction:
		err = fmt.Errorf("a rules script must return a table of rules, and this returns %s", bind.Show(v))
	default:
		s.Opponent, err = in.readOpponent(name, v)
	}
	switch {
	case err != nil:
		return nil, err
	case s.Analyzer == nil && want == RulesKind:
		return nil, errors.New("this is an opponent, where rules are wanted")
	case s.Analyzer != nil && want == OpponentKind:
		return nil, errors.New("these are rules, where an opponent is wanted")
	case s.Analyzer != nil && s.Analyzer.Rules.Name == "":
		named := s.Analyzer.Rules.Spec
		named.Name = name
		s.Analyzer, err = s.Analyzer.Vary(named)
	}
	return s, err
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

func looksLikeRules(ruleKeys []bind.Key, t *lua.LTable) bool {
	return slices.ContainsFunc(ruleKeys, func(k bind.Key) bool {
		return k.Name != "name" && k.Name != "about" && t.RawGetString(k.Name) != lua.LNil
	})
}

// Params converts the parameters of a script.
func Params(params []any) []lua.LValue {
	values := make([]lua.LValue, len(params))
	for i, param := range params {
		values[i] = bind.Scalar(param)
	}
	return values
}
