package main

import (
	"strings"
	"testing"
)

// Every command and flag of 0.1.0 must go on working. Add to this list, but never change a line of it.
func TestReleasedCommandLinesStillWork(t *testing.T) {
	const (
		settings = " --seed 1 --memory 500MB --move-time 20s"
		variants = " --misere --moves 1,2"
	)
	folder := t.TempDir()
	write(t, folder+"/script.lua", "print(...)")
	for _, line := range []string{
		"-v", "--version", "-h", "--help", "-e x=1 --execute x=2 -i --interactive" + settings, settings + " script one --two", "script.lua",
		"play naive 1 --second" + variants + settings,
		"watch naive random 3,4" + variants + settings,
		"verify four 2^3 --no-solver --misere=false --moves 1,2,3" + settings,
		"tournament naive four --games 1 --fixed --no-solver --rules nim --heaps 2,3 --format csv -o cup.json --output cup.csv" + variants + settings,
		"tournament naive four --games 0x1 --rules st_wythoff:2,3 --heaps 2,3",
		"replay cup.json 1" + settings,
		"solve 0.77 1e1" + variants + settings, "solve --moves any 3 4", "solve -h",
		"values kayles 5 --format bfile", "values 5 --format json -o values.csv --output values.json" + variants + settings,
		"positions wythoff 5 --sorted --value 1 --format csv -o a.csv --output a.json" + settings, "positions 5" + variants,
		"plot wythoff 5 5 --heat -o a.png --output a.svg" + settings, "plot wythoff 5 --value 1", "plot 5" + variants,
		"new meta" + settings, "new opponent mine", "new rules ours",
		"run" + settings + " script one", "list" + settings, "help" + settings, "help play", "help nim.new", "help four",
	} {
		if r := nimlab(t, folder, "", strings.Fields(line)...); r.status != 0 {
			t.Errorf("nimlab %s: exit status %d: %s", line, r.status, r.err)
		}
	}
}
