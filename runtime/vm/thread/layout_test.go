package thread

import (
	"reflect"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

func TestLayoutIsGopherLuas(t *testing.T) {
	L := reflect.ValueOf(lua.NewState(options)).Elem()
	stack := L.FieldByName("stack").Elem().Type().Elem()
	for ours, theirs := range map[reflect.Type]reflect.Type{
		reflect.TypeFor[state]():     L.Type(),
		reflect.TypeFor[registry]():  L.FieldByName("reg").Type().Elem(),
		reflect.TypeFor[frame]():     L.FieldByName("currentFrame").Type().Elem(),
		reflect.TypeFor[callStack](): stack,
	} {
		if ours.Size() != theirs.Size() || ours.NumField() != theirs.NumField() {
			t.Fatalf("%v no longer has the size and fields of %v", ours, theirs)
		}
		for i := range ours.NumField() {
			if a, b := ours.Field(i), theirs.Field(i); a.Name != b.Name || a.Offset != b.Offset || a.Type.Size() != b.Type.Size() {
				t.Errorf("%v has %s %v where %v has %s %v", ours, a.Name, a.Type, theirs, b.Name, b.Type)
			}
		}
	}
	if theirs := stack.Field(0).Type.Elem().Elem(); theirs.Size() != reflect.TypeFor[segment]().Size() {
		t.Errorf("%v is no longer an array of frames", theirs)
	}
	for op, handler := range handlers {
		if handler == nil {
			t.Errorf("gopher-lua has no handler for operation %d", op)
		}
	}
}
