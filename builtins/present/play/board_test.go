package play

import (
	"io"
	"reflect"
	"strings"
	"testing"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/testkit"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
)

// A viewingConsole types some lines, and keeps the boards that it is given.
type viewingConsole struct {
	strings.Builder
	lines  []string
	boards []Board
}

func (*viewingConsole) Terminal() bool      { return false }
func (*viewingConsole) Colour() bool        { return false }
func (c *viewingConsole) ShowBoard(b Board) { c.boards = append(c.boards, b) }

func (c *viewingConsole) ReadLine(*limits.Job, string) (line string, _ error) {
	if len(c.lines) == 0 {
		return "", io.EOF
	}
	line, c.lines = c.lines[0], c.lines[1:]
	return line, nil
}

func TestAViewerGetsEachBoardAsData(t *testing.T) {
	t.Parallel()
	job := limits.NewJob(t.Context())
	rules := testkit.Must(game.NewRuleset(game.Spec{Start: game.Heaps{4}, Shape: game.Shape{Amounts: []int{1, 2}}}))(t)
	start := testkit.Must(rules.Begin(job, rules.Start, 1))(t)
	console := &viewingConsole{lines: []string{"hint", "at 1 3", "at 1 1"}}
	if _, err := (&Sitting{Analyzer: solve.NewAnalyzer(rules), Start: start}).Play(job, console); err != nil {
		t.Fatal(err)
	}
	token, two, one := Cell{Text: "●"}, Cell{Text: "●", Move: "take 2 tokens"}, Cell{Text: "●", Move: "take 1 token"}
	best := Cell{Text: "●", Move: "take 1 token", Marked: true} // it leaves a multiple of 3
	heap := func(size string, cells ...Cell) Board {
		return Board{Rows: []Row{{Size: size, Cells: append([]Cell{}, cells...)}}}
	}
	want := []Board{heap("4 tokens", token, token, two, one), heap("4 tokens", token, token, two, best), heap("2 tokens", two, one), heap("0 tokens")}
	if !reflect.DeepEqual(console.boards, want) {
		t.Errorf(" got %+v\nwant %+v", console.boards, want)
	}
}
