package hook

import (
	"errors"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/linear"
	"nimlab/builtins/hook/conditions"
	"nimlab/runtime/vm/native"
)

// Code implements linear.Readable.
func (c *hookCode) Code(job *limits.Job) (linear.Code, error) {
	tree, err := c.readableTree()
	return conditions.Hook{Job: job, Tree: tree}, err
}

// readableTree returns the function's tree, or says why it has none.
func (c *hookCode) readableTree() (*native.Tree, error) {
	if tree := c.Tree(); tree != nil {
		return tree, nil
	}
	return nil, errors.New(c.WhyInterpreted())
}
