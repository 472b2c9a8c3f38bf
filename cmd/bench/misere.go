package main

import (
	"fmt"
	"strings"
	"time"
)

// misere measures quotients beside the search of version 0.1.0, and checks them against published figures.
func (b *bench) misere() {
	const kayles = "print(nim.rules{octal = '0.77', misere = true}:outcome{%s})"
	small := fmt.Sprintf(kayles, "20, 25, 27")
	search := []string{b.released(), "-e", small}
	began := time.Now()
	want := b.output(search...)
	searched := time.Since(began)

	times, outputs := b.race(
		b.nimlab(small), b.nimlab(fmt.Sprintf(kayles, "100, 200, 300")),
		b.nimlab(fmt.Sprintf(kayles, "1e15")+"print(nim.new{octal = '0.77', misere = true, tokens = 1e15}:best().count)"),
	)
	b.agree("misère Kayles (20, 25, 27)", outputs[0], want)
	heading("misère Kayles", "nimlab", "baseline", "its time", "ratio", "must")
	row("(20, 25, 27)", seconds(times[0]), "the search of 0.1.0", seconds(searched), fmt.Sprintf("%.0f", searched.Seconds()/times[0].Seconds()), "1000")
	for i, name := range []string{"(100, 200, 300)", "1e15, with a winning move"} {
		row(name, seconds(times[i+1]), "nimlab at (20, 25, 27)", seconds(times[0]), ratio(times[0], times[i+1]), "at once")
	}

	const quotient = "q = nim.rules('%s'):quotient(%s) print(q.order .. '/' .. #q.lost, q.period)"
	times, outputs = b.race(b.nimlab(fmt.Sprintf(quotient, "0.644", "")), b.nimlab(fmt.Sprintf(quotient, "0.07", "33")))
	b.agree("the quotient of 0.644", outputs[0], "172/7\t442")
	b.agree("the quotient of 0.07", outputs[1], "638/109\tnil")
	fmt.Println()
	heading("misère quotient", "order / lost", "nimlab")
	for i, name := range []string{"0.644, with its period", "0.07 to heap 33"} {
		size, _, _ := strings.Cut(outputs[i], "\t")
		row(name, size, seconds(times[i]))
	}
}
