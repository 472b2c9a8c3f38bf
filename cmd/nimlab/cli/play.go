package cli

import (
	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/nim"
	"nimlab/builtins/present/play"
)

func playCommand() command {
	return command{
		use:     "play [OPPONENT] [RULES] [HEAP...]",
		short:   "you against a script, smart_ai by default",
		example: "play naive nim 3 4 5 --second",
		least:   0, most: -1,
		setUp: (*session).play,
	}
}

func (s *session) play(flags *pflag.FlagSet) action {
	u, second := newSetup(flags), flags.Bool("second", false, "let the opponent move first")
	return func(job *limits.Job, args []string) error {
		if err := s.read(job, u, args, 1); err != nil {
			return err
		}
		if u.opponents == nil {
			if err := s.readScript(job, u, nim.DefaultOpponent, 1); err != nil {
				return err
			}
		}
		g, err := u.start(job)
		if err != nil {
			return err
		}
		seat := 1
		if *second {
			seat = 2
		}
		_, err = play.Play(job, s.console, u.opponents[0], u.analyzer, g, seat)
		return err
	}
}
