package shapes

import (
	"slices"

	"nimlab/runtime/vm/native"
)

// ReadsOneHeap reports whether an allow function judges a move on one heap by that heap alone: by
// move.count, by g.heaps[move.heap] and move.to[move.heap], and by how many heaps the move adds.
func ReadsOneHeap(tree *native.Tree) bool {
	r := reading{tree, definitions(tree)}
	return !slices.ContainsFunc(tree.Functions, func(f *native.Function) bool { return !r.keepsToHeap(f.Body, false) })
}

// AllowsAllVectors reports whether an allow function begins by allowing every move that has no move.heap.
func AllowsAllVectors(tree *native.Tree) bool {
	r := reading{tree, definitions(tree)}
	statements := tree.Functions[0].Body.Args
	for len(statements) > 0 {
		switch s := statements[0]; {
		case s.Op == native.Return:
			return len(s.Args) > 0 && r.truthWithoutHeap(s.Args[0]) == isTrue
		case s.Op == native.If && r.truthWithoutHeap(s.Args[0]) == isTrue:
			statements = slices.Concat(s.Args[1].Args, statements[1:])
		case s.Op == native.If && r.truthWithoutHeap(s.Args[0]) == isFalse:
			statements = slices.Concat(s.Args[2].Args, statements[1:])
		case s.Op == native.Assign && !s.Contains(mayFail):
			statements = statements[1:]
		default:
			return false
		}
	}
	return false
}

// mayFail reports whether a node is more than a name, a constant or a field of a record.
func mayFail(n *native.Node) bool {
	return n.Op > native.Local && n.Op != native.Assign && n.FieldName() == ""
}

// A reading sees through the locals that only give a name to something.
type reading struct {
	tree    *native.Tree
	defined map[int]*native.Node
}

// field returns the name of the field that n is, such as "move.heap", or "".
func (r reading) field(n *native.Node) string {
	for n.Op == native.Local && r.defined[n.Index] != nil {
		n = r.defined[n.Index]
	}
	return n.FieldName()
}

func (r reading) isHeaps(n *native.Node) bool {
	return r.field(n) == "view.heaps" || r.field(n) == "move.to"
}

// keepsToHeap reports whether a node uses the records only as ReadsOneHeap permits. asTruth says that only its truth is used.
func (r reading) keepsToHeap(n *native.Node, asTruth bool) bool {
	isLength := func(n *native.Node) bool { return n.Op == native.Len && r.isHeaps(n.Args[0]) }
	compares := n.Op >= native.Eq && n.Op <= native.Ge
	switch {
	case r.field(n) != "":
		return r.field(n) == "move.count" || r.field(n) == "move.heap" && asTruth
	case n.Op == native.Record:
		return false
	case n.Op == native.Index && r.isHeaps(n.Args[0]):
		return r.field(n.Args[1]) == "move.heap"
	case (compares || n.Op == native.Sub) && isLength(n.Args[0]) && isLength(n.Args[1]):
		return true
	}
	for i, arg := range n.Args {
		// A name is judged where it is used, and so is a record that a function gets as a parameter.
		isName := n.Op == native.Assign && (i < n.Index && arg.Op == native.Local || i >= n.Index && i < 2*n.Index && r.names(n.Args[i-n.Index], arg))
		if !isName && !r.keepsToHeap(arg, usesTruth(n, i, asTruth)) && (n.Op != native.Call || arg.Op != native.Record || i >= len(r.tree.Functions[n.Index].Params)) {
			return false
		}
	}
	return true
}

func (r reading) names(target, value *native.Node) bool {
	return target.Op == native.Local && r.defined[target.Index] == value && r.field(value) != ""
}

// usesTruth reports whether a node uses no more of one argument than its truth.
func usesTruth(n *native.Node, argument int, asTruth bool) bool {
	switch n.Op {
	case native.If, native.While, native.Not:
		return true
	case native.And: // which gives its first argument only if that is not true
		return asTruth || argument == 0
	case native.Or:
		return asTruth
	case native.Eq, native.Ne:
		return n.Args[1-argument].Op == native.Nil
	}
	return false
}

type truth int

const (
	isFalse truth = iota - 1
	notKnown
	isTrue
)

// truthWithoutHeap returns the truth of an expression where move.heap is nil.
func (r reading) truthWithoutHeap(n *native.Node) truth {
	switch {
	case r.field(n) == "move.heap" || n.Op == native.Nil || n.Op == native.False:
		return isFalse
	case n.IsConstant():
		return isTrue
	case n.Op == native.Not:
		return -r.truthWithoutHeap(n.Args[0])
	case (n.Op == native.Eq || n.Op == native.Ne) && r.field(n.Args[0]) == "move.heap" && n.Args[1].Op == native.Nil:
		return map[native.Op]truth{native.Eq: isTrue, native.Ne: isFalse}[n.Op]
	case n.Op != native.And && n.Op != native.Or:
		return notKnown
	}
	first := r.truthWithoutHeap(n.Args[0])
	if first == notKnown || (first == isTrue) == (n.Op == native.Or) {
		return first
	}
	return r.truthWithoutHeap(n.Args[1])
}
