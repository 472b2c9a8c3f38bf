package hook

import (
	"errors"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/proof/logic"
	"nimlab/builtins/hook/conditions"
	"nimlab/runtime/vm/native"
)

// Condition implements linear.Test.
func (c *hookCode) Condition(arguments int) (linear.Condition, error) {
	return c.read(func(tree *native.Tree) (linear.Condition, error) { return conditions.OfNumbers(tree, arguments) })
}

// MoveCondition implements linear.MoveTest.
func (c *hookCode) MoveCondition(heaps int, among linear.Family) (linear.Condition, error) {
	return c.read(func(tree *native.Tree) (linear.Condition, error) { return conditions.OfMoves(tree, heaps, among) })
}

// Claim reads a function of some whole numbers, which must return true or false, as a condition.
func (rt *Runtime) Claim(fn *lua.LFunction, arguments int) (linear.Condition, error) {
	if _, err := rt.Formula(nil, fn, arguments, func(lua.LValue) (*logic.Set, error) { return nil, linear.ErrUnread }); err != nil {
		return nil, err
	}
	return rt.codeOf(fn).Condition(arguments)
}

// read translates the function's tree, or says why it has none.
func (c *hookCode) read(translate func(*native.Tree) (linear.Condition, error)) (linear.Condition, error) {
	tree := c.Tree()
	if tree == nil {
		return nil, errors.New(c.WhyInterpreted())
	}
	return translate(tree)
}
