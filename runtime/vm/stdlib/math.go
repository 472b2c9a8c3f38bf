package stdlib

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"nimlab/runtime/vm/core"
	"nimlab/runtime/vm/fault"
)

var mathLibrary = functions{
	{"abs", unary(math.Abs)}, {"ceil", unary(math.Ceil)}, {"floor", unary(math.Floor)},
	{"sqrt", unary(math.Sqrt)}, {"exp", unary(math.Exp)},
	{"log10", unary(func(x float64) float64 { return logarithm(x, 10) })},
	{"sin", unary(math.Sin)}, {"cos", unary(math.Cos)}, {"tan", unary(math.Tan)},
	{"asin", unary(math.Asin)}, {"acos", unary(math.Acos)}, {"atan", unary(math.Atan)},
	{"sinh", unary(math.Sinh)}, {"cosh", unary(math.Cosh)}, {"tanh", unary(math.Tanh)},
	{"deg", unary(func(x float64) float64 { return x / (math.Pi / 180) })},
	{"rad", unary(func(x float64) float64 { return x * (math.Pi / 180) })},
	{"atan2", binary(math.Atan2)}, {"fmod", binary(math.Mod)}, {"mod", binary(math.Mod)}, {"pow", binary(math.Pow)},
	{"ldexp", func(a args) int { return a.Give(lua.LNumber(math.Ldexp(a.number(1), a.int(2)))) }},
	{"frexp", func(a args) int {
		fraction, exponent := math.Frexp(a.number(1))
		return a.Give(lua.LNumber(fraction), lua.LNumber(exponent))
	}},
	{"log", mathLog},
	{"max", extreme(func(x, best float64) bool { return x > best })},
	{"min", extreme(func(x, best float64) bool { return x < best })},
	{"modf", mathModf},
	{"random", mathRandom},
	{"randomseed", func(a args) int {
		a.vm.Seed(uint64(a.int(1)))
		return 0
	}},
	{"tointeger", func(a args) int {
		if n, ok := a.any(1).(lua.LNumber); ok && n == lua.LNumber(int64(n)) {
			return a.Give(n)
		}
		return a.Give(lua.LNil)
	}},
}

func openMath(vm *core.VM) {
	t := newModule(vm, "math", mathLibrary)
	t.RawSetString("pi", lua.LNumber(math.Pi))
	t.RawSetString("huge", lua.LNumber(math.Inf(1)))
}

func unary(f func(float64) float64) func(args) int {
	return func(a args) int { return a.giveNumber(f(a.number(1))) }
}

func binary(f func(x, y float64) float64) func(args) int {
	return func(a args) int { return a.giveNumber(f(a.number(1), a.number(2))) }
}

func extreme(beats func(x, best float64) bool) func(args) int {
	return func(a args) int {
		best := a.number(1)
		for i := 2; i <= a.GetTop(); i++ {
			if x := a.number(i); beats(x, best) {
				best = x
			}
		}
		return a.giveNumber(best)
	}
}

// logarithm is exact at the powers of base, so that math.floor of it counts digits.
func logarithm(x, base float64) float64 {
	result := math.Log(x) / math.Log(base)
	if whole := math.Round(result); math.Pow(base, whole) == x {
		return whole
	}
	return result
}

func mathLog(a args) int {
	if a.Get(2) == lua.LNil {
		return a.Give(lua.LNumber(math.Log(a.number(1))))
	}
	return a.Give(lua.LNumber(logarithm(a.number(1), a.number(2))))
}

func mathModf(a args) int {
	whole, fraction := math.Modf(a.number(1))
	if math.IsInf(whole, 0) {
		fraction = math.Copysign(0, whole)
	}
	return a.Give(lua.LNumber(whole), lua.LNumber(fraction))
}

func mathRandom(a args) int {
	random, err := a.vm.Random()
	fault.Check(err)
	low, high := 1, 0
	switch a.GetTop() {
	case 0:
		return a.giveNumber(random.Float64())
	case 1:
		high = a.int(1)
	case 2:
		low, high = a.int(1), a.int(2)
	default:
		fault.Fail("wrong number of arguments")
	}
	if low > high {
		a.bad(a.GetTop(), "interval is empty")
	}
	return a.giveNumber(float64(low + random.IntN(high-low+1)))
}
