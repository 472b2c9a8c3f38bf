package scripted

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/bind"
	"nimlab/builtins/convert"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
)

// SpecReader reads the keys of one rules table into a Spec.
type SpecReader struct {
	*Interpreter
	job   *limits.Job
	depth int // of the table inside other rules tables
	spec  game.Spec
}

// deepestRules stops a table that contains itself.
const deepestRules = 20

// keys lists every key of a rules table, in the order in which they are read.
func (r *SpecReader) keys() []bind.Key {
	s := &r.spec
	return slices.Concat([]bind.Key{
		bind.Into("name", &s.Name, bind.ToText),
		bind.Into("about", &s.About, bind.ToText),
		{Name: "sum", Take: r.readSum},
		bind.Into("tokens", &s.Start, convert.ToOneHeap),
		bind.Into("heaps", &s.Start, convert.ToHeaps),
		bind.Into("state", &s.State, convert.ToState),
	}, r.moveKeys(), []bind.Key{
		bind.Into("left", &s.Left, r.toSide),
		bind.Into("right", &s.Right, r.toSide),
		r.hookKey("valid"),
		bind.Into("symmetric", &s.Symmetric, bind.ToBool),
		bind.Into("misere", &s.Misere, bind.ToBool),
		bind.Into("loopy", &s.Loopy, bind.ToBool),
		{Name: "points", Take: r.readPoints},
		r.hookKey("judge"),
		r.hookKey("formula"),
		r.hookKey("board"),
	})
}

// moveKeys lists the keys that say what a player may do. They may stand in left and right too.
func (r *SpecReader) moveKeys() []bind.Key {
	s := &r.spec
	return []bind.Key{
		{Name: "moves", Take: r.readMoves},
		{Name: "octal", Take: r.readOctal},
		bind.Into("except", &s.Except, bind.ToCounts),
		bind.Into("unequal", &s.Unequal, bind.ToBool),
		bind.Into("from", &s.Largest, toLargest),
		{Name: "vectors", Take: r.readVectors},
		bind.Into("rays", &s.Rays, func(v lua.LValue) ([][]int, error) { return bind.ToList(v, bind.ToCounts) }),
		r.hookKey("options"),
		r.hookKey("allow"),
	}
}

func (r *SpecReader) hookKey(name string) bind.Key { return r.HookKey(name, &r.spec.Hooks) }

func (r *SpecReader) readMoves(v lua.LValue) (err error) {
	s := &r.spec
	s.DropHeapMoves()
	switch {
	case v == lua.LString("any"):
		s.Any = true
	case v.Type() == lua.LTFunction:
		err = r.hookKey("moves").Take(v)
	case v.Type() == lua.LTTable:
		s.Amounts, err = bind.ToList(v, convert.ToAmount)
	default:
		err = bind.Mismatch(v, `a list of amounts, "any" or a function`)
	}
	return err
}

func (r *SpecReader) readOctal(v lua.LValue) (err error) {
	code, err := bind.As[lua.LString](v, `a code in quotes, such as "0.77"`)
	if err != nil {
		return err
	}
	s := &r.spec
	s.Any, s.Except, s.Amounts, s.Moves = false, nil, nil, nil
	s.Octal, err = game.ParseOctal(string(code))
	return err
}

func toLargest(v lua.LValue) (bool, error) {
	if v != lua.LString("largest") && v != lua.LString("any") {
		return false, bind.Mismatch(v, `"largest" or "any"`)
	}
	return v == lua.LString("largest"), nil
}

func (r *SpecReader) readVectors(v lua.LValue) (err error) {
	s := &r.spec
	s.Vectors, s.AllowsVector = nil, nil
	if v.Type() == lua.LTFunction {
		return r.hookKey("vectors").Take(v)
	}
	s.Vectors, err = bind.ToList(v, func(vector lua.LValue) ([]int, error) { return bind.ToList(vector, bind.ToInt) })
	return err
}

func (r *SpecReader) readPoints(v lua.LValue) (err error) {
	s := &r.spec
	s.PointsTaken, s.Points = v == lua.LString("taken"), nil
	switch {
	case v.Type() == lua.LTFunction:
		err = r.hookKey("points").Take(v)
	case !s.PointsTaken && v != lua.LFalse:
		err = bind.Mismatch(v, `"taken" or a function`)
	}
	return err
}

