package bind

import (
	"errors"
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/text"
)

// A class is a kind of userdata, as one Lua state has it.
type class struct {
	name string
	meta lua.LValue
}

// sectionKey is where the metatable of a class keeps its section.
const sectionKey = "__section"

// Wrap makes a Lua value of a class around a Go value. Unwrap and Self take it out again.
func (b *Binder) Wrap(class string, value any) *lua.LUserData {
	return &lua.LUserData{Value: value, Metatable: b.Metatable(class)}
}

// Metatable returns the metatable of a class. With it a struct can hold its own
// userdata, which saves the allocation that Wrap makes.
func (b *Binder) Metatable(name string) lua.LValue {
	for _, known := range b.classes { // so few that a search is quicker than a map
		if known.name == name {
			return known.meta
		}
	}
	meta := b.newMetatable(b.catalog.Class(name))
	b.classes = append(b.classes, class{name, meta})
	return meta
}

func (b *Binder) newMetatable(section *Section) *lua.LTable {
	L := b.Lua.State()
	meta, methods := L.CreateTable(0, 6+len(section.Operators)), L.CreateTable(0, len(section.Builtins))
	fields := map[string]*Builtin{}
	for i := range section.Builtins {
		member := &section.Builtins[i]
		if member.IsField() {
			fields[member.Member()] = member
		} else {
			methods.RawSetString(member.Member(), b.Function(member))
		}
	}
	for _, operator := range section.Operators {
		meta.RawSetString(operator.Name, b.Function(&Builtin{Name: strings.ToLower(section.Class), Run: operator.Run}))
	}
	meta.RawSetString(sectionKey, &lua.LUserData{Value: section})
	meta.RawSetString("__metatable", lua.LString(section.Class)) // so that no script can reach this table
	meta.RawSetString("__methods", methods)                      // where the VM looks before it calls __index
	if section.Advice != "" {
		meta.RawSetString("__advice", lua.LString(section.Advice))
	}
	meta.RawSetString("__index", L.NewFunction(func(L *lua.LState) int {
		key, _ := L.Get(2).(lua.LString)
		if field := fields[string(key)]; field != nil {
			return b.run(L, field)
		}
		method := methods.RawGetString(string(key))
		if method == lua.LNil {
			b.Lua.Raise(section.noSuchField(L.Get(2)))
		}
		L.Push(method)
		return 1
	}))
	meta.RawSetString("__newindex", L.NewFunction(func(L *lua.LState) int {
		b.Lua.Raise(fmt.Errorf("cannot set %s: the fields of %s are read-only", Show(L.Get(2)), section.Noun))
		return 0
	}))
	return meta
}

// SectionOf returns the class of a value that a builtin made, or nil.
func SectionOf(v lua.LValue) (section *Section) {
	if data, ok := v.(*lua.LUserData); ok {
		if meta, ok := data.Metatable.(*lua.LTable); ok {
			section, _ = Unwrap[*Section](meta.RawGetString(sectionKey))
		}
	}
	return section
}

func (s *Section) noSuchField(key lua.LValue) error {
	if s.Missing != nil {
		if advice := s.Missing(key.String()); advice != "" {
			return errors.New(advice)
		}
	}
	return fmt.Errorf("%s has no field %s%s", s.Noun, Show(key), text.Suggest(key.String(), s.Members()))
}
