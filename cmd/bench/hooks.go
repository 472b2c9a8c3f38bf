package main

import "fmt"

// hooks shows how much faster the rules of version 0.1.0 have become, without a
// change to their text. The copies in baselines are that text.
func (b *bench) hooks() {
	heading("rules written for 0.1.0", "nimlab", "0.1.0", "times faster", "target")
	for _, work := range []struct{ name, file, code string }{
		{"no_repeat's P-positions to 100,000", "no_repeat.lua", `
			local lost, sum = r:p_positions(100000), 0
			for _, position in ipairs(lost) do sum = sum + position[1] end
			print(#lost, sum)`},
		{"e_wythoff's value at (50, 100)", "e_wythoff.lua", "print(r:grundy{50, 100})"},
	} {
		code := fmt.Sprintf("local r = nim.rules(%q) %s", baselinePath(work.file), work.code)
		times, outputs := b.race(b.nimlab(code), []string{b.released(), "-e", code})
		b.agree(work.name, outputs[0], outputs[1])
		if b.err != nil {
			return
		}
		row(work.name, seconds(times[0]), seconds(times[1]), ratio(times[1], times[0]), target{10, 30}.atLeast(over(times[1], times[0])))
	}
}
