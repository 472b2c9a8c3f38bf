package gradebook

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"nimlab/builtins/engine/course"
)

// A table is the part of a sheet from its header on.
type table struct {
	header row
	body   []row
	marks  int // the column to fill
}

// A keyColumn is a column, or two side by side, by which students are looked up.
type keyColumn struct {
	first, width int
	// rows has the indexes in the body of the rows that each student's key leads to.
	rows [][]int
	// sure counts the students who have one row, and that to themselves.
	sure int
}

// A keyer lists the keys of a cell or of a student's name or ID. The first is exact, and the others looser.
type keyer func(string) []string

// idDigits matches a number after a word or a sign, as in "Participant 101" and "#007".
var idDigits = regexp.MustCompile(`^\D*?0*(\d+)"?$`)

// idsIn lists the IDs that a cell may hold. A spreadsheet may have dropped the zeros before one.
func idsIn(cell string) []string {
	cell = strings.ToLower(cell)
	keys := []string{strings.TrimLeft(cell, "#'")}
	if words := strings.Fields(cell); len(words) > 1 {
		keys = append(keys, words[len(words)-1])
	}
	if number := idDigits.FindStringSubmatch(cell); number != nil {
		keys = append(keys, number[1])
	}
	return keys
}

// idKeys lists the forms in which a sheet may hold an ID.
func idKeys(id string) []string {
	keys := []string{strings.ToLower(id)}
	if strings.Trim(id, "0123456789") == "" && id != "" {
		keys = append(keys, idDigits.FindStringSubmatch(id)[1])
	}
	return keys
}

// nameKeys spells a name in small letters: with its words in any order, then so without
// accents, and then run together, as Canvas has them.
func nameKeys(name string) []string {
	name = norm.NFKD.String(name)
	wordsOf := func(name string) []string {
		return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
			return r == unicode.ReplacementChar || !unicode.In(r, unicode.L, unicode.N, unicode.M)
		})
	}
	sorted := func(words []string) string { return strings.Join(slices.Sorted(slices.Values(words)), " ") }
	bare := wordsOf(strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) && r < 0x370 { // an accent, and not a vowel of another script
			return -1
		}
		return r
	}, name))
	return []string{sorted(wordsOf(name)), sorted(bare), strings.Join(bare, "")}
}

// lookUp finds each student's rows in one column. wanted has their keys, of which the first that is there counts.
func (t *table) lookUp(first, width int, wanted [][]string, keysOf keyer) keyColumn {
	exact, loose := map[string][]int{}, map[string][]int{}
	for i, r := range t.body {
		cell := r.cell(first)
		if width == 2 {
			if !strings.ContainsFunc(cell, unicode.IsLetter) { // most columns hold marks, which are no part of a name
				continue
			}
			cell += " " + r.cell(first+1)
		}
		keys := keysOf(cell)
		exact[keys[0]] = append(exact[keys[0]], i)
		for _, key := range slices.Compact(slices.Sorted(slices.Values(keys))) {
			loose[key] = append(loose[key], i)
		}
	}
	delete(exact, "")
	delete(loose, "")
	c := keyColumn{first: first, width: width, rows: make([][]int, len(wanted))}
	for student, keys := range wanted {
		c.rows[student] = exact[keys[0]]
		for _, key := range keys {
			if c.rows[student] == nil {
				c.rows[student] = loose[key]
			}
		}
	}
	claims := c.claims()
	for _, rows := range c.rows {
		if len(rows) == 1 && claims[rows[0]] == 1 {
			c.sure++
		}
	}
	return c
}

// claims counts the students who lead to each row.
func (c keyColumn) claims() map[int]int {
	claims := map[int]int{}
	for _, rows := range c.rows {
		for _, i := range rows {
			claims[i]++
		}
	}
	return claims
}

func (c keyColumn) found() (count int) {
	for _, rows := range c.rows {
		count += min(1, len(rows))
	}
	return count
}

// bestColumn finds the column in which the most students are found. If two
// such columns disagree, a student has the rows of both, and so is not guessed.
func (t *table) bestColumn(students []course.Student, keysOfStudent func(course.Student) []string, keysOf keyer, widest int) keyColumn {
	wanted := make([][]string, len(students))
	for i, s := range students {
		wanted[i] = keysOfStudent(s)
	}
	best := keyColumn{first: -1, rows: make([][]int, len(students))}
	if !slices.ContainsFunc(wanted, func(keys []string) bool { return keys[0] != "" }) {
		return best
	}
	for width := 1; width <= widest; width++ {
		for first := 0; first+width <= len(t.header.cells); first++ {
			if first <= t.marks && t.marks < first+width {
				continue
			}
			switch c := t.lookUp(first, width, wanted, keysOf); {
			case c.sure > best.sure || c.sure == best.sure && c.found() > best.found():
				best = c
			case c.sure == best.sure && c.found() == best.found() && c.width == best.width:
				for student, rows := range c.rows {
					best.rows[student] = slices.Compact(slices.Sorted(slices.Values(slices.Concat(best.rows[student], rows))))
				}
			}
		}
	}
	return best
}

