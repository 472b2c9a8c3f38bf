// Package glossary explains the terms of combinatorial game theory that nimlab uses.
// It reads them from the manual's glossary, so that the help and the page cannot differ.
package glossary

import (
	"cmp"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"nimlab/builtins/base/text"
	"nimlab/docs"
)

// Entry explains one term.
type Entry struct {
	Term string
	// chapter is the title of its group of entries.
	chapter string
	// names find it: the term, other names for that, and terms that it explains in passing.
	names []string
	// Meaning is a paragraph of plain text.
	Meaning string
	// Try is a line to type at the prompt, or "".
	Try string
}

// Entries lists the entries, in an order in which a newcomer can read them.
var Entries = sync.OnceValue(func() (entries []*Entry) {
	entry := regexp.MustCompile("\n### (.+)\n(?:<!-- also: (.+) -->\n)?\n((?:.+\n)+)(?:\nTry `(.+)`\\.\n)?")
	page := strings.ReplaceAll(docs.Glossary, "\r", "") // which git may add on Windows
	for _, chapter := range strings.Split(page, "\n## ")[1:] {
		title, _, _ := strings.Cut(chapter, "\n")
		for _, parts := range entry.FindAllStringSubmatch(chapter, -1) {
			term, others, meaning := parts[1], parts[2], strings.ReplaceAll(parts[3], `\*`, "*")
			names := strings.Split(strings.TrimSuffix(term+", "+others, ", "), ", ")
			entries = append(entries, &Entry{Term: term, chapter: title, names: names, Meaning: strings.Join(strings.Fields(meaning), " "), Try: parts[4]})
		}
	}
	return entries
})

// Find returns the entry for a term, or nil. Case, accents, spaces, punctuation and a plural s make no difference.
func Find(term string) *Entry {
	wanted := lettersOf(term)
	for _, entry := range Entries() {
		for _, name := range entry.names {
			if letters := lettersOf(name); wanted == letters || wanted == letters+"s" {
				return entry
			}
		}
	}
	return nil
}

// lettersOf keeps the letters and digits of a term, in lower case and without their accents.
func lettersOf(term string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) || unicode.IsDigit(c) {
			return unicode.ToLower(c)
		}
		return -1
	}, norm.NFD.String(term))
}

// Topics lists every name that Find knows, each as one word, for completion and for suggestions.
func Topics() (topics []string) {
	for _, entry := range Entries() {
		for _, name := range entry.names {
			topics = append(topics, strings.ReplaceAll(strings.ToLower(name), " ", "-"))
		}
	}
	return topics
}

// lineWidth is the width of the help wherever a terminal is not narrower.
const lineWidth = 80

func widthFor(columns int) int { return min(cmp.Or(columns, lineWidth), lineWidth) }

// Help is the entry as the help command shows it, on a terminal of so many columns, or 0 for none.
func (e *Entry) Help(columns int) string {
	page := e.Term + "\n" + text.Paragraph(e.Meaning, "    ", widthFor(columns))
	if e.Try != "" {
		page += "    Try: " + e.Try + "\n"
	}
	return page
}

// Index lists the terms by chapter, on a terminal of so many columns, or 0 for none.
func Index(columns int) string {
	var page strings.Builder
	var terms []string
	for i, entry := range Entries() {
		terms = append(terms, entry.Term)
		if i == len(Entries())-1 || Entries()[i+1].chapter != entry.chapter {
			page.WriteString(entry.chapter + "\n" + text.Paragraph(strings.Join(terms, ", "), "    ", widthFor(columns)))
			terms = nil
		}
	}
	return page.String() + "\nhelp TERM explains one, as in help nim-sum.\n"
}
