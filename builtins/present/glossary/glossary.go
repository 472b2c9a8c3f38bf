// Package glossary explains the terms of combinatorial game theory that nimlab uses.
// One list of entries serves both the help command and the manual's glossary page.
package glossary

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"nimlab/builtins/base/text"
)

// Entry explains one term.
type Entry struct {
	Term string
	// Aliases are other names that find the entry, among them terms that it explains in passing.
	Aliases []string
	// Meaning is a paragraph of plain text, which uses only terms that the glossary has.
	Meaning string
	// Try is a line to type at the prompt, or "".
	Try string
}

// A Chapter is a group of entries, in an order in which a newcomer can read them.
type Chapter struct {
	Title   string
	Entries []Entry
}

// Entries lists the entries of every chapter.
func Entries() (entries []*Entry) {
	for _, chapter := range chapters {
		for i := range chapter.Entries {
			entries = append(entries, &chapter.Entries[i])
		}
	}
	return entries
}

func (e *Entry) names() []string { return append([]string{e.Term}, e.Aliases...) }

// Find returns the entry for a term, or nil. Case, accents, spaces, punctuation and a plural s make no difference.
func Find(term string) *Entry {
	wanted := lettersOf(term)
	for _, entry := range Entries() {
		for _, name := range entry.names() {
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
		for _, name := range entry.names() {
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
	for _, chapter := range chapters {
		var terms []string
		for _, entry := range chapter.Entries {
			terms = append(terms, entry.Term)
		}
		page.WriteString(chapter.Title + "\n" + text.Paragraph(strings.Join(terms, ", "), "    ", widthFor(columns)))
	}
	return page.String() + "\nhelp TERM explains one, as in help nim-sum.\n"
}

// Page is the manual's glossary, in Markdown.
func Page() string {
	const sourceWidth = 120
	var page strings.Builder
	page.WriteString("# Glossary\n\n" +
		"<!-- Generated from builtins/present/glossary/entries.go. To renew it: go test ./cmd/nimlab -run Glossary -update -->\n\n" +
		"This page explains the words that nimlab uses for games. The simplest come first, so it can be read from the top.\n" +
		"At the prompt, `help nim-sum` shows one entry and `help terms` lists them all.\n")
	escape := strings.NewReplacer("*", `\*`).Replace
	for _, chapter := range chapters {
		fmt.Fprintf(&page, "\n## %s\n", chapter.Title)
		for _, entry := range chapter.Entries {
			fmt.Fprintf(&page, "\n### %s\n\n%s", entry.Term, text.Paragraph(escape(entry.Meaning), "", sourceWidth))
			if entry.Try != "" {
				fmt.Fprintf(&page, "\nTry `%s`.\n", entry.Try)
			}
		}
	}
	return page.String()
}
