// Package copies finds the scripts of a class that differ only in their comments,
// their layout and the names of their variables.
package copies

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/arena"
)

// Starter is what a script is the same as, if it is the one that "new opponent" writes.
const Starter = "templates/opponent"

// Finder finds copies.
type Finder struct {
	// Outline spells a script in words that its copies share. What is not Lua has none.
	Outline func(script string) []string
	// Bundled holds the bundled opponents at its top, and the Starter.
	Bundled fs.FS
}

// A fingerprint stands for an outline.
type fingerprint [sha256.Size]byte

func fingerprintOf(outline []string) fingerprint {
	hash := sha256.New()
	for _, word := range outline {
		fmt.Fprint(hash, len(word), ":", word)
	}
	return fingerprint(hash.Sum(nil))
}

// SameAs returns, for each entrant, the name of a bundled script or else of the first other
// entrant that is the same as it, or "". Teammates do not count. The names must be distinct.
func (f Finder) SameAs(job *limits.Job, entrants []arena.Entrant) ([]string, error) {
	bundled := f.bundledByFingerprint()
	sameAs, prints, alike := make([]string, len(entrants)), make([]fingerprint, len(entrants)), map[fingerprint][]int{}
	for i, e := range entrants {
		if err := job.Stopped(); err != nil {
			return nil, err
		}
		outline := f.Outline(e.Source)
		if len(outline) == 0 {
			continue
		}
		original := bundled[fingerprintOf(outline)]
		if original != "" && e.File != "scripts/"+original+".lua" {
			sameAs[i] = original
		}
		if original == "" {
			for _, module := range e.Modules { // a script may say no more than `return require "mine"`
				outline = append(outline, f.Outline(module)...)
			}
			prints[i] = fingerprintOf(outline)
			alike[prints[i]] = append(alike[prints[i]], i)
		}
	}
	for i, e := range entrants {
		others := alike[prints[i]]
		isStranger := func(other int) bool {
			return other != i && (e.Student.Team == "" || e.Student.Team != entrants[other].Student.Team)
		}
		if first := slices.IndexFunc(others, isStranger); first >= 0 {
			sameAs[i] = entrants[others[first]].Name
		}
	}
	return sameAs, nil
}

func (f Finder) bundledByFingerprint() map[fingerprint]string {
	names := map[fingerprint]string{}
	files, _ := fs.Glob(f.Bundled, "*.lua") // the pattern is sound
	for _, file := range append(files, Starter+".lua") {
		script, _ := fs.ReadFile(f.Bundled, file) // they are part of the program
		names[fingerprintOf(f.Outline(string(script)))] = strings.TrimSuffix(file, ".lua")
	}
	return names
}
