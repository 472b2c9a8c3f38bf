// Package numbers binds fusc, bigint, beatty and bit to Lua. The mathematics is in package sequence.
package numbers

import (
	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/bind"
)

// Sections declares the four globals and the classes of numbers, in the order of the reference page.
var Sections = []*bind.Section{&fuscSection, &bigintSection, &bigintMethods, &beattySection, &beattyMethods, &bitSection, &valueSection}

// withText adds tostring and .. to the operators of a class, whose values spell writes.
func withText[T any](spell func(T, *limits.Job) (string, error), operators []bind.Builtin) []bind.Builtin {
	operand := func(c bind.Call, n int) lua.LValue {
		v := c.Get(n)
		if value, ok := bind.Unwrap[T](v); ok {
			return lua.LString(bind.Must(spell(value, c.Job()))(c))
		}
		if v.Type() == lua.LTNumber {
			return lua.LString(bind.Spell(v))
		}
		return v
	}
	return append(operators,
		bind.Builtin{Name: "__tostring", Run: func(c bind.Call) int { return c.Give(operand(c, 1)) }},
		bind.Builtin{Name: "__concat", Run: func(c bind.Call) int { return c.Give(lua.LString(c.Concat(operand(c, 1), operand(c, 2)))) }})
}
