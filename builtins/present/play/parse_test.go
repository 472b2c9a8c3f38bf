package play

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

var (
	heaps = game.Heaps{3, 4, 5}
	plain = map[string]game.MoveRequest{
		" 2 ": game.Amount(2), "take 2": game.Amount(2), "2 Tokens\r": game.Amount(2), "\ufeff02": game.Amount(2),
		"a3": {Heap: 1, Count: 3, HasCount: true}, "B 3": {Heap: 2, Count: 3, HasCount: true},
		"take 1 token from heap C": {Heap: 3, Count: 1, HasCount: true},
		"a3 b3":                    {To: game.Heaps{0, 1, 5}}, "A1, C2": {To: game.Heaps{2, 4, 3}},
		"to 1 2 4 5": {To: game.Heaps{1, 2, 4, 5}}, "TO (1, 2, 5)": {To: game.Heaps{1, 2, 5}},
		"add 2 to a": {To: game.Heaps{5, 4, 5}}, "B+2 c1": {To: game.Heaps{3, 6, 4}}, "a+1 b1": {To: game.Heaps{4, 3, 5}},
		"to 3 + (1, 5)": {To: game.Heaps{3, 1, 5}}, "b to 1 2": {To: game.Heaps{3, 1, 2, 5}},
		"pass part 2": {To: heaps, Part: 2}, "Pass in part 1": {To: heaps, Part: 1},
		"pass": {To: heaps}, `pass state "Used"`: {To: heaps, State: "Used"}, "2 state 7": {Count: 2, HasCount: true, State: 7.0},
	}
	unclear = map[string]string{
		"-1": "not a whole number", "1.5": "not a whole number", "1 2": "not clear", "1,5": "not clear", "1e3": "not clear",
		"0": "at least 1", "a0": "at least 1", "d1": "no heap D", "a1 a2": "twice", "a4 b1": "only 3 tokens", "to": "come the heaps",
		"+2": "which heap", "add 2": "which heap", "a+0": "at least 1", "add 1 to d": "no heap D", "+": "not clear", "1+1": "not clear",
		"pass part": "goes last", "pass part 0": "goes last", "to +2": "come the heaps", "a to b": "come the heaps",
		"to 1 x": "come the heaps", "hnit": `did you mean "hint"`, "99999999999999999999": "more tokens", "²": "not a move", "a": "not clear",
	}
)

func TestParseMove(t *testing.T) {
	for text, want := range plain {
		if got, err := ParseMove(text, heaps); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v, %v; want %+v", text, got, err, want)
		}
	}
	for text, want := range unclear {
		if _, err := ParseMove(text, heaps); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

// Whatever is typed is refused, or is a legal move whose notation means the same.
func FuzzMove(f *testing.F) {
	for text := range plain {
		f.Add(text)
	}
	for text := range unclear {
		f.Add(text)
	}
	kayles, _ := game.ParseOctal("4.77")
	specs := []game.Shape{{Any: true, Rays: [][]int{{1, 1, 0}}}, {Octal: kayles}}
	f.Fuzz(func(t *testing.T, text string) {
		for _, shape := range specs {
			r, _ := game.NewRuleset(game.Spec{Start: heaps, Shape: shape})
			p := r.At(heaps)
			resolve := func(text string) (game.Move, error) {
				wanted, err := ParseMove(text, heaps)
				if err != nil {
					return game.Move{}, err
				}
				return r.Resolve(limits.NewJob(t.Context()), &p, wanted)
			}
			m, err := resolve(text)
			if _, refused := errors.AsType[*game.IllegalError](err); refused {
				continue
			}
			if again, err2 := resolve(m.Notation(&p)); err != nil || err2 != nil || !reflect.DeepEqual(m, again) {
				t.Fatalf("%q is %v, %v; its notation is %v, %v", text, m, err, again, err2)
			}
		}
	})
}
