package thread

import (
	"math"
	"testing"

	"nimlab/builtins/base/testkit"

	lua "github.com/yuin/gopher-lua"
)

func TestModuloIsGopherLuas(t *testing.T) {
	L := lua.NewState()
	testkit.Check(t, L.DoString("function mod(x, y) return x % y end"))
	values := []float64{math.NaN()}
	for _, x := range []float64{0, 0.5, 1, 2, 3, 7, 1e9 + 7, 1<<32 + 1, 1<<53 - 1, 1 << 53, 1 << 63, 1 << 64, 1e300, math.Inf(1)} {
		values = append(values, x, -x)
	}
	for _, x := range values {
		for _, y := range values {
			testkit.Check(t, L.CallByParam(lua.P{Fn: L.GetGlobal("mod"), NRet: 1}, lua.LNumber(x), lua.LNumber(y)))
			got, want := Modulo(x, y), float64(L.CheckNumber(-1))
			L.Pop(1)
			if got != want && !(math.IsNaN(got) && math.IsNaN(want)) {
				t.Errorf("%v %% %v: got %v, want %v", x, y, got, want)
			}
		}
	}
}
