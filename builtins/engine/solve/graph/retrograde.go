package graph

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
)

// A gameGraph decides, by retrograde analysis, positions from which play need not end, since
// it can go round in a cycle or the heaps have no bound. A depth-first search could then go on
// for ever. So this goes breadth first, and stores every position with the moves between them.
//
// It works backwards from the ends. A position is won once one move leads to a lost
// one, and lost once all lead to won ones, so each result rests on a finite proof.
// If all positions that can be reached through undecided ones have been looked at,
// and they are still undecided, neither player can force an end from them: they are drawn.
type gameGraph struct {
	rules *game.Ruleset // which note in read what their hooks read
	read  game.Fields

	numbers *memo[int32] // a position's cell is its node's number, from 1
	nodes   []node
	// waiting holds the position of each node whose moves have not been listed yet.
	waiting  []*game.Position
	children []int32
	edges    []edge
	round    int32 // counts the breadth-first traversals

	candidates game.Candidates
	found      []int32 // the children of the node that is being expanded
	decided    []int32 // the nodes whose parents have yet to be updated
}

// A node is one position.
type node struct {
	firstChild, endChild int32 // its part of children
	lastEdge             int32 // starts the list of its parents
	open                 int32 // its moves to undecided nodes
	// moves, in a won or lost node, is at least its remoteness. It is less in some lost
	// child of a won node, and in every child of a lost one, so following it ends the game.
	moves   int32
	seenIn  int32 // the last round that came here
	outcome int8  // a game.Outcome; until it is decided, the best that the moves so far give
	decided bool
	exact   bool // moves is the remoteness itself
}

func (n *node) is(outcome game.Outcome) bool { return n.decided && game.Outcome(n.outcome) == outcome }

// An edge is an item of a list of parents. Number 0 ends a list.
type edge struct{ parent, next int32 }

// Sizes, for the memory limit.
const (
	nodeBytes limits.Bytes = 28
	// farBytes limits how many positions with far more tokens than its start one question may look at.
	farBytes limits.Bytes = 2048
)

// errTooFar ends an exploration that has gone past its allowance of far positions.
var errTooFar = errors.New("too many far positions")

func newGameGraph(rules *game.Ruleset) *gameGraph {
	g := new(gameGraph)
	g.rules = rules.Noting(&g.read)
	return g
}

// An exploration expands the graph for one question, within that question's limits.
type exploration struct {
	*gameGraph
	job  *limits.Job
	task *limits.Task
	// far is the number of tokens above which a position counts against allowance.
	far, allowance int
	expanded       int
	// view and next are room for findChildren, which would else allocate them for every position.
	view game.View
	next game.Position
}

// explore decides the node of p, calls then on it unless that is nil, and returns it.
// If the memo is outgrown on the way, it starts again with a better one.
func (g *gameGraph) explore(job *limits.Job, p *game.Position, then func(x *exploration, root int32) error) (node, error) {
	x := &exploration{gameGraph: g, job: job, task: job.Begin("positions searched", 0), far: farAbove(p)}
	defer x.task.End()
	for {
		if g.numbers.outgrown(g.read) {
			g.numbers = memoForQuestion(job, g.rules, g.read, p, g.numbers)
			g.nodes, g.waiting, g.children, g.edges = make([]node, 1), make([]*game.Position, 1), nil, make([]edge, 1)
		}
		x.allowance, x.expanded = int(job.Memory.Limit/farBytes), 0
		root, err := x.nodeOf(p)
		if err == nil {
			err = x.settle(root)
		}
		if err == nil && then != nil {
			err = then(x, root)
		}
		switch {
		case err == nil:
			return g.nodes[root], nil
		case errors.Is(err, errRestart):
			continue
		case errors.Is(err, errTooFar):
			err = &limits.LimitError{Message: fmt.Sprintf("%s is not decided: its heaps can grow, and the %d positions nearest to it "+
				"hold no proof. That is the most within a memory limit of %v%s", p.Phrase(), x.expanded, job.Memory.Limit, job.Memory.Remedy)}
		}
		if outOfMemory(err) {
			g.numbers, g.nodes, g.waiting, g.children, g.edges = nil, nil, nil, nil, nil
		}
		return node{}, err
	}
}

