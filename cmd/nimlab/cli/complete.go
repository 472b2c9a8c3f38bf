package cli

import (
	"os"
	"path"
	"path/filepath"
	"strings"

	"nimlab/runtime/loader"
)

// Arguments implements repl.Shell.
func (s *session) Arguments(command, word string) []string {
	switch {
	case strings.HasPrefix(word, "-"):
		return flagNames(s.subcommand(command))
	case command == "help":
		return s.topics()
	case command == "new":
		return []string{"opponent", "rules", "meta"}
	}
	offered := []string{".", "rules"}
	switch command {
	case "solve", "values", "positions", "plot":
		offered = []string{"rules"}
	case "run":
		offered = []string{"examples"}
	case "replay", "list":
		offered = nil
	}
	candidates := pathsStarting(word)
	for _, folder := range offered {
		for _, name := range loader.BundledIn(folder) {
			if strings.HasPrefix(word, "scr") {
				name = path.Join("scripts", folder, name+".lua")
			}
			candidates = append(candidates, name)
		}
	}
	return candidates
}

// pathsStarting lists the folders, scripts and saved tournaments in the folder that word names.
func pathsStarting(word string) (paths []string) {
	folder, _ := filepath.Split(word)
	entries, _ := os.ReadDir(filepath.Clean(folder)) // with no such folder there is nothing to offer
	for _, entry := range entries {
		switch name := entry.Name(); {
		case strings.HasPrefix(name, "."):
		case entry.IsDir():
			paths = append(paths, folder+name+"/")
		case filepath.Ext(name) == ".lua" || filepath.Ext(name) == ".json":
			paths = append(paths, folder+name)
		}
	}
	return paths
}
