package hook

import (
	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/batch"
	"nimlab/builtins/hook/lanes"
	"nimlab/builtins/hook/shapes"
)

// This file offers the solver quicker ways with a hook than one call for each question.

// ForBatches implements batch.Code.
func (c *hookCode) ForBatches() batch.Hook {
	if program, _ := c.watcher.Current(); program != nil {
		return lanes.Compile(program, &hookHost)
	}
	return nil
}

// Amounts implements simpler.AmountLister.
func (c *hookCode) Amounts(job *limits.Job, last int) (amounts []int, ok bool) {
	if tree := c.Tree(); tree != nil {
		return shapes.Amounts(job, tree, hookHost, last)
	}
	return nil, false
}

// ReadsOneHeap implements simpler.OneHeapReader.
func (c *hookCode) ReadsOneHeap(besideVectors bool) bool {
	tree := c.Tree()
	return tree != nil && shapes.ReadsOneHeap(tree) && (!besideVectors || shapes.AllowsAllVectors(tree))
}