// nodeOf returns the number of p's node, and makes one if need be.
func (x *exploration) nodeOf(p *game.Position) (int32, error) {
	at, err := x.numbers.add(x.job, p, x.numbers.locate(p))
	if err != nil {
		return 0, err
	}
	number := x.numbers.cell(at)
	if *number != 0 {
		return *number, nil
	}
	if err := cmp.Or(grow(x, &x.nodes, 1, nodeBytes), grow(x, &x.waiting, 1, 8)); err != nil {
		return 0, err
	}
	kept := *p
	kept.Heaps = slices.Clone(p.Heaps)
	*number = int32(len(x.nodes))
	x.nodes, x.waiting = append(x.nodes, node{}), append(x.waiting, &kept)
	return *number, nil
}

// grow makes room for more items in one of the graph's lists, which are indexed by int32.
func grow[T any](x *exploration, list *[]T, more int, size limits.Bytes) (err error) {
	if len(*list)+more > math.MaxInt32 {
		return &limits.LimitError{Message: "this search has more positions or moves than the limit of 2^31"}
	}
	*list, err = limits.Grow(x.job, "this search", *list, more, size)
	return err
}

func (g *gameGraph) childrenOf(n int32) []int32 {
	return g.children[g.nodes[n].firstChild:g.nodes[n].endChild]
}

// canExpand reports whether a waiting node's moves are sure to stay within the limit on tokens.
func (g *gameGraph) canExpand(n int32) bool { return g.waiting[n].Heaps.Tokens() <= game.MaxTokens/2 }

// expand lists the moves of a waiting node, and decides all that follows from them.
// If it fails, the node is still waiting.
func (x *exploration) expand(n int32) error {
	p := x.waiting[n]
	if err := x.count(p); err != nil {
		return err
	}
	verdict, err := x.rules.Judged(x.job, p)
	x.found = x.found[:0]
	if err == nil && verdict.Winner == game.Nobody {
		err = x.findChildren(p)
	}
	err = cmp.Or(err, grow(x, &x.children, len(x.found), 4), grow(x, &x.edges, len(x.found), 8))
	if err != nil {
		return err
	}
	if x.numbers.outgrown(x.read) {
		return errRestart
	}
	x.waiting[n] = nil
	switch {
	case verdict.Winner != game.Nobody:
		x.decide(n, verdict.Winner.OutcomeFor(p.Turn))
	case len(x.found) == 0:
		x.decide(n, game.WonIf(x.rules.Misere))
	default:
		x.link(n)
	}
	x.propagate()
	return nil
}

// count charges the exploration for one more position.
func (x *exploration) count(p *game.Position) error {
	if p.Heaps.Tokens() > x.far {
		x.allowance--
	}
	x.expanded++
	switch {
	case x.allowance < 0:
		return errTooFar
	case x.expanded%256 == 0:
		return x.task.Step(len(x.nodes))
	}
	return nil
}

func (x *exploration) findChildren(p *game.Position) (err error) {
	if err := x.job.Reserve("this search", 8*nodeBytes*limits.Bytes(x.rules.AtLeast(p))); err != nil {
		return err
	}
	x.view = game.View{Job: x.job, Position: p, Rules: x.rules}
	failure := x.candidates.Each(x.job, x.rules, p, func(m *game.Move) bool {
		var allowed bool
		allowed, err = x.rules.AllowsIn(&x.view, m)
		if allowed {
			var child int32
			p.Step(m, &x.next)
			child, err = x.nodeOf(&x.next)
			x.found = append(x.found, child)
		}
		return err == nil
	})
	return cmp.Or(failure, err)
}

