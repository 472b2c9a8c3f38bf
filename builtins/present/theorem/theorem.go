// Package theorem states a set, or a proof, for a person, and writes it for other programs.
package theorem

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/linear"
	"nimlab/builtins/engine/solve/proof"
	"nimlab/builtins/engine/solve/proof/automaton"
	"nimlab/builtins/engine/solve/proof/numeration"
	"nimlab/builtins/engine/solve/proof/pattern"
	"nimlab/builtins/present/describe"
)

// DescribingTime is how long it is usually worth looking for a description.
const DescribingTime = 10 * time.Second

// mostTableStates is the size of the largest automaton that is printed.
const mostTableStates = 30

// Statement is a set, with what can be said about it.
type Statement struct {
	Set *automaton.Set
	// Proof is nil for a set that is not proved to be any game's.
	Proof *proof.Proof
	// Time is how long to look for a description, which is done when one is first needed.
	Time time.Duration

	searched     bool
	descriptions []*pattern.Description
}

// Of returns the statement of a proof.
func Of(p *proof.Proof) *Statement { return &Statement{Set: p.Set, Proof: p, Time: DescribingTime} }

// findDescriptions searches once. To run out of time is no error.
func (s *Statement) findDescriptions(job *limits.Job) error {
	if s.searched {
		return nil
	}
	var valid linear.Condition
	if s.Proof != nil {
		valid = s.Proof.Valid()
	}
	err := job.Timed(s.Time, func(job *limits.Job) (err error) {
		s.descriptions, err = pattern.Find(job, s.Set, valid)
		return err
	})
	if s.searched = err == nil || job.Refused(err); s.searched {
		return nil
	}
	return err
}

// sentences returns the descriptions in words with marked mathematics, the plainest first.
func (s *Statement) sentences(job *limits.Job) (sentences []string, err error) {
	w := wording{s.Set.Tracks, "tuple", "entry"}
	switch {
	case s.Proof != nil:
		w.member, w.entry = "position", "heap"
	case w.arity == 1:
		w.member, w.entry = "number", "number"
	}
	err = s.findDescriptions(job)
	for i, d := range s.descriptions {
		recurrence, recurs := d.Shape.(pattern.Recurrence)
		_, shifts := d.Shape.(pattern.ShiftedDigits)
		switch {
		case i == 0:
			sentences = append(sentences, w.words(d))
		case d.HasExceptions() || shifts && s.Set.System.Name == numeration.Zeckendorf().Name: // which says no more than Wythoff's pairs do
		case recurs && len(recurrence.First) == 0 && isPlainBeatty(s.descriptions[0]):
			sentences[0] += ": for $n = 0, 1, 2, …$, " + w.rule(recurrence)
		default:
			sentences = append(sentences, w.words(d))
		}
	}
	return sentences, err
}

// isDefinedInWords reports whether a description was found that says just what the members are, as a period does not.
func (s *Statement) isDefinedInWords() bool {
	return slices.ContainsFunc(s.descriptions, func(d *pattern.Description) bool {
		_, isPeriod := d.Shape.(pattern.Period)
		return !isPeriod
	})
}

// isPlainBeatty reports whether a description is Beatty pairs that are numbered from 0, as a recurrence's are.
func isPlainBeatty(d *pattern.Description) bool {
	b, ok := d.Shape.(pattern.Beatty)
	return ok && b.First == 0 && !d.HasExceptions()
}

// Words returns a proved description that follows "They are", or "" if none was found.
func (s *Statement) Words(job *limits.Job) (string, error) {
	sentences, err := s.sentences(job)
	if sentences == nil {
		return "", err
	}
	return plain.Replace(sentences[0]), nil
}

// Source returns a Lua function that tests for membership, or "" if no description is a condition.
func (s *Statement) Source(job *limits.Job) (string, error) {
	if err := s.findDescriptions(job); err != nil || s.descriptions == nil {
		return "", err
	}
	return source(s.descriptions[0]), nil
}

// subject names the set: "the P-positions of wythoff".
func (s *Statement) subject() string {
	p := s.Proof
	if p == nil {
		return "the members of this set"
	}
	title := cmp.Or(text.Line(p.Rules.Name, 100), "these rules")
	if p.Rules.Misere {
		title += " in misère play"
	}
	if p.Rules.IsPartizan() {
		title += " with Left to move"
	} else if p.IsAboutStarts() {
		title += " at the start of a game"
	}
	if p.Value == nil {
		return "the P-positions of " + title
	}
	return fmt.Sprintf("the positions of value %d of %s", *p.Value, title)
}

