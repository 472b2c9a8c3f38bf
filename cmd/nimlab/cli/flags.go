package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
	"nimlab/runtime/session"
)

// settingFlags declares the flags that every command has.
func settingFlags(s *shell, flags *pflag.FlagSet) {
	flags.Func("seed", "fix all chance with the number `N`", func(word string) error {
		seed, err := strconv.ParseInt(word, 10, 64)
		if err != nil || seed > game.MaxTokens || seed < -game.MaxTokens {
			return errors.New("want a whole number below 2^53")
		}
		s.SetSeed(seed)
		return nil
	})
	flags.Func("memory", "the memory limit: a `SIZE` such as 500MB (2GiB)", func(word string) error {
		const least = 16 * limits.MiB
		memory, err := limits.ParseBytes(word)
		if err != nil || memory < least {
			return cmp.Or(err, fmt.Errorf("nimlab needs at least %v", least))
		}
		s.Memory = memory
		return nil
	})
	parsedFlag(flags, &s.MoveTime, parseTime, "move-time", "an opponent's `TIME` for a move (10s; in a worker, 1s)")
}

// variationFlags declares the flags that vary rules.
func variationFlags(flags *pflag.FlagSet) *session.Variation {
	v := new(session.Variation)
	flags.BoolFunc("misere", "the player with no move wins", func(word string) error {
		misere, err := strconv.ParseBool(word)
		v.Misere = &misere
		return err
	})
	flags.Func("moves", "the amounts to take: a `LIST` such as 1,3,4, or any", func(word string) error {
		v.Moves = &word
		return nil
	})
	return v
}

// profileFlag and watchFlag declare flags that change how a command is run. runAction obeys them.
func profileFlag(flags *pflag.FlagSet) {
	flags.Bool("profile", false, "show the time spent in each Lua function and line, and the slowest move")
}

func watchFlag(flags *pflag.FlagSet) {
	flags.Bool("watch", false, "run again whenever a script that was read is saved")
}

// isSet reports whether a command has such a flag, and it is true.
func isSet(flags *pflag.FlagSet, name string) bool {
	set, err := flags.GetBool(name)
	return err == nil && set
}

// parsedFlag declares a flag whose value parse reads.
func parsedFlag[T any](flags *pflag.FlagSet, target *T, parse func(string) (T, error), name, help string) {
	flags.Func(name, help, func(word string) (err error) {
		*target, err = parse(word)
		return err
	})
}

func parseTime(word string) (time.Duration, error) {
	limit, err := time.ParseDuration(strings.ToLower(strings.ReplaceAll(word, " ", "")))
	if err != nil || limit <= 0 {
		return 0, errors.New("want a time with its unit, such as 200ms or 5s")
	}
	return min(limit, 1000*time.Hour), nil // so that adding to it cannot overflow
}

// parseOptionalCount is for a number that stays nil until its flag is given.
func parseOptionalCount(word string) (*int, error) {
	n, err := session.ParseCount(word)
	return &n, err
}

func valueFlag(flags *pflag.FlagSet, target **int) {
	parsedFlag(flags, target, parseOptionalCount, "value", "the positions with Grundy value `V`, in place of the P-positions")
}

// noteRepeats makes each flag that holds one value say so when a second replaces the first.
func (s *shell) noteRepeats(flags *pflag.FlagSet) {
	flags.VisitAll(func(flag *pflag.Flag) {
		if _, repeatable := flag.Value.(pflag.SliceValue); !repeatable {
			flag.Value = &singleValue{Value: flag.Value, name: flag.Name, note: s.Note}
		}
	})
}

// A singleValue is the value of a flag that should be given only once.
type singleValue struct {
	pflag.Value
	name  string
	note  func(format string, values ...any)
	given bool
}

func (v *singleValue) Set(word string) error {
	if err := v.Value.Set(word); err != nil {
		return err
	}
	if v.given {
		v.note("note: --%s is given more than once; the last one counts: %s", v.name, text.Line(word, 60))
	}
	v.given = true
	return nil
}

// flagError rewords pflag's complaint about a flag that a command does not have.
func flagError(c *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return session.Usage("%s: %w", c.Name(), err)
	}
	name, letters := unknown.GetSpecifiedName(), unknown.GetSpecifiedShortnames()
	switch {
	case (name == "rules" || name == "heaps") && strings.Contains(c.Use, "RULES"): // as tournament and grade have them
		return session.Usage("%s: there is no flag --%s; write the rules and the heaps as plain words: %s", c.Name(), name, c.Use)
	case letters == "":
		return session.Usage("%s: there is no flag --%s%s", c.Name(), name, text.SuggestOrList("--"+name, flagNames(c)))
	case strings.Trim(name, "0123456789") == "":
		return session.Usage("%s: -%s: a heap cannot be negative", c.Name(), letters)
	}
	return session.Usage("%s: there is no flag -%s%s", c.Name(), letters, text.SuggestOrList("-"+letters, flagNames(c)))
}

// allFlags returns a command's own flags together with those that every command has.
func allFlags(c *cobra.Command) *pflag.FlagSet {
	flags := pflag.NewFlagSet(c.Name(), pflag.ContinueOnError)
	flags.AddFlagSet(c.LocalFlags())
	flags.AddFlagSet(c.InheritedFlags())
	return flags
}

func flagNames(c *cobra.Command) (names []string) {
	allFlags(c).VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
	return names
}
