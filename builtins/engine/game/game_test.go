package game

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
)

func start(t *testing.T, shape Shape, heaps ...int) *Game {
	t.Helper()
	r := testkit.Must(NewRuleset(Spec{Start: heaps, Shape: shape}))(t)
	return testkit.Must(New(limits.NewJob(t.Context()), r, r.At(heaps)))(t)
}

func code(t *testing.T, digits string) Octal {
	t.Helper()
	return testkit.Must(ParseOctal(digits))(t)
}

func TestMovesComeOnceEachAndInOrder(t *testing.T) {
	for _, c := range []struct {
		game *Game
		want string
	}{
		{start(t, Shape{Amounts: []int{4, 1, 9, 1}}, 5), "1; 4"},
		{start(t, Shape{Except: []int{2}}, 4), "1; 3; 4"},
		{start(t, Shape{Octal: code(t, "0.77")}, 4), "1; 2; to 1 2; to 1 1"},
		{start(t, Shape{Octal: code(t, "4."), Unequal: true}, 6), "to 1 5; to 2 4"},
		{start(t, Shape{Octal: code(t, "0.8")}, 6), "to 1 1 3; to 1 2 2"},
		{start(t, Shape{Any: true, Largest: true}, 1, 2), "b1; b2"},
		{start(t, Shape{Any: true, Vectors: [][]int{{1, 0}, {1, 1}}, Rays: [][]int{{1, 1}}}, 2, 2), "a1; a2; b1; b2; a1 b1; a2 b2"},
		{start(t, Shape{Vectors: [][]int{{1, -2}}}, 1, 0), "a1 b+2"},
	} {
		moves, err := c.game.Moves(limits.NewJob(t.Context()))
		if got := choices(&c.game.Position, moves, len(moves)); err != nil || got != c.want {
			t.Errorf("%+v at %v: got %q, %v; want %q", c.game.Rules.Shape, c.game.Heaps, got, err, c.want)
		}
	}
}

func TestRequestsFindOneMoveOrSayWhyNot(t *testing.T) {
	const huge = 1_000_000_000_000_000
	wythoff := Shape{Any: true, Rays: [][]int{{1, 1}}}
	for _, c := range []struct {
		game    *Game
		request MoveRequest
		want    string
	}{
		{start(t, wythoff, huge, huge+1), MoveRequest{To: Heaps{1, 2}}, "(1, 2), turn 2, winner 0"},
		{start(t, Shape{Octal: code(t, "0.77")}, huge), MoveRequest{To: Heaps{huge - 5, 3}}, "(3, 999999999999995), turn 2, winner 0"},
		{start(t, Shape{Any: true}, 2, 5), Amount(4), "(2, 1), turn 2, winner 0"},
		{start(t, Shape{Any: true}, 3), Amount(3), "(0), turn 2, winner 1"},
		{start(t, Shape{Any: true, Misere: true}, 3), Amount(3), "(0), turn 2, winner 2"},
		{start(t, Shape{Any: true}, 2, 5), Amount(2), "that could mean several moves: a2; b2"},
		{start(t, Shape{Amounts: []int{1, 2, 3}}, 12), Amount(5), "you can take 1, 2 or 3 tokens, not 5"},
		{start(t, Shape{Any: true}, 1, 1), MoveRequest{To: Heaps{1, 1}}, "you cannot pass; the legal moves are a1; b1"},
		{start(t, Shape{Any: true}, 1, 1), MoveRequest{Heap: 3}, "there is no heap 3: the game has 2 heaps"},
		{start(t, wythoff, 20, 30), MoveRequest{To: Heaps{1, 1}}, "no move leads from (20, 30) to (1, 1); legal moves include a1; a2; a3; a4; a5; a6; a7; a8"},
	} {
		next, err := c.game.Take(limits.NewJob(t.Context()), c.request)
		var got string
		if illegal, ok := errors.AsType[*IllegalError](err); ok {
			got = illegal.Why
		} else if err == nil {
			got = fmt.Sprintf("%v, turn %d, winner %d", next.Heaps, next.Turn, next.Winner)
		}
		if got != c.want {
			t.Errorf("%+v at %v: got %q, %v; want %q", c.request, c.game.Heaps, got, err, c.want)
		}
	}
}

func TestARepeatedPositionDrawsALoopyGameAndFaultsAnyOther(t *testing.T) {
	job := limits.NewJob(t.Context())
	for _, loopy := range []bool{true, false} {
		g := start(t, Shape{Vectors: [][]int{{1, -1}, {-1, 1}}, Loopy: loopy}, 1, 0)
		var cycle error
		for !g.Over() && cycle == nil && g.Depth < 9 {
			moves, _ := g.Moves(job)
			g, _ = g.Play(job, moves[0])
			cycle = g.CheckCycle(job)
		}
		if blamed := IsRulesError(cycle); loopy && (g.Winner != Draw || g.Depth != 4) || !loopy && (!blamed || g.Depth != 2) {
			t.Errorf("loopy = %v: after %d moves, got %v and %v", loopy, g.Depth, g.Verdict, cycle)
		}
	}
}

func TestKeysThatMakeNoSenseAreRefused(t *testing.T) {
	for want, spec := range map[string]Spec{
		"takes nothing":              {Shape: Shape{Amounts: []int{0}}},
		"unequal goes with octal":    {Shape: Shape{Unequal: true}},
		"need a start":               {Shape: Shape{Rays: [][]int{{1, 1}}}},
		"only vectors may add":       {Start: Heaps{1, 1}, Shape: Shape{Rays: [][]int{{1, -1}}}},
		"has length 2":               {Start: Heaps{1}, Shape: Shape{Vectors: [][]int{{1, 1}}}},
		"points and misere":          {Shape: Shape{PointsTaken: true, Misere: true}},
		"fewer than 2^53 tokens":     {Start: Heaps{MaxTokens, 1}},
		"a heap cannot hold -1":      {Start: Heaps{-1}},
		"left and right go together": {Left: start(t, Shape{}, 1).Rules},
	} {
		if _, err := NewRuleset(spec); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", spec, err, want)
		}
	}
}

// Any field of a Spec, also one that is added later, keeps the rules from a method that does not list it.
func TestEveryFieldThatChangesPlayIsAKey(t *testing.T) {
	neutral := []string{"Name", "About", "Start", "State", "Symmetric", "Formula", "Board"}
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Spec]()) {
		var spec Spec
		switch value := reflect.ValueOf(&spec).Elem().FieldByIndex(field.Index); {
		case field.Anonymous || slices.Contains(neutral, field.Name):
			continue
		case field.Name == "Vectors":
			spec.Vectors = [][]int{{1}}
		case value.Kind() == reflect.Bool:
			value.SetBool(true)
		case value.Kind() == reflect.Pointer:
			value.Set(reflect.New(field.Type.Elem()))
		case value.Kind() == reflect.Slice:
			value.Set(reflect.MakeSlice(field.Type, 1, 1))
		}
		if key := spec.KeyBeyond(nil); key == "" || !spec.UsesOnly(Keys{key}) {
			t.Errorf("%s gave the key %q", field.Name, key)
		}
	}
	if adding := (Spec{Shape: Shape{Vectors: [][]int{{1, -1}}}}); adding.UsesOnly(PlainKeys) {
		t.Error("a vector that adds tokens counts as plain")
	}
}
