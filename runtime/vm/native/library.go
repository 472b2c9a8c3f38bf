package native

import (
	"math"
	"slices"
)

// library is the part of Lua's standard library that runs natively. Each function
// gives up on arguments that are wrong or unusual, such as a string for a number.
var library = map[string]HostFunction{
	"assert":       assert,
	"select":       selectFrom,
	"type":         typeOf,
	"unpack":       unpack,
	"table.unpack": unpack,
	"table.insert": insert,
	"table.remove": remove,
	"table.sort":   sortNumbers,
	"math.min":     extreme(slices.Min),
	"math.max":     extreme(slices.Max),
	"math.fmod":    binary(func(x, y Value) Value { return Value(math.Mod(float64(x), float64(y))) }),
	"math.pow":     binary(power),
	"math.modf":    modf,
}

// UnaryMath is the rest of the library: the functions from one number to another.
var UnaryMath = map[string]func(float64) float64{
	"math.abs": math.Abs, "math.ceil": math.Ceil, "math.floor": math.Floor, "math.sqrt": math.Sqrt,
	"math.exp": math.Exp, "math.log": math.Log, "math.sin": math.Sin, "math.cos": math.Cos, "math.tan": math.Tan,
	"math.asin": math.Asin, "math.acos": math.Acos, "math.atan": math.Atan,
}

func init() {
	for name, f := range UnaryMath {
		library[name] = func(m *Machine, args []Value) []Value {
			if len(args) != 1 {
				return m.Refuse()
			}
			args[0] = m.number(Value(f(float64(args[0]))), 0)
			return args
		}
	}
}

func binary(f func(x, y Value) Value) HostFunction {
	return func(m *Machine, args []Value) []Value {
		if len(args) != 2 {
			return m.Refuse()
		}
		return append(args[:0], m.number(f(args[0], args[1]), 0))
	}
}

// extreme relies on a pick that gives NaN if any argument is one.
func extreme(pick func([]Value) Value) HostFunction {
	return func(m *Machine, args []Value) []Value {
		if len(args) == 0 {
			return m.Refuse()
		}
		return append(args[:0], m.number(pick(args), 0))
	}
}

func modf(m *Machine, args []Value) []Value {
	if len(args) != 1 {
		return m.Refuse()
	}
	whole, fraction := math.Modf(float64(args[0]))
	return append(args[:0], Value(whole), m.number(Value(fraction), 0))
}

func assert(m *Machine, args []Value) []Value {
	if len(args) == 0 || !args[0].IsTrue() {
		return m.Refuse()
	}
	return args
}

func typeOf(m *Machine, args []Value) []Value {
	if len(args) == 0 || args[0].typeName() == "" {
		return m.Refuse()
	}
	return append(args[:0], m.String(args[0].typeName()))
}

func selectFrom(m *Machine, args []Value) []Value {
	if len(args) == 0 {
		return m.Refuse()
	}
	if text, _ := m.Text(args[0]); text == "#" {
		return append(args[:0], Value(len(args)-1))
	}
	first, ok := args[0].Whole()
	if first < 0 {
		first += len(args)
	}
	if !ok || first < 1 {
		return m.Refuse()
	}
	return args[min(first, len(args)):]
}

func unpack(m *Machine, args []Value) []Value {
	if len(args) == 0 || m.list(args[0]) == nil {
		return m.Refuse()
	}
	t := m.list(args[0])
	bounds := [2]int{1, len(t.items)}
	for i, given := range args[1:min(3, len(args))] {
		n, ok := given.Whole()
		if !ok {
			return m.Refuse()
		}
		bounds[i] = n
	}
	if bounds[1]-bounds[0] >= maxStack {
		return m.Refuse()
	}
	if bounds[0] >= 1 && bounds[0] <= bounds[1] && bounds[1] <= len(t.items) {
		return t.items[bounds[0]-1 : bounds[1]]
	}
	results := args[:0]
	for i := bounds[0]; i <= bounds[1]; i++ {
		results = append(results, t.get(Value(i)))
	}
	return results
}

// changing returns the list in the first argument if it may be changed, and else
// nil. The change may touch every item, so it costs fuel to match.
func (m *Machine) changing(args []Value) *table {
	if len(args) == 0 {
		return nil
	}
	t := m.list(args[0])
	if t == nil || t.frozen {
		return nil
	}
	m.fuel -= len(t.items) / 64
	return t
}

func insert(m *Machine, args []Value) []Value {
	t := m.changing(args)
	if t == nil || len(args) < 2 || len(args) > 3 || args[len(args)-1].IsNil() {
		return m.Refuse()
	}
	m.append(t, args[len(args)-1])
	if len(args) == 3 {
		if t.item(args[1]) == nil {
			return m.Refuse()
		}
		moved := t.items[int(args[1])-1:]
		copy(moved[1:], moved)
		moved[0] = args[2]
	}
	return nil
}

func remove(m *Machine, args []Value) []Value {
	t := m.changing(args)
	if t == nil || len(args) > 2 {
		return m.Refuse()
	}
	place := Value(len(t.items))
	if len(args) == 2 {
		place = args[1]
	}
	if t.item(place) == nil {
		return m.Refuse()
	}
	args[0] = *t.item(place)
	t.items = slices.Delete(t.items, int(place)-1, int(place))
	return args[:1]
}

// sortNumbers is table.sort. The reader turns a comparison that reverses the order
// into a second argument of true, and refuses any other second argument.
func sortNumbers(m *Machine, args []Value) []Value {
	t := m.changing(args)
	if t == nil || slices.ContainsFunc(t.items, func(item Value) bool { return !item.IsNumber() }) {
		return m.Refuse()
	}
	slices.Sort(t.items)
	if len(args) > 1 {
		slices.Reverse(t.items)
	}
	return nil
}
