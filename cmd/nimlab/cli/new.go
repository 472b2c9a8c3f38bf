package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/nim"
	"nimlab/scripts"
)

// metaFile lies in a folder of its own, so that no tournament takes it for an entrant.
var metaFile = filepath.Join("types", "nimlab.lua")

func newCommand() command {
	return command{
		use:     "new opponent|rules|meta [NAME]",
		short:   "write a working NAME.lua to start from",
		example: "new opponent mine",
		least:   1, most: 2,
		setUp: (*session).create,
	}
}

func (s *session) create(*pflag.FlagSet) action {
	return func(_ *limits.Job, args []string) error {
		kind := strings.ToLower(args[0])
		switch {
		case kind == "meta" && len(args) == 1:
			return s.announce(metaFile, "An editor with the Lua language server now completes nimlab's names.", createMeta("."))
		case kind != "opponent" && kind != "rules":
			return usage("cannot make %q%s", strings.Join(args, " "), text.SuggestOrList(kind, []string{"opponent", "rules", "meta"}))
		case len(args) < 2 || strings.Trim(filepath.Base(args[1]), ". /") == "":
			return usage("a name is missing, as in new %s mine", kind)
		}
		name := strings.TrimSuffix(args[1], ".lua")
		if counts, err := parseCounts(name); counts != nil || err != nil {
			return usage("%s would be taken for a heap; choose a name with a letter in it", name)
		}
		template, err := scripts.Files.ReadFile("templates/" + kind + ".lua")
		if err != nil {
			return err
		}
		typed := text.Line(name, 200)
		if strings.Contains(typed, " ") {
			typed = `"` + typed + `"`
		}
		written, folder := name+".lua", filepath.Dir(name)
		err = createFile(written, strings.ReplaceAll(string(template), "NAME", typed))
		if err == nil && createMeta(folder) == nil { // else it is there already, or the script will do without
			written += ", and " + filepath.Join(folder, metaFile) + " for your editor"
		}
		next := map[string]string{"opponent": "verify", "rules": "solve"}[kind]
		return s.announce(written, fmt.Sprintf("Try: play %s, and %s %[1]s", typed, next), err)
	}
}

// announce says that a file was written, unless err says that it was not.
func (s *session) announce(file, advice string, err error) error {
	if err == nil {
		text.Say(s.console, "Wrote %s. %s", file, advice)
	}
	return err
}

func createMeta(folder string) error {
	name := filepath.Join(folder, metaFile)
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return cannotWrite(name, err)
	}
	return createFile(name, nim.Meta())
}

// createFile writes a new file, and never replaces one.
func createFile(name, contents string) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s already exists, and is left as it is", name)
	} else if err != nil {
		return cannotWrite(name, err)
	}
	_, err = io.WriteString(file, contents)
	err = cmp.Or(err, file.Close())
	if err != nil {
		return cannotWrite(name, errors.Join(err, os.Remove(name)))
	}
	return nil
}