// toSide reads the moves of one player. The start has been read by now.
func (r *SpecReader) toSide(v lua.LValue) (*game.Ruleset, error) {
	side := SpecReader{Interpreter: r.Interpreter, job: r.job, spec: game.Spec{Start: r.spec.Start}}
	if err := bind.ReadKeys(v, side.moveKeys()...); err != nil {
		return nil, err
	}
	if err := refuseBoth(v, "moves", "octal"); err != nil {
		return nil, err
	}
	if s := &side.spec; !s.HasHeapMoves() && !s.HasVectors() && s.Options == nil {
		return nil, errors.New("it gives no moves; for a player who has none, write {moves = {}}")
	}
	return game.NewRuleset(side.spec)
}

func (r *SpecReader) readSum(v lua.LValue) error {
	summands, err := bind.ToList(v, r.toSummand)
	if err == nil {
		r.spec.SetSum(summands)
	}
	return err
}

// toSummand takes a game, a table for nim.new, or rules.
func (r *SpecReader) toSummand(v lua.LValue) (game.Summand, error) {
	if h, isGame := bind.Unwrap[*Handle](v); isGame {
		return game.Summand{Rules: h.Analyzer.Rules, Start: h.Position}, nil
	}
	part := SpecReader{Interpreter: r.Interpreter, job: r.job, depth: r.depth + 1}
	read := part.Rules
	if v.Type() == lua.LTTable {
		read = func(v lua.LValue, _ ...any) (*solve.Analyzer, error) { return part.Variation(v) }
	}
	a, err := read(v)
	if err != nil {
		return game.Summand{}, err
	}
	return game.Summand{Rules: a.Rules, Start: a.Rules.At(a.Rules.Start)}, nil
}

// refuseBoth refuses a table that has two keys of which each replaces the other.
func refuseBoth(v lua.LValue, first, second string) error {
	if t := v.(*lua.LTable); t.RawGetString(first) == lua.LNil || t.RawGetString(second) == lua.LNil {
		return nil
	}
	return &bind.KeyError{Key: second, Err: fmt.Errorf("give %s or %s, not both", first, second)}
}

// Table reads a rules table, as a variation of base if that is not nil. more are
// other keys that the table may have. They are read first.
func (r *SpecReader) Table(v lua.LValue, base *solve.Analyzer, more ...bind.Key) (*solve.Analyzer, error) {
	if r.depth > deepestRules {
		return nil, fmt.Errorf("rules lie inside one another more than %d deep; does a table contain itself?", deepestRules)
	}
	r.spec = game.Spec{}
	if base != nil {
		r.spec = base.Rules.Spec
	}
	if err := bind.ReadKeys(v, append(more, r.keys()...)...); err != nil {
		return nil, err
	}
	if err := cmp.Or(refuseBoth(v, "tokens", "heaps"), refuseBoth(v, "moves", "octal")); err != nil {
		return nil, err
	}
	if base != nil {
		return base.Vary(r.spec)
	}
	return solve.FromSpec(r.spec)
}

// Rules takes rules, a table of their keys, the name of a script or an octal code.
func (r *SpecReader) Rules(v lua.LValue, params ...any) (*solve.Analyzer, error) {
	if name, ok := v.(lua.LString); ok {
		script, err := r.scripts.Load(r.job, string(name), params, RulesKind)
		if err != nil {
			return nil, err
		}
		return script.Analyzer, nil
	}
	if len(params) > 0 {
		return nil, errors.New("only a script's name can take parameters")
	}
	if a, ok := bind.Unwrap[*solve.Analyzer](v); ok {
		return a, nil
	}
	if v.Type() != lua.LTTable {
		return nil, bind.Mismatch(v, `rules: a table, a script's name or an octal code in quotes`)
	}
	return r.Table(v, nil)
}

// Variation reads a rules table whose key "rules", if it has one, names the rules that it varies.
func (r *SpecReader) Variation(v lua.LValue, more ...bind.Key) (_ *solve.Analyzer, err error) {
	var base *solve.Analyzer
	if t, ok := v.(*lua.LTable); ok && t.RawGetString("rules") != lua.LNil {
		base, err = r.Rules(t.RawGetString("rules"))
		if err != nil {
			return nil, err
		}
	}
	return r.Table(v, base, append(more, bind.Key{Name: "rules", Take: func(lua.LValue) error { return nil }})...)
}

// RulesReader returns a reader for rules as a script gives them. Any scripts that they name load within job.
func (in *Interpreter) RulesReader(job *limits.Job) *SpecReader {
	return &SpecReader{Interpreter: in, job: job}
}
