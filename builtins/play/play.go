package play

import (
	"context"
	"errors"
	"io"
	"strings"

	"nimlab/builtins/arena"
	"nimlab/builtins/game"
	"nimlab/builtins/solver"
	"nimlab/builtins/words"
	"nimlab/builtins/work"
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
func Play(ctx context.Context, console Console, opponent arena.Player, g *game.Game, seat int) (*game.Game, error) {
	t := &table{screen: screen{Console: console}, Match: &arena.Match{Game: g}, seat: seat, depth: g.Depth}
	t.Players[2-seat], t.names[2-seat] = opponent, opponent.Name()
	t.say("%s", g.Rules.Describe(len(g.Heaps)))
	if g.Turn != seat || g.Over() {
		t.showGame(g)
	}
	err := t.Start(ctx)
	for err == nil && !t.Game.Over() {
		err = t.turn(ctx)
	}
	if errors.Is(err, errQuit) {
		t.say("You leave the game at %s.", t.Game.Heaps.Phrase())
		return t.Game, nil
	}
	if err == nil {
		err = t.Finish(ctx)
	}
	if err == nil {
		err = t.conclude(ctx, t.Match, t.depth)
	}
	return t.Game, err
}

func (t *table) turn(ctx context.Context) error {
	before := t.Game
	if before.Turn != t.seat {
		err := t.Step(ctx)
		if err == nil && t.Forfeit == nil {
			t.announce(&before.Position, t.Game.Last())
		}
		return err
	}
	t.showGame(before)
	prompt, err := t.prompt(ctx)
	for err == nil && t.Game == before {
		var line string
		line, err = t.ReadLine(ctx, prompt)
		if errors.Is(err, io.EOF) {
			return ErrInputEnded
		} else if err == nil {
			err = t.obey(ctx, line)
		}
	}
	return err
}

func (t *table) prompt(ctx context.Context) (string, error) {
	g := t.Game
	if !t.Terminal() {
		return "", nil
	}
	if len(g.Heaps) == 1 {
		ranges, only, err := g.Rules.Takeable(ctx, &g.Position, 1)
		if err != nil || only && len(ranges) > 0 && g.Rules.Options == nil {
			return "your move (" + strings.Join(game.RangeTexts(ranges, "-"), ", ") + ")> ", err
		}
	}
	moves, all, err := g.Rules.Sample(ctx, &g.Position, 4)
	if err != nil {
		return "", err
	}
	if !all {
		return "your move (such as " + words.Line(moves[0].Notation(&g.Position), 30) + ", or help)> ", err
	}
	return "your move (" + words.Line(t.notations(moves), 50) + ")> ", err
}

func (t *table) notations(moves []game.Move) string {
	texts := make([]string, len(moves))
	for i, m := range moves {
		texts[i] = m.Notation(&t.Game.Position)
	}
	return strings.Join(texts, ", ")
}

// obey acts on one line. A refusal is no error: the person is asked again.
func (t *table) obey(ctx context.Context, line string) error {
	switch strings.ToLower(strings.TrimSpace(line)) {
	case "":
		return nil
	case "quit", "exit", "q":
		return errQuit
	case "help", "?":
		t.say("%s\n%s", t.Game.Rules.Describe(len(t.Game.Heaps)), helpText)
		return nil
	case "hint":
		return t.hint(ctx)
	case "moves":
		return t.listMoves(ctx)
	case "undo":
		t.undo()
		return nil
	}
	before := t.Game
	wanted, err := ParseMove(line, before.Heaps)
	if err == nil {
		err = t.Take(ctx, wanted)
	}
	if illegal, ok := errors.AsType[*game.IllegalError](err); ok {
		t.say("%s", words.Sentence(illegal.Why))
		return nil
	}
	if err == nil {
		t.announce(&before.Position, t.Game.Last())
	}
	return err
}

func (t *table) listMoves(ctx context.Context) error {
	const most = 60
	moves, all, err := t.Game.Rules.Sample(ctx, &t.Game.Position, most)
	if all {
		t.say("You can play: %s.", t.notations(moves))
	} else if err == nil {
		t.say("You can play: %s, and more. %s", t.notations(moves), t.Game.Rules.Describe(len(t.Game.Heaps)))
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

func (t *table) hint(ctx context.Context) error {
	g := t.Game
	best, outcome, err := solver.Best(ctx, g)
	if work.Refused(ctx, err) {
		t.say("No hint: %v.", err)
		return nil
	}
	var next *game.Game
	if err == nil {
		next, err = g.Play(ctx, best)
	}
	if err != nil {
		return err
	}
	advice := strings.TrimSuffix(words.Sentence(best.Advice(&g.Position)), ".")
	if len(g.Heaps) > 1 || len(best.To) > 1 || best.State != g.State {
		advice += " (type " + best.Notation(&g.Position) + ")"
	}
	switch {
	case outcome == solver.Loss:
		t.say("This position is lost against best play: every move leaves the other player a win.")
		t.say("%s, and hope for a slip.", advice)
	case outcome == solver.Draw:
		t.say("%s. That keeps the draw, and no move wins against best play.", advice)
	case next.Over():
		t.say("%s. That wins at once.", advice)
	default:
		t.say("%s.\nThat wins: %s.", advice, solver.WhyLost(next))
	}
	return nil
}
