package cli

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"nimlab/runtime/loader"
)

// Arguments implements session.Shell. The shells' completion asks it too.
func (s *shell) Arguments(command, previous, word string) []string {
	c := s.subcommand(command)
	if c == nil {
		return nil
	}
	if flag := flagAwaitingValue(c, previous); flag != nil {
		return flagValues(flag, word)
	}
	if strings.HasPrefix(word, "-") {
		return flagNames(c)
	}
	_, arguments, _ := strings.Cut(c.Use, " ")
	if command == "play" {
		arguments += " human"
	}
	return candidatesFor(arguments, word)
}

// flagAwaitingValue returns the flag that a word names, if a value must follow it, and else nil.
func flagAwaitingValue(c *cobra.Command, word string) (found *pflag.Flag) {
	allFlags(c).VisitAll(func(flag *pflag.Flag) {
		named := word == "--"+flag.Name || flag.Shorthand != "" && word == "-"+flag.Shorthand
		if named && flag.NoOptDefVal == "" {
			found = flag
		}
	})
	return found
}

// choicesNote is the annotation of a flag that takes one of a few words.
const choicesNote = "choices"

// offerChoices makes Tab complete the values of a flag.
func offerChoices(flags *pflag.FlagSet, name string, choices []string) {
	flags.Lookup(name).Annotations = map[string][]string{choicesNote: choices}
}

func flagValues(flag *pflag.Flag, word string) []string {
	if choices := flag.Annotations[choicesNote]; choices != nil {
		return choices
	}
	placeholder, _ := pflag.UnquoteUsage(flag)
	if placeholder != strings.ToUpper(placeholder) { // pflag's name for the type
		return nil
	}
	return candidatesFor(placeholder, word)
}

// candidatesFor lists what could stand for any word of a usage line, such as
// "[OPPONENT] [RULES]". A word in small letters stands for itself.
func candidatesFor(usage, word string) (candidates []string) {
	placeholders := strings.FieldsFunc(strings.ReplaceAll(usage, "...", " "), func(c rune) bool {
		return !unicode.IsLetter(c) && c != '.'
	})
	for _, placeholder := range placeholders {
		switch placeholder {
		case "OPPONENT", "A", "B":
			candidates = slices.Concat(candidates, bundledStarting(word, "."), pathsStarting(word, ".lua"))
		case "RULES":
			candidates = slices.Concat(candidates, bundledStarting(word, "rules"), pathsStarting(word, ".lua"))
		case "FILE.lua":
			candidates = slices.Concat(candidates, bundledStarting(word, "examples"), pathsStarting(word, ".lua"))
		case "FILE.json", "FILE.zip":
			candidates = append(candidates, pathsStarting(word, path.Ext(placeholder))...)
		case "FILE":
			candidates = append(candidates, pathsStarting(word, anyExtension)...)
		case "FOLDER":
			candidates = append(candidates, pathsStarting(word)...)
		case "TOPIC":
			candidates = append(candidates, helpTopics()...)
		case strings.ToLower(placeholder):
			candidates = append(candidates, placeholder)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(candidates)))
}

// bundledStarting lists the bundled scripts of a folder: by their names or, once word has begun one, by their paths.
func bundledStarting(word, folder string) []string {
	names := loader.BundledIn(folder)
	if strings.HasPrefix(word, "scr") {
		for i, name := range names {
			names[i] = path.Join("scripts", folder, name+".lua")
		}
	}
	return names
}

const anyExtension = "*"

// pathsStarting lists the folders, and the files with some extensions, in the folder that word names.
func pathsStarting(word string, extensions ...string) (paths []string) {
	folder, _ := filepath.Split(word)
	entries, _ := os.ReadDir(filepath.Clean(folder)) // with no such folder there is nothing to offer
	for _, entry := range entries {
		name := entry.Name()
		switch {
		case strings.HasPrefix(name, "."):
		case entry.IsDir():
			paths = append(paths, folder+name+"/")
		case slices.Contains(extensions, strings.ToLower(filepath.Ext(name))) || slices.Contains(extensions, anyExtension):
			paths = append(paths, folder+name)
		}
	}
	return paths
}
