// Package report writes results for people and for other programs: tables of
// values, lists of positions, solutions, verifications and standings. It may not import Lua.
//
// Its writers ignore write errors: give them a *bufio.Writer and check its Flush.
package report

import (
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/present/describe"
)

// Format is a way to write a result.
type Format string

// The formats. BFile is how the OEIS lists a sequence: an index and a term on each line.
const (
	Text  Format = "text"
	CSV   Format = "csv"
	JSON  Format = "json"
	BFile Format = "bfile"
	LaTeX Format = "latex"
	// Gradescope is the JSON that an autograder hands to Gradescope.
	Gradescope Format = "gradescope"
)

// extension is how the name of a file in this format ends.
func (f Format) extension() string {
	switch f {
	case Text, BFile:
		return ".txt"
	case LaTeX:
		return ".tex"
	case Gradescope:
		return ".json"
	}
	return "." + string(f)
}

// ParseFormat reads the name of one of some formats.
func ParseFormat(name string, known []Format) (Format, error) {
	if format := Format(strings.ToLower(name)); slices.Contains(known, format) {
		return format, nil
	}
	var names []string
	for _, format := range known {
		names = append(names, string(format))
	}
	return "", fmt.Errorf("there is no format %q here%s", name, text.SuggestOrList(name, names))
}

// FormatOf tells a file's format by its extension. A .txt file is a b-file, and a .json file for Gradescope, if that was asked for.
func FormatOf(file string, asked Format, known []Format) (Format, error) {
	extension := strings.ToLower(filepath.Ext(file))
	if extension == asked.extension() {
		return asked, nil
	}
	var endings []string
	for _, format := range known {
		if format == BFile || format == Gradescope {
			continue
		}
		if format.extension() == extension {
			return format, nil
		}
		endings = append(endings, format.extension())
	}
	return "", fmt.Errorf("cannot tell what to write to %q: end its name in %s", file, text.Or(endings))
}

// heapHeadings names a column for each heap.
func heapHeadings(heaps int) []string {
	if heaps == 1 {
		return []string{"heap"}
	}
	return letters(heaps)
}

// heapColumns is heapHeadings for the first line of a CSV file.
func heapColumns(heaps int) string { return strings.ToLower(strings.Join(heapHeadings(heaps), ",")) }

func letters(heaps int) (names []string) {
	for i := range heaps {
		names = append(names, game.Letter(i))
	}
	return names
}

func title(r *game.Ruleset) string { return text.Line(describe.Title(r), 100) }

func joined(heaps game.Heaps, separator string) string {
	if len(heaps) == 1 {
		return strconv.Itoa(heaps[0])
	}
	return strings.Join(text.Numbers(heaps), separator)
}

// openJSON starts an object with what every table has.
func openJSON(out io.Writer, r *game.Ruleset, bounds game.Heaps) {
	name, _ := json.Marshal(describe.Title(r)) // a string cannot fail
	fmt.Fprintf(out, "{\"rules\": %s, \"misere\": %t, \"bounds\": [%s],\n ", name, r.Misere, joined(bounds, ", "))
}

// writeIndented writes a record that is too long for one line of JSON.
func writeIndented(out io.Writer, record any) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", " ")
	return encoder.Encode(record)
}
