package shapes

import (
	"maps"
	"math"
	"slices"
	"strings"

	"nimlab/builtins/base/limits"
	"nimlab/runtime/vm/native"
)

// Amounts recognises a moves function that lists the same amounts for every heap, as far
// as they fit in it. It returns those up to heap last, ascending, and runs the function once.
//
// The function must have one loop, which only adds to the list that is returned. The heap
// may only be used in guards: tests that end the loop or skip an amount, and that are the
// easier to pass the larger the heap is. So a smaller heap gets no amount that last does not.
// And it gets each one that fits, if a heap of just that size passes all the guards on the way there.
func Amounts(job *limits.Job, tree *native.Tree, host native.Host, last int) (amounts []int, ok bool) {
	main := *tree.Functions[0]
	if tree.Recursive || main.Variadic || len(main.Params) > 1 || len(main.Body.Args) == 0 {
		return nil, false
	}
	l := &lister{heap: -1, list: -1, last: float64(last), defined: definitions(tree), sizes: map[int]growth{}, sound: true}
	if len(main.Params) == 1 {
		l.heap = main.Params[0]
		l.sizes[l.heap] = growth{func(heap float64) float64 { return heap }, true}
	}
	main.Body = l.body(main.Body)
	if !l.sound || slices.ContainsFunc(tree.Functions[1:], func(f *native.Function) bool { return l.mentions(f.Body) }) {
		return nil, false
	}
	watched := *tree
	watched.Functions = append([]*native.Function{&main}, tree.Functions[1:]...)
	host.Functions = maps.Clone(host.Functions)
	host.Functions[passedName], host.Functions[listedName] = l.passed, l.listed
	m := native.Compile(&watched, &host).NewMachine(nil)
	m.Begin(job)
	m.Push(native.Value(last))
	if m.Run() != native.Finished {
		return nil, false
	}
	items, entries, ok := m.Table(m.Result(0))
	for _, item := range items {
		amount, isCount := item.Count()
		ok = ok && isCount && amount > 0
		if amount <= last {
			amounts = append(amounts, amount)
		}
	}
	slices.Sort(amounts)
	return slices.Compact(amounts), ok && len(entries) == 0
}

// A lister checks the form of a moves function, and makes a copy of it that reports
// each guard that is passed and each amount that is listed.
type lister struct {
	heap, list int // locals, or -1
	last       float64
	defined    map[int]*native.Node
	sizes      map[int]growth // the locals that follow from the heap alone
	guards     []*guard
	// skips says that some guard skips an amount, and counts that some amount goes to a place that the function has counted.
	skips, counts bool
	sound         bool
}

// A growth is a function of the heap that never falls, and never fails from heap 1 on.
type growth struct {
	at       func(heap float64) float64
	positive bool
}

// A guard is passed if some number is at most its limit or, if strict, below it.
type guard struct {
	limit  growth
	strict bool
	most   float64 // the largest number that has passed
}

// The names of the host functions that the copy calls.
const passedName, listedName = "(passed)", "(listed)"

func (l *lister) require(holds bool) { l.sound = l.sound && holds }

// mentions reports whether a node uses the heap or the list.
func (l *lister) mentions(n *native.Node) bool {
	return n.Contains(func(n *native.Node) bool {
		_, isSize := l.sizes[n.Index]
		return n.Op == native.Local && (isSize || n.Index == l.list)
	})
}

func with(n *native.Node, args ...*native.Node) *native.Node {
	changed := *n
	changed.Args = args
	return &changed
}

func (l *lister) body(block *native.Node) *native.Node {
	end := block.Args[len(block.Args)-1]
	if !l.mentions(block) { // then one answer is every answer
		return block
	}
	if end.Op != native.Return || len(end.Args) != 1 || end.Args[0].Op != native.Local || len(block.Args) < 3 {
		l.sound = false
		return block
	}
	l.list = end.Args[0].Index
	start := l.defined[l.list]
	l.require(start != nil && start.Op == native.NewTable && !start.Contains(func(n *native.Node) bool { return n != start && n.Op != native.Number }))
	prelude, loop := block.Args[:len(block.Args)-2], block.Args[len(block.Args)-2]
	for _, s := range prelude {
		l.declaration(s)
	}
	loop = l.loop(loop)
	l.require(!l.skips || !l.counts)
	return with(block, append(slices.Clone(prelude), loop, end)...)
}

