package rules

import (
	"errors"
	"reflect"
	"slices"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// Every field of a Spec must be translated, make no difference to the moves, or be refused.
// So a key that is added to the rules fails this test until the prover has been told of it.
func TestNoKeyIsIgnored(t *testing.T) {
	translated := []string{"Any", "Except", "Amounts", "Largest", "Vectors", "Rays", "Misere", "State"}
	harmless := []string{"Name", "About", "Start", "Symmetric", "Formula", "Board", "Unequal", "Right"} // the last two come only with Octal and Left
	for _, field := range reflect.VisibleFields(reflect.TypeFor[game.Spec]()) {
		if field.Anonymous || slices.Contains(translated, field.Name) || slices.Contains(harmless, field.Name) {
			continue
		}
		r := &game.Ruleset{Spec: game.Spec{Shape: game.Shape{Any: true}}}
		switch value := reflect.ValueOf(&r.Spec).Elem().FieldByIndex(field.Index); {
		case field.Name == "Octal":
			r.Octal = game.Octal{0, game.LeavesTwo}
		case field.Name == "Left":
			r.Left = &game.Ruleset{Spec: game.Spec{Hooks: game.Hooks{Valid: &game.Hook[func(*limits.Job, game.Heaps) (bool, error)]{}}}}
			r.Right = r.Left
		case value.Kind() == reflect.Bool:
			value.SetBool(true)
		case value.Kind() == reflect.Pointer: // as a hook, it has no code to read
			value.Set(reflect.New(field.Type.Elem()))
		case value.Kind() == reflect.Slice:
			value.Set(reflect.MakeSlice(field.Type, 1, 1))
		}
		_, err := Read(limits.NewJob(t.Context()), r, 2)
		if _, refused := errors.AsType[*OutOfReach](err); !refused {
			t.Errorf("rules with %s gave %v", field.Name, err)
		}
	}
}
