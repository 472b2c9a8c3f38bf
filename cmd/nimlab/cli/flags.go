package cli

import (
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
)

// addSettingFlags declares the flags that every command has.
func (s *session) addSettingFlags(flags *pflag.FlagSet) {
	flags.Func("seed", "fix all chance with the number `N`", s.setSeed)
	flags.Func("memory", "the memory limit: a `SIZE` such as 500MB (2GiB)", s.setMemory)
	flags.Func("move-time", "an opponent's `TIME` for a move (10s; in a worker, 1s)", s.setMoveTime)
}

func (s *session) setSeed(word string) error {
	seed, err := strconv.ParseInt(word, 10, 64)
	if err != nil || seed > game.MaxTokens || seed < -game.MaxTokens {
		return errors.New("want a whole number below 2^53")
	}
	if s.restoreChance == nil {
		s.restoreChance = s.machine.SaveRandom()
	}
	s.machine.Seed(uint64(seed))
	s.seed = &seed
	return nil
}

func (s *session) setMemory(word string) error {
	const least = 16 * limits.MiB
	memory, err := limits.ParseBytes(word)
	if err != nil {
		return err
	}
	if memory < least {
		return fmt.Errorf("nimlab needs at least %v", least)
	}
	s.memory = memory
	return nil
}

func (s *session) setMoveTime(word string) error {
	limit, err := time.ParseDuration(strings.ToLower(strings.ReplaceAll(word, " ", "")))
	if err != nil || limit <= 0 {
		return errors.New("want a time with its unit, such as 200ms or 5s")
	}
	s.moveTime = min(limit, 1000*time.Hour) // so that adding to it cannot overflow
	return nil
}

// noteRepeats makes each flag that holds one value say so when a second replaces the first.
func (s *session) noteRepeats(flags *pflag.FlagSet) {
	flags.VisitAll(func(flag *pflag.Flag) {
		if _, repeatable := flag.Value.(pflag.SliceValue); !repeatable {
			flag.Value = &singleValue{Value: flag.Value, name: flag.Name, note: s.console.Note}
		}
	})
}

// A singleValue is the value of a flag that should be given only once.
type singleValue struct {
	pflag.Value
	name  string
	note  func(string)
	given bool
}

func (v *singleValue) Set(word string) error {
	if err := v.Value.Set(word); err != nil {
		return err
	}
	if v.given {
		v.note(fmt.Sprintf("note: --%s is given more than once; the last one counts: %s", v.name, text.Line(word, 60)))
	}
	v.given = true
	return nil
}

// flagError rewords pflag's complaint about a flag that a command does not have.
func flagError(c *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return usage("%s: %w", c.Name(), err)
	}
	name, letters := unknown.GetSpecifiedName(), unknown.GetSpecifiedShortnames()
	switch {
	case letters == "":
		return usage("%s: there is no flag --%s%s", c.Name(), name, text.SuggestOrList("--"+name, flagNames(c)))
	case allDigits(name):
		return usage("%s: -%s: a heap cannot be negative", c.Name(), letters)
	}
	return usage("%s: there is no flag -%s%s", c.Name(), letters, text.SuggestOrList("-"+letters, flagNames(c)))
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
