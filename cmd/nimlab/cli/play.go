package cli

import (
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/nim"
	"nimlab/builtins/present/play"
	"nimlab/runtime/vm"
)

func playCommand() command {
	return command{
		use:     "play [OPPONENT] [RULES] [HEAP...]",
		short:   "you against a script (smart_ai)",
		example: "play smart_ai:easy nim 3 4 5 --second (play human is for two people)",
		least:   0, most: -1,
		setUp: (*session).play,
	}
}

func (s *session) play(flags *pflag.FlagSet) action {
	u, second := newSetup(flags), flags.Bool("second", false, "let the opponent move first")
	return func(job *limits.Job, args []string) error {
		sitting := &play.Sitting{Host: play.Command, Seat: 1, Excerpt: vm.Excerpt}
		if *second {
			sitting.SwapSeats()
		}
		if err := s.readPlayers(job, u, args); err != nil {
			return err
		}
		if u.opponents != nil {
			sitting.Opponent = u.opponents[0]
		}
		start, err := u.start(job)
		if err != nil {
			return err
		}
		sitting.Analyzer, sitting.Start = u.analyzer, start
		s.lastGame = &lastGame{sitting: sitting, moveTime: s.moveTime}
		return s.playAndOfferAgain(job, sitting)
	}
}

// readPlayers reads the words of a play command. It leaves u with no opponent if two people are to play.
func (s *session) readPlayers(job *limits.Job, u *setup, args []string) error {
	if at := slices.IndexFunc(args, func(word string) bool { return s.meansHuman(job, word) }); at >= 0 {
		return s.read(job, u, slices.Concat(args[:at], args[at+1:]), 0)
	}
	err := s.read(job, u, args, 1)
	if err == nil && u.opponents == nil {
		err = s.readScript(job, u, nim.DefaultOpponent, 1)
	}
	return err
}

// meansHuman reports whether a word asks for a second person, and is not the name of the user's own script.
func (s *session) meansHuman(job *limits.Job, word string) bool {
	return strings.EqualFold(word, "human") && ownScript(word) == "" && s.overridingGlobal(job, word, nim.AnyKind) == nil
}
