package session

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/nim"
	"nimlab/builtins/present/play"
)

// A lastGame is what PlayAgain needs of the latest game. Its opponent stays
// loaded, so one that learns keeps what it has learnt.
type lastGame struct {
	setup    *Setup
	sitting  *play.Sitting
	moveTime time.Duration // 0 for the default
}

// Play lets the person play the game and the opponent that some words name. The word human stands for a second person.
func (s *Session) Play(job *limits.Job, v Variation, words []string, second bool) error {
	others := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return strings.EqualFold(word, "human") })
	opponents := 0
	if len(others) == len(words) {
		opponents = 1
	}
	u, err := s.read(job, v, others, opponents, AsHeaps)
	if err == nil && len(u.Opponents) < opponents {
		err = s.readScript(job, u, nim.DefaultOpponent, opponents)
	}
	if err != nil {
		return err
	}
	g, err := u.Game(job)
	if err != nil {
		return err
	}
	sitting := &play.Sitting{Host: play.Command, Analyzer: g.Analyzer, Start: g.Start, Seat: 1}
	if second {
		sitting.SwapSeats()
	}
	if u.Opponents != nil {
		sitting.Opponent = u.Opponents[0]
	}
	s.lastGame = &lastGame{setup: u, sitting: sitting, moveTime: s.MoveTime}
	return s.playAndOfferAgain(job)
}

// PlayAgain plays the last game once more, with the seats swapped.
func (s *Session) PlayAgain(job *limits.Job) error {
	if s.lastGame == nil {
		return Usage("no game has been played since nimlab started; play starts one")
	}
	s.loader.Time = cmp.Or(s.MoveTime, s.lastGame.moveTime, hostMoveTime)
	s.lastGame.sitting.SwapSeats()
	return s.playAndOfferAgain(job)
}

// playAndOfferAgain plays the latest game, and then tells a person at a terminal about again. At
// the prompt that is a command. The shell has no such command, so there nimlab waits
// for it. On a pipe it says and reads nothing more: the next line is not its own.
func (s *Session) playAndOfferAgain(job *limits.Job) error {
	sitting, offer := s.lastGame.sitting, "Type again to play once more"
	if sitting.Opponent != nil {
		offer += " with the seats swapped"
	}
	for {
		g, err := sitting.Play(job, s.Console)
		if err == nil {
			s.adviseOnForfeit(job, s.lastGame.setup, g)
		}
		if err != nil || !g.Over() || !s.Console.Terminal() {
			return err
		}
		if s.AtPrompt {
			text.Say(s.Console, "%s.", offer)
			return nil
		}
		text.Say(s.Console, "%s, or press Enter to leave.", offer)
		wanted, err := s.readAgain(job)
		if !wanted {
			return err
		}
		sitting.SwapSeats()
	}
}

// readAgain reports whether the next line is "again", or nearly so.
func (s *Session) readAgain(job *limits.Job) (bool, error) {
	line, err := s.Console.ReadLine(job, "> ")
	if errors.Is(err, io.EOF) {
		return false, nil
	}
	word := strings.ToLower(strings.TrimSpace(line))
	return word == "again" || text.Nearest(word, []string{"again"}) != "", err
}

// Watch shows the two opponents that some words name playing each other.
func (s *Session) Watch(job *limits.Job, v Variation, words []string) error {
	u, err := s.readPlayers(job, v, words, 2)
	if err != nil {
		return err
	}
	g, err := u.Game(job)
	if err != nil {
		return err
	}
	match := arena.NewMatch(g.Analyzer, g.Start, u.Opponents[0], u.Opponents[1])
	if err := play.Watch(job, s.Console, match); err != nil {
		return err
	}
	s.adviseOnForfeit(job, u, match.Game)
	return nil
}
