package play

import (
	"errors"
	"io"
	"slices"
	"strings"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/present/describe"
)

var (
	// ErrInputEnded reports that there was no more input in mid-game.
	ErrInputEnded = errors.New("the input ended in mid-game")
	// ErrLeftLesson reports that the person typed quit in a lesson.
	ErrLeftLesson = errors.New("you left the lesson")

	errLeave = errors.New("the person leaves the game")
	errAgain = errors.New("the person wants to start again")
)

// Host is what has started a game. It decides what can be typed in it, beyond moves and questions.
type Host int

// The hosts of a game.
const (
	// Script waits for the result of that very game.
	Script Host = iota
	// Command lets again start the game over.
	Command
	// Lesson lets skip leave the game, as quit leaves the whole lesson.
	Lesson
)

// Sitting is a game to be played at the console.
type Sitting struct {
	Host     Host
	Analyzer *solve.Analyzer
	Start    *game.Game
	// Opponent is nil if two people play.
	Opponent arena.Player
	// Seat is the person's, against an opponent.
	Seat int
}

// SwapSeats gives the person the opponent's seat.
func (s *Sitting) SwapSeats() { s.Seat = 3 - s.Seat }

// Play plays the game. It returns the game finished or, if the person left, as it stood.
func (s *Sitting) Play(job *limits.Job, console Console) (*game.Game, error) {
	for {
		t := s.newTable(console)
		err := t.play(job)
		if !errors.Is(err, errAgain) {
			return t.Game, err
		}
		s.SwapSeats()
		t.say("You start again.\n")
	}
}

// A table is one game of a Sitting, while it is being played.
type table struct {
	screen
	*arena.Match
	host  Host
	depth int     // of the game when play began
	shown picture // for the person's move
}

func (s *Sitting) newTable(console Console) *table {
	t := &table{
		screen: screen{Console: console, suggestsFlags: !console.Terminal() && s.Host != Lesson},
		Match:  &arena.Match{Analyzer: s.Analyzer, Game: s.Start},
		host:   s.Host, depth: s.Start.Depth,
	}
	if s.Opponent == nil {
		t.names = [2]string{"Player 1", "Player 2"}
	} else {
		t.Players[2-s.Seat], t.names[2-s.Seat] = s.Opponent, s.Opponent.Name()
	}
	return t
}

func (t *table) personToMove() bool { return t.Players[t.Game.Turn-1] == nil }

func (t *table) twoPeople() bool { return t.Players == [2]arena.Player{} }

func (t *table) play(job *limits.Job) error {
	t.introduce(t.Game)
	if !t.personToMove() || t.Game.Over() {
		t.showGame(job, t.Game)
	}
	err := t.Start(job)
	for err == nil && !t.Game.Over() {
		if t.personToMove() {
			err = t.personsTurn(job)
		} else {
			err = t.opponentsTurn(job)
		}
	}
	if errors.Is(err, errLeave) {
		t.say("You leave the game at %s.", where(&t.Game.Position))
		return nil
	}
	if err == nil {
		t.showEnd(job, t.Game)
		err = t.Finish(job)
	}
	if err == nil {
		err = t.conclude(job, t.Match, t.depth)
	}
	return err
}

func (t *table) opponentsTurn(job *limits.Job) error {
	before := t.Game
	err := t.Step(job)
	if before.Rules.Loopy && job.Refused(err) {
		t.say("The solver cannot decide this position within its limits, so %s has to guess.", t.names[before.Turn-1])
		err = t.guess(job)
	}
	if err == nil && t.Forfeit == nil {
		t.announce(&before.Position, t.Game.Last())
	}
	return err
}

// guess makes a move that leaves few tokens. Where heaps can grow, a person can wander
// from a small start to where nothing is known, and this heads back.
func (t *table) guess(job *limits.Job) error {
	const mostCompared = 1000
	moves, _, err := t.Game.Rules.Sample(job, &t.Game.Position, mostCompared)
	if err != nil {
		return err
	}
	return t.Take(job, slices.MaxFunc(moves, func(a, b game.Move) int { return a.Count - b.Count }).Request())
}

