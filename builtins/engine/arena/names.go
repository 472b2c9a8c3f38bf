package arena

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"nimlab/builtins/base/text"
)

// distinguish gives the entrants plain names that differ. Where names clash it
// adds folders, as many as it takes, and after that a number.
func distinguish(entrants []Entrant) {
	const longestName, mostFolders = 120, 8
	for i := range entrants {
		entrants[i].Name = text.Line(entrants[i].Name, longestName)
	}
	for depth := 1; depth <= mostFolders; depth++ {
		before := slices.Clone(entrants)
		for i, e := range before {
			folders := strings.FieldsFunc(filepath.ToSlash(e.Folder), func(r rune) bool { return r == '/' })
			clashes := slices.ContainsFunc(before, func(other Entrant) bool { return other.Name == e.Name && other.Folder != e.Folder })
			if clashes && depth <= len(folders) {
				entrants[i].Name = text.Line(folders[len(folders)-depth], longestName) + "/" + e.Name
			}
		}
	}
	taken := map[string]bool{}
	for i, e := range entrants {
		for n := 2; taken[entrants[i].Name]; n++ {
			entrants[i].Name = fmt.Sprintf("%s (%d)", e.Name, n)
		}
		taken[entrants[i].Name] = true
	}
}
