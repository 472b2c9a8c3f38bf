package hook

import (
	"errors"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/proof/logic"
	"nimlab/builtins/hook/conditions"
	"nimlab/runtime/vm/native"
)

// Condition implements linear.Code.
func (c *hookCode) Condition(arguments int) (linear.Condition, error) {
	return read(c, func(tree *native.Tree) (linear.Condition, error) { return conditions.OfNumbers(tree, arguments) })
}

// HeapMoves implements linear.Code.
func (c *hookCode) HeapMoves() (linear.Condition, error) { return read(c, conditions.OfHeapMoves) }

// Allowed implements linear.Code.
func (c *hookCode) Allowed(layout *linear.Layout, among linear.Family) (linear.Condition, error) {
	return read(c, func(tree *native.Tree) (linear.Condition, error) { return conditions.OfAllow(tree, layout, among) })
}

// Options implements linear.Code.
func (c *hookCode) Options(layout *linear.Layout) (linear.Condition, error) {
	return read(c, func(tree *native.Tree) (linear.Condition, error) { return conditions.OfOptions(tree, layout) })
}

// Verdicts implements linear.Code.
func (c *hookCode) Verdicts(layout *linear.Layout, canMove func() (linear.Condition, error)) (linear.Verdicts, error) {
	return read(c, func(tree *native.Tree) (linear.Verdicts, error) { return conditions.OfJudge(tree, layout, canMove) })
}

// Claim reads a function of some whole numbers, which must return true or false, as a condition.
func (rt *Runtime) Claim(fn *lua.LFunction, arguments int) (linear.Condition, error) {
	if _, err := rt.Formula(nil, fn, arguments, func(lua.LValue) (*logic.Set, error) { return nil, linear.ErrUnread }); err != nil {
		return nil, err
	}
	return rt.codeOf(fn).Condition(arguments)
}

// read translates the function's tree, or says why it has none.
func read[T any](c *hookCode, translate func(*native.Tree) (T, error)) (none T, _ error) {
	tree := c.Tree()
	if tree == nil {
		return none, errors.New(c.WhyInterpreted())
	}
	return translate(tree)
}
