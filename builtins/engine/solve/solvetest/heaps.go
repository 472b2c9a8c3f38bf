package solvetest

import "nimlab/builtins/engine/game"

// HeapValues takes the mex over every move of every heap. In misère play, which
// must have no splits, only whether a value is 0 means anything.
func HeapValues(s game.Shape, last int) []int {
	g, stamp := make([]int, last+1), make([]int, 1<<16)
	for n := range g {
		moved := false
		mark := func(value int) { stamp[value], moved = n+1, true }
		for _, k := range s.Amounts {
			if k <= n {
				mark(g[n-k])
			}
		}
		for k, digit := range s.Octal {
			if k == n && digit&1 != 0 || k < n && digit&2 != 0 {
				mark(g[n-k])
			}
			for a, b := 1, n-k-1; digit&4 != 0 && (a < b || a == b && !s.Unequal); a, b = a+1, b-1 {
				stamp[g[a]^g[b]] = n + 1
			}
		}
		for stamp[g[n]] == n+1 || s.Misere && !moved && g[n] == 0 {
			g[n]++
		}
	}
	return g
}

// Octal reads a code that is known to be sound.
func Octal(code string) game.Octal {
	digits, _ := game.ParseOctal(code)
	return digits
}
