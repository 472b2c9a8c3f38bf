// Package shapes recognises hooks that only spell out a simpler shape of rules, for which
// there are quicker methods. It reads their trees, so what it finds holds at every size.
// Where it is not sure it finds nothing, and the hook is called as it stands.
package shapes

import (
	"nimlab/runtime/vm/native"
)

func isLocal(n *native.Node, local int) bool { return n.Op == native.Local && n.Index == local }

// definitions returns the value of each local that is assigned to just once, where it is declared.
func definitions(tree *native.Tree) map[int]*native.Node {
	values, assigned := map[int]*native.Node{}, map[int]int{}
	note := func(n *native.Node) bool {
		switch n.Op {
		case native.For:
			assigned[n.Index]++
		case native.ForEach:
			assigned[n.Args[0].Index]++
			assigned[n.Args[1].Index]++
		case native.Assign:
			for i, target := range n.Args[:n.Index] {
				if target.Op != native.Local {
					continue
				}
				assigned[target.Index]++
				if n.Index+i < len(n.Args) {
					values[target.Index] = n.Args[n.Index+i]
				}
			}
		}
		return false
	}
	for _, f := range tree.Functions {
		for _, parameter := range f.Params {
			assigned[parameter]++
		}
		f.Body.Contains(note)
	}
	for local, times := range assigned {
		if times > 1 {
			delete(values, local)
		}
	}
	return values
}
