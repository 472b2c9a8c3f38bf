package conditions

import (
	"slices"
	"strings"

	"nimlab/runtime/vm/native"
)

// builtin calls one of the functions of Lua's library that keep conditions linear.
func (r *reader) builtin(name string, arguments []value) []value {
	x, count := first(arguments), len(arguments)
	switch {
	case name == "math.abs" && count == 1:
		return []value{r.absolute(x)}
	case name == "math.floor" && count == 1:
		return []value{r.floor(x)}
	case name == "math.ceil" && count == 1:
		return []value{r.negative(r.floor(r.negative(x)))}
	case name == "math.min" && count > 0:
		return r.sorted(arguments)[:1]
	case name == "math.max" && count > 0:
		return r.sorted(arguments)[count-1:]
	case name == "math.fmod" && count == 2:
		return []value{r.truncatedRemainder(x, arguments[1])}
	case strings.HasPrefix(name, "bit.") && count > 0:
		return []value{r.bitBuiltin(name, arguments)}
	case name == Holds:
		return []value{r.isMember(r.sets[x.(string)], arguments[1:])}
	case name == "Beatty:pair" && count == 2 && r.sets != nil:
		return r.beattyPair(x.(string), arguments[1])
	}
	return r.listBuiltin(name, arguments)
}

// listBuiltin is builtin for the functions on lists and arguments, and those that a hook is given.
func (r *reader) listBuiltin(name string, arguments []value) []value {
	x, count := first(arguments), len(arguments)
	switch {
	case name == "emit":
		r.emit(arguments)
	case name == "view:can_move":
		return []value{r.hasMove()}
	case name == "assert":
		if !isTrue(x) {
			r.fail()
		}
		return arguments
	case name == "select" && count > 0:
		return r.selectFrom(x, arguments[1:])
	case (name == "unpack" || name == "table.unpack") && count == 1:
		return r.items(x)
	case name == "table.insert" && count == 2:
		r.appendTo(x, arguments[1])
	case name == "table.sort":
		items := r.sorted(r.items(x))
		if count > 1 { // the tree's way to say that the order is reversed
			slices.Reverse(items)
		}
		for i, item := range items {
			r.put(r.ownTable(x), float64(i+1), item)
		}
	default:
		r.refuse("this call of %s is not linear", name)
	}
	return nil
}

func (r *reader) absolute(x value) value {
	if r.atMost(0.0, x) {
		return x
	}
	return r.negative(x)
}

// sorted decides the order of some numbers for this run. Since min and max both use
// it, they ask the same questions, and the second of them adds no cases.
func (r *reader) sorted(numbers []value) (sorted []value) {
	for _, n := range numbers {
		if !isNumber(n) {
			r.fail()
		}
		at := len(sorted)
		for at > 0 && !r.atMost(sorted[at-1], n) {
			at--
		}
		sorted = slices.Insert(sorted, at, n)
	}
	return sorted
}

// truncatedRemainder is math.fmod, whose result has the sign of x.
func (r *reader) truncatedRemainder(x, divisor value) value {
	if r.atMost(0.0, x) {
		return r.arithmetic(native.Mod, x, r.absolute(divisor))
	}
	return r.negative(r.arithmetic(native.Mod, r.negative(x), r.absolute(divisor)))
}

func (r *reader) selectFrom(which value, rest []value) []value {
	if which == "#" {
		return []value{float64(len(rest))}
	}
	for i := range len(rest) + 1 {
		if r.equal(which, float64(i+1)) || i < len(rest) && r.equal(which, float64(i-len(rest))) {
			return rest[i:]
		}
	}
	r.refuse("this call of select may ask for an argument that is not there")
	return nil
}