// declaration checks a statement before the loop, and notes the sizes that it declares.
func (l *lister) declaration(s *native.Node) {
	if s.Op != native.Assign {
		l.require(!l.mentions(s) && !s.Contains(func(n *native.Node) bool { return n.Op == native.Return }))
		return
	}
	targets, values := s.Sides()
	for i, value := range values {
		if !l.mentions(value) {
			continue
		}
		size, grows := l.growthOf(value)
		l.require(grows && i < len(targets) && targets[i].Op == native.Local && l.defined[targets[i].Index] == value)
		l.sizes[s.Args[i].Index] = size
	}
	for _, target := range targets {
		l.require(target.Op == native.Local && target.Index != l.heap || !l.mentions(target))
	}
}

func (l *lister) loop(loop *native.Node) *native.Node {
	args, body := slices.Clone(loop.Args), len(loop.Args)-1
	var steps []*native.Node
	switch loop.Op {
	case native.For:
		l.require(!l.mentions(args[0]) && args[2].Op == native.Number && args[2].Number > 0)
		if l.mentions(args[1]) {
			counter := &native.Node{Op: native.Local, Index: loop.Index, Type: native.NumberType}
			steps = append(steps, l.guardOf(&native.Node{Op: native.Le, Args: []*native.Node{counter, args[1]}}, true))
		}
	case native.While:
		if l.mentions(args[0]) {
			steps = append(steps, l.guardOf(args[0], true))
		}
	case native.ForEach:
		l.require(!l.mentions(args[2]))
	default:
		l.sound = false
		return loop
	}
	for _, s := range args[body].Args {
		steps = append(steps, l.step(s)...)
	}
	args[body] = with(args[body], steps...)
	return with(loop, args...)
}

// step copies a statement of the loop's body, which may be a guard.
func (l *lister) step(s *native.Node) []*native.Node {
	if s.Op != native.If || !l.mentions(s.Args[0]) {
		return []*native.Node{l.statement(s)}
	}
	test, then, otherwise := s.Args[0], s.Args[1], s.Args[2]
	if l.endsLoop(then) {
		return []*native.Node{with(s, test, then, with(otherwise)), l.guardOf(test, false), l.statement(otherwise)}
	}
	if !l.endsLoop(otherwise) {
		l.skips = true
		l.require(len(otherwise.Args) == 0 && len(then.Args) == 1 && l.appending(then.Args[0]) != nil && !s.Contains(l.isCall))
	}
	return []*native.Node{with(s, test, with(then, l.guardOf(test, true), l.statement(then)), otherwise)}
}

// isCall reports whether a node might change a table other than the list.
func (l *lister) isCall(n *native.Node) bool {
	return n.Op == native.Call || n.Op == native.Builtin && !strings.HasPrefix(n.Text, "math.") && (n.Text != "table.insert" || len(n.Args) == 0 || !n.Args[0].IsLocal(l.list))
}

func (l *lister) endsLoop(block *native.Node) bool {
	return len(block.Args) == 1 && (block.Args[0].Op == native.Break || l.returnsList(block.Args[0]))
}

func (l *lister) returnsList(s *native.Node) bool {
	return s.Op == native.Return && len(s.Args) == 1 && s.Args[0].IsLocal(l.list)
}

// statement copies a statement that may use the list only to add to it, and the heap not at all.
func (l *lister) statement(s *native.Node) *native.Node {
	if appended := l.appending(s); appended != nil {
		return appended
	}
	if s.Op < native.Block || s.Op == native.Assign || s.Op == native.Return {
		l.require(l.returnsList(s) || s.Op != native.Return && !l.mentions(s))
		return s
	}
	args := make([]*native.Node, len(s.Args))
	for i, arg := range s.Args {
		args[i] = l.statement(arg)
	}
	return with(s, args...)
}

// appending returns the copy of a statement that adds to the list, and nil for any other.
func (l *lister) appending(s *native.Node) *native.Node {
	list := &native.Node{Op: native.Local, Index: l.list, Type: native.TableType}
	var place, amount *native.Node
	switch {
	case s.Op == native.Builtin && s.Text == "table.insert" && len(s.Args) == 2 && s.Args[0].IsLocal(l.list) && (!s.Args[1].IsMultiple() || s.Args[1].Type == native.NumberType):
		place, amount = &native.Node{Op: native.Nil, Type: native.NilType}, s.Args[1]
	case s.Sets(native.Index) && s.Args[0].Args[0].IsLocal(l.list):
		place, amount = s.Args[0].Args[1], s.Args[1]
		pastEnd := place.IsPastEndOf(l.list)
		l.require(pastEnd || !l.mentions(place) && !place.Contains(l.isCall))
		l.counts = l.counts || !pastEnd
	default:
		return nil
	}
	l.require(!l.mentions(amount))
	listed := &native.Node{Op: native.Builtin, Text: listedName, Type: native.NumberType, Args: []*native.Node{list, place, amount}}
	return with(s, s.Args[0], listed)
}

