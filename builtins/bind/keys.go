package bind

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/text"
)

// KeyError is a fault in one key of a table, so that a loader can point to its line.
type KeyError struct {
	Key string
	Err error
}

func (e *KeyError) Error() string { return e.Err.Error() }
func (e *KeyError) Unwrap() error { return e.Err }

// Key is one option of a table, and what to do with its value.
type Key struct {
	Name string
	Take func(lua.LValue) error
}

// Into makes a key that converts its value into target.
func Into[T any](name string, target *T, convert func(lua.LValue) (T, error)) Key {
	return Key{Name: name, Take: func(v lua.LValue) (err error) {
		*target, err = convert(v)
		return err
	}}
}

// ReadKeys reads a table of options, in the order of keys. It refuses any other key.
func ReadKeys(v lua.LValue, keys ...Key) error {
	t, ok := v.(*lua.LTable)
	if !ok {
		return Mismatch(v, "a table")
	}
	for name, _ := t.Next(lua.LNil); name != lua.LNil; name, _ = t.Next(name) {
		if !slices.ContainsFunc(keys, func(k Key) bool { return lua.LString(k.Name) == name }) {
			return unknownKey(name, keys)
		}
	}
	for _, k := range keys {
		if err := k.Read(t.RawGetString(k.Name)); err != nil {
			return err
		}
	}
	return nil
}

// Read takes a value, unless it is nil. Any error is a *KeyError that names the key.
func (k Key) Read(value lua.LValue) error {
	if value == lua.LNil {
		return nil
	}
	if err := k.Take(value); err != nil {
		return &KeyError{Key: k.Name, Err: fmt.Errorf("%s: %w", k.Name, err)}
	}
	return nil
}

func unknownKey(name lua.LValue, keys []Key) error {
	names := make([]string, len(keys))
	for i, k := range keys {
		names[i] = k.Name
	}
	if name.Type() != lua.LTString {
		return fmt.Errorf("got a list item, want named keys: %s", text.Or(names))
	}
	return &KeyError{Key: name.String(), Err: fmt.Errorf("unknown key %s%s", Show(name), text.SuggestOrList(name.String(), names))}
}
