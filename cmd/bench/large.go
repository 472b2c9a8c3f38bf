package main

import "fmt"

// large times counts and very many heaps, each also at ten times the size. The answers are
// those of Project Euler's problems 488 and 888.
func (b *bench) large() {
	const manyHeaps = "local heaps = {} for i = 1, %%d do heaps[i] = i * 79 end print(nim.new{rules = %q, misere = %t, heaps = heaps}:best().heap)"
	b.heading("work", "nimlab", "at ten times the size", "growth", "seconds")
	for _, w := range []struct {
		name, code string // the code has %d for the size
		size       int
		answer     string
	}{
		{"three different Nim heaps below 10^18, totalled (size: digits)",
			"print(nim.rules('welter'):count(bigint(10)^%d - 1, {heaps = 3, least = 1, sorted = true, total = true, modulo = 1e9}))", 18, "216737278"},
		{"multisets of 1,249 heaps of 4.330300003 up to 12,491,249",
			"print(nim.rules('4.330300003'):count(12491249, {heaps = %d, least = 1, sorted = true, modulo = 912491249}))", 1249, "227429102"},
		{"Wythoff's P-positions to 10^5, from the proof",
			"r = nim.rules('wythoff') r:prove() print(#r:p_positions({%d, 1e15}, {sorted = true}))", 100_000, ""},
		{"the best move among 10^6 heaps of Nim", fmt.Sprintf(manyHeaps, "nim", false), 1_000_000, ""},
		{"the same in Kayles", fmt.Sprintf(manyHeaps, "kayles", false), 1_000_000, ""},
		{"the same in misère Kayles", fmt.Sprintf(manyHeaps, "kayles", true), 1_000_000, ""},
	} {
		times, outputs := b.race(b.nimlab(fmt.Sprintf(w.code, w.size)), b.nimlab(fmt.Sprintf(w.code, 10*w.size)))
		verdict := ""
		if w.answer != "" {
			b.agree(w.name, outputs[0], w.answer)
			verdict = target{must: 1}.atMost(times[0].Seconds())
		}
		b.row(w.name, seconds(times[0]), seconds(times[1]), fmt.Sprintf("%.2g", times[1].Seconds()/times[0].Seconds()), verdict)
	}
}
