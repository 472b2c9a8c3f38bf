package lab

import (
	"encoding/json"
	"strings"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/engine/solve/solvetest"
	"nimlab/builtins/present/report"
)

func TestGeneraInEachFormat(t *testing.T) {
	kayles := solve.NewAnalyzer(solvetest.Rules(t, game.Spec{Shape: game.Shape{Octal: solvetest.Octal("0.77")}}))
	job := limits.NewJob(t.Context())
	table := testkit.Must(Genera{kayles, game.Heaps{5}}.Ask(job))(t)
	for format, want := range map[report.Format]string{
		report.Text: "\n   4  1^031  tame\n   5  4^146  wild\n",
		report.CSV:  "\n4,1^031,true\n5,4^146,false\n",
		report.JSON: `{"position": [5], "genus": "4^146", "tame": false}`,
	} {
		var out strings.Builder
		err := table.Write(job, &out, format)
		if err != nil || !strings.Contains(out.String(), want) || format == report.JSON && !json.Valid([]byte(out.String())) {
			t.Errorf("%s: got %v and\n%s", format, err, &out)
		}
	}
	if _, err := (Genera{kayles, game.Heaps{1e15}}).Ask(job); err == nil {
		t.Error("a huge table was not refused")
	}
}
