package numbers

import (
	"testing"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
	"nimlab/builtins/bind"
)

// bareLua is just enough of a Lua state for builtins that do not fail.
type bareLua struct {
	bind.Lua
	state *lua.LState
}

func (b bareLua) State() *lua.LState       { return b.state }
func (bareLua) Epoch() *uint64             { return new(uint64) }
func (bareLua) Preload(string, lua.LValue) {}

func TestANumberJoinsABigintAsItJoinsAString(t *testing.T) {
	L := lua.NewState()
	L.SetContext(limits.NewJob(t.Context()))
	bind.Install(bareLua{state: L}, Sections, nil)
	for joined, want := range map[string]string{ // what lua5.1 gives with "7" for bigint(7)
		"bigint(7) .. 1/3":       "70.33333333333333",
		"0.1 + 0.2 .. bigint(7)": "0.37",
		"bigint(7) .. 1234567.5": "71234567.5",
		"bigint(7) .. 1/0":       "7inf",
	} {
		testkit.Check(t, L.DoString("return "+joined))
		if got := L.Get(-1).String(); got != want {
			t.Errorf("%s: got %s, want %s", joined, got, want)
		}
	}
}
