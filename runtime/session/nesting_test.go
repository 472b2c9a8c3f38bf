package session

import (
	"strings"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/runtime/vm"
)

// Reading by tokens must stop at the very line at which compiling after every line would.
func TestReadWhileOpenStopsWhereTheCompilerDoes(t *testing.T) {
	for _, statement := range []string{
		"t = {\n1,\n{2,\n3},\n}",
		"function f()\nif x then\nreturn '}'\nelseif y then -- end\nelse\nend\nend",
		"for i = 1, 2 do\nrepeat\nx = t[\n1]\nuntil x\nend",
		"repeat\nf()\nuntil\nx",
		"s = [==[\n]] end )\n\n]==] .. [[\n\"\n]]",
		"f( --[[\n)\n]] 1\n)",
		"x = 1 +\n\n-- a comment\n2 ..\n3",
		"t = {\n\u00a01,\n2}",
		"do\nf(1\nend",     // a bracket is missing
		"t = {\n1,\n'two}", // a quote is missing
	} {
		lines := strings.Split(statement+"\nprint('next')\nprint('last')", "\n")
		want := 1
		for ; ; want++ {
			_, err := compile(limits.NewJob(t.Context()), vm.Source{Name: "stdin", Text: strings.Join(lines[:want], "\n")})
			if !isIncomplete(err) {
				break
			}
		}
		got := 1
		readWhileOpen(lines[0], func() (string, bool) {
			if got == len(lines) {
				return "", false
			}
			got++
			return lines[got-1], true
		})
		if got != want || want != len(lines)-2 {
			t.Errorf("%q: read %d lines, and the compiler needs %d", statement, got, want)
		}
	}
}
