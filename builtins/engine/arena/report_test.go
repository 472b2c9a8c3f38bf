package arena

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"nimlab/builtins/base/testkit"
)

// soundReport is two games of "take 1 or 2" from 4 tokens, where multiples of 3 are lost.
const soundReport = `{"format": 1, "seed": 1,
 "rules": {"name":"","text":"Take 1 or 2 tokens. Whoever takes the last token wins.","misere":false,"judge":false,"heaps":[4]},
 "standings": [
  {"name":"a","wins":1,"losses":1,"draws":0,"forfeits":1,"accuracy":0.5,"cause":"error","example":"oops"},
  {"name":"b","wins":1,"losses":1,"draws":0,"forfeits":0,"accuracy":0}],
 "games": [
  {"id":1,"first":"b","second":"a","start":[4],"moves":[
    {"player":1,"count":2,"heap":1,"to":[2],"had":"win","kept":"loss","better":{"player":1,"count":1,"heap":1,"to":[3]}},
    {"player":2,"count":2,"heap":1,"to":[0],"had":"win","kept":"win"}],"winner":2,"reason":"took the last token","output":""},
  {"id":2,"first":"a","second":"b","start":[4],"moves":[],"winner":2,"reason":"a forfeits","forfeit":true,"output":""}]}`

func TestDamageIsRefused(t *testing.T) {
	if _, err := ReadReport(soundReport); err != nil {
		t.Fatal(err)
	}
	for _, damage := range []struct{ from, to, want string }{
		{`"had":"win","kept":"loss"`, `"had":"x","kept":"loss"`, "should be win, draw or loss"},
		{`"had":"win","kept":"win"`, `"had":"win"`, "should be win, draw or loss"},
		{`,"had":"win","kept":"win"`, ``, "does not match what move 1 kept"},
		{`"had":"win","kept":"win"`, `"had":"loss","kept":"win"`, "does not match what move 1 kept"},
		{`,"better":{"player":1,"count":1,"heap":1,"to":[3]}`, ``, `has no "better"`},
		{`"had":"win","kept":"loss"`, `"had":"loss","kept":"loss"`, "is no mistake"},
		{`"had":"win","kept":"loss"`, `"had":"draw","kept":"loss"`, `the accuracy of "b"`},
		{`"to":[3]`, `"to":[1]`, `"better" that does not follow`},
		{`{"player":2,"count":2`, `{"player":1,"count":2`, "move 2 does not follow"},
		{`"winner":2,"reason":"took`, `"winner":1,"reason":"took`, "winner does not match"},
		{`"count":2,"heap":1,"to":[0]`, `"count":1,"heap":1,"to":[1]`, "do not end as"},
		{`"misere":false`, `"misere":true`, "do not end as"},
		{`"winner":2,"reason":"a`, `"winner":"draw","reason":"a`, "both forfeited and drawn"},
		{`"winner":2,"reason":"a`, `"winner":1,"reason":"a`, `the results of "a"`},
		{`,"forfeit":true`, ``, "no moves, and no forfeit"},
		{`"id":2`, `"id":1`, "the same id"},
		{`"id":2`, `"id":2,"opening":[{"player":1,"count":1,"to":[3]}]`, "opening does not lead"},
		{`"first":"b","second":"a"`, `"first":"a","second":"b"`, `the results of "a"`},
		{`"first":"b"`, `"first":"c"`, `"c" is not in the standings`},
		{`"first":"b"`, `"first":"a"`, "malformed"},
		{`"name":"b"`, `"name":"a"`, "is there twice"},
		{`"accuracy":0.5`, `"accuracy":-1`, `the accuracy of "a"`},
		{`"accuracy":0}`, `"accuracy":null}`, `the accuracy of "b"`},
		{`"accuracy":0}`, `"accuracy":0,"rank":1,"rating":1500,"rating_low":1600,"rating_high":1700}`, `the rating of "b"`},
		{`"accuracy":0}`, `"accuracy":0,"rank":1,"rating_low":1600}`, `the rating of "b"`},
		{`"accuracy":0}`, `"accuracy":0,"set_aside":true}`, `the results of "b"`},
		{`"rules"`, `"roles"`, `"rules" lacks`},
		{`"seed": 1`, `"seed": 1, "ranked_by": "luck"`, `"ranked_by" is "luck"`},
		{` "seed": 1,`, ``, `"seed" is missing`},
	} {
		_, err := ReadReport(strings.Replace(soundReport, damage.from, damage.to, 1))
		if err == nil || !strings.Contains(err.Error(), damage.want) {
			t.Errorf("with %s for %s: got %v, want %q", damage.to, damage.from, err, damage.want)
		}
	}
}