// link joins a node to the children that were found for it.
func (g *gameGraph) link(n int32) {
	parent := &g.nodes[n]
	parent.firstChild, parent.open = int32(len(g.children)), int32(len(g.found))
	g.children = append(g.children, g.found...)
	parent.endChild = int32(len(g.children))
	for _, c := range g.found {
		child := &g.nodes[c]
		g.edges = append(g.edges, edge{n, child.lastEdge})
		child.lastEdge = int32(len(g.edges) - 1)
		if child.decided && c != n { // a move to itself is dealt with when the result propagates
			g.update(n, child)
		}
	}
}

// update gives a node the result of one of its children, which may decide it.
func (g *gameGraph) update(n int32, child *node) {
	parent := &g.nodes[n]
	switch {
	case parent.decided:
		return
	case child.is(game.Lost):
		parent.moves = child.moves + 1
		g.decide(n, game.Won)
		return
	case child.is(game.Drawn):
		parent.outcome = int8(game.Drawn)
	}
	parent.moves = max(parent.moves, child.moves+1)
	parent.open--
	if parent.open == 0 {
		g.decide(n, game.Outcome(parent.outcome))
	}
}

func (g *gameGraph) decide(n int32, outcome game.Outcome) {
	g.nodes[n].decided, g.nodes[n].outcome = true, int8(outcome)
	g.decided = append(g.decided, n)
}

// propagate passes new results on to the parents, until no more follow.
func (g *gameGraph) propagate() {
	for i := 0; i < len(g.decided); i++ {
		child := &g.nodes[g.decided[i]]
		for at := child.lastEdge; at != 0; at = g.edges[at].next {
			g.update(g.edges[at].parent, child)
		}
	}
	g.decided = g.decided[:0]
}

// reach appends to a walk's queue the children of a node that it wants and has not seen in this round.
func (g *gameGraph) reach(queue []int32, n int32, wanted func(*node) bool) []int32 {
	for _, c := range g.childrenOf(n) {
		if child := &g.nodes[c]; child.seenIn != g.round && wanted(child) {
			child.seenIn, queue = g.round, append(queue, c)
		}
	}
	return queue
}

// startRound begins a walk at root, and returns its queue.
func (g *gameGraph) startRound(root int32) []int32 {
	g.round++
	g.nodes[root].seenIn = g.round
	return []int32{root}
}

// settle decides a node. It walks breadth first through the undecided nodes. A node
// that is decided later makes those behind it needless, and they may have no end, so
// the walk starts again each time that it has doubled its work.
func (x *exploration) settle(root int32) error {
	undecided := func(n *node) bool { return !n.decided }
	for budget := 1024; !x.nodes[root].decided; {
		queue, before, beyond := x.startRound(root), x.expanded, false
		next := 0
		for ; next < len(queue) && !x.nodes[root].decided && x.expanded-before < budget; next++ {
			n := queue[next]
			if x.waiting[n] != nil && !x.canExpand(n) {
				beyond = true
			} else if x.waiting[n] != nil {
				if err := x.expand(n); err != nil {
					return err
				}
			}
			if !x.nodes[n].decided {
				queue = x.reach(queue, n, undecided)
			}
		}
		switch {
		case x.nodes[root].decided || next < len(queue):
		case !beyond:
			return x.draw(queue)
		case x.expanded == before:
			return &limits.LimitError{Message: "this position is not decided: a proof would need heaps past the limit of 2^52 tokens"}
		}
		budget = max(2*budget, len(queue))
	}
	return nil
}

// draw decides the undecided nodes among some, from which no move leads to any other undecided node.
func (g *gameGraph) draw(closed []int32) error {
	if !g.rules.Loopy {
		return game.ErrEndless
	}
	for _, n := range closed {
		if !g.nodes[n].decided {
			g.decide(n, game.Drawn)
		}
	}
	g.propagate()
	return nil
}