// groupHeader matches the header of the column in which Moodle names each student's group, in some of its languages.
var groupHeader = regexp.MustCompile(`^(?:group|groupe|gruppe|grupo|gruppo|groep|grupa|grupp|skupina|ryhmä|группа|グループ|小组|team)$`)

// A match is the rows of a student or of a group, or else why none is sure.
type match struct {
	rows  []int
	doubt string
}

// match finds each student's row: by their ID, or else by their address or their name.
// It also returns the column that best says whose a row is.
func (t *table) match(students []course.Student) ([]match, keyColumn) {
	byID := t.bestColumn(students, func(s course.Student) []string { return idKeys(s.ID) }, idsIn, 1)
	byEmail := t.bestColumn(students, func(s course.Student) []string { return idKeys(s.Email) }, idKeys, 1)
	byName := t.bestColumn(students, func(s course.Student) []string { return nameKeys(s.Name) }, nameKeys, 2)
	if 2*byID.found() < byName.found() { // a few marks or the like that happen to equal IDs
		byID = keyColumn{first: -1, rows: make([][]int, len(students))}
	}
	groups := t.groups(students)
	matches := make([]match, len(students))
	for i, s := range students {
		matches[i] = t.matchOne(s, byID.rows[i], byEmail.rows[i], byName.rows[i], byID.first)
		if groups[i] != nil { // its number is not a student's, though it may equal one
			matches[i] = match{rows: groups[i]}
		}
	}
	t.dropShared(matches)
	if byName.found() > 0 && !slices.ContainsFunc(groups, func(rows []int) bool { return rows != nil }) || byID.first < 0 {
		return matches, byName
	}
	return matches, byID
}

// groups has the members' rows for each student who is a group in the sheet.
func (t *table) groups(students []course.Student) [][]int {
	column := slices.IndexFunc(t.header.cells, func(header string) bool { return groupHeader.MatchString(plainHeader(header)) })
	if column < 0 {
		return make([][]int, len(students))
	}
	wanted := make([][]string, len(students))
	for i, s := range students {
		wanted[i] = nameKeys(s.Name)
	}
	return t.lookUp(column, 1, wanted, nameKeys).rows
}

// matchOne weighs the rows that a student's ID, address and name lead to. idColumn is -1 if the sheet has no IDs.
func (t *table) matchOne(s course.Student, byID, byEmail, byName []int, idColumn int) match {
	agreed := slices.DeleteFunc(slices.Clone(byID), func(i int) bool { return !slices.Contains(byName, i) })
	rows := byName
	switch {
	case len(agreed) > 0:
		rows = agreed
	case len(byID) > 0 && len(byName) > 0:
		return match{doubt: fmt.Sprintf("the ID is in line %d, but the name in line %d", t.body[byID[0]].line, t.body[byName[0]].line)}
	case len(byID) > 0:
		rows = byID
	case len(byEmail) > 0:
		rows = byEmail
	case len(rows) == 1 && idColumn >= 0 && s.ID != "" && s.ID != s.Email && t.body[rows[0]].cell(idColumn) != "":
		return match{doubt: fmt.Sprintf("line %d has the name, but another ID", t.body[rows[0]].line)}
	}
	if len(rows) > 1 {
		return match{doubt: fmt.Sprintf("it could be line %d or line %d", t.body[rows[0]].line, t.body[rows[1]].line)}
	}
	return match{rows: rows}
}

// dropShared takes a row from all of the students who lead to it, if there are several.
func (t *table) dropShared(matches []match) {
	claims := map[int]int{}
	for _, m := range matches {
		for _, i := range m.rows {
			claims[i]++
		}
	}
	for student, m := range matches {
		if shared := slices.IndexFunc(m.rows, func(i int) bool { return claims[i] > 1 }); shared >= 0 {
			matches[student] = match{doubt: fmt.Sprintf("line %d could be another student's too", t.body[m.rows[shared]].line)}
		}
	}
}
