package main

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"nimlab/builtins/base/testkit"
)

// TestSurveyRecipes runs the two bash blocks of the page on analysis, on a few of the codes.
func TestSurveyRecipes(t *testing.T) {
	testkit.Slow(t)
	version, _ := exec.Command("parallel", "--version").Output() // moreutils has another program of that name
	if !strings.HasPrefix(string(version), "GNU parallel") && os.Getenv("NIMLAB_NEED_PARALLEL") == "" {
		t.Skip("GNU parallel is not on the PATH")
	}
	t.Parallel()
	var recipes []string
	for _, block := range fence.FindAllStringSubmatch(read(t, filepath.Join(top, "docs", "analysis.md")), -1) {
		if block[1] == "bash" {
			recipes = append(recipes, block[2])
		}
	}
	folder := t.TempDir()
	bash := func(script string) string {
		command := exec.CommandContext(t.Context(), "bash", "-ec", script)
		command.Dir, command.Stderr = folder, t.Output()
		command.Env = append(os.Environ(), quickExit, "HOME="+folder, "SLURM_ARRAY_TASK_ID=2")
		out, err := command.Output()
		if err != nil {
			t.Fatalf("%v in\n%s", err, script)
		}
		return string(out)
	}
	periods := func(lines string) map[string]int {
		found := map[string]int{}
		for line := range strings.Lines(lines) {
			var result struct {
				Rules  string
				Period int
			}
			if err := json.Unmarshal([]byte(line), &result); err != nil {
				t.Fatalf("%v in %q", err, line)
			}
			found[result.Rules] += result.Period // so a code that was run twice is wrong
		}
		return found
	}

	listing, _, _ := strings.Cut(recipes[0], "\n")
	if codes := strings.Fields(bash(listing + "\ncat codes.txt")); len(codes) != 512 || codes[0137] != "0.137" {
		t.Errorf("the codes are %v", codes)
	}
	// The second run carries on from the first. The periods are from Guy and Smith, 1956.
	for _, codes := range []string{"0.137\n0.770\n", "0.137\n0.770\n0.333\n"} {
		write(t, filepath.Join(folder, "codes.txt"), codes)
		bash(recipes[0])
	}
	if got := periods(read(t, filepath.Join(folder, "periods.jsonl"))); !maps.Equal(got, map[string]int{"0.137": 34, "0.77": 12, "0.333": 4}) {
		t.Errorf("GNU parallel gave %v", got)
	}
	if got := periods(bash(recipes[1])); !maps.Equal(got, map[string]int{"0.77": 12}) {
		t.Errorf("the second task of the array gave %v", got)
	}
}
