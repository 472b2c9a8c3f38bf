package scripted

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/profile"
	"nimlab/builtins/bind"
	"nimlab/builtins/convert"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/lab"
)

// This file makes an Opponent an arena.Player. It is where the referee enters Lua,
// and so where an error is charged to the script or not.

// Enter makes an entrant of an opponent that stays in this process, with all that it has learnt.
func Enter(o *Opponent, options lab.EntryOptions) arena.Entrant {
	// Its random stream may be the user's own, which must not be left where the last game's seed put it.
	afterwards, reseeded := o.interpreter.Lua.Draw(), false
	return arena.Entrant{
		Name: o.name,
		Load: func(job *limits.Job, _ uint64, _ sync.Locker) (arena.Instance, error) {
			instance := &resident{Opponent: *o, reseeded: &reseeded}
			instance.Access = max(job.Access, options.Access(o.Bundled, false))
			return instance, nil
		},
		Close: func() {
			if reseeded {
				o.Reseed(afterwards)
			}
			reseeded = false
		},
	}
}

// A resident is the arena.Instance of an opponent in this process. It is never really unloaded, and prints for all to see.
type resident struct {
	Opponent
	reseeded *bool
}

func (r *resident) Reseed(seed uint64) {
	r.Opponent.Reseed(seed)
	*r.reseeded = true
}

func (*resident) Output() string { return "" }
func (*resident) Unload()        {}

// Reseed restarts the random stream of the opponent's Lua state.
func (o *Opponent) Reseed(seed uint64) { o.interpreter.state.Seed(seed) }

// Name implements arena.Player.
func (o *Opponent) Name() string { return o.name }

// Place is a line of a script. Its File is "" for a function that is not written in Lua.
type Place struct {
	File string
	Line int
}

// Prefix starts a message about that line.
func (p Place) Prefix() string {
	if p.File == "" {
		return ""
	}
	return fmt.Sprintf("%s:%d: ", p.File, p.Line)
}

// Defined returns where its choose function begins.
func (o *Opponent) Defined() Place {
	if o.choose.IsG {
		return Place{}
	}
	return Place{o.choose.Proto.SourceName, o.choose.Proto.LineDefined}
}

// Place implements arena.Player.
func (o *Opponent) Place() string { return o.Returned.Prefix() }

// Memory implements arena.Remembering. A bare function may play itself, as its author has it in hand.
func (o *Opponent) Memory() any {
	switch {
	case o.self != nil:
		return o.self
	case o.Kept:
		return o.choose
	}
	return nil
}

// Has reports whether it has start and finish functions.
func (o *Opponent) Has() (start, finish bool) { return o.start != nil, o.finish != nil }

// Start implements arena.Player.
func (o *Opponent) Start(job *limits.Job, a *solve.Analyzer, g *game.Game, seat int) error {
	_, err := o.play(job, o.start, a, g, bind.Number(seat))
	return err
}

// Finish implements arena.Player.
func (o *Opponent) Finish(job *limits.Job, a *solve.Analyzer, g *game.Game, seat int) error {
	_, err := o.play(job, o.finish, a, g, bind.Number(seat))
	return err
}

// Choose implements arena.Player.
func (o *Opponent) Choose(job *limits.Job, a *solve.Analyzer, g *game.Game) (game.MoveRequest, error) {
	results, err := o.play(job, o.choose, a, g)
	if err != nil {
		return game.MoveRequest{}, err
	}
	wanted, err := o.readMove(g, results)
	return wanted, arena.Charge(job, arena.IllegalMove, err)
}

// play calls one of its functions, if it has that one, for a referee. What goes wrong
// is an *arena.Fault if it is the script's doing.
func (o *Opponent) play(job *limits.Job, fn *lua.LFunction, a *solve.Analyzer, g *game.Game, more ...lua.LValue) ([]lua.LValue, error) {
	if err := o.checkOpen(job); err != nil || fn == nil {
		return nil, err
	}
	inHand := &Handle{Game: g, Analyzer: a, Oracle: o.Oracle}
	if inHand.Oracle == nil {
		inHand.Oracle = o.uncharged(a)
	}
	if job.Profile != nil && fn == o.choose {
		defer func(began time.Time) {
			job.Profile.NoteMove(profile.Move{Player: o.name, Position: g.Phrase(), Time: time.Since(began)})
		}(time.Now())
	}
	results, err := o.callTimed(job, fn, inHand, more)
	return results, arena.Charge(job, arena.ScriptError, err)
}

