package nim

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/engine/game"
)

// A view is the g of a hook. It notes what is read, so that the solver can key on it.
type view struct {
	*game.View // nil once the hook has returned
	// listing says that the hook may list moves: it is not itself asked for them.
	listing bool
}

func (c call) view() *view {
	v := self[*view](c, "a hook's game")
	if v.View == nil {
		c.fail("a hook's game cannot be used after the hook has returned")
	}
	return v
}

func viewField(fields game.Fields, read func(call, *game.Position) lua.LValue) func(call) int {
	return func(c call) int {
		v := c.view()
		v.Note(fields)
		return c.give(read(c, v.Position))
	}
}

var viewSection = Section{
	Name: "view", Class: "View", Title: "What a hook sees", noun: "a hook's game",
	About:     "The hooks judge, allow, options and formula get a game with these members only. The solver is exact for whatever they read.",
	operators: []Builtin{{Name: "__tostring", run: func(c call) int { return c.give(lua.LString("game: " + c.view().Position.Phrase())) }}},
	missing: func(field string) string {
		if field == "history" {
			return "a hook cannot read history; keep what it needs to remember in state"
		}
		if slices.Contains(sectionOfClass("Game").Members(), field) {
			return fmt.Sprintf("a hook cannot use %s; it may read heaps, tokens, turn, last, taken and state", field)
		}
		return ""
	},
	Builtins: []Builtin{
		{
			Name: "view.heaps",
			Sig:  "integer[]",
			Help: "The heaps.",
			run:  viewField(0, func(c call, p *game.Position) lua.LValue { return numbers(c.LState, p.Heaps) }),
		},
		{
			Name: "view.tokens",
			Sig:  "integer",
			Help: "Their sum.",
			run:  viewField(0, func(_ call, p *game.Position) lua.LValue { return number(p.Heaps.Tokens()) }),
		},
		{
			Name: "view.turn",
			Sig:  "1|2",
			Help: "Who moves next.",
			run:  viewField(game.Turn, func(_ call, p *game.Position) lua.LValue { return number(p.Turn) }),
		},
		{
			Name: "view.last",
			Sig:  "Move?",
			Help: "The last move. Reading its player counts as reading turn.",
			run:  viewField(game.Last, viewLast),
		},
		{
			Name: "view.taken",
			Sig:  "integer[]",
			Help: "The tokens taken so far by each player.",
			run:  viewField(game.Taken, func(c call, p *game.Position) lua.LValue { return numbers(c.LState, p.Taken[:]) }),
		},
		{
			Name: "view.state",
			Sig:  "number|string|nil",
			Help: "What the rules remember.",
			run:  viewField(0, func(_ call, p *game.Position) lua.LValue { return scalar(p.State) }),
		},
		{
			Name: "view:moves",
			Sig:  "(most?: integer): Move[]",
			Help: "The legal moves. For a judge or a formula only.",
			run: func(c call) int {
				v := c.lister()
				return c.give(moveList(c.LState, must(c.legalMoves(v.Rules, v.Position))(c)))
			},
		},
		{
			Name: "view:can_move",
			Sig:  "(): boolean",
			Help: "Whether there is one. For a judge or a formula only.",
			run: func(c call) int {
				v := c.lister()
				return c.give(lua.LBool(must(v.Rules.CanMove(c.Job(), v.Position))(c)))
			},
		},
	},
}

func (c call) lister() *view {
	v := c.view()
	if !v.listing {
		c.fail("allow and options decide the moves, so they cannot ask for them")
	}
	return v
}

func viewLast(c call, p *game.Position) lua.LValue {
	if !p.Moved {
		return lua.LNil
	}
	v, player := c.view(), number(3-p.Turn)
	last, meta := moveTable(c.LState, p.Last(), 0), c.CreateTable(0, 1)
	meta.RawSetString("__index", c.NewFunction(func(L *lua.LState) int {
		if L.Get(2) != lua.LString("player") || v.View == nil {
			return 0
		}
		v.Note(game.Turn)
		L.Push(player)
		return 1
	}))
	last.Metatable = meta
	return last
}
