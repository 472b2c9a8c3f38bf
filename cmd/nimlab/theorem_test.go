package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// exports has a Lua expression for a proof of each kind that can be written.
var exports = map[string]string{
	"plain":   `nim.rules("wythoff"):prove()`,
	"misere":  `nim.rules("a_wythoff:2"):with{misere = true}:prove()`,
	"value":   `nim.rules("r_wythoff"):prove{value = 2}`,
	"options": `nim.rules{heaps = {1, 1}, options = function(g, emit) for _, n in ipairs(g.heaps) do for k = 0, n - 1 do emit(k, n - 1 - k) end end end}:prove()`,
	"last":    `nim.rules("fibonacci"):prove()`,
	"judge":   `nim.rules("even_wins"):prove()`,
	"bits":    `nim.rules("bridge:powers"):prove()`,
	"table":   `nim.rules("moore"):with{heaps = {1, 1, 1, 1}, name = "a\\b & $c_{李}%"}:prove()`,
	"empty":   `nim.rules{moves = {}, misere = true}:prove()`,
	"large":   `nim.rules{moves = {1}, valid = function(n) return n ~= 3e9 end}:prove{claim = function(n) return (n % 2 == 0) == (n < 3e9) end}`,
}

func export(t *testing.T, code string) (folder string) {
	t.Helper()
	folder = t.TempDir()
	if r := nimlab(t, folder, code); r.status != 0 {
		t.Fatalf("%s: %s", code, r.err)
	}
	return folder
}

func TestTheoremsCompileAsLaTeX(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("pdflatex"); testing.Short() || err != nil && os.Getenv("NIMLAB_NEED_LATEX") == "" {
		t.Skip("it needs pdflatex")
	}
	for _, proof := range []string{exports["table"], `nim.rules("a_wythoff:3"):prove()`} {
		command := exec.CommandContext(t.Context(), "pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-draftmode", "theorem.tex")
		command.Dir = export(t, proof+`:save("theorem.tex")`)
		if out, err := command.CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%s", proof, err, out)
		}
	}
}

// TestWalnutConfirmsEachExport needs NIMLAB_WALNUT to be Walnut's folder, and NIMLAB_WALNUT_CLASSES its class path.
func TestWalnutConfirmsEachExport(t *testing.T) {
	home := os.Getenv("NIMLAB_WALNUT")
	if home == "" {
		t.Skip("it needs Walnut")
	}
	ask := func(code string) (verdicts string, checks int) {
		folder, work := export(t, code), t.TempDir()
		for _, part := range []string{"Custom Bases", "Automata Library", "Result", "Word Automata Library"} {
			if err := os.CopyFS(filepath.Join(work, part), os.DirFS(filepath.Join(home, part))); err != nil && !os.IsNotExist(err) {
				t.Fatal(err)
			}
		}
		automata, _ := filepath.Glob(filepath.Join(folder, "*.txt"))
		for _, file := range automata {
			part := map[bool]string{true: "Custom Bases", false: "Automata Library"}[strings.HasPrefix(filepath.Base(file), "msd_")]
			write(t, filepath.Join(work, part, filepath.Base(file)), read(t, file))
		}
		commands := read(t, filepath.Join(folder, "game.walnut"))
		command := exec.CommandContext(t.Context(), "java", "-cp", os.Getenv("NIMLAB_WALNUT_CLASSES"), "Main.Prover")
		command.Dir, command.Stdin = work, strings.NewReader(commands)
		out, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return strings.Join(regexp.MustCompile("TRUE|FALSE").FindAllString(string(out), -1), ""), strings.Count(commands, "eval ")
	}
	for name, proof := range exports {
		if verdicts, checks := ask(proof + `:save("game.walnut")`); verdicts != strings.Repeat("TRUE", checks) {
			t.Errorf("%s: got %s for %d checks", name, verdicts, checks)
		}
	}
	for _, rules := range []string{`nim.rules("wythoff")`, `nim.rules{heaps = {1, 1}, misere = true}`, `nim.rules("bridge:powers")`} {
		if verdicts, _ := ask(`nim.set(function(x, y) return x == y end):save("game.walnut", ` + rules + ")"); verdicts != "TRUEFALSE" {
			t.Errorf("a false claim about %s: got %s", rules, verdicts)
		}
	}
}
