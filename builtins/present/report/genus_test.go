package report

import (
	"encoding/json"
	"strings"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/engine/solve/solvetest"
)

func TestGeneraInEachFormat(t *testing.T) {
	kayles := solve.NewAnalyzer(solvetest.Rules(t, game.Spec{Shape: game.Shape{Octal: solvetest.Octal("0.77")}}))
	for format, want := range map[Format]string{
		Text: "\n   4  1^031  tame\n   5  4^146  wild\n",
		CSV:  "\n4,1^031,true\n5,4^146,false\n",
		JSON: `{"position": [5], "genus": "4^146", "tame": false}`,
	} {
		var out strings.Builder
		err := Genera(limits.NewJob(t.Context()), &out, kayles, game.Heaps{5}, format)
		if err != nil || !strings.Contains(out.String(), want) || format == JSON && !json.Valid([]byte(out.String())) {
			t.Errorf("%s: got %v and\n%s", format, err, &out)
		}
	}
	var out strings.Builder
	if err := Genera(limits.NewJob(t.Context()), &out, kayles, game.Heaps{1e15}, CSV); err == nil || out.Len() > 0 {
		t.Errorf("a huge table gave %v and %q", err, &out)
	}
}
