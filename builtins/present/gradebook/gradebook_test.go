package gradebook

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"nimlab/builtins/engine/course"
)

// fill gives the first student 7.5 marks of 10, the second 10 and the third 0.
func fill(saved, column string, students ...course.Student) (*Filled, error) {
	book, err := Read(saved, column, "Homework 3")
	if err != nil {
		return nil, err
	}
	return book.Fill(students, []float64{7.5, 10, 0}, 10)
}

func who(name, id string) course.Student { return course.Student{Name: name, ID: id} }

// marked makes the sheet that goes in, and the one that must come out, from one in which each mark is written as «before|after».
func marked(sheet string) (before, after string) {
	for i, part := range strings.FieldsFunc(sheet+"«", func(r rune) bool { return r == '«' || r == '»' }) {
		old, changed := part, part
		if i%2 == 1 {
			old, changed, _ = strings.Cut(part, "|")
		}
		before, after = before+old, after+changed
	}
	return before, after
}

const moodle = `Identifier,"Full name",Status,Grade,"Maximum grade","Last modified (grade)"
"Participant 101","Student One","Submitted,
late",«|7.50»,10.00,-
"Participant 102","Student One",Submitted,«""|"10.00"»,10.00,-
"Participant 103","Student Three","No submission",,10.00,-
`

var namesakes = []course.Student{who("Student One", "101"), who("Student One", "102")}

func TestOnlyTheMarksChange(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		sheet, column string
		students      []course.Student
		notes         []string
	}{
		"Moodle": {moodle, "", namesakes, []string{"left as they were: Student Three"}},
		"Moodle in German": {"ID,Vollständiger Name,Bewertung,Bestwertung\nTeilnehmer/in101,A,«|\"7,50\"»,\"10,00\"\nTeilnehmer/in1101,B,,\"10,00\"", "bewertung",
			[]course.Student{who("Teilnehmer_in", "101")}, []string{"as they were: Teilnehmer/in1101"}},
		"Moodle with groups": {"Identifier,Full name,Group,Grade\nParticipant 1,A,Team 2,«|10.00»\nParticipant 2,B,Team 1,«|7.50»\nParticipant 3,C,Team 1,«|7.50»\n", "",
			[]course.Student{who("Team 1", "1"), who("Team 2", "2")}, nil},
		"Canvas": {"Student,ID,SIS User ID,Homework 30 (4710),Homework 3 (4711),Current Score\r\n    Points Possible,,,5.00,20.00,(read only)\r\n" +
			"\"One, Student\",7,0008,8.00,«3.00|7.50»,7\r\n\"Two, Student\",8,0007,,«10|10.00»,8\r\n", "",
			[]course.Student{who("onestudent", "7"), who("twostudent", "8"), who("nobody", "9")},
			[]string{"no sure row in the gradebook: nobody (9)", "replaced: One, Student (was 3.00)", "out of 20"}},
		"Blackboard": {"\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Homework 3 [Total Pts: 10 Score] |1344236\"\n\"A\"\t\"B\"\t\"007\"\t«\"\"|\"7.50\"»\n\"C\"\t\"D\"\t\"7\"\t«|10.00»", "",
			[]course.Student{who("007", "007"), who("7", "7")}, nil},
		"Brightspace": {"OrgDefinedId,Last Name,First Name,Homework 3 Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator\n" +
			"#001,Élève,Un,«|7.50»,#\n#002,Ｄｅｕｘ,Autre,«|10.00»,#\n#003,Twin,A,,#\n#004,Twin,A,,#\n", "",
			[]course.Student{who("Un E\u0301le\u0300ve", "10001"), who("autre deux", "10002"), who("A Twin", "10003")},
			[]string{"A Twin (10003: it could be line 4 or line 5)", "as they were: Twin A; Twin A"}},
		"zeros dropped, and short rows": {"Homework 3;;\n\nSID;Note;Homework 3\n7«|;;7,50»\n;;\n8;x«|;10,00»\n", "", []course.Student{who("A", "007"), who("B", "008")}, nil},
		"by address": {"Email,SID,Grade\na@example.com,1,«|7.50»\nb@example.com,,«|10.00»\n", "",
			[]course.Student{who("A", "1"), {Name: "B", ID: "b@example.com", Email: "B@example.com"}}, nil},
		"an ID against a name": {"ID,Name,Grade\n1,A,«|7.50»\n2,C,\n5,B,\n", "", []course.Student{who("A", "1"), who("B", "2"), who("C", "3")},
			[]string{"B (2: the ID is in line 3, but the name in line 4); C (3: line 3 has the name, but another ID)", "as they were: C; B"}},
		"namesakes and one row": {"Name,Grade\nB,«|7.50»\nA,\n", "", []course.Student{who("B", ""), who("A", "1"), who("A", "2")},
			[]string{"A (1: line 3 could be another student's too)", "as they were: A"}},
	} {
		before, after := marked(c.sheet)
		got, err := fill(before, c.column, c.students...)
		if err != nil || got.Saved != after || len(got.Notes) != len(c.notes) {
			t.Errorf("%s: got %+v and the error %v, want\n%s", name, got, err, after)
			continue
		}
		for i, note := range c.notes {
			if !strings.Contains(got.Notes[i], note) {
				t.Errorf("%s: got the note %q, want %q", name, got.Notes[i], note)
			}
		}
	}
}

func TestASheetKeepsTheFormInWhichItWasSaved(t *testing.T) {
	t.Parallel()
	utf16 := func(s string) string {
		saved, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(s, ",", "\t"))
		return saved
	}
	for name, save := range map[string]func(string) string{
		"byte order mark": func(s string) string { return "\ufeff" + s },
		"CRLF":            strings.NewReplacer("\n", "\r\n").Replace,
		"CR":              strings.NewReplacer("\n", "\r").Replace,
		"semicolons":      strings.NewReplacer(",", ";", ".", ",").Replace,
		"UTF-16":          utf16,
		"Windows-1252":    strings.NewReplacer("Three", "Thr\xe9e").Replace,
		"a title":         func(s string) string { return "sep=,\nHomework 3,,,,,\nGrade,all,,,,\n,,,,,\n" + s + ",,,,,\n\n" },
		"capitals":        strings.ToUpper,
	} {
		before, after := marked(moodle)
		if got, err := fill(save(before), "", namesakes...); err != nil || got.Saved != save(after) || got.Count != 2 {
			t.Errorf("%s: got %+v and the error %v", name, got, err)
		}
	}
}

func TestASheetThatCannotBeFilledIsRefused(t *testing.T) {
	t.Parallel()
	for saved, want := range map[string]string{
		"":                                    "no columns",
		"PK\x03\x04\x00":                      "save it as CSV",
		"ID,Name,Bewertung\n101,A,\n":         `no column is headed "Homework 3" or "Grade"; --column can name one of "ID", "Name" and "Bewertung"`,
		"ID,Grade\n1,\n2,\n":                  "no row is that of a student who was graded, such as Student One (101)",
		"ID,Grade\n\"101,\n102,\n":            "a quote in line 2 is never closed",
		"ID,Seat,Grade\n101,102,\n102,101,\n": "it could be line 2 or line 3",
		"ID,Homework 3 (1),Homework 3 (2)\n101,,\n": "more than one column",
	} {
		if _, err := fill(saved, "", namesakes...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", saved, err, want)
		}
	}
}
