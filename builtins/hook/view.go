package hook

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/text"
	"nimlab/builtins/bind"
	"nimlab/builtins/convert"
	"nimlab/builtins/engine/game"
)

// A view is the g of a hook. It notes what is read, so that the solver can key on it.
type view struct {
	*game.View // nil once the hook has returned
	// mayList says that the hook may list moves: it is not itself asked for them.
	mayList bool
	hook    luaHook
}

func selfView(c bind.Call) *view {
	v := bind.Self[*view](c, "a hook's game")
	if v.View == nil {
		c.Fail("a hook's game cannot be used after the hook has returned")
	}
	return v
}

func viewField(read func(bind.Call, *view) lua.LValue) func(bind.Call) int {
	return func(c bind.Call) int { return c.Give(read(c, selfView(c))) }
}

func takenIn(v *game.View) [2]int {
	return [2]int{v.Read(game.TakenByFirst), v.Read(game.TakenBySecond)}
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
	About:     "The hooks judge, allow, options, points, formula and board get a game with these members only. The solver is exact for whatever they read.",
	Advice:    "this is the game, and its number of tokens is g.tokens",
	Operators: []bind.Builtin{{Name: "__tostring", Run: func(c bind.Call) int { return c.Give(lua.LString("game: " + selfView(c).Position.Phrase())) }}},
	Builtins: []bind.Builtin{
		{
			Name: "view.heaps",
			Sig:  "integer[]",
			Help: "The heaps.",
			Run:  viewField(func(c bind.Call, v *view) lua.LValue { return bind.Numbers(c.LState, v.Position.Heaps) }),
		},
		{
			Name: "view.tokens",
			Sig:  "integer",
			Help: "Their sum.",
			Run:  viewField(func(_ bind.Call, v *view) lua.LValue { return bind.Number(v.Position.Heaps.Tokens()) }),
		},
		{
			Name: "view.turn",
			Sig:  "1|2",
			Help: "Who moves next.",
			Run:  viewField(func(_ bind.Call, v *view) lua.LValue { return bind.Number(v.Read(game.TurnField)) }),
		},
		{
			Name: "view.last",
			Sig:  "Move?",
			Help: "The last move. Reading its player counts as reading turn.",
			Run:  viewField(viewLast),
		},
		{
			Name: "view.taken",
			Sig:  "integer[]",
			Help: "The tokens taken so far by each player.",
			Run:  viewField(func(c bind.Call, v *view) lua.LValue { return bind.Numbers(c.LState, new(takenIn(v.View))[:]) }),
		},
		{
			Name: "view.state",
			Sig:  "number|string|nil",
			Help: "What the rules remember.",
			Run:  viewField(func(_ bind.Call, v *view) lua.LValue { return bind.Scalar(v.Position.State) }),
		},
		{
			Name: "view:moves",
			Sig:  "(most?: integer): Move[]",
			Help: "The legal moves. For judge, formula and board only.",
			Run: func(c bind.Call) int {
				v := listingView(c)
				return c.Give(bind.ListOf(c.LState, bind.Must(convert.LegalMoves(c, v.Rules, v.Position))(c), v.hook.moveTable))
			},
		},
		{
			Name: "view:can_move",
			Sig:  "(): boolean",
			Help: "Whether there is one. For judge, formula and board only.",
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

// viewLast makes the table of the last move. A field that needs more than the last move, as its
// player does, is left to the metatable, so that it counts only if it is read. But pairs knows no
// metatable, so a hook that may use it on the move is given all.
func viewLast(c bind.Call, v *view) lua.LValue {
	if v.Read(game.MovedField) == 0 {
		return lua.LNil
	}
	h, last := v.hook, c.CreateTable(0, 6)
	mayReadPlayer := h.reads()&game.Turn != 0
	mayTraverse := mayReadPlayer && slices.ContainsFunc([]string{"pairs", "next", "rawget"}, h.outside.CanCall)
	for _, field := range game.LastFields {
		if field.Needs() == game.Last || mayTraverse {
			last.RawSetString(field.Name(), v.number(field))
		}
	}
	last.RawSetString("to", bind.Numbers(c.LState, v.Position.Heaps))
	last.RawSetString("state", bind.Scalar(v.Position.Last().State))
	if !mayReadPlayer { // which spares a metatable of its own
		last.Metatable = h.moveMetatable
		return last
	}
	last.Metatable = h.indexedBy(func(name lua.LValue) lua.LValue {
		i := slices.IndexFunc(game.LastFields, func(field game.Field) bool { return name == lua.LString(field.Name()) })
		switch {
		case i < 0:
			return h.absentField(name)
		case v.View == nil:
			return lua.LNil
		}
		return v.number(game.LastFields[i])
	})
	return last
}

func (v *view) number(field game.Field) lua.LValue {
	if n := v.Read(field); n != 0 || !field.IsOptional() {
		return bind.Number(n)
	}
	return lua.LNil
}

// moveTable makes the table of a move that is not yet made, for a hook.
func (rt *Runtime) moveTable(m game.Move) lua.LValue {
	move := convert.MoveTable(rt.binder.Lua.State(), m, 0)
	move.Metatable = rt.moveMetatable
	return move
}

// indexedBy makes a metatable that gives the fields that a table lacks.
func (rt *Runtime) indexedBy(field func(name lua.LValue) lua.LValue) *lua.LTable {
	L := rt.binder.Lua.State()
	meta := L.CreateTable(0, 1)
	meta.RawSetString("__index", L.NewFunction(func(L *lua.LState) int {
		L.Push(field(L.Get(2)))
		return 1
	}))
	return meta
}

// absentField gives nil for a field that some moves have, and raises an error for any other.
func (rt *Runtime) absentField(name lua.LValue) lua.LValue {
	fields := slices.Sorted(maps.Keys(moveRecord.Fields))
	switch {
	case name == lua.LString("player"):
		rt.binder.Lua.Raise(errors.New("a move has no player until it is made; that will be g.turn"))
	case !slices.Contains(fields, name.String()):
		rt.binder.Lua.Raise(fmt.Errorf("a move has no field %s%s", bind.Show(name), text.SuggestOrList(name.String(), fields)))
	}
	return lua.LNil
}
