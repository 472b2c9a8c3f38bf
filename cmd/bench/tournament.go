package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"nimlab/builtins/engine/arena"
)

// students are sound scripts, such as a class hands in.
var students = []string{
	"return function(g) return math.max(1, g.tokens % 4) end",
	"return function(g) return math.random(math.min(3, g.tokens)) end",
	"return function(g) return g.tokens <= 3 and g.tokens or 1 end",
	"return function(g) return g:best() end",
	"return function(g) local moves = g:moves() return moves[math.random(#moves)] end",
}

func (b *bench) tournament() {
	b.roundRobin()
	fmt.Println()
	b.timeAll(workload{name: "`verify four 3000`", size: 3000, larger: 30000, ours: program(b.path("nimlab"), "verify", "four")})
}

// roundRobin compares a tournament with the least that its messages could cost.
func (b *bench) roundRobin() {
	const entrants = 30
	class, saved := b.path("class"), b.path("cup.json")
	b.err = os.Mkdir(class, 0o700)
	for i := 0; i < entrants && b.err == nil; i++ { // identical scripts would play only once
		b.err = os.WriteFile(filepath.Join(class, fmt.Sprintf("student%02d.lua", i)), fmt.Appendf(nil, "-- %d\n%s", i, students[i%len(students)]), 0o600)
	}
	b.heading("games", "moves", "tournament", "games a second", "a bare round trip for each move", "times as long (limit 3)")
	for _, games := range []string{"10", "100"} {
		command := []string{b.path("nimlab"), "tournament", class, "--solver", "--seed", "1", "--games", games}
		b.output(append(command, "-o", saved)...)
		text, _ := os.ReadFile(saved) // without it the report is damaged
		report, err := arena.ReadReport(string(text))
		b.err = cmp.Or(b.err, err)
		if b.err != nil {
			return
		}
		moves := 0
		for _, g := range report.Games {
			moves += len(g.Moves)
			b.agree("a sound script's forfeit", strconv.FormatBool(g.Forfeit), "false")
		}
		times, _ := b.race(command, []string{os.Args[0], "ping", strconv.Itoa(moves)})
		b.row(strconv.Itoa(len(report.Games)), strconv.Itoa(moves), seconds(times[0]),
			fmt.Sprintf("%.0f", float64(len(report.Games))/times[0].Seconds()), seconds(times[1]), ratio(times[0], times[1]))
		if *quick {
			return
		}
	}
}
