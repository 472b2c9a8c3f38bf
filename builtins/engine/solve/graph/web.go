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

// A web decides positions from which play need not end, since it can go round in
// a cycle or the heaps have no bound. Going deep could then go on for ever, so the
// web looks wide, and keeps every position that it has seen with the moves between them.
//
// It works backwards from the ends. A position is won once one move leads to a lost
// one, and lost once all lead to won ones, so each result rests on a finite proof.
// If all positions that can be reached through undecided ones have been looked at,
// and they are still undecided, neither player can force an end from them: they are drawn.
type web struct {
	rules *game.Ruleset // which note in read what their hooks read
	read  game.Fields

	numbers *memo[int32] // a position's cell is its node's number, from 1
	nodes   []node
	// waiting holds the position of each node whose moves have not been listed yet.
	waiting  []*game.Position
	children []int32
	edges    []edge
	round    int32 // counts the walks over the web

	candidates game.Candidates
	found      []int32 // the children of the node that is being expanded
	decided    []int32 // the nodes whose parents have yet to hear of their result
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

// errTooFar ends a look that has gone past its allowance of far positions.
var errTooFar = errors.New("too many far positions")

func newWeb(rules *game.Ruleset) *web {
	w := new(web)
	w.rules = rules.Noting(&w.read)
	return w
}

func (w *web) forget() { w.numbers, w.nodes, w.waiting, w.children, w.edges = nil, nil, nil, nil, nil }

// A look is one question's walk over the web.
type look struct {
	*web
	job  *limits.Job
	task *limits.Task
	// far is the number of tokens above which a position counts against allowance.
	far, allowance int
	expanded       int
}

// examine calls use on the node of p. If the memo is outgrown on the way, it starts again with a better one.
func (w *web) examine(job *limits.Job, p *game.Position, use func(l *look, root int32) error) error {
	l := &look{web: w, job: job, task: job.Begin("positions searched", 0), far: farAbove(p)}
	defer l.task.End()
	for {
		if w.numbers.outgrown(w.read) {
			w.numbers = memoForQuestion(job, w.rules, w.read, p, w.numbers)
			w.nodes, w.waiting, w.children, w.edges = make([]node, 1), make([]*game.Position, 1), nil, make([]edge, 1)
		}
		l.allowance, l.expanded = int(job.Memory.Limit/farBytes), 0
		root, err := l.nodeOf(p)
		if err == nil {
			err = use(l, root)
		}
		switch {
		case errors.Is(err, errOutgrown):
			continue
		case errors.Is(err, errTooFar):
			err = &limits.LimitError{Message: fmt.Sprintf("%s is not decided: its heaps can grow, and the %d positions nearest to it "+
				"hold no proof. That is the most within a memory limit of %v%s", p.Phrase(), l.expanded, job.Memory.Limit, job.Memory.Remedy)}
		}
		if err != nil && outOfMemory(err) {
			w.forget()
		}
		return err
	}
}

// nodeOf returns the number of p's node, and makes one if need be.
func (l *look) nodeOf(p *game.Position) (int32, error) {
	at, err := l.numbers.add(l.job, p)
	if err != nil {
		return 0, err
	}
	number := l.numbers.cell(at)
	if *number != 0 {
		return *number, nil
	}
	if err := cmp.Or(grow(l, &l.nodes, 1, nodeBytes), grow(l, &l.waiting, 1, 8)); err != nil {
		return 0, err
	}
	kept := *p
	kept.Heaps = slices.Clone(p.Heaps)
	*number = int32(len(l.nodes))
	l.nodes, l.waiting = append(l.nodes, node{}), append(l.waiting, &kept)
	return *number, nil
}

// grow makes room for more items in one of the web's lists, which are indexed by int32.
func grow[T any](l *look, list *[]T, more int, size limits.Bytes) (err error) {
	if len(*list)+more > math.MaxInt32 {
		return &limits.LimitError{Message: "this search has more positions or moves than the limit of 2^31"}
	}
	*list, err = limits.Grow(l.job, "this search", *list, more, size)
	return err
}

func (w *web) childrenOf(n int32) []int32 {
	return w.children[w.nodes[n].firstChild:w.nodes[n].endChild]
}

// canExpand reports whether a waiting node's moves are sure to stay within the limit on tokens.
func (w *web) canExpand(n int32) bool { return w.waiting[n].Heaps.Tokens() <= game.MaxTokens/2 }

// expand lists the moves of a waiting node, and decides all that follows from them.
// If it fails, the node is still waiting.
func (l *look) expand(n int32) error {
	p := l.waiting[n]
	if err := l.count(p); err != nil {
		return err
	}
	verdict, err := l.rules.Judged(l.job, p)
	l.found = l.found[:0]
	if err == nil && verdict.Winner == game.Nobody {
		err = l.findChildren(p)
	}
	err = cmp.Or(err, grow(l, &l.children, len(l.found), 4), grow(l, &l.edges, len(l.found), 8))
	if err != nil {
		return err
	}
	if l.numbers.outgrown(l.read) {
		return errOutgrown
	}
	l.waiting[n] = nil
	switch {
	case verdict.Winner != game.Nobody:
		l.decide(n, verdict.Winner.OutcomeFor(p.Turn))
	case len(l.found) == 0:
		l.decide(n, game.WonIf(l.rules.Misere))
	default:
		l.link(n)
	}
	l.spread()
	return nil
}

// count charges the look for one more position.
func (l *look) count(p *game.Position) error {
	if p.Heaps.Tokens() > l.far {
		l.allowance--
	}
	l.expanded++
	switch {
	case l.allowance < 0:
		return errTooFar
	case l.expanded%256 == 0:
		return l.task.Step(len(l.nodes))
	}
	return nil
}

func (l *look) findChildren(p *game.Position) (err error) {
	if err := l.job.Reserve("this search", 8*nodeBytes*limits.Bytes(l.rules.AtLeast(p))); err != nil {
		return err
	}
	var next game.Position
	view := game.View{Job: l.job, Position: p, Rules: l.rules}
	failure := l.candidates.Each(l.job, l.rules, p, func(m *game.Move) bool {
		var allowed bool
		allowed, err = l.rules.AllowsIn(&view, m)
		if allowed {
			var child int32
			p.Step(m, &next)
			child, err = l.nodeOf(&next)
			l.found = append(l.found, child)
		}
		return err == nil
	})
	return cmp.Or(failure, err)
}

// link joins a node to the children that were found for it.
func (w *web) link(n int32) {
	parent := &w.nodes[n]
	parent.firstChild, parent.open = int32(len(w.children)), int32(len(w.found))
	w.children = append(w.children, w.found...)
	parent.endChild = int32(len(w.children))
	for _, c := range w.found {
		child := &w.nodes[c]
		w.edges = append(w.edges, edge{n, child.lastEdge})
		child.lastEdge = int32(len(w.edges) - 1)
		if child.decided && c != n { // a move to itself is heard of when the result spreads
			w.hear(n, child)
		}
	}
}

// hear tells a node the result of one of its children.
func (w *web) hear(n int32, child *node) {
	parent := &w.nodes[n]
	switch {
	case parent.decided:
		return
	case child.is(game.Lost):
		parent.moves = child.moves + 1
		w.decide(n, game.Won)
		return
	case child.is(game.Drawn):
		parent.outcome = int8(game.Drawn)
	}
	parent.moves = max(parent.moves, child.moves+1)
	parent.open--
	if parent.open == 0 {
		w.decide(n, game.Outcome(parent.outcome))
	}
}

func (w *web) decide(n int32, outcome game.Outcome) {
	w.nodes[n].decided, w.nodes[n].outcome = true, int8(outcome)
	w.decided = append(w.decided, n)
}

// spread passes new results on to the parents, until no more follow.
func (w *web) spread() {
	for i := 0; i < len(w.decided); i++ {
		child := &w.nodes[w.decided[i]]
		for e := child.lastEdge; e != 0; e = w.edges[e].next {
			w.hear(w.edges[e].parent, child)
		}
	}
	w.decided = w.decided[:0]
}

// reach appends to a walk's queue the children of a node that it wants and has not seen in this round.
func (w *web) reach(queue []int32, n int32, wanted func(*node) bool) []int32 {
	for _, c := range w.childrenOf(n) {
		if child := &w.nodes[c]; child.seenIn != w.round && wanted(child) {
			child.seenIn, queue = w.round, append(queue, c)
		}
	}
	return queue
}

// startRound begins a walk at root, and returns its queue.
func (w *web) startRound(root int32) []int32 {
	w.round++
	w.nodes[root].seenIn = w.round
	return []int32{root}
}

// settle decides a node. It walks breadth first through the undecided nodes. A node
// that is decided later makes those behind it needless, and they may have no end, so
// the walk starts again each time that it has doubled its work.
func (l *look) settle(root int32) error {
	undecided := func(n *node) bool { return !n.decided }
	for budget := 1024; !l.nodes[root].decided; {
		queue, before, beyond := l.startRound(root), l.expanded, false
		next := 0
		for ; next < len(queue) && !l.nodes[root].decided && l.expanded-before < budget; next++ {
			n := queue[next]
			if l.waiting[n] != nil && !l.canExpand(n) {
				beyond = true
			} else if l.waiting[n] != nil {
				if err := l.expand(n); err != nil {
					return err
				}
			}
			if !l.nodes[n].decided {
				queue = l.reach(queue, n, undecided)
			}
		}
		switch {
		case l.nodes[root].decided || next < len(queue):
		case !beyond:
			return l.draw(queue)
		case l.expanded == before:
			return &limits.LimitError{Message: "this position is not decided: a proof would need heaps past the limit of 2^52 tokens"}
		}
		budget = max(2*budget, len(queue))
	}
	return nil
}

// draw decides the undecided nodes among some, from which no move leads to any other undecided node.
func (w *web) draw(closed []int32) error {
	if !w.rules.Loopy {
		return game.ErrEndless
	}
	for _, n := range closed {
		if !w.nodes[n].decided {
			w.decide(n, game.Drawn)
		}
	}
	w.spread()
	return nil
}
