// Package shapes recognises hooks that only spell out a simpler shape of rules, for which
// there are quicker methods. It reads their trees, so what it finds holds at every size.
// Where it is not sure it finds nothing, and the hook is called as it stands.
package shapes

import (
	"maps"

	"nimlab/runtime/vm/native"
)

// definitions returns the value of each local that is assigned to just once, where it is declared.
func definitions(tree *native.Tree) map[int]*native.Node {
	defined, assigned := map[int]*native.Node{}, map[int]int{}
	for _, f := range tree.Functions {
		for _, parameter := range f.Params {
			assigned[parameter]++
		}
	}
	tree.Walk(func(n *native.Node) {
		switch n.Op {
		case native.For:
			assigned[n.Index]++
		case native.ForEach:
			assigned[n.Args[0].Index]++
			assigned[n.Args[1].Index]++
		}
		targets, values := n.Sides()
		for i, target := range targets {
			if target.Op != native.Local {
				continue
			}
			if assigned[target.Index]++; i < len(values) {
				defined[target.Index] = values[i]
			}
		}
	})
	maps.DeleteFunc(defined, func(local int, _ *native.Node) bool { return assigned[local] > 1 })
	return defined
}
