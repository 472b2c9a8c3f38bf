package main

import "strings"

func (b *bench) lua() {
	heading("Lua", "time over stock gopher-lua's")
	for line := range strings.Lines(b.output("go", "test", "./runtime/vm", "-run", "^$", "-bench", ".", "-benchtime", "5s")) {
		if fields := strings.Fields(line); len(fields) == 6 && fields[5] == "x-stock" {
			name, _, _ := strings.Cut(strings.TrimPrefix(fields[0], "Benchmark"), "-")
			row(name, fields[4])
		}
	}
}
