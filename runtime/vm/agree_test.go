package vm

import (
	"bufio"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
)

var programs = flag.Int("programs", 1500, "how many random programs to compare with lua5.1")

func newTestVM(out *strings.Builder) *VM {
	stdin := bufio.NewReader(strings.NewReader(""))
	return New(Config{Stdout: out, System: &System{Stderr: out, Stdin: func(*limits.Job) *bufio.Reader { return stdin }}})
}

// compare runs a script here and on the real Lua 5.1, and returns the index of
// the first line of output that differs, or -1.
func compare(t *testing.T, script string) (ours, theirs []string, differs int) {
	t.Helper()
	lua51, err := exec.LookPath("lua5.1")
	if err != nil {
		if os.Getenv("NIMLAB_NEED_LUA") != "" {
			t.Fatal(err)
		}
		t.Skip("lua5.1 is not installed, so there is nothing to compare with")
	}
	t.Chdir(t.TempDir())
	testkit.Check(t, os.WriteFile("case.lua", []byte(script), 0o600))
	want, err := exec.Command(lua51, "case.lua").CombinedOutput()
	if err != nil {
		t.Fatalf("lua5.1: %v\n%s", err, want[max(0, len(want)-500):])
	}
	var got strings.Builder
	if _, err := newTestVM(&got).Run(limits.NewJob(t.Context()), Source{Name: "case.lua", Text: script}); err != nil {
		t.Fatalf("%v\n%s", err, Excerpt(err))
	}
	ours, theirs = strings.Split(got.String()+"\nend", "\n"), strings.Split(string(want)+"\nend", "\n")
	for i := range min(len(ours), len(theirs)) {
		if ours[i] != theirs[i] {
			return ours, theirs, i
		}
	}
	return ours, theirs, -1
}

func TestRandomProgramsAgreeWithLua51(t *testing.T) {
	const batch = 500
	count := testkit.Rounds(*programs)
	for first := 0; first < count; first += batch {
		script := []string{prelude}
		for seed := first; seed < min(first+batch, count); seed++ {
			script = append(script, program(uint64(seed)))
		}
		ours, theirs, i := compare(t, strings.Join(script, ""))
		if i < 0 {
			continue
		}
		var seed uint64
		for _, line := range ours[:i] {
			_, _ = fmt.Sscanf(line, "program %d", &seed)
		}
		t.Fatalf("got %q, lua5.1 has %q, in\n%s", ours[i], theirs[i], program(seed))
	}
}

// caseRunner prints what a case returns, or that it failed.
const caseRunner = `
local function shown(ok, ...)
  if not ok then return "error" end
  local parts = {}
  for i = 1, select("#", ...) do
    local v = select(i, ...)
    parts[i] = type(v) == "string" and ("%q"):format(v):gsub("\n", "n") or tostring(v):gsub(": .*", "")
  end
  return table.concat(parts, ", ")
end
function case(source)
  local f = loadstring("return " .. source, "=case") or assert(loadstring(source, "=case"))
  print(source .. "  -->  " .. shown(pcall(f)))
end
`

func compareCases(t *testing.T, cases []string) {
	t.Helper()
	script := []string{caseRunner}
	for _, source := range cases {
		script = append(script, "case[====["+source+"]====]\n")
	}
	ours, theirs, i := compare(t, strings.Join(script, ""))
	for failures := 0; i >= 0 && i < min(len(ours), len(theirs)) && failures < 20; i++ {
		if ours[i] != theirs[i] {
			failures++
			t.Errorf("\n   got %s\nlua5.1 %s", ours[i], theirs[i])
		}
	}
}

func TestLibraryCasesAgreeWithLua51(t *testing.T) {
	text := testkit.Must(os.ReadFile(filepath.Join("testdata", "library_cases.txt")))(t)
	t.Setenv("NIMLAB_EMPTY", "")
	var cases []string
	for line := range strings.Lines(string(text)) {
		line = strings.TrimSpace(line)
		if line != "" && !strings.HasPrefix(line, "--") {
			cases = append(cases, line)
		}
	}
	compareCases(t, cases)
}

func TestRandomPatternsAndFormatsAgreeWithLua51(t *testing.T) {
	g := &generator{Rand: rand.New(rand.NewPCG(2, 2))}
	some := func(most int, pieces ...string) string {
		return strings.ReplaceAll(g.list(most, func() string { return g.pick(pieces...) }), ", ", "")
	}
	var cases []string
	for range testkit.Rounds(2 * *programs) {
		subject := some(8, "a", "b", "A", "1", " ", "(", ")", "-", "]", "")
		pattern := some(5, "a", "b", ".", "%a", "%d", "%S", "%p", "[ab]", "[^a]", "[a-c1]", "[%d-]", "[]]", "*", "+", "-", "?",
			"(", ")", "(a*)", "(.)", "()", "%1", "%b()", "%f[%w]", "^", "$", "%", "[")
		format := "%" + g.pick("", "-", "+", " ", "0", "#", "+0", "#0", "-0", " 0") + g.pick("", "1", "8") + g.pick("", ".0", ".3", ".12")
		value := g.pick("0", "1", "-7", "255", "2^40", "1/3", "-2.5", "1e-5", "123456789", "1e15", "100000", "0.5")
		cases = append(cases,
			fmt.Sprintf(g.pick(`("%s"):find("%s")`, `("%s"):match("%s", 2)`, `("%s"):gsub("%s", "<%%1>")`,
				`("%s"):gsub("%s", {a = 1, b = false}, 2)`,
				`local t = {} for a, b in ("%s"):gmatch("%s") do t[#t + 1] = a .. (b or "") end return unpack(t)`), subject, pattern),
			fmt.Sprintf(`("%s%s"):format(%s)`, format, g.pick("d", "e", "f", "g", "G", "i", "o", "u", "x", "X"), value))
	}
	compareCases(t, cases)
}
