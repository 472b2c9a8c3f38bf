package native

// A localUse counts the places that name a local.
type localUse struct {
	assignments int
	looks       int // x[i], #x and ipairs(x), which neither change a table nor pass it on
	others      int
}

// noteUses counts the uses of locals below n.
func (c *compiler) noteUses(n *Node) {
	for i, arg := range n.Args {
		isTarget := n.Op == Assign && i < n.Index
		switch {
		case arg.Op != Local && isTarget && arg.Args[0].Op == Local:
			c.uses[arg.Args[0].Index].others++
			c.noteUses(arg)
		case arg.Op != Local:
			c.noteUses(arg)
		case isTarget:
			c.uses[arg.Index].assignments++
		case i == 0 && (n.Op == Index || n.Op == Len), i == 2 && n.Op == ForEach:
			c.uses[arg.Index].looks++
		default:
			c.uses[arg.Index].others++
		}
	}
}

// noteAliases finds the locals below n that are given a stored list, as in
// "local heaps = g.heaps", and are then only looked into. They need no copy of it.
func (c *compiler) noteAliases(n *Node) {
	for _, arg := range n.Args {
		c.noteAliases(arg)
	}
	if n.Op != Assign {
		return
	}
	targets, values := n.Args[:n.Index], n.Args[n.Index:]
	for i, target := range targets[:min(len(targets), len(values))] {
		if target.Op != Local || target.Type != TableType || values[i].Op != Field {
			continue
		}
		use := c.uses[target.Index]
		if _, isStored := c.storedList(values[i]); isStored && use.assignments == 1 && use.others == 0 {
			c.aliases[target.Index] = values[i]
		}
	}
}