// Under a judge the last move need not decide. Only the key says that there was none, whatever the rules' text is.
func TestTheKeyJudgeSaysHowAGameMayEnd(t *testing.T) {
	for stored, opens := range map[string]bool{`"misere":true,"judge":true`: true, `"misere":true,"judge":false`: false, `"misere":true`: true} {
		if _, err := ReadReport(strings.Replace(soundReport, `"misere":false,"judge":false`, stored, 1)); opens != (err == nil) {
			t.Errorf("%s: got %v", stored, err)
		}
	}
}

func TestPartsAndPointsMustAddUp(t *testing.T) {
	const sound = `{"id":1,"first":"a","second":"b","start":[4,2],"parts":[{"size":1},{"size":1}],"points":{"start":[0,1],"end":[1,1]},
		"moves":[{"player":1,"count":1,"heap":1,"to":[1,2,2],"part":1,"earned":1}],"winner":"draw"}`
	stepsOf := func(stored string) ([]Step, error) {
		var rec Record
		testkit.Check(t, json.Unmarshal([]byte(stored), &rec))
		steps, _, err := rec.Steps()
		return steps, err
	}
	steps, err := stepsOf(sound)
	if err != nil || new(steps[0].From.After(steps[0].Move)).Phrase() != "(1, 2) + 2" {
		t.Fatalf("got %+v and %v, want a move to (1, 2) + 2", steps, err)
	}
	for _, damage := range [][2]string{
		{`"part":1`, `"part":2`}, {`"part":1`, `"part":3`}, {`"part":1`, `"part":-1`}, {`"part":1,`, ``},
		{`[1,2,2]`, `[2,2,1]`}, {`[1,2,2]`, `[5]`}, {`{"size":1},`, ``}, {`{"size":1},`, `{"size":2},`},
		{`"parts"`, `"pieces"`}, {`"points"`, `"paints"`}, {`"earned":1`, `"earned":2`},
	} {
		if _, err := stepsOf(strings.Replace(sound, damage[0], damage[1], 1)); err == nil {
			t.Errorf("%s for %s is accepted", damage[1], damage[0])
		}
	}
}

func TestAReviewThatContradictsItselfIsLeftOut(t *testing.T) {
	report := testkit.Must(ReadReport(strings.Replace(soundReport, `"count":1,"heap":1,"to":[3]`, `"count":2,"heap":1,"to":[2]`, 1)))(t)
	if steps, reviewed, _ := report.Games[0].Steps(); len(steps) != 2 || reviewed {
		t.Errorf("got %d steps, reviewed %t; want 2 with no review", len(steps), reviewed)
	}
}

func TestEqualRowsShareARank(t *testing.T) {
	report := Report{Standings: []Standing{
		{Name: "none", Wins: 1},
		{Name: "zero", Accuracy: new(0.0)},
		{Name: "lucky", Wins: 5, Accuracy: new(0.5)},
		{Name: "drawer", Wins: 4, Draws: 2, Accuracy: new(1.0)},
		{Name: "unlucky", Wins: 3, Accuracy: new(1.0)},
	}}
	for measure, want := range map[Measure]string{
		ByPoints:   "1 drawer, 1 lucky, 3 unlucky, 4 none, 5 zero, ",
		ByAccuracy: "1 drawer, 1 unlucky, 3 lucky, 4 zero, 5 none, ",
	} {
		report.Rank(measure)
		got := ""
		for _, s := range report.Standings {
			got += fmt.Sprintf("%d %s, ", *s.Rank, s.Name)
		}
		if got != want {
			t.Errorf("by %s: got %s want %s", measure, got, want)
		}
	}
}