// Summary says in one line what the set is.
func (s *Statement) Summary() string {
	subject := s.subject()
	if s.Proof == nil {
		subject = "tuples of " + text.Count(s.Set.Tracks, "number")
	}
	return fmt.Sprintf("%s (%s, %s)", subject, s.Set.System.Name, text.Count(s.Set.States(), "state"))
}

// Write says what a proof proves: in words if it can, and otherwise by a small automaton's table.
func (s *Statement) Write(job *limits.Job, out io.Writer) error {
	sentences, err := s.sentences(job)
	if err != nil {
		return err
	}
	text.Say(out, "%s\n", describe.Rules(s.Proof.Rules, s.Set.Tracks))
	if !s.isDefinedInWords() {
		sentences = append([]string{"just those that an automaton accepts"}, sentences...)
	}
	text.Say(out, "Proved for %s of any size: %s are %s.", text.Count(s.Set.Tracks, "heap"), s.subject(), plain.Replace(sentences[0]))
	for _, sentence := range sentences[1:] {
		text.Say(out, "Also proved: they are %s.", plain.Replace(sentence))
	}
	text.Say(out, "")
	table := text.Table{Indent: "  ", WrapLast: true}
	table.Row("numeration", fmt.Sprintf("%s, with place values %s, ...", s.Set.System.Name, places(s.Set.System)))
	table.Row("automaton", text.Count(s.Set.States(), "state"))
	table.Row("positions", s.firstMembers())
	if err := table.Write(out); err != nil || s.isDefinedInWords() || s.Set.States() > mostTableStates {
		return err
	}
	text.Say(out, "\nIt starts in state 0, and reads the heaps' digits a column at a time, most significant first. A column that is not listed rejects.\n")
	table = text.Table{Indent: "  ", Align: "r", WrapLast: true}
	table.Row("state", "accepts", "columns, and the state that they lead to")
	for _, row := range s.rows(" -> ") {
		table.Row(row...)
	}
	return table.Write(out)
}

// An arrow is all the columns that lead from one state to another.
type arrow struct {
	to      int32
	columns []string
}

// arrows returns the arrows from a state, with a separator between a column's digits.
func arrows(set *automaton.Set, state int32, separator string) (found []arrow) {
	indexes := map[int32]int{}
	for _, edge := range set.Edges(state) {
		if _, known := indexes[edge.To]; !known {
			indexes[edge.To], found = len(found), append(found, arrow{to: edge.To})
		}
		a := &found[indexes[edge.To]]
		a.columns = append(a.columns, strings.Join(text.Numbers(set.Digits(edge.Symbol)), separator))
	}
	return found
}

// rows has, for each state, its number, whether it accepts, and its arrows.
func (s *Statement) rows(leadsTo string) (rows [][]string) {
	separator := ""
	if s.Set.System.Digits > 10 {
		separator = ","
	}
	for state := range int32(s.Set.States()) {
		var words []string
		for _, a := range arrows(s.Set, state, separator) {
			words = append(words, fmt.Sprint(strings.Join(a.columns, " "), leadsTo, a.to))
		}
		rows = append(rows, []string{fmt.Sprint(state), map[bool]string{true: "yes", false: "no"}[s.Set.Accepts(state)], strings.Join(words, "; ")})
	}
	return rows
}

// places lists the first place values of a system.
func places(system *numeration.System) string {
	var words []string
	for _, place := range system.Places(6) {
		words = append(words, place.String())
	}
	return strings.Join(words, ", ")
}

func (s *Statement) firstMembers() string {
	const shown = 10
	var words []string
	for _, member := range s.Set.First(shown + 1) {
		words = append(words, proof.Phrase(numeration.Bigs(member...)))
	}
	if len(words) > shown {
		words[shown] = "..."
	}
	switch {
	case s.Set.IsEmpty():
		return "none"
	case words == nil: // since all are too large for a game
		return proof.Phrase(s.Set.Smallest()) + " ..."
	}
	return strings.Join(words, " ")
}
