package loader

import (
	"io"
	"reflect"
	"strings"
	"testing"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/nim/scripted"
)

func TestSplitParams(t *testing.T) {
	for text, want := range map[string][]any{
		"nim": nil, "a: 2, -3 ,oe": {2.0, -3.0, "oe"}, "beatty:(5-sqrt(5))/2": {"(5-sqrt(5))/2"}, "a:1.50,1e3,-": {"1.50", "1e3", "-"},
	} {
		if _, got, err := SplitParams(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %v, %v; want %v", text, got, err, want)
		}
	}
	for _, text := range []string{"a:", "a:1,,2", "a:9007199254740993"} {
		if _, got, err := SplitParams(text); err == nil {
			t.Errorf("%q: got %v, want an error", text, got)
		}
	}
}

// Any name is refused with a plain error, or gives rules under which a game starts.
func FuzzRuleName(f *testing.F) {
	for _, seed := range []string{
		"nim", "0.77", "4.", ".137", "0.8", "1.5", "st_wythoff:2,3", "parity_wythoff:1,2,oe", "subtraction:1,3,4", "bridge:odd",
		"beatty:sqrt(2)", "moore:2", "n_wythoff:3", "a_wythoff:0", "scripts/rules/kayles.lua", "../x", "nim:",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, name string) {
		loader := &Loader{World: &World{Stdout: io.Discard, Time: time.Minute}, Seed: func() uint64 { return 1 }}
		job := limits.NewJob(t.Context())
		job.Memory = limits.Adjustable(200 * limits.MiB)
		script, err := loader.Load(job, name, nil, scripted.RulesKind)
		if err != nil {
			if strings.Contains(err.Error(), "internal error") || strings.Contains(err.Error(), "attempt to") {
				t.Fatalf("%q: %v", name, err)
			}
			return
		}
		if _, err := script.Analyzer.Rules.Begin(job, script.Analyzer.Rules.Start, 1); err != nil && !strings.Contains(err.Error(), "digits") {
			t.Fatalf("%q: %v", name, err)
		}
	})
}
