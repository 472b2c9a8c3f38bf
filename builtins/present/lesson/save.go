package lesson

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"

	"nimlab/builtins/base/limits"
)

// OfferScript offers to save the learner's work as STEM.lua, or under the next free name. It
// returns the name that was used, without .lua, or "" if nothing was saved.
func (l *Lesson) OfferScript(job *limits.Job, stem, source string, writeFile func(string, func(io.Writer) error) error) (string, error) {
	name := unusedName(stem)
	if wanted, err := l.Confirm(job, fmt.Sprintf("Shall it be saved in this folder, as %s.lua?", name)); !wanted {
		return "", err
	}
	err := errors.New(name + ".lua has appeared in the meantime, and is left as it is")
	if name == unusedName(stem) {
		err = writeFile(name+".lua", func(out io.Writer) error {
			_, err := io.WriteString(out, source)
			return err
		})
	}
	outcome := "Saved " + name + ".lua."
	if err != nil { // which need not cost the learner the rest of the lesson
		outcome, name = "It is not saved: "+err.Error()+".", ""
	}
	l.Say(outcome)
	return name, nil
}

// unusedName returns the first of NAME, NAME2, NAME3, ... for which there is no .lua file.
func unusedName(stem string) string {
	name := stem
	for n := 2; ; n++ {
		if _, err := os.Lstat(name + ".lua"); err != nil {
			return name
		}
		name = stem + strconv.Itoa(n)
	}
}
