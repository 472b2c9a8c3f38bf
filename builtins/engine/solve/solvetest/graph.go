package solvetest

import (
	"slices"

	"nimlab/builtins/engine/game"
)

// Node is a position of a game of any kind, with all that can follow from it. Its
// results come from the definitions, applied again and again until nothing changes.
type Node struct {
	Edges []Edge
	// Outcome is Drawn for as long as no proof of another is found.
	Outcome    game.Outcome
	Remoteness int
	// LeadToCome and Grundy mean something only where play must end.
	LeadToCome, Grundy int

	ended, decided bool
	// parts is the position of each part of a sum, or of the whole game.
	parts []game.Position
	whole game.Position
}

// Edge is a legal move.
type Edge struct {
	Move game.Move
	To   *Node
}

// Explore builds the whole graph from a start, which must be finite, and solves it.
// Under points, Outcome is that of the lead to come.
func Explore(rules *game.Ruleset, start game.Position) *Node {
	e := explorer{rules: NewReference(rules), seen: map[string]*Node{}}
	parts := []game.Position{start}
	if rules.Sum != nil {
		parts = nil
		heaps := start.Heaps
		for _, summand := range rules.Sum {
			own := summand.Start
			own.Heaps, heaps = heaps[:len(own.Heaps)], heaps[len(own.Heaps):]
			parts = append(parts, own)
		}
	}
	start.Parts = nil
	root := e.node(start, parts)
	for round, changed := 0, true; changed; round++ {
		changed = decideRound(e.order, round)
	}
	for _, n := range e.order { // children come before their parents
		n.count(rules)
	}
	return root
}

type explorer struct {
	rules *Reference
	seen  map[string]*Node
	order []*Node
}

func (e *explorer) key(whole game.Position, parts []game.Position) string {
	key := keyOf(whole.Turn)
	for _, p := range append(parts, whole) {
		key += heapsAndState(p)
		if !e.rules.Loopy && e.rules.HasHooks() { // the hooks of loopy rules here read no more than that
			key += past(p)
		}
	}
	return key
}

func (e *explorer) node(whole game.Position, parts []game.Position) *Node {
	key := e.key(whole, slices.Clone(parts))
	if n := e.seen[key]; n != nil {
		return n
	}
	n := &Node{Outcome: game.Drawn, whole: whole, parts: parts}
	e.seen[key] = n
	if e.rules.Judge != nil {
		if verdict, _ := e.rules.Judge.Run(e.rules.view(whole)); verdict.Winner != game.Nobody {
			n.ended, n.Outcome = true, verdict.Winner.OutcomeFor(whole.Turn)
		}
	}
	for i := 0; i < len(parts) && !n.ended; i++ {
		e.addEdges(n, i)
	}
	if len(n.Edges) == 0 && !n.ended {
		n.ended, n.Outcome = true, game.WonIf(e.rules.Misere)
	}
	e.order = append(e.order, n)
	return n
}

// addEdges adds the moves in one part.
func (e *explorer) addEdges(n *Node, i int) {
	owner, own := e.rules, n.parts[i]
	if e.rules.Sum != nil {
		owner = NewReference(e.rules.Sum[i].Rules)
	}
	own.Turn = n.whole.Turn
	mover := owner
	if owner.Left != nil {
		mover = NewReference([]*game.Ruleset{owner.Left, owner.Right}[own.Turn-1])
	}
	for _, inPart := range mover.LegalMoves(own) {
		parts, m := slices.Clone(n.parts), inPart
		parts[i], m.To = owner.After(own, inPart), nil
		for j, part := range parts {
			if j == i && m.Heap != 0 {
				m.Heap += len(m.To)
			}
			m.To = append(m.To, part.Heaps...)
		}
		if e.rules.Sum != nil {
			m.Part = i + 1
		}
		if !owner.Approves(own, inPart) || !e.rules.Approves(n.whole, m) {
			continue
		}
		if e.rules.PointsTaken {
			m.Earned = m.Count
		} else if e.rules.Points != nil {
			m.Earned, _ = e.rules.Points.Run(e.rules.view(n.whole), m)
		}
		whole := e.rules.After(n.whole, m)
		if e.rules.Sum != nil {
			whole.State, whole.Parts = nil, make([]game.Part, len(parts))
			whole.Parts[i].State = m.State // for the state of the last move
		}
		n.Edges = append(n.Edges, Edge{m, e.node(whole, parts)})
	}
}

// decideRound decides the nodes whose remoteness is round, and reports whether there are any.
func decideRound(nodes []*Node, round int) (changed bool) {
	for _, n := range nodes {
		known := func(want game.Outcome) func(Edge) bool {
			return func(e Edge) bool { return e.To.decided && e.To.Remoteness < round && e.To.Outcome == want }
		}
		switch {
		case n.decided || n.ended && n.Outcome == game.Drawn:
			continue
		case n.ended:
		case slices.ContainsFunc(n.Edges, known(game.Lost)):
			n.Outcome = game.Won
		case !slices.ContainsFunc(n.Edges, func(e Edge) bool { return !known(game.Won)(e) }):
			n.Outcome = game.Lost
		default:
			continue
		}
		n.decided, n.Remoteness, changed = true, round, true
	}
	return changed
}

func (n *Node) count(rules *game.Ruleset) {
	for slices.ContainsFunc(n.Edges, func(e Edge) bool { return e.To.Grundy == n.Grundy }) {
		n.Grundy++
	}
	for i, e := range n.Edges {
		if worth := e.Move.Earned - e.To.LeadToCome; i == 0 || worth > n.LeadToCome {
			n.LeadToCome = worth
		}
	}
	if rules.HasPoints() {
		n.Outcome = game.OutcomeOfLead(n.LeadToCome)
	}
}

// Ended reports whether the game is over at the node.
func (n *Node) Ended() bool { return n.ended }
