package hook

import (
	"errors"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/linear"
	"nimlab/builtins/hook/conditions"
)

// Code implements linear.Readable. A function that has no tree cannot be read, for the reason that it is interpreted.
func (c *hookCode) Code(job *limits.Job) (linear.Code, error) {
	tree := c.Tree()
	if tree == nil {
		return nil, errors.New(c.WhyInterpreted())
	}
	return conditions.Hook{Job: job, Tree: tree}, nil
}
