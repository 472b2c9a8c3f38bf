package main

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"nimlab/builtins/base/testkit"
)

// Every bundled rule either solves a number of heaps, by its formula just as by
// search, or says that it is not meant for that number.
func TestBundledRulesOnEveryNumberOfHeaps(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	const script = `
for name in (%q):gmatch("%%S+") do
  for _, heaps in ipairs{{9}, {3, 5}, {23, 15}, {1, 2, 4}, {1, 2, 3, 4}} do
    local ok, problem = pcall(function()
      local r = nim.rules(name)
      local g = nim.new{rules = r, heaps = heaps}
      assert(g:outcome() == r:with{formula = false}:outcome(heaps), "the formula and the search differ")
      assert(g.over or g:legal(g:best()), "the best move is illegal")
    end)
    print(name, #heaps, ok and "solved" or problem)
  end
end`
	files, _ := filepath.Glob(filepath.Join(top, "scripts", "rules", "*.lua"))
	var names []string
	for _, file := range files {
		if name := strings.TrimSuffix(filepath.Base(file), ".lua"); name != "poker_nim" { // whose reserves make larger starts slow
			names = append(names, name)
		}
	}
	r := nimlab(t, t.TempDir(), "", "-e", fmt.Sprintf(script, strings.Join(names, " ")))
	fine := regexp.MustCompile(`solved$|number of heaps|heaps?, not \d|heaps in all|valid refuses`)
	if r.status != 0 || strings.Count(r.out, "\n") != 5*len(names) {
		t.Fatalf("exit status %d\n%s%s", r.status, r.out, r.err)
	}
	for line := range strings.Lines(r.out) {
		if !fine.MatchString(strings.TrimSpace(line)) {
			t.Error(line)
		}
	}
}
