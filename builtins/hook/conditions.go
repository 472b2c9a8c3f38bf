package hook

import (
	"errors"

	"nimlab/builtins/engine/linear"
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

// read translates the function's tree, or says why it has none.
func read[T any](c *hookCode, translate func(*native.Tree) (T, error)) (none T, _ error) {
	tree := c.Tree()
	if tree == nil {
		return none, errors.New(c.WhyInterpreted())
	}
	return translate(tree)
}
