package cli

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/nim"
	"nimlab/runtime/session"
	"nimlab/scripts"
)

// metaFile lies in a folder of its own, so that no tournament takes it for an entrant.
var metaFile = filepath.Join("types", "nimlab.lua")

// nextSteps has, for each template, what to try with a script made of it.
var nextSteps = map[string]string{
	"opponent":   "play NAME, and verify NAME",
	"rules":      "play NAME, and solve NAME",
	"assignment": "new opponent bot, and grade bot.lua --assignment NAME",
}

func newCommand(s *shell, _ *pflag.FlagSet) action {
	return func(_ *limits.Job, args []string) error {
		kind := strings.ToLower(args[0])
		switch {
		case kind == "meta" && len(args) == 1:
			return s.announce(metaFile, "An editor with the Lua language server now completes nimlab's names.", createMeta("."))
		case nextSteps[kind] == "":
			return session.Usage("cannot make %q%s", strings.Join(args, " "), text.SuggestOrList(kind, []string{"opponent", "rules", "assignment", "meta"}))
		case len(args) < 2 || strings.Trim(filepath.Base(args[1]), ". /") == "":
			return session.Usage("a name is missing, as in new %s mine", kind)
		}
		name := strings.TrimSuffix(args[1], ".lua")
		if counts, err := session.ParseCounts(name); counts != nil || err != nil {
			return session.Usage("%s would be taken for a heap; choose a name with a letter in it", name)
		}
		template, err := scripts.Files.ReadFile("templates/" + kind + ".lua")
		if err != nil {
			return err
		}
		typed := session.QuoteWord(text.Line(name, 200))
		written, folder := name+".lua", filepath.Dir(name)
		err = session.CreateFile(written, strings.ReplaceAll(string(template), "NAME", typed))
		if err == nil && createMeta(folder) == nil { // else it is there already, or the script will do without
			written += ", and " + filepath.Join(folder, metaFile) + " for your editor"
		}
		return s.announce(written, "Try: "+strings.ReplaceAll(nextSteps[kind], "NAME", typed), err)
	}
}

// announce says that a file was written, unless err says that it was not.
func (s *shell) announce(file, advice string, err error) error {
	if err == nil {
		text.Say(s.Console, "Wrote %s. %s", file, advice)
	}
	return err
}

func createMeta(folder string) error {
	name := filepath.Join(folder, metaFile)
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return session.CannotWrite(name, err)
	}
	return session.CreateFile(name, nim.Meta())
}
