package main

import (
	"fmt"
	"strings"
)

// misere times the quotients, and checks them against published figures.
func (b *bench) misere() {
	const kayles = "print(nim.rules{octal = '0.77', misere = true}:outcome{%s})"
	times, _ := b.race(
		b.nimlab(fmt.Sprintf(kayles, "20, 25, 27")), b.nimlab(fmt.Sprintf(kayles, "100, 200, 300")),
		b.nimlab(fmt.Sprintf(kayles, "1e15")+"print(nim.new{octal = '0.77', misere = true, tokens = 1e15}:best().count)"),
	)
	b.heading("misère Kayles", "nimlab")
	for i, name := range []string{"(20, 25, 27)", "(100, 200, 300)", "1e15, with a winning move"} {
		b.row(name, seconds(times[i]))
	}

	const quotient = "q = nim.rules('%s'):quotient(%s) print(q.order .. '/' .. #q.lost, q.period)"
	times, outputs := b.race(b.nimlab(fmt.Sprintf(quotient, "0.644", "")), b.nimlab(fmt.Sprintf(quotient, "0.07", "33")))
	b.agree("the quotient of 0.644", outputs[0], "172/7\t442")
	b.agree("the quotient of 0.07", outputs[1], "638/109\tnil")
	fmt.Println()
	b.heading("misère quotient", "order / lost", "nimlab")
	for i, name := range []string{"0.644, with its period", "0.07 to heap 33"} {
		size, _, _ := strings.Cut(outputs[i], "\t")
		b.row(name, size, seconds(times[i]))
	}
}