// personsTurn reads lines until one changes the game.
func (t *table) personsTurn(job *limits.Job) error {
	before := t.Game
	board := t.pictureOf(job, before)
	board.clickable = true
	t.shown = t.draw(board)
	if t.twoPeople() {
		t.say("%s to move.", t.names[before.Turn-1])
	}
	prompt, err := t.prompt(job)
	for err == nil && t.Game == before {
		var line string
		line, err = t.ReadLine(job, prompt)
		if errors.Is(err, io.EOF) {
			return ErrInputEnded
		} else if err == nil {
			err = t.obey(job, line)
		}
	}
	return err
}

// prompt shows the legal moves or, where they are many, what one looks like.
func (t *table) prompt(job *limits.Job) (string, error) {
	g := t.Game
	if !t.Terminal() {
		return "", nil
	}
	if place := t.shown.find(isPlayable); place != "" && t.shown.hasOwnBoard() {
		return "your move (such as at " + place + ", or help)> ", nil
	}
	if len(g.Heaps) == 1 {
		ranges, only, err := g.Rules.Takeable(job, &g.Position, 1)
		if err != nil || only && len(ranges) > 0 && g.Rules.Options == nil {
			return "your move (" + strings.Join(ranges.Spell("-"), ", ") + ")> ", err
		}
	}
	moves, all, err := g.Rules.Sample(job, &g.Position, 4)
	if err != nil {
		return "", err
	}
	if !all {
		return "your move (such as " + text.Line(moves[0].Notation(&g.Position), 30) + ", or help)> ", nil
	}
	return "your move (" + text.Line(t.notations(moves), 50) + ")> ", nil
}

func (t *table) notations(moves []game.Move) string {
	texts := make([]string, len(moves))
	for i, m := range moves {
		texts[i] = m.Notation(&t.Game.Position)
	}
	return strings.Join(texts, ", ")
}

// gameWords are what a slip of the finger at the move prompt may have meant.
var gameWords = []string{"hint", "why", "moves", "undo", "again", "pass", "help", "quit"}

// obey acts on one line. A refusal is no error: the person is asked again.
func (t *table) obey(job *limits.Job, line string) error {
	typed := strings.Join(strings.Fields(strings.ToLower(line)), " ")
	word, rest, _ := strings.Cut(typed, " ")
	switch {
	case typed == "":
	case slices.Contains([]string{"quit", "exit", "q"}, typed) && t.host == Lesson:
		return ErrLeftLesson
	case slices.Contains([]string{"quit", "exit", "q"}, typed), typed == "skip" && t.host == Lesson:
		return errLeave
	case typed == "again" && t.host == Command:
		return errAgain
	case typed == "again":
		t.say("This game was set up for you, so its seats stay as they are. To go back, type undo.")
	case typed == "help" || typed == "?":
		t.help()
	case word == "help":
		Define(t.Console, rest)
	case typed == "hint":
		return t.consult(job, "hint", hint, bestMove)
	case typed == "why" || typed == "why?":
		return t.consult(job, "explanation", Explain, goodMoves)
	case typed == "moves":
		return t.listMoves(job)
	case typed == "undo":
		t.undo()
	case typed == "--second" && t.host == Command:
		t.say("A flag goes after the play command. To start over with the seats swapped, type again.")
	case IsForThePrompt(typed):
		t.say("That is for the nimlab prompt. Type quit first, to leave the game.")
	default:
		return t.move(job, line)
	}
	return nil
}

func (t *table) move(job *limits.Job, line string) error {
	before := t.Game
	request, err := ParseMove(line, before.Heaps)
	if typed := strings.ToLower(strings.TrimSpace(line)); namesACell(typed, before.Heaps) {
		request, err = t.shown.requestAt(typed)
	}
	if err == nil {
		err = t.Take(job, request)
	}
	if illegal, ok := errors.AsType[*game.IllegalError](err); ok {
		t.say("%s", describe.Refusal(illegal, before))
		return nil
	}
	if err == nil {
		t.announce(&before.Position, t.Game.Last())
	}
	return err
}

func (t *table) undo() {
	moves, what := 2, "Your move and the reply are"
	if t.twoPeople() {
		moves, what = 1, "The last move is"
	}
	if t.Game.Depth-moves < t.depth {
		t.say("You have no move to take back.")
		return
	}
	for range moves {
		t.Game = t.Game.Before
	}
	t.say("%s taken back.", what)
}
