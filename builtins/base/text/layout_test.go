package text

import (
	"strings"
	"testing"
)

func TestTableLinesUpWideCharacters(t *testing.T) {
	table := Table{Indent: " ", Align: "rlr"}
	table.Heading("a heading that is wider than any column")
	table.Row("1", "漢字", "10")
	table.Row("22", "e\u0301\x1b", "5")
	table.Row("3", "a\tb")
	const want = "a heading that is wider than any column\n" +
		"  1  漢字   10\n" +
		" 22  e\u0301\\x1b   5\n" +
		"  3  a b\n"
	if got := table.Text(0); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestLastCellWrapsWithinItsColumn(t *testing.T) {
	table := Table{WrapLast: true}
	table.Row("name", "one two three four five six")
	if got, want := table.Text(24), "name  one two three four\n      five six\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWrapKeepsEveryWordWithinTheWidth(t *testing.T) {
	prose := "A first line that is rather long.\n\n   漢字漢字 wide words 漢字漢字漢字 in an indented line 漢字 漢字 漢字 漢字"
	for columns := 20; columns < 90; columns++ {
		wrapped := Wrap(prose, columns)
		if strings.Join(strings.Fields(wrapped), " ") != strings.Join(strings.Fields(prose), " ") {
			t.Errorf("%d columns: the words changed: %q", columns, wrapped)
		}
		_, indented, _ := strings.Cut(wrapped, "\n\n")
		for line := range strings.SplitSeq(wrapped, "\n") {
			if Width(line) > columns {
				t.Errorf("%d columns: %q is too wide", columns, line)
			}
		}
		for line := range strings.SplitSeq(indented, "\n") {
			if !strings.HasPrefix(line, "   ") {
				t.Errorf("%d columns: %q lost its indent", columns, line)
			}
		}
	}
	if Wrap(prose, 0) != prose {
		t.Error("text that goes to no terminal was changed")
	}
}

func TestParagraph(t *testing.T) {
	if got, want := Paragraph("one two\nthree four five six", "---", 21), "---one two three four\n---five six\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
