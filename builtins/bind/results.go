package bind

import (
	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
)

// smallNumbers holds the commonest numbers as Lua values, so that they need no allocation.
var smallNumbers [1024]lua.LValue

func init() {
	for i := range smallNumbers {
		smallNumbers[i] = lua.LNumber(i)
	}
}

// Number returns n as a Lua value.
func Number(n int) lua.LValue {
	if uint(n) < uint(len(smallNumbers)) {
		return smallNumbers[n]
	}
	return lua.LNumber(n)
}

// ListOf makes a list of some items.
func ListOf[T any](L *lua.LState, items []T, convert func(T) lua.LValue) *lua.LTable {
	t := L.CreateTable(len(items), 0)
	for i, item := range items {
		t.RawSetInt(i+1, convert(item))
	}
	return t
}

// Numbers makes a list of whole numbers.
func Numbers(L *lua.LState, items []int) *lua.LTable { return ListOf(L, items, Number) }

// Scalar converts a state, a parameter, or a leaf of decoded JSON.
func Scalar(value any) lua.LValue {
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
	ItemBytes  limits.Bytes = 24
	TableBytes limits.Bytes = 128
)

// ReserveList refuses a list of so many items, of size bytes each, if it cannot fit.
func (c Call) ReserveList(items float64, size limits.Bytes) {
	c.Check(c.Job().Reserve("this list", limits.Bytes(items)*size))
	if items >= float64(lua.MaxArrayIndex) {
		c.Fail("a Lua list holds fewer than %d items", lua.MaxArrayIndex)
	}
}

// Append appends an item of size bytes to a list whose final length is not known,
// and now and then checks that the list has room to grow.
func (c Call) Append(list *lua.LTable, item lua.LValue, size limits.Bytes) {
	const checkEvery = 1 << 16
	length := list.Len() + 1
	if length%checkEvery == 0 {
		c.ReserveList(float64(length), size/4) // a list grows by about a quarter at a time
	}
	list.Append(item)
}

// TextOrNil returns a string, or nil for an empty one.
func TextOrNil(text string) lua.LValue {
	if text == "" {
		return lua.LNil
	}
	return lua.LString(text)
}
