package lesson

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"nimlab/builtins/base/text"
)

// A draft is the lines of a wrong answer, which the learner may correct one at a time.
type draft []string

// correction matches "3: new text" and "3+ another line". No line of Lua that starts an answer looks like that.
var correction = text.LazyPattern(`^\s*(\d+)\s*([:+]) ?(.*)$`)

// offer shows the numbered lines, and says how to change one.
func (d draft) offer() string {
	offer := "Your answer was:\n"
	for i, line := range d {
		offer += fmt.Sprintf("  %d: %s\n", i+1, line)
	}
	return offer + "To change line 2, type 2: and its new text, or 2: alone to remove it. To add a line after it, start with 2+. " +
		"Or type the whole answer again."
}

// corrected returns the answer after a correction. ok is false if there is no such line.
func (d draft) corrected(typed string) (answer string, ok bool) {
	parts := correction().FindStringSubmatch(typed)
	number, err := strconv.Atoi(parts[1])
	first, lines := number, []string{parts[3]}
	if parts[2] == ":" {
		first--
	}
	if err != nil || first < 0 || number > len(d) {
		return "", false
	}
	if strings.TrimSpace(parts[3]) == "" {
		lines = nil
	}
	return strings.Join(slices.Replace(slices.Clone(d), first, number, lines...), "\n"), true
}
