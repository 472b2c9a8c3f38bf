package arena

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"strings"

	"nimlab/builtins/base/limits"
)

// CopyFinder finds scripts that differ only in their comments and layout.
type CopyFinder struct {
	// Tokens splits a script into its words, with each string in quotes. ok is false if it is not Lua.
	Tokens func(script string) (tokens []string, ok bool)
	// Bundled holds the bundled opponents at its top, and the template in templates/.
	Bundled fs.FS
}

// A fingerprint stands for some tokens.
type fingerprint [sha256.Size]byte

func fingerprintOf(tokens []string) fingerprint {
	hash := sha256.New()
	for _, token := range tokens {
		fmt.Fprint(hash, len(token), ":", token)
	}
	return fingerprint(hash.Sum(nil))
}

// SameAs returns, for each entrant, the name of a bundled script or else of the
// first other entrant that is the same as it, or "". Its names must be distinct.
func (f CopyFinder) SameAs(job *limits.Job, entrants []Entrant) ([]string, error) {
	bundled := f.bundledByFingerprint()
	sameAs, first := make([]string, len(entrants)), map[fingerprint]int{}
	for i, e := range entrants {
		if err := job.Stopped(); err != nil {
			return nil, err
		}
		tokens, _ := f.Tokens(e.Source)
		if len(tokens) == 0 {
			continue
		}
		original := bundled[fingerprintOf(tokens)]
		if original != "" && e.File != "scripts/"+original+".lua" {
			sameAs[i] = original
		}
		whole := fingerprintOf(f.withModules(e, tokens))
		earlier, seen := first[whole]
		if !seen {
			first[whole] = i
		} else if original == "" {
			sameAs[i] = entrants[earlier].Name
			if sameAs[earlier] == "" {
				sameAs[earlier] = e.Name
			}
		}
	}
	return sameAs, nil
}

func (f CopyFinder) bundledByFingerprint() map[fingerprint]string {
	names := map[fingerprint]string{}
	files, _ := fs.Glob(f.Bundled, "*.lua") // the pattern is sound
	for _, file := range append(files, "templates/opponent.lua") {
		script, _ := fs.ReadFile(f.Bundled, file) // they are part of the program
		tokens, _ := f.Tokens(string(script))
		names[fingerprintOf(tokens)] = strings.TrimSuffix(file, ".lua")
	}
	return names
}

// withModules follows a script's tokens with those of the modules that it requires
// by name, and theirs. Two scripts that only say `return require "mine"` thus differ if their modules do.
func (f CopyFinder) withModules(e Entrant, tokens []string) []string {
	added := map[string]bool{}
	for i := 0; i+1 < len(tokens) && e.Module != nil; i++ {
		if tokens[i] != "require" {
			continue
		}
		argument := tokens[i+1]
		if (argument == "(" || argument == ",") && i+2 < len(tokens) { // a comma, as in pcall(require, "mine")
			argument = tokens[i+2]
		}
		module, found := e.Module(strings.Trim(argument, `"`))
		if found && !added[module] {
			added[module] = true
			more, _ := f.Tokens(module)
			tokens = append(tokens, more...)
		}
	}
	return tokens
}
