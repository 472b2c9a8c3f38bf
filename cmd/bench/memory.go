package main

import (
	"fmt"
	"strconv"
	"strings"
)

// held runs Lua that leaves rules in r, and returns the bytes that stay in use.
func (b *bench) held(code string) float64 {
	const count = " collectgarbage() collectgarbage() print(collectgarbage('count') * 1024) "
	lines := strings.Split(b.output(b.nimlab(count+code+count)...), "\n")
	before, _ := strconv.ParseFloat(lines[0], 64) // after a failure b.err is set
	after, _ := strconv.ParseFloat(lines[len(lines)-1], 64)
	return after - before
}

// memory measures what the solver's tables hold on to.
func (b *bench) memory() {
	const wythoff = "r = nim.rules{heaps = {1, 1}, moves = 'any', rays = {{1, 1}}} "
	b.heading("table", "size", "memory", "bytes each", "limit")
	for _, c := range []struct {
		name, code, unit string
		count            float64
		limit            string
	}{
		{"values of 0.161", "r = nim.rules('0.161') r:grundy(1e7)", "heaps", 1e7, "4, besides bitsets"},
		{"Wythoff's values", wythoff + "r:grundy{4000, 4000}", "cells", 4001 * 4001, "4, besides bitsets"},
		{
			"a search of three heaps, misère", // it goes through every ascending triple
			"r = nim.rules{moves = {1}, misere = true, from = 'largest'} r:p_positions{150, 150, 150}", "positions", 151 * 152 * 153 / 6, "64",
		},
		{"a search of a game with cycles", "n = 1e6 " + ring, "positions", 1e6, "linear"},
		{"a search of a game with cycles", "n = 1e7 " + ring, "positions", 1e7, "linear"},
		{"a game for points, with `left` and `right`", "n = 1e6 " + sidesForPoints, "positions", 1e6, "linear"},
		{"a game for points, with `left` and `right`", "n = 1e7 " + sidesForPoints, "positions", 1e7, "linear"},
		{"Maharaja's P-positions", "r = nim.rules(\"maharaja\") r:outcome{1e6, 1e6}", "rows", 1e6, "linear"},
		{"Maharaja's P-positions", "r = nim.rules(\"maharaja\") r:outcome{1e7, 1e7}", "rows", 1e7, "linear"},
	} {
		bytes := b.held(c.code)
		b.row(c.name, fmt.Sprintf("%.0f %s", c.count, c.unit), fmt.Sprintf("%.0f MB", bytes/1e6), fmt.Sprintf("%.1f", bytes/c.count), c.limit)
	}
}
