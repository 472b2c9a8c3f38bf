package thread

import (
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/runtime/vm/bytecode"
	"nimlab/runtime/vm/coerce"
	"nimlab/runtime/vm/fault"
	"nimlab/runtime/vm/table"
)

// Modulo is x % y, which takes the sign of y. Whole numbers, the usual case,
// get the same result from the processor's division many times faster.
func Modulo(x, y float64) float64 {
	if a, b := int64(x), int64(y); b > 0 && float64(a) == x && float64(b) == y && a < 1<<53 && b < 1<<53 {
		if a %= b; a < 0 {
			a += b
		}
		return float64(a)
	}
	rest := math.Mod(x, y)
	if y > 0 && rest < 0 || y < 0 && rest > 0 {
		rest += y
	}
	return rest
}

// arithmeticOps has the metamethod and the meaning of each arithmetic operation.
var arithmeticOps = [...]struct {
	metamethod string
	apply      func(x, y float64) float64
}{
	lua.OP_ADD: {"__add", func(x, y float64) float64 { return x + y }},
	lua.OP_SUB: {"__sub", func(x, y float64) float64 { return x - y }},
	lua.OP_MUL: {"__mul", func(x, y float64) float64 { return x * y }},
	lua.OP_DIV: {"__div", func(x, y float64) float64 { return x / y }},
	lua.OP_MOD: {"__mod", Modulo},
	lua.OP_POW: {"__pow", math.Pow},
	lua.OP_UNM: {"__unm", func(x, _ float64) float64 { return -x }},
}

// arithmetic computes with numbers and with strings that spell them. For an
// object it has gopher-lua call the metamethod and store the result, and returns Go's nil.
func (t *Thread) arithmetic(f *frame, i bytecode.Instruction, leftOperand, rightOperand int) lua.LValue {
	r, constants := t.registersOf(f), f.Fn.Proto.Constants
	left, right := operand(r, constants, leftOperand), operand(r, constants, rightOperand)
	op := &arithmeticOps[i.Op()]
	x, leftOK := coerce.ToNumber(left)
	y, rightOK := coerce.ToNumber(right)
	switch {
	case leftOK && rightOK && i.Op() == lua.OP_UNM:
		return t.Number(-x)
	case leftOK && rightOK:
		return t.result(op.apply(x, y))
	case t.metamethod(op.metamethod, left, right) != nil:
		t.delegate(i)
	case leftOK:
		t.fail("perform arithmetic on", right, rightOperand)
	default:
		t.fail("perform arithmetic on", left, leftOperand)
	}
	return nil
}

// metamethod returns the function that handles an operator for two operands, or nil.
func (t *Thread) metamethod(name string, left, right lua.LValue) *lua.LFunction {
	handler := t.GetMetaField(left, name)
	if table.IsNil(handler) {
		handler = t.GetMetaField(right, name)
	}
	fn, _ := handler.(*lua.LFunction)
	return fn
}

// length is #object. Like arithmetic, it returns Go's nil if gopher-lua has stored the result.
func (t *Thread) length(i bytecode.Instruction, object lua.LValue) lua.LValue {
	if s, ok := object.(lua.LString); ok {
		return t.result(float64(len(s)))
	}
	if object.Type() != lua.LTTable && t.metamethod("__len", object, object) == nil {
		t.fail("get length of", object, i.B())
	}
	t.delegate(i)
	return nil
}

// plainlyEqual is left == right, unless __eq might have a say.
func plainlyEqual(left, right lua.LValue) (equal, known bool) {
	switch x := left.(type) {
	case lua.LNumber:
		y, ok := right.(lua.LNumber)
		return ok && x == y, true
	case *lua.LNilType:
		return table.IsNil(right), true
	case *lua.LTable:
		y, ok := right.(*lua.LTable)
		return x == y, !ok || x == y || table.IsNil(x.Metatable)
	case *lua.LUserData:
		y, ok := right.(*lua.LUserData)
		return x == y, !ok || x == y
	}
	return left == right, true
}

