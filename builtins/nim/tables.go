package nim

import (
	"fmt"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
)

// toList converts every item of a list, and refuses holes and other keys.
func toList[T any](v lua.LValue, convert func(lua.LValue) (T, error)) ([]T, error) {
	t, ok := v.(*lua.LTable)
	if !ok {
		return nil, mismatch(v, "a list")
	}
	last := lua.LNil
	if t.Len() > 0 {
		last = lua.LNumber(t.Len())
	}
	if key, _ := t.Next(last); key != lua.LNil {
		return nil, fmt.Errorf("got a table with the key %s, want a plain list", show(key))
	}
	return toItems(t, 1, convert)
}

// toItems converts the items of a table from index first to its length.
func toItems[T any](t *lua.LTable, first int, convert func(lua.LValue) (T, error)) (items []T, err error) {
	items = make([]T, t.Len()-first+1)
	for i := range items {
		items[i], err = convert(t.RawGet(lua.LNumber(first + i)))
		if err != nil {
			return nil, fmt.Errorf("item %d: %w", first+i, err)
		}
	}
	return items, nil
}

func toCounts(v lua.LValue) ([]int, error) { return toList(v, toCount) }

func toHeaps(v lua.LValue) (game.Heaps, error) {
	heaps, err := toCounts(v)
	if err == nil {
		err = game.Heaps(heaps).Check()
	}
	return heaps, err
}

// toPosition takes a number for one heap.
func toPosition(v lua.LValue) (game.Heaps, error) {
	if v.Type() == lua.LTTable {
		return toHeaps(v)
	}
	heap, err := toCount(v)
	return game.Heaps{heap}, err
}

func toState(v lua.LValue) (game.State, error) {
	switch v := v.(type) {
	case lua.LString:
		return string(v), nil
	case lua.LNumber:
		if n := float64(v); !math.IsNaN(n) && !math.IsInf(n, 0) {
			return n, nil
		}
	}
	return nil, mismatch(v, "a number or a string")
}

// KeyError is a fault in one key of a table, so that a loader can point to its line.
type KeyError struct {
	Key string
	Err error
}

func (e *KeyError) Error() string { return e.Err.Error() }
func (e *KeyError) Unwrap() error { return e.Err }

// A key is one option of a table, and what to do with its value.
type key struct {
	name string
	take func(lua.LValue) error
}

// into makes a key that converts its value into target.
func into[T any](name string, target *T, convert func(lua.LValue) (T, error)) key {
	return key{name, func(v lua.LValue) (err error) {
		*target, err = convert(v)
		return err
	}}
}

// readKeys reads a table of options, in the order of keys. It refuses any other key.
func readKeys(v lua.LValue, keys ...key) error {
	t, ok := v.(*lua.LTable)
	if !ok {
		return mismatch(v, "a table")
	}
	for name, _ := t.Next(lua.LNil); name != lua.LNil; name, _ = t.Next(name) {
		if !slices.ContainsFunc(keys, func(k key) bool { return lua.LString(k.name) == name }) {
			return unknownKey(name, keys)
		}
	}
	for _, k := range keys {
		if err := k.read(t.RawGetString(k.name)); err != nil {
			return err
		}
	}
	return nil
}

// read takes a value, unless it is nil.
func (k key) read(value lua.LValue) error {
	if value == lua.LNil {
		return nil
	}
	if err := k.take(value); err != nil {
		return &KeyError{k.name, fmt.Errorf("%s: %w", k.name, err)}
	}
	return nil
}

func unknownKey(name lua.LValue, keys []key) error {
	names := make([]string, len(keys))
	for i, k := range keys {
		names[i] = k.name
	}
	if name.Type() != lua.LTString {
		return fmt.Errorf("got a list item, want named keys: %s", text.Or(names))
	}
	return &KeyError{name.String(), fmt.Errorf("unknown key %s%s", show(name), text.SuggestOrList(name.String(), names))}
}

// small holds the commonest numbers, so that they need no allocation.
var small [1024]lua.LValue

func init() {
	for i := range small {
		small[i] = lua.LNumber(i)
	}
}

func number(n int) lua.LValue {
	if uint(n) < uint(len(small)) {
		return small[n]
	}
	return lua.LNumber(n)
}

// listOf makes a list of some items.
func listOf[T any](L *lua.LState, items []T, convert func(T) lua.LValue) *lua.LTable {
	t := L.CreateTable(len(items), 0)
	for i, item := range items {
		t.RawSetInt(i+1, convert(item))
	}
	return t
}

func numbers(L *lua.LState, items []int) *lua.LTable { return listOf(L, items, number) }

// scalar converts a state, a parameter, or a leaf of decoded JSON.
func scalar(value any) lua.LValue {
	switch value := value.(type) {
	case float64:
		return lua.LNumber(value)
	case string:
		return lua.LString(value)
	case bool:
		return lua.LBool(value)
	}
	return lua.LNil
}

// Sizes in Lua, for refusing a result before it is made.
const (
	itemBytes  limits.Bytes = 24
	tableBytes limits.Bytes = 128
)

// reserveList refuses a list of so many items, of size bytes each, if it cannot fit.
func (c call) reserveList(items float64, size limits.Bytes) {
	c.check(c.Job().Reserve("this list", limits.Bytes(items)*size))
	if items >= float64(lua.MaxArrayIndex) {
		c.fail("a Lua list holds fewer than %d items", lua.MaxArrayIndex)
	}
}

// push appends to a list whose final length is not known.
func (c call) push(list *lua.LTable, item lua.LValue, size limits.Bytes) {
	if n := list.Len() + 1; n%65536 == 0 {
		c.reserveList(float64(n), size/4) // for growing, since what it holds is already in use
	}
	list.Append(item)
}
