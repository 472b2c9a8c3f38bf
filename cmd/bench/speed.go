package main

import (
	"fmt"
	"os"
	"strconv"
	"time"
)

// A workload is some work at a size, for nimlab and for its baseline.
type workload struct {
	name         string
	size, larger int    // larger is about ten times the work, or 0
	code         string // Lua, with %d for the size
	baseline     func(size int) []string
	// check, if set, is Lua that prints what the baseline does. It is not timed.
	check  string
	alone  bool // at the larger size the baseline would take too long
	target      // for the baseline's time over nimlab's
}

// summary prints what octal_sparse does.
const summary = `local t, most, first, sum = r:values(%d), 0, 0, 0
for n = 1, #t do sum = sum + t[n] if t[n] > most then most, first = t[n], n end end
print("max=" .. most .. " first=" .. first .. " sum=" .. sum)`

// program returns a baseline that takes the size as its last argument.
func program(command ...string) func(int) []string {
	return func(size int) []string { return append(command[:len(command):len(command)], strconv.Itoa(size)) }
}

func (b *bench) workloads() (list []workload) {
	for _, code := range []string{"0.161", "0.6", "grundy"} {
		rules := "r = nim.rules('" + code + "') "
		list = append(list, workload{
			name: "values of " + code + " to heap 10^6", size: 1e6, larger: 1e7, code: rules + "print(r:grundy(%d))",
			baseline: program(b.path("octal_sparse"), code), check: rules + summary, target: target{1, 3},
		})
	}
	// The periods and preperiods are from Tomasz Czajka's tables. Guy and Smith's test needs these heaps.
	for _, known := range []struct {
		code              string
		period, preperiod int
	}{{"0.16", 149459, 105351}, {"0.56", 144, 326640}, {"0.127", 4, 46578}} {
		rules := "r = nim.rules('" + known.code + "') "
		list = append(list, workload{
			name: "proved period of " + known.code, size: 2*known.preperiod + 2*known.period + len(known.code) - 3,
			code:     rules + fmt.Sprintf("p, first = r:period(10 * %%d) assert(p == %d and first == %d)", known.period, known.preperiod),
			baseline: program(b.path("octal_sparse"), known.code), check: rules + summary, target: target{0.5, 1},
		})
	}
	return append(list, workload{
		name: "Wythoff's values to (4000, 4000)", size: 4000, larger: 12650, baseline: program(b.path("wythoff_values")), target: target{1, 3},
		code: "n = %d print(nim.rules{heaps = {1, 1}, moves = 'any', rays = {{1, 1}}}:grundy{n, n})",
	}, workload{
		name: "misère Kayles to heap 42", size: 42, larger: 55, baseline: program("lua5.1", baselinePath("misere_kayles.lua")), target: target{10, 50},
		code: `lost = nim.rules{octal = '0.77', misere = true}:p_positions(%d)
			for i, p in ipairs(lost) do lost[i] = p[1] end print(table.concat(lost, ' '))`,
	}, workload{
		name: "`fusc(bigint(3)^400000)`", size: 400_000, larger: 4_000_000, baseline: program(os.Args[0], "fusc"), alone: true, target: target{10, 30},
		code: "print(fusc(bigint(3)^%d) %% " + strconv.Itoa(modulus) + ")",
	}, workload{
		name: "`nimlab -e x=1`", size: 1, code: "x=%d", target: target{0.1, 1.0 / 3},
		baseline: func(int) []string { return []string{"lua5.1", "-e", "x=1"} },
	})
}

// speed times the built-in shapes of rules beside programs written for one game each.
func (b *bench) speed() {
	b.heading("work", "nimlab", "baseline", "times faster", "target", "10 times the size: growth", "and times faster")
	for _, w := range b.workloads() {
		times := b.compare(w, w.size)
		growth, fasterThen := "", ""
		switch {
		case w.larger == 0 || *quick:
		case w.alone || !*full:
			larger, _ := b.race(b.nimlab(fmt.Sprintf(w.code, w.larger)))
			growth = ratio(larger[0], times[0])
		default:
			larger := b.compare(w, w.larger)
			growth, fasterThen = ratio(larger[0], times[0]), ratio(larger[1], larger[0])
		}
		b.row(w.name, seconds(times[0]), seconds(times[1]), ratio(times[1], times[0]), w.atLeast(over(times[1], times[0])), growth, fasterThen)
	}
}

// compare times nimlab and the baseline, and checks that they agree.
func (b *bench) compare(w workload, size int) []time.Duration {
	times, outputs := b.race(b.nimlab(fmt.Sprintf(w.code, size)), w.baseline(size))
	if w.check != "" {
		outputs[0] = b.output(b.nimlab(fmt.Sprintf(w.check, size))...)
	}
	b.agree(w.name, outputs[0], outputs[1])
	return times
}
