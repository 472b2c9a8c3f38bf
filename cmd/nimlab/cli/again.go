package cli

import (
	"cmp"
	"errors"
	"io"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/present/play"
)

// A lastGame is what again needs of the latest play command. Its opponent stays
// loaded, so one that learns keeps what it has learnt.
type lastGame struct {
	sitting  *play.Sitting
	moveTime time.Duration // 0 for the default
}

func againCommand() command {
	return command{
		use:   "again",
		short: "your last game, with the seats swapped",
		least: 0, most: 0,
		setUp: (*session).again,
	}
}

func (s *session) again(*pflag.FlagSet) action {
	return func(job *limits.Job, _ []string) error {
		if s.lastGame == nil {
			return usage("no game has been played since nimlab started; play starts one")
		}
		s.loader.Time = cmp.Or(s.moveTime, s.lastGame.moveTime, hostMoveTime)
		s.lastGame.sitting.SwapSeats()
		return s.playAndOfferAgain(job, s.lastGame.sitting)
	}
}

// playAndOfferAgain plays a game, and then tells a person at a terminal about again. At
// the prompt that is a command. The shell has no such command, so there nimlab waits
// for it. On a pipe it says and reads nothing more: the next line is not its own.
func (s *session) playAndOfferAgain(job *limits.Job, sitting *play.Sitting) error {
	offer := "Type again to play once more"
	if sitting.Opponent != nil {
		offer += " with the seats swapped"
	}
	for {
		g, err := sitting.Play(job, s.console)
		if err != nil || !g.Over() || !s.console.Terminal() {
			return err
		}
		if s.atPrompt {
			text.Say(s.console, "%s.", offer)
			return nil
		}
		text.Say(s.console, "%s, or press Enter to leave.", offer)
		wanted, err := s.readAgain(job)
		if !wanted {
			return err
		}
		sitting.SwapSeats()
	}
}

// readAgain reports whether the next line is "again", or nearly so.
func (s *session) readAgain(job *limits.Job) (bool, error) {
	line, err := s.console.ReadLine(job, "> ")
	if errors.Is(err, io.EOF) {
		return false, nil
	}
	word := strings.ToLower(strings.TrimSpace(line))
	return word == "again" || text.Nearest(word, []string{"again"}) != "", err
}
