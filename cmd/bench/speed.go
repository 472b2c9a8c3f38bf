package main

import (
	"fmt"
	"os"
)

// summary prints what octal_sparse.c does.
const summary = `local t, most, first, sum = r:values(n), 0, 0, 0
for heap = 1, n do sum = sum + t[heap] if t[heap] > most then most, first = t[heap], heap end end
print("max=" .. most .. " first=" .. first .. " sum=" .. sum)`

// octal is a question about the rules r of a code, beside the time that the baseline takes for their values.
func (b *bench) octal(name, code, question string, size, larger int, t target) workload {
	rules := "r = nim.rules('" + code + "') "
	return workload{
		name: name, size: size, larger: larger, slow: true, target: t,
		ours: b.running(rules + question), check: b.running(rules + summary), baseline: program(b.path("octal_sparse"), code),
	}
}

// speed times the built-in shapes of rules beside programs written for one game each.
func (b *bench) speed() {
	values := func(code string) workload {
		return b.octal("values of "+code+" to heap 10^6", code, "r:grundy(n)", 1e6, 1e7, target{1, 3})
	}
	// The periods and preperiods are from Tomasz Czajka's tables. The size is the heaps that Guy and Smith's test needs.
	period := func(code string, length, preperiod int) workload {
		question := fmt.Sprintf("p, first = r:period(10 * n) assert(p == %d and first == %d)", length, preperiod)
		return b.octal("proved period of "+code, code, question, 2*preperiod+2*length+len(code)-3, 0, target{0.5, 1})
	}
	b.timeAll(values("0.161"), values("0.6"), values("grundy"), period("0.16", 149459, 105351), period("0.56", 144, 326640), period("0.127", 4, 46578),
		workload{
			name: "Wythoff's values to (4000, 4000)", size: 4000, larger: 12650, slow: true, target: target{1, 3},
			ours: b.running("print(nim.rules{heaps = {1, 1}, moves = 'any', rays = {{1, 1}}}:grundy{n, n})"), baseline: program(b.path("wythoff_values")),
		}, workload{
			name: "misère Kayles to heap 42", size: 42, larger: 55, slow: true, target: target{10, 50},
			ours: b.running(`lost = nim.rules{octal = '0.77', misere = true}:p_positions(n)
				for i, p in ipairs(lost) do lost[i] = p[1] end print(table.concat(lost, ' '))`),
			baseline: program("lua5.1", baselinePath("misere_kayles.lua")),
		}, workload{
			name: "`fusc(bigint(3)^400000)`", size: 400_000, larger: 4_000_000, slow: true, target: target{10, 30},
			ours: b.running(fmt.Sprintf("print(fusc(bigint(3)^n) %% %d)", modulus)), baseline: program(os.Args[0], "fusc"),
		}, workload{
			name: "`nimlab -e x=1`", target: target{0.1, 1.0 / 3}, ours: always(b.nimlab("x=1")...), baseline: always("lua5.1", "-e", "x=1"),
		})
}

// misere times the quotients, and checks them against published figures.
func (b *bench) misere() {
	const kayles = "r = nim.rules{octal = '0.77', misere = true} "
	const report = " print(q.order .. '/' .. #q.lost, q.period)"
	b.timeAll(
		workload{name: "misère Kayles (20, 25, 27)", ours: b.running(kayles + "r:outcome{20, 25, 27}")},
		workload{name: "misère Kayles (100, 200, 300)", ours: b.running(kayles + "r:outcome{100, 200, 300}")},
		workload{name: "misère Kayles at 10^15, with a winning move", ours: b.running(kayles + "nim.new{rules = r, tokens = 1e15}:best()")},
		workload{name: "the quotient of 0.644, with its period", ours: b.running("q = nim.rules('0.644'):quotient()" + report), answer: published(0, "172/7\t442")},
		workload{name: "the quotient of 0.07 to heap 33", ours: b.running("q = nim.rules('0.07'):quotient(33)" + report), answer: published(0, "638/109\tnil")})
}

// large times counts and very many heaps. The answers are those of Project Euler's problems 488 and 888.
func (b *bench) large() {
	manyHeaps := func(name, rules string) workload {
		code := "local heaps = {} for i = 1, n do heaps[i] = i * 79 end nim.new{heaps = heaps, " + rules + "}:best()"
		return workload{name: "the best move among 10^6 heaps of " + name, size: 1e6, larger: 1e7, ours: b.running(code)}
	}
	b.timeAll(workload{
		name: "the total of three different Nim heaps of 18 digits", size: 18, larger: 180, target: target{must: 1}, answer: published(18, "216737278"),
		ours: b.running("print(nim.rules('welter'):count(bigint(10)^n - 1, {heaps = 3, least = 1, sorted = true, total = true, modulo = 1e9}))"),
	}, workload{
		name: "lost multisets of 1,249 heaps of 4.330300003", size: 1249, larger: 12490, target: target{must: 1}, answer: published(1249, "227429102"),
		ours: b.running("print(nim.rules('4.330300003'):count(12491249, {heaps = n, least = 1, sorted = true, modulo = 912491249}))"),
	}, workload{
		name: "Wythoff's P-positions to 10^5, from the proof", size: 1e5, larger: 1e6,
		ours: b.running("r = nim.rules('wythoff') r:prove() r:p_positions({n, 1e15}, {sorted = true})"),
	}, manyHeaps("Nim", "rules = 'nim'"), manyHeaps("Kayles", "rules = 'kayles'"), manyHeaps("misère Kayles", "rules = 'kayles', misere = true"))
}
