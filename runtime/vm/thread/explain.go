package thread

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/text"
	"nimlab/runtime/vm/bytecode"
	"nimlab/runtime/vm/fault"
	"nimlab/runtime/vm/table"
)

// adviceField names the metatable field in which a class of values may keep a
// sentence for someone who has used one as a number, a list or a string.
const adviceField = "__advice"

// absentKey is the key, in the Lua registry, of the table that ExplainAbsence fills.
const absentKey = "absent globals"

// ExplainAbsence gives the reason to add to an error that comes from a global being nil.
func (t *Thread) ExplainAbsence(global, reason string) {
	t.FindTable(t.G.Registry, absentKey, 8).(*lua.LTable).RawSetString(global, lua.LString(reason))
}

// OperandError is the cause of an error such as "attempt to call global 'f' (a nil value)".
type OperandError struct {
	message string
	// NilGlobal is the name of the global, if the operation was a call of one that is nil.
	NilGlobal string
}

func (e *OperandError) Error() string { return e.message }

// noOperand stands for the operand of a value that came from no register.
const noOperand = -1

// fail raises the error for an operation that value, from an operand of the
// running instruction, does not support.
func (t *Thread) fail(verb string, value lua.LValue, operand int) {
	fault.Raise(t.explain(verb, value, t.originOfOperand(operand)))
}

func (t *Thread) failCall(value lua.LValue, operand int) {
	from := t.originOfOperand(operand)
	err := t.explain("call", value, from)
	if from.kind == "global" && table.IsNil(value) {
		err.NilGlobal = from.name
	}
	if f := t.private().currentFrame; f.isLua() && value.Type() == lua.LTTable && f.site().instruction().Op() == lua.OP_TFORLOOP {
		err.message += "; to loop over a table t, write pairs(t) or ipairs(t)"
	}
	fault.Raise(err)
}

// explain words an error as Lua 5.1 does, and adds what was probably meant.
func (t *Thread) explain(verb string, value lua.LValue, from origin) *OperandError {
	message := fmt.Sprintf("attempt to %s a %s value", verb, value.Type())
	if from.kind != "" {
		message = fmt.Sprintf("attempt to %s %s '%s' (a %s value)", verb, from.kind, from.name, value.Type())
	}
	if table.IsNil(value) {
		return &OperandError{message: message + t.nilAdvice(from)}
	}
	return &OperandError{message: message + t.classAdvice(value)}
}

// classAdvice returns what the metatable of one of the values has to add to an error, or "".
func (t *Thread) classAdvice(values ...lua.LValue) string {
	for _, value := range values {
		if advice, ok := t.GetMetaField(value, adviceField).(lua.LString); ok && advice != "" {
			return "; " + string(advice)
		}
	}
	return ""
}

// foreignNames has the Lua 5.1 for the functions of other languages, and of later versions of Lua.
var foreignNames = map[string]string{
	"len":       "the length of a list or a string t is #t",
	"range":     "count with a for loop, as in: for i = 1, 3 do ... end",
	"enumerate": "write: for i, item in ipairs(t) do ... end",
	"int":       "write math.floor(x), or tonumber(text)",
	"str":       "write tostring(x)",
	"min":       "write math.min",
	"max":       "write math.max",
	"abs":       "write math.abs",
	"math.type": "Lua 5.1 has one type of number; x is whole if x % 1 == 0",
}

// nilAdvice says why a name may be nil, or returns "".
func (t *Thread) nilAdvice(from origin) string {
	if from.owner == nil {
		return ""
	}
	neighbours := Fields(&t.LState, from.owner)
	if from.kind == "global" {
		if reason := field(t.G.Registry.RawGetString(absentKey), from.name); reason != nil {
			return "; " + reason.String()
		}
		here := t.private().currentFrame.site()
		neighbours = slices.Concat(neighbours, here.proto.DbgUpvalues, slices.DeleteFunc(here.locals(), bytecode.IsHidden))
	}
	for name, instead := range foreignNames {
		module, member, inModule := strings.Cut(name, ".")
		if inModule && from.name == member && from.owner == t.G.Global.RawGetString(module) || from.kind == "global" && from.name == name {
			return "; " + instead
		}
	}
	return cmp.Or(suggestLonger(from.name, neighbours), text.Suggest(from.name, neighbours))
}

// suggestLonger offers the shortest name that starts with name, as random does with rand.
func suggestLonger(name string, names []string) string {
	const leastLetters = 3
	best := ""
	for _, longer := range names {
		if len(name) >= leastLetters && len(longer) > len(name) && strings.HasPrefix(longer, name) &&
			(best == "" || len(longer) < len(best)) {
			best = longer
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", best)
}

// Fields lists the names that can follow a dot after v, without running any Lua.
func Fields(L *lua.LState, v lua.LValue) (names []string) {
	const longestChain, most = 8, 5000
	for range longestChain {
		if t, ok := v.(*lua.LTable); ok {
			names = append(names, table.Names(t, most-len(names))...)
		}
		v = L.GetMetaField(v, "__index")
		if v.Type() != lua.LTTable {
			break
		}
	}
	return names
}