// checkOpen refuses a bundled opponent to a script that is being graded.
func (o *Opponent) checkOpen(caller *limits.Job) error {
	if o.Bundled {
		return caller.CheckBundledOpponents()
	}
	return nil
}

// callTimed calls one of its functions with the time for one move.
func (o *Opponent) callTimed(job *limits.Job, fn *lua.LFunction, g *Handle, more []lua.LValue) (results []lua.LValue, err error) {
	var raised error
	err = job.Timed(o.interpreter.scripts.MoveTime(), func(job *limits.Job) error {
		if o.Oracle == nil { // so it is not in a worker
			job.SpareHooks()
		}
		results, raised = o.enterLua(job, fn, g, more)
		return raised
	})
	if err != nil && raised == nil { // it returned, but too late, so no line was running
		err = o.interpreter.Lua.Blame(fn, err)
	}
	return results, err
}

func (o *Opponent) enterLua(job *limits.Job, fn *lua.LFunction, g *Handle, more []lua.LValue) (results []lua.LValue, err error) {
	arguments := append([]lua.LValue{o.interpreter.WrapGame(g.Analyzer, g.Game, g.Oracle)}, more...)
	if o.self != nil && !fn.IsG && fn.Proto.NumParameters > 0 && fn.Proto.DbgLocals[0].Name == "self" {
		arguments = append([]lua.LValue{o.self}, arguments...) // it was written as a method
	}
	if o.Access > job.Access {
		job = job.Restricted(o.Access)
	}
	o.interpreter.playing++
	defer func() { o.interpreter.playing-- }()
	if !o.withoutChance {
		return o.interpreter.Lua.Call(job, fn, arguments...)
	}
	outer := o.interpreter.Lua.Pure(job, func(*lua.LState) { results, err = o.interpreter.Lua.Call(job, fn, arguments...) })
	return results, cmp.Or(err, outer)
}

// uncharged returns an oracle whose time is not counted against the opponent that asks.
func (o *Opponent) uncharged(a *solve.Analyzer) Oracle {
	return func(job *limits.Job, g *game.Game, q solve.Question) (answer solve.Answer, err error) {
		job.Pause(func() time.Duration {
			answer, err = arena.AskSolver(job, a, g, q, o.interpreter.scripts.MoveTime())
			return 0
		})
		return answer, err
	}
}

// readMove reads what choose has just returned in g. The move need not be legal.
func (o *Opponent) readMove(g *game.Game, results []lua.LValue) (wanted game.MoveRequest, err error) {
	results = append(results, lua.LNil, lua.LNil)
	move, heap := results[0], results[1]
	if move.Type() == lua.LTTable {
		heap = lua.LNil // whatever follows a whole move, such as a search's score
	}
	state := o.interpreter.state
	o.Returned.File, o.Returned.Line = state.ReturnPlace(o.choose)
	switch child, isGame := bind.Unwrap[*Handle](move); {
	case move == lua.LNil:
		err = fmt.Errorf("got nil, want a move: %s", state.WhyNoResult())
	case isGame:
		wanted, err = moveBetween(g, child.Game)
	default:
		wanted, err = convert.ToMoveRequest(move, heap)
	}
	if err != nil {
		err = state.BlameReturn(o.choose, fmt.Errorf("illegal move: %w", err))
	}
	return wanted, err
}

// moveBetween returns the move by which child follows from g.
func moveBetween(g, child *game.Game) (game.MoveRequest, error) {
	same := func(other *game.Game) bool {
		return other != nil && slices.Equal(other.Heaps, g.Heaps) && other.State == g.State
	}
	switch {
	case child.Depth == g.Depth && same(child):
		return game.MoveRequest{}, errors.New("got the game as it was, want a move or the game one move on, such as g:after(1)")
	case !same(child.Before):
		return game.MoveRequest{}, fmt.Errorf("got a game at %s, which was not reached by one move from %s", child.Phrase(), g.Phrase())
	}
	return child.Last().Request(), nil
}
