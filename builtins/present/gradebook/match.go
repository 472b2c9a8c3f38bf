package gradebook

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/course"
)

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
var idDigits = text.LazyPattern(`^\D*?0*(\d+)"?$`)

// idsIn lists the IDs that a cell may hold. A spreadsheet may have dropped the zeros before one.
func idsIn(cell string) []string {
	cell = strings.ToLower(cell)
	keys := []string{strings.TrimLeft(cell, "#'")}
	if words := strings.Fields(cell); len(words) > 1 {
		keys = append(keys, words[len(words)-1])
	}
	if number := idDigits().FindStringSubmatch(cell); number != nil {
		keys = append(keys, number[1])
	}
	return keys
}

// idKeys lists the forms in which a sheet may hold an ID.
func idKeys(id string) []string {
	keys := []string{strings.ToLower(id)}
	if strings.Trim(id, "0123456789") == "" && id != "" {
		keys = append(keys, idDigits().FindStringSubmatch(id)[1])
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
func (g *Gradebook) lookUp(first, width int, wanted [][]string, keysOf keyer) keyColumn {
	exact, loose := map[string][]int{}, map[string][]int{}
	for i, r := range g.body {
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
	claims := claimsOn(c.rows)
	for _, rows := range c.rows {
		if len(rows) == 1 && claims[rows[0]] == 1 {
			c.sure++
		}
	}
	return c
}

// claimsOn counts the students who lead to each row, given the rows of each.
func claimsOn(rowsByStudent [][]int) map[int]int {
	claims := map[int]int{}
	for _, i := range slices.Concat(rowsByStudent...) {
		claims[i]++
	}
	return claims
}

// found counts the students who have any row.
func (c keyColumn) found() (count int) {
	for _, rows := range c.rows {
		count += min(1, len(rows))
	}
	return count
}

// bestColumn finds the column in which the most students are found. If two
// such columns disagree, a student has the rows of both, and so is not guessed.
func (g *Gradebook) bestColumn(wanted [][]string, keysOf keyer, widest int) keyColumn {
	best := keyColumn{first: -1, rows: make([][]int, len(wanted))}
	if !slices.ContainsFunc(wanted, func(keys []string) bool { return keys[0] != "" }) {
		return best
	}
	for width := 1; width <= widest; width++ {
		for first := 0; first+width <= len(g.header.cells); first++ {
			if first <= g.marks && g.marks < first+width {
				continue
			}
			switch c := g.lookUp(first, width, wanted, keysOf); {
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

// groupHeaders head the column in which Moodle names each student's group, in some of its languages.
var groupHeaders = []string{"group", "groupe", "gruppe", "grupo", "gruppo", "groep", "grupa", "grupp", "skupina", "ryhmä", "группа", "グループ", "小组", "team"}

// match finds the rows of each student or group: by their ID, or else by their address or their name. Where none
// is sure, their doubt says why. It also returns the column that best says whose a row is.
func (g *Gradebook) match(students []course.Student) (rows [][]int, doubts []string, whose keyColumn) {
	var ids, emails, names [][]string
	for _, s := range students {
		ids, emails, names = append(ids, idKeys(s.ID)), append(emails, idKeys(s.Email)), append(names, nameKeys(s.Name))
	}
	byID, byEmail, byName := g.bestColumn(ids, idsIn, 1), g.bestColumn(emails, idKeys, 1), g.bestColumn(names, nameKeys, 2)
	nowhere := keyColumn{first: -1, rows: make([][]int, len(students))}
	if 2*byID.found() < byName.found() { // a few marks or the like that happen to equal IDs
		byID = nowhere
	}
	byGroup := nowhere
	if column := slices.IndexFunc(g.header.cells, func(header string) bool { return slices.Contains(groupHeaders, plainHeader(header)) }); column >= 0 {
		byGroup = g.lookUp(column, 1, names, nameKeys)
	}
	rows, doubts = slices.Clone(byGroup.rows), make([]string, len(students))
	for i, s := range students {
		if rows[i] == nil { // a group's number is not a student's, though it may equal one
			rows[i], doubts[i] = g.matchOne(s, byID.rows[i], byEmail.rows[i], byName.rows[i], byID.first)
		}
	}
	claims := claimsOn(rows)
	for student, own := range rows {
		if shared := slices.IndexFunc(own, func(i int) bool { return claims[i] > 1 }); shared >= 0 {
			rows[student], doubts[student] = nil, fmt.Sprintf("line %d could be another student's too", g.body[own[shared]].line)
		}
	}
	if byName.found() > 0 && byGroup.found() == 0 || byID.first < 0 {
		return rows, doubts, byName
	}
	return rows, doubts, byID
}

// matchOne weighs the rows that a student's ID, address and name lead to. idColumn is -1 if the sheet has no IDs.
func (g *Gradebook) matchOne(s course.Student, byID, byEmail, byName []int, idColumn int) (rows []int, doubt string) {
	agreed := slices.DeleteFunc(slices.Clone(byID), func(i int) bool { return !slices.Contains(byName, i) })
	rows = byName
	switch {
	case len(agreed) > 0:
		rows = agreed
	case len(byID) > 0 && len(byName) > 0:
		return nil, fmt.Sprintf("the ID is in line %d, but the name in line %d", g.body[byID[0]].line, g.body[byName[0]].line)
	case len(byID) > 0:
		rows = byID
	case len(byEmail) > 0:
		rows = byEmail
	case len(rows) == 1 && idColumn >= 0 && s.ID != "" && s.ID != s.Email && g.body[rows[0]].cell(idColumn) != "":
		return nil, fmt.Sprintf("line %d has the name, but another ID", g.body[rows[0]].line)
	}
	if len(rows) > 1 {
		return nil, fmt.Sprintf("it could be line %d or line %d", g.body[rows[0]].line, g.body[rows[1]].line)
	}
	return rows, ""
}
