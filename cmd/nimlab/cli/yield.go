package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/nim"
	"nimlab/runtime/vm"
)

// A command or a bundled script may be added under a name that some user already
// has for a file or a global. Their command lines must keep their meaning, so every
// name yields to the user's own, but for those below, which nimlab has always had.
// Never add to these lists.
var (
	originalCommands = []string{
		"help", "list", "new", "play", "plot", "positions", "replay", "run", "solve", "tournament", "values", "verify", "watch",
	}
	originalScripts = []string{
		"four", "matchbox", "minimax", "naive", "nim_sum", "random", "smart_ai",

		"a_wythoff", "beatty", "bridge", "chomp", "dawson", "e_wythoff", "euclid", "even_wins", "fibonacci", "grundy", "kayles",
		"lasker", "marienbad", "misere", "moore", "n_wythoff", "nim", "nim_pass", "parity_wythoff", "r_wythoff", "squares",
		"st_wythoff", "stern", "subtraction", "wythoff",

		"adding_moves", "fusc_terms", "maximal_moves", "n_heap_conjectures", "nim_to_wythoff", "r_wythoff_values",
		"st_and_parity", "train_matchbox",
	}
)

// yields reports whether a command gives way to the user's own file or global of its name.
func yields(command string) bool { return !slices.Contains(originalCommands, command) }

// ownScript returns the user's file that a name stands for, with or without .lua, or "".
func ownScript(name string) string {
	for _, file := range []string{name + ".lua", name} {
		if info, err := os.Stat(file); err == nil && !info.IsDir() {
			return file
		}
	}
	return ""
}

// meansOwnScript reports whether the first word of a shell's command line is the
// user's script although a command has that name. A file without .lua must hold Lua,
// so that some output saved as "report" does not hide the command.
func meansOwnScript(job *limits.Job, word string) bool {
	if !slices.Contains(commandNames(), word) || !yields(word) {
		return false
	}
	file := ownScript(word)
	if file != word {
		return file != ""
	}
	source, err := vm.ReadFile(file)
	if err == nil {
		_, err = vm.Compile(job, source)
	}
	return err == nil && strings.TrimSpace(source.Text) != ""
}

// overridingGlobal returns the user's global of some name, if it is a script of the kind
// wanted and comes before any bundled script of that name. Else it returns nil.
// A file of the user's comes before either.
func (s *session) overridingGlobal(job *limits.Job, name string, want nim.Kind) *nim.Script {
	if slices.Contains(originalScripts, strings.ToLower(name)) || ownScript(name) != "" {
		return nil
	}
	script, err := s.readGlobal(job, name, want)
	if err != nil {
		return nil
	}
	return script
}

// callerOfBundled returns the user's file that is running, if by its own name it means
// the bundled script: a euclid.lua that asks for "euclid" does. Under a newer name a
// file has always got itself, so for that this returns "".
func (s *session) callerOfBundled() string {
	file := s.machine.RunningFile()
	if !slices.Contains(originalScripts, strings.TrimSuffix(strings.ToLower(filepath.Base(file)), ".lua")) {
		return ""
	}
	return file
}
