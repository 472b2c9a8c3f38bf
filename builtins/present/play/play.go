package play

import (
	"errors"
	"io"
	"strings"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/present/describe"
)

// ErrInputEnded reports that there was no more input in mid-game.
var ErrInputEnded = errors.New("the input ended in mid-game")

var errQuit = errors.New("quit")

var commands = []string{"hint", "moves", "undo", "pass", "help", "quit"}

const helpText = `  2         take 2 tokens
  a3        take 3 from heap A; a3 b3 takes from two heaps
  to 1 2 5  any move, by the heaps that it leaves, a split included
  pass      pass, where the rules allow it
  hint      the best move, and why
  moves     the legal moves
  undo      take back your last move
  quit      leave the game`

// A table is a game between the person at the console and an opponent.
type table struct {
	screen
	*arena.Match
	seat  int // the person's
	depth int // of the game when play began
}

// Play lets the person at the console play g in a seat. It returns the game
// finished or, if they quit, as it stood.
func Play(job *limits.Job, console Console, opponent arena.Player, a *solve.Analyzer, g *game.Game, seat int) (*game.Game, error) {
	t := &table{screen: screen{Console: console}, Match: &arena.Match{Analyzer: a, Game: g}, seat: seat, depth: g.Depth}
	t.Players[2-seat], t.names[2-seat] = opponent, opponent.Name()
	t.say("%s", describe.Rules(g.Rules, len(g.Heaps)))
	if g.Turn != seat || g.Over() {
		t.showGame(g)
	}
	err := t.Start(job)
	for err == nil && !t.Game.Over() {
		err = t.turn(job)
	}
	if errors.Is(err, errQuit) {
		t.say("You leave the game at %s.", t.Game.Heaps.Phrase())
		return t.Game, nil
	}
	if err == nil {
		err = t.Finish(job)
	}
	if err == nil {
		err = t.conclude(job, t.Match, t.depth)
	}
	return t.Game, err
}

func (t *table) turn(job *limits.Job) error {
	before := t.Game
	if before.Turn != t.seat {
		err := t.Step(job)
		if err == nil && t.Forfeit == nil {
			t.announce(&before.Position, t.Game.Last())
		}
		return err
	}
	t.showGame(before)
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

func (t *table) prompt(job *limits.Job) (string, error) {
	g := t.Game
	if !t.Terminal() {
		return "", nil
	}
	if len(g.Heaps) == 1 {
		ranges, only, err := g.Rules.Takeable(job, &g.Position, 1)
		if err != nil || only && len(ranges) > 0 && g.Rules.Options == nil {
			return "your move (" + strings.Join(game.RangeTexts(ranges, "-"), ", ") + ")> ", err
		}
	}
	moves, all, err := g.Rules.Sample(job, &g.Position, 4)
	if err != nil {
		return "", err
	}
	if !all {
		return "your move (such as " + text.Line(moves[0].Notation(&g.Position), 30) + ", or help)> ", err
	}
	return "your move (" + text.Line(t.notations(moves), 50) + ")> ", err
}

func (t *table) notations(moves []game.Move) string {
	texts := make([]string, len(moves))
	for i, m := range moves {
		texts[i] = m.Notation(&t.Game.Position)
	}
	return strings.Join(texts, ", ")
}

// obey acts on one line. A refusal is no error: the person is asked again.
func (t *table) obey(job *limits.Job, line string) error {
	switch strings.ToLower(strings.TrimSpace(line)) {
	case "":
		return nil
	case "quit", "exit", "q":
		return errQuit
	case "help", "?":
		t.say("%s\n%s", describe.Rules(t.Game.Rules, len(t.Game.Heaps)), helpText)
		return nil
	case "hint":
		return t.hint(job)
	case "moves":
		return t.listMoves(job)
	case "undo":
		t.undo()
		return nil
	}
	before := t.Game
	wanted, err := ParseMove(line, before.Heaps)
	if err == nil {
		err = t.Take(job, wanted)
	}
	if illegal, ok := errors.AsType[*game.IllegalError](err); ok {
		t.say("%s", text.Sentence(illegal.Why))
		return nil
	}
	if err == nil {
		t.announce(&before.Position, t.Game.Last())
	}
	return err
}

func (t *table) listMoves(job *limits.Job) error {
	const most = 60
	moves, all, err := t.Game.Rules.Sample(job, &t.Game.Position, most)
	if all {
		t.say("You can play: %s.", t.notations(moves))
	} else if err == nil {
		t.say("You can play: %s, and more. %s", t.notations(moves), describe.Rules(t.Game.Rules, len(t.Game.Heaps)))
	}
	return err
}

func (t *table) undo() {
	if t.Game.Depth-2 < t.depth {
		t.say("You have no move to take back.")
		return
	}
	t.Game = t.Game.Before.Before
	t.say("Your move and the reply are taken back.")
}

func (t *table) hint(job *limits.Job) error {
	g := t.Game
	best, outcome, err := t.Analyzer.Best(job, g)
	if job.Refused(err) {
		t.say("No hint: %v.", err)
		return nil
	}
	var next *game.Game
	if err == nil {
		next, err = g.Play(job, best)
	}
	if err != nil {
		return err
	}
	advice := strings.TrimSuffix(text.Sentence(describe.Advice(best, &g.Position)), ".")
	if len(g.Heaps) > 1 || len(best.To) > 1 || best.State != g.State {
		advice += " (type " + best.Notation(&g.Position) + ")"
	}
	switch {
	case outcome == game.Lost:
		t.say("This position is lost against best play: every move leaves the other player a win.")
		t.say("%s, and hope for a slip.", advice)
	case outcome == game.Drawn:
		t.say("%s. That keeps the draw, and no move wins against best play.", advice)
	case next.Over():
		t.say("%s. That wins at once.", advice)
	default:
		why, err := t.Analyzer.WhyLost(job, next)
		if err != nil {
			return err
		}
		t.say("%s.\nThat wins: %s.", advice, why)
	}
	return nil
}
