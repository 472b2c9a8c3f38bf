package bind

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/text"
)

// MaxExact is the largest whole number up to which Lua's numbers are exact.
const MaxExact = 1<<53 - 1

// Show describes a value in an error.
func Show(v lua.LValue) string {
	switch v := v.(type) {
	case lua.LString:
		return strconv.Quote(text.Clip(string(v), 40))
	case lua.LNumber:
		if n := float64(v); n == math.Trunc(n) && math.Abs(n) < 1e18 {
			return strconv.FormatInt(int64(n), 10)
		}
		return strconv.FormatFloat(float64(v), 'g', -1, 64)
	case *lua.LNilType, lua.LBool:
		return v.String()
	}
	if section := SectionOf(v); section != nil {
		return section.Noun
	}
	return "a " + v.Type().String()
}

// Spell writes a string or a number as Lua's tostring does, where gopher-lua's String would follow Go.
func Spell(v lua.LValue) string {
	if n, ok := v.(lua.LNumber); ok {
		return text.Float(float64(n))
	}
	return v.String()
}

// Mismatch makes the usual error for a value that will not do: what came, and what would.
func Mismatch(v lua.LValue, want string) error { return fmt.Errorf("got %s, want %s", Show(v), want) }

// ErrInexact is within the error for a whole number above MaxExact.
var ErrInexact = errors.New("numbers from 2^53 up are not exact")

// ToInt takes a whole number, or a bigint that is small enough to be one. It is the
// one place that refuses fractions and inexact numbers.
func ToInt(v lua.LValue) (int, error) {
	n, ok := v.(lua.LNumber)
	if b, isBig := Unwrap[*big.Int](v); isBig {
		rough, _ := b.Float64()
		n, ok = lua.LNumber(rough), true
	}
	switch x := float64(n); {
	case !ok || x != math.Trunc(x):
		return 0, Mismatch(v, "a whole number")
	case math.Abs(x) > MaxExact:
		return 0, fmt.Errorf("got %s, but %w; stay below that", Show(v), ErrInexact)
	}
	return int(n), nil
}

// ToCount takes a whole number that is 0 or more.
func ToCount(v lua.LValue) (int, error) {
	n, err := ToInt(v)
	if n < 0 {
		return 0, Mismatch(v, "a whole number, 0 or more")
	}
	return n, err
}

// As takes a value of one type, which the error calls want.
func As[T lua.LValue](v lua.LValue, want string) (T, error) {
	value, ok := v.(T)
	if !ok {
		return value, Mismatch(v, want)
	}
	return value, nil
}

// ToBool takes true or false, and nothing else that Lua would count as either.
func ToBool(v lua.LValue) (bool, error) {
	b, err := As[lua.LBool](v, "true or false")
	return bool(b), err
}

// ToText takes a string, and not a number that Lua would turn into one.
func ToText(v lua.LValue) (string, error) {
	s, err := As[lua.LString](v, "a string")
	return string(s), err
}

// ToFunction takes a function.
func ToFunction(v lua.LValue) (*lua.LFunction, error) { return As[*lua.LFunction](v, "a function") }

// ToList converts every item of a list, and refuses holes and other keys.
func ToList[T any](v lua.LValue, convert func(lua.LValue) (T, error)) ([]T, error) {
	t, ok := v.(*lua.LTable)
	if !ok {
		return nil, Mismatch(v, "a list")
	}
	last := lua.LNil
	if t.Len() > 0 {
		last = lua.LNumber(t.Len())
	}
	if key, _ := t.Next(last); key != lua.LNil {
		return nil, fmt.Errorf("got a table with the key %s, want a plain list", Show(key))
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

// ToCounts takes a list of whole numbers that are 0 or more.
func ToCounts(v lua.LValue) ([]int, error) { return ToList(v, ToCount) }

// ToSequence converts the items of a list that may start at index 0, and returns that first index.
func ToSequence[T any](v lua.LValue, convert func(lua.LValue) (T, error)) (items []T, first int, err error) {
	if t, ok := v.(*lua.LTable); ok && t.RawGet(Number(0)) != lua.LNil {
		items, err = toItems(t, 0, convert)
		return items, 0, err
	}
	items, err = ToList(v, convert)
	return items, 1, err
}

// ListOrOne makes a converter for a list, which takes a single item as a list of one.
func ListOrOne[T any](convert func(lua.LValue) (T, error)) func(lua.LValue) ([]T, error) {
	return func(v lua.LValue) ([]T, error) {
		if v.Type() == lua.LTTable {
			return ToList(v, convert)
		}
		item, err := convert(v)
		return []T{item}, err
	}
}

// Wrapped makes a converter for the Go value inside a userdata, which its error calls want.
func Wrapped[T any](want string) func(lua.LValue) (T, error) {
	return func(v lua.LValue) (T, error) {
		value, ok := Unwrap[T](v)
		if !ok {
			return value, Mismatch(v, want)
		}
		return value, nil
	}
}

// Parsed makes a converter for a string that parse reads.
func Parsed[T any](parse func(string) (T, error)) func(lua.LValue) (T, error) {
	return func(v lua.LValue) (value T, err error) {
		word, err := ToText(v)
		if err != nil {
			return value, err
		}
		return parse(word)
	}
}

// Pointer makes a converter for an option whose absence differs from every value.
func Pointer[T any](convert func(lua.LValue) (T, error)) func(lua.LValue) (*T, error) {
	return func(v lua.LValue) (*T, error) {
		value, err := convert(v)
		return &value, err
	}
}
