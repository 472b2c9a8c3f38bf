package submission

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"nimlab/builtins/base/text"
)

// This file sees through what editors, browsers and course systems add to a script's name.

var (
	// addedEnding matches the second ending that Notepad adds, or a student whose system hides the first.
	addedEnding = text.LazyPattern(`(?i)(\.lua)(?:\.lua|\.txt)+$`)
	// copyNumber matches what is added to the name of a file that is there already.
	copyNumber = text.LazyPattern(`(?i)(?:-(\d\d?)| ?\((\d\d?)\))(\.lua)$`)
)

// scriptName is its path with one ending.
func (it item) scriptName() string { return addedEnding().ReplaceAllString(it.name(), "$1") }

func (it item) isNamedAsScript() bool {
	name := it.name()
	return hasEnding(name, ".lua") || hasEnding(name, ".lua.txt")
}

func (it item) isScript() bool { return it.mode.IsRegular() && it.isNamedAsScript() }

// names lists the paths that a script answers to: its own, and then those that it may be a copy of.
func (it item) names() []string {
	names := []string{it.scriptName()}
	for last := names[0]; copyNumber().MatchString(last); names = append(names, last) {
		last = copyNumber().ReplaceAllString(last, "$3")
	}
	return names
}

// original is the name of the file that it may be a copy of, without its folders and in small letters.
func (it item) original() string {
	names := it.names()
	return strings.ToLower(path.Base(names[len(names)-1]))
}

// stem is the name of a file without its folders and its ending.
func (it item) stem() string {
	name := path.Base(it.scriptName())
	return cmp.Or(strings.TrimSuffix(name, path.Ext(name)), name)
}

// copy is 2 for bot-2.lua and for "bot (2).lua", and 0 for bot.lua.
func (it item) copy() int {
	groups := copyNumber().FindStringSubmatch(it.scriptName())
	if groups == nil {
		return 0
	}
	number, _ := strconv.Atoi(cmp.Or(groups[1], groups[2])) // they are digits
	return number
}

// entryName tidies the name of the file that students were asked for, which may lack .lua. It keeps "" as it is.
func entryName(entry string) string {
	name := item{path: splitPath(strings.TrimSpace(entry))}.scriptName()
	if name != "" && !hasEnding(name, ".lua") {
		name += ".lua"
	}
	return name
}

// answersTo reports whether it is a script of that name or a copy of one, in any letter case and at any depth.
func (it item) answersTo(entry string) bool {
	isEntry := func(name string) bool { return hasEnding("/"+name, "/"+entry) }
	return entry != "" && it.isScript() && slices.ContainsFunc(it.names(), isEntry)
}

// hasEnding is strings.HasSuffix in any letter case.
func hasEnding(name, ending string) bool {
	return len(name) >= len(ending) && strings.EqualFold(name[len(name)-len(ending):], ending)
}
