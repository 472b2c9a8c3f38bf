package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"
)

// A command gives the words that start a program on work of some size.
type command func(size int) []string

// program returns a command that takes the size as its last argument.
func program(words ...string) command {
	return func(size int) []string { return append(slices.Clone(words), strconv.Itoa(size)) }
}

// always returns a command for work that has one size only.
func always(words ...string) command { return func(int) []string { return words } }

// running returns a command that has nimlab run some Lua, in which the global n is the size.
func (b *bench) running(code string) command {
	return func(size int) []string { return b.nimlab(fmt.Sprintf("n = %d %s", size, code)) }
}

// A workload is some work for nimlab, and perhaps for a program that was written for it alone.
type workload struct {
	name           string
	size, larger   int // larger is about ten times the work, or 0
	ours, baseline command
	// slow says that the baseline takes minutes at the larger size.
	slow bool
	// target is for the baseline's time over nimlab's or, with no baseline, for one second over it.
	target
	// growth is the target, where there is no baseline, for nimlab's time at the larger size over that at the usual one.
	growth target

	// answer gives what nimlab must print, if that is not what the baseline does. It may give "" for anything.
	answer func(size int) string
	// check, if set, is run in place of ours for the answer. It is not timed.
	check command
	// digest, if set, reduces what nimlab prints to the answer.
	digest func(printed string) string
	// tolerance is by how much two answers that come from chance may differ.
	tolerance float64
}

// published returns the answer of a workload that is known at one size only.
func published(size int, answer string) func(int) string {
	return func(asked int) string {
		if asked != size {
			return ""
		}
		return answer
	}
}

// timeAll prints a table of workloads.
func (b *bench) timeAll(workloads ...workload) {
	b.heading("work", "nimlab", "baseline", "times faster", "target", "ten times the work: growth", "and times faster", "target there")
	for _, w := range workloads {
		ours, theirs := b.time(w, w.size)
		var growth, fasterThen, verdictThen string
		if w.larger != 0 && !*quick {
			if w.slow && !*full {
				w.baseline = nil
			}
			oursThen, theirsThen := b.time(w, w.larger)
			growth, fasterThen = ratio(oursThen, ours), ratio(theirsThen, oursThen)
			verdictThen = w.growth.atMost(over(oursThen, ours))
			if w.baseline != nil {
				verdictThen = w.atLeast(over(theirsThen, oursThen))
			}
		}
		b.row(w.name, seconds(ours), seconds(theirs), ratio(theirs, ours), w.atLeast(over(cmp.Or(theirs, time.Second), ours)), growth, fasterThen, verdictThen)
	}
}

// time runs a workload beside its baseline, if it has one, and checks its answer.
func (b *bench) time(w workload, size int) (ours, theirs time.Duration) {
	commands := [][]string{w.ours(size)}
	if w.baseline != nil {
		commands = append(commands, w.baseline(size))
	}
	times, outputs := b.race(commands...)
	times, outputs = append(times, 0), append(outputs, "")
	got, want := outputs[0], outputs[1]
	if w.answer != nil {
		want = w.answer(size)
	}
	if want == "" && w.baseline == nil {
		return times[0], 0
	}
	if w.check != nil {
		got = b.output(w.check(size)...)
	}
	if w.digest != nil {
		got = w.digest(got)
	}
	if !within(w.tolerance, got, want) {
		b.agree(w.name, got, want)
	}
	return times[0], times[1]
}

// within reports whether two texts are numbers that differ by less than a tolerance.
func within(tolerance float64, first, second string) bool {
	x, errX := strconv.ParseFloat(first, 64)
	y, errY := strconv.ParseFloat(second, 64)
	return errX == nil && errY == nil && math.Abs(x-y) < tolerance
}
