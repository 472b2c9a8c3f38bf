package hook

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/bind"
	"nimlab/builtins/convert"
	"nimlab/builtins/engine/game"
)

// A view is the g of a hook. It notes what is read, so that the solver can key on it.
type view struct {
	*game.View // nil once the hook has returned
	// mayList says that the hook may list moves: it is not itself asked for them.
	mayList bool
}

func selfView(c bind.Call) *view {
	v := bind.Self[*view](c, "a hook's game")
	if v.View == nil {
		c.Fail("a hook's game cannot be used after the hook has returned")
	}
	return v
}

func viewField(fields game.Fields, read func(bind.Call, *game.Position) lua.LValue) func(bind.Call) int {
	return func(c bind.Call) int {
		v := selfView(c)
		v.Note(fields)
		return c.Give(read(c, v.Position))
	}
}

// ViewSection declares the g of a hook. games is the class whose other members a hook cannot use.
func ViewSection(games *bind.Section) *bind.Section {
	section := viewSection
	section.Missing = func(field string) string {
		if field == "history" {
			return "a hook cannot read history; keep what it needs to remember in state"
		}
		if slices.Contains(games.Members(), field) {
			return fmt.Sprintf("a hook cannot use %s; it may read heaps, tokens, turn, last, taken and state", field)
		}
		return ""
	}
	return &section
}

var viewSection = bind.Section{
	Name: "view", Class: "View", Title: "What a hook sees", Noun: "a hook's game",
	About:     "The hooks judge, allow, options, points and formula get a game with these members only. The solver is exact for whatever they read.",
	Advice:    "this is the game, and its number of tokens is g.tokens",
	Operators: []bind.Builtin{{Name: "__tostring", Run: func(c bind.Call) int { return c.Give(lua.LString("game: " + selfView(c).Position.Phrase())) }}},
	Builtins: []bind.Builtin{
		{
			Name: "view.heaps",
			Sig:  "integer[]",
			Help: "The heaps.",
			Run:  viewField(0, func(c bind.Call, p *game.Position) lua.LValue { return bind.Numbers(c.LState, p.Heaps) }),
		},
		{
			Name: "view.tokens",
			Sig:  "integer",
			Help: "Their sum.",
			Run:  viewField(0, func(_ bind.Call, p *game.Position) lua.LValue { return bind.Number(p.Heaps.Tokens()) }),
		},
		{
			Name: "view.turn",
			Sig:  "1|2",
			Help: "Who moves next.",
			Run:  viewField(game.Turn, func(_ bind.Call, p *game.Position) lua.LValue { return bind.Number(p.Turn) }),
		},
		{
			Name: "view.last",
			Sig:  "Move?",
			Help: "The last move. Reading its player counts as reading turn.",
			Run:  viewField(game.Last, viewLast),
		},
		{
			Name: "view.taken",
			Sig:  "integer[]",
			Help: "The tokens taken so far by each player.",
			Run:  viewField(game.Taken, func(c bind.Call, p *game.Position) lua.LValue { return bind.Numbers(c.LState, p.Taken[:]) }),
		},
		{
			Name: "view.state",
			Sig:  "number|string|nil",
			Help: "What the rules remember.",
			Run:  viewField(0, func(_ bind.Call, p *game.Position) lua.LValue { return bind.Scalar(p.State) }),
		},
		{
			Name: "view:moves",
			Sig:  "(most?: integer): Move[]",
			Help: "The legal moves. For a judge or a formula only.",
			Run: func(c bind.Call) int {
				v := listingView(c)
				return c.Give(convert.MoveList(c.LState, bind.Must(convert.LegalMoves(c, v.Rules, v.Position))(c)))
			},
		},
		{
			Name: "view:can_move",
			Sig:  "(): boolean",
			Help: "Whether there is one. For a judge or a formula only.",
			Run: func(c bind.Call) int {
				v := listingView(c)
				return c.Give(lua.LBool(bind.Must(v.Rules.CanMove(c.Job(), v.Position))(c)))
			},
		},
	},
}

func listingView(c bind.Call) *view {
	v := selfView(c)
	if !v.mayList {
		c.Fail("allow and options decide the moves, so they cannot ask for them")
	}
	return v
}

func viewLast(c bind.Call, p *game.Position) lua.LValue {
	if !p.Moved {
		return lua.LNil
	}
	v, player := selfView(c), bind.Number(3-p.Turn)
	last, meta := convert.MoveTable(c.LState, p.Last(), 0), c.CreateTable(0, 1)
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