// guardOf takes a test that is known to have some truth, and returns a statement that reports it as a guard that was passed.
func (l *lister) guardOf(test *native.Node, truth bool) *native.Node {
	if test.Op == native.And && truth { // one side may be about something else
		first := l.mentions(test.Args[0])
		l.require(first != l.mentions(test.Args[1]) && !test.Contains(l.isCall))
		if first {
			return l.guardOf(test.Args[0], true)
		}
		return l.guardOf(test.Args[1], true)
	}
	if test.Op < native.Lt || test.Op > native.Ge {
		l.sound = false
		return test
	}
	number, limit := test.Args[0], test.Args[1]
	if (test.Op == native.Gt || test.Op == native.Ge) == truth {
		number, limit = limit, number
	}
	size, grows := l.growthOf(limit)
	l.require(grows && !l.mentions(number) && !number.Contains(l.isCall))
	l.guards = append(l.guards, &guard{limit: size, strict: (test.Op == native.Lt || test.Op == native.Gt) == truth, most: math.Inf(-1)})
	index := &native.Node{Op: native.Number, Number: float64(len(l.guards) - 1), Type: native.NumberType}
	return &native.Node{Op: native.Builtin, Text: passedName, Args: []*native.Node{index, number}}
}

// growthOf reads an expression as a growth, if it is plainly one.
func (l *lister) growthOf(n *native.Node) (_ growth, ok bool) {
	if n.Op == native.Local {
		size, ok := l.sizes[n.Index]
		return size, ok
	}
	args := n.Args
	if (n.Op == native.Add || n.Op == native.Mul) && args[0].Op == native.Number {
		args = []*native.Node{args[1], args[0]}
	}
	if len(args) == 0 || len(args) > 2 || len(args) == 2 && args[1].Op != native.Number {
		return growth{}, false
	}
	inner, ok := l.growthOf(args[0])
	c := args[len(args)-1].Number
	var outer func(x float64) float64
	switch unary := n.Op == native.Builtin && len(args) == 1; {
	case n.Op == native.Add:
		outer = func(x float64) float64 { return x + c }
	case n.Op == native.Sub:
		outer = func(x float64) float64 { return x - c }
	case n.Op == native.Mul && c > 0:
		outer = func(x float64) float64 { return x * c }
	case n.Op == native.Div && c > 0:
		outer = func(x float64) float64 { return x / c }
	case n.Op == native.Pow && c >= 0.01 && inner.positive:
		outer = func(x float64) float64 { return math.Pow(x, c) }
	case unary && (inner.positive || n.Text == "math.floor" || n.Text == "math.ceil"):
		outer = map[string]func(float64) float64{"math.floor": math.Floor, "math.ceil": math.Ceil, "math.sqrt": math.Sqrt, "math.log": math.Log}[n.Text]
	}
	if !ok || outer == nil {
		return growth{}, false
	}
	at := func(heap float64) float64 { return outer(inner.at(heap)) }
	return growth{at, at(1) > 0}, true
}

// passed takes the number of a guard, and the number that has passed it.
func (l *lister) passed(_ *native.Machine, args []native.Value) []native.Value {
	g := l.guards[int(args[0])]
	g.most = max(g.most, float64(args[1]))
	return nil
}

// listed takes the list, the place that an amount is about to get or nil for the end, and the amount, which it returns.
func (l *lister) listed(m *native.Machine, args []native.Value) []native.Value {
	items, _, _ := m.Table(args[0])
	if len(args) != 3 || !args[1].IsNil() && args[1] != native.Value(len(items)+1) {
		return m.Refuse()
	}
	for _, g := range l.guards {
		limit := g.limit.at(min(float64(args[2]), l.last))
		if !(g.most < limit || g.most == limit && !g.strict) {
			return m.Refuse()
		}
	}
	return args[2:]
}
