package conditions

import (
	"math"

	"nimlab/runtime/vm/native"
)

// visit notes that the run has come to a node.
func (r *reader) visit(n *native.Node) {
	if n.Line != 0 && !n.IsConstant() {
		r.line = n.Line
	}
	r.steps++
	if r.steps > maxSteps {
		r.refuse("the function takes too many steps to read")
	}
	if r.job != nil && r.job.Stopped() != nil {
		panic(stopped{r.job.Stopped()})
	}
}

// evaluate returns the first value of an expression.
func (r *reader) evaluate(n *native.Node) value {
	r.visit(n)
	switch n.Op {
	case native.Nil:
		return nil
	case native.False, native.True:
		return n.Op == native.True
	case native.Number:
		return n.Number
	case native.String:
		return n.Text
	case native.ConstTable:
		return r.outside(n.Index)
	case native.Record:
		return record(n.Record)
	case native.Opaque:
		return opaque
	case native.Local:
		return r.known(r.locals[n.Index], n.Text)
	case native.And, native.Or:
		if left := r.evaluate(n.Args[0]); isTrue(left) == (n.Op == native.Or) {
			return left
		}
		return r.evaluate(n.Args[1])
	case native.NewTable:
		return r.construct(n)
	case native.Varargs, native.Call, native.Builtin:
		return first(r.results(n))
	case native.Fail:
		r.fail()
	}
	var operands [2]value
	for i, operand := range n.Args[:min(2, len(n.Args))] {
		operands[i] = r.evaluate(operand)
	}
	r.visit(n)
	return r.operate(n, operands[0], operands[1])
}

// operate applies the operator of a node to its one or two operands.
func (r *reader) operate(n *native.Node, x, y value) value {
	switch n.Op {
	case native.Add, native.Sub, native.Mul, native.Div, native.Mod, native.Pow:
		if spellsInfinity(n) {
			return r.arithmetic(native.Mul, x, math.Inf(1))
		}
		return r.arithmetic(n.Op, x, y)
	case native.Neg:
		return r.negative(x)
	case native.Eq, native.Ne:
		return r.equal(x, y) == (n.Op == native.Eq)
	case native.Le, native.Gt:
		return r.atMost(x, y) == (n.Op == native.Le)
	case native.Ge, native.Lt:
		return r.atMost(y, x) == (n.Op == native.Ge)
	case native.Not:
		return !isTrue(x)
	case native.First:
		return x
	case native.Len:
		return float64(len(r.items(x)))
	case native.Index:
		return r.get(x, y)
	case native.Field:
		return r.get(x, n.Text)
	}
	r.refuse("this line is out of reach")
	return nil
}

// spellsInfinity reports whether a node is such as 1 / 0, with a zero that is known to have no sign.
func spellsInfinity(n *native.Node) bool {
	divisor := n.Args[1]
	return n.Op == native.Div && n.Args[0].Op == native.Number && divisor.Op == native.Number && math.Float64bits(divisor.Number) == 0
}

// evaluateAll returns the values of a list of expressions, of which the last may have any number.
func (r *reader) evaluateAll(list []*native.Node) (values []value) {
	for i, n := range list {
		if i == len(list)-1 && n.IsMultiple() {
			return append(values, r.results(n)...)
		}
		values = append(values, r.evaluate(n))
	}
	return values
}

// results returns all the values of a call, or of "...".
func (r *reader) results(n *native.Node) []value {
	if n.Op == native.Varargs {
		return r.varargs
	}
	arguments := r.evaluateAll(n.Args)
	r.visit(n)
	switch {
	case n.Op == native.Call:
		return r.call(r.tree.Functions[n.Index], arguments)
	case n.Text == Exists || n.Text == ForAll:
		return []value{r.quantify(n.Text, r.tree.Functions[n.Index])}
	}
	return r.builtin(n.Text, arguments)
}

// call runs a function. It puts the function's locals back afterwards, in case it is calling itself.
func (r *reader) call(f *native.Function, arguments []value) []value {
	if r.depth == maxDepth {
		r.refuse("how deep these calls go depends on the heaps")
	}
	caller, varargs, saved := r.function, r.varargs, make([]value, len(f.Locals))
	for i, local := range f.Locals {
		saved[i] = r.locals[local]
	}
	for _, param := range f.Params {
		r.locals[param], arguments = first(arguments), arguments[min(1, len(arguments)):]
	}
	r.function, r.varargs, r.depth = f, arguments, r.depth+1
	_, results := r.execute(f.Body)
	r.function, r.varargs, r.depth = caller, varargs, r.depth-1
	for i, local := range f.Locals {
		r.locals[local] = saved[i]
	}
	return results
}
