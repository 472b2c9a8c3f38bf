package cli

import (
	"cmp"

	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/present/play"
	"nimlab/runtime/vm"
)

func watchCommand() command {
	return command{
		use:     "watch A B [RULES] [HEAP...]",
		short:   "two scripts, move by move",
		example: "watch random smart_ai kayles",
		least:   2, most: -1,
		setUp: (*session).watch,
	}
}

func (s *session) watch(flags *pflag.FlagSet) action {
	u := newSetup(flags)
	return func(job *limits.Job, args []string) error {
		if err := cmp.Or(s.read(job, u, args, 2), u.needOpponents(2)); err != nil {
			return err
		}
		g, err := u.start(job)
		if err != nil {
			return err
		}
		return play.Watch(job, s.console, arena.NewMatch(u.analyzer, g, u.opponents[0], u.opponents[1]), vm.Excerpt)
	}
}