// checkComparable raises an error unless < or, with orEqual, <= can compare two values.
func (t *Thread) checkComparable(left, right lua.LValue, orEqual bool) {
	kind := left.Type()
	if kind != right.Type() {
		fault.Fail("attempt to compare %s with %s%s", kind, right.Type(), t.classAdvice(left, right))
	}
	if kind != lua.LTString && kind != lua.LTNumber && !t.share("__lt", left, right) && (!orEqual || !t.share("__le", left, right)) {
		fault.Fail("attempt to compare two %s values%s", kind, t.classAdvice(left, right))
	}
}

// share reports whether two values have the same function as a metamethod.
func (t *Thread) share(name string, left, right lua.LValue) bool {
	handler := t.GetMetaField(left, name)
	return handler.Type() == lua.LTFunction && handler == t.GetMetaField(right, name)
}

// Less is left < right, with its metamethod.
func (t *Thread) Less(left, right lua.LValue) bool {
	if x, y, ok := bothNumbers(left, right); ok {
		return x < y
	}
	t.checkComparable(left, right, false)
	return t.LessThan(left, right)
}

// prepareFor makes numbers of a numeric for's start, limit and step, and moves
// the start one step back, since FORLOOP begins by stepping.
func (t *Thread) prepareFor(r *registers, i bytecode.Instruction) {
	a := i.A()
	for n, part := range [...]string{"initial value", "limit", "step"} {
		slot := &r[a+uint8(n)]
		if _, ok := (*slot).(lua.LNumber); ok {
			continue
		}
		x, ok := coerce.ToNumber(*slot)
		if !ok {
			fault.Fail("'for' %s must be a number%s", part, t.classAdvice(*slot))
		}
		*slot = t.result(x)
	}
	r[a] = t.result(float64(r[a].(lua.LNumber) - r[a+2].(lua.LNumber)))
}

// concatenate joins the registers from first to last. Like Lua it works from the
// right, taking at once as many strings and numbers as lie together.
func (t *Thread) concatenate(f *frame, first, last int) lua.LValue {
	for last > first {
		r := t.registersOf(f)
		from := last + 1
		for from > first && lua.LVCanConvToString(r[from-1]) {
			from--
		}
		var joined lua.LValue
		if from < last {
			joined = t.Join(r[from:last+1], "")
		} else {
			from = last - 1
			joined = t.concatenateObjects(r, from)
		}
		r = t.registersOf(f)
		clear(r[from+1 : last+1]) // by which finishInstruction finds how far it has come
		r[from], last = joined, from
	}
	return t.registersOf(f)[first]
}

// concatenateObjects joins a register and the next by their __concat.
func (t *Thread) concatenateObjects(r *registers, at int) lua.LValue {
	left, right := r[at], r[at+1]
	handler := t.metamethod("__concat", left, right)
	if handler == nil {
		if lua.LVCanConvToString(left) {
			at++
		}
		t.fail("concatenate", r[at], at)
	}
	return t.CallOne(handler, left, right)
}

// Join makes one string of strings and numbers, within the memory limit.
func (t *Thread) Join(parts []lua.LValue, separator string) lua.LValue {
	const short, longestNumber = 1024, 24
	size := float64(len(parts)) * float64(len(separator))
	for _, part := range parts {
		if s, ok := part.(lua.LString); ok {
			size += float64(len(s))
		} else {
			size += longestNumber
		}
	}
	if size > short {
		return t.joinLong(parts, separator)
	}
	joined := t.scratch[:0]
	for n, part := range parts {
		if n > 0 {
			joined = append(joined, separator...)
		}
		if s, ok := part.(lua.LString); ok {
			joined = append(joined, s...)
		} else {
			joined = text.AppendFloat(joined, float64(part.(lua.LNumber)))
		}
	}
	t.scratch = joined
	return lua.LString(joined)
}

func (t *Thread) joinLong(parts []lua.LValue, separator string) lua.LValue {
	t.Poll()
	texts, size := make([]string, len(parts)), 0.0
	for n, part := range parts {
		texts[n], _ = coerce.ToText(part)
		size += float64(len(texts[n]) + len(separator))
	}
	t.ReserveString(size)
	return lua.LString(strings.Join(texts, separator))
}

// ReserveString raises an error if a string of that size would pass the memory limit.
func (t *Thread) ReserveString(size float64) {
	fault.Check(t.job.Reserve("this string", limits.Bytes(size)))
}
