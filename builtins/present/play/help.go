package play

import (
	"slices"
	"strings"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/present/describe"
	"nimlab/builtins/present/glossary"
)

// help lists what can be typed, less what has no use in this game.
func (t *table) help() {
	t.introduce(t.Game)
	r, words := t.Game.Rules, text.Table{Indent: "  ", WrapLast: true}
	if t.shown.hasOwnBoard() {
		words.Row("at 2 3", "make the move of the cell in row 2, column 3")
	}
	words.Row("2", "take 2 tokens")
	words.Row("a3", "take 3 from heap A; a3 b3 takes from two heaps")
	if r.CanRecur() {
		words.Row("+4", "add 4, where the rules allow it; a+4 adds to heap A")
	}
	words.Row("to 1 2 5", "any move, by the heaps that it leaves, a split included")
	words.Row("b to 1 3", "replace heap B by heaps of 1 and 3")
	if r.Sum != nil {
		words.Row("pass part 2", "pass in part 2, where its rules allow it")
	} else {
		words.Row("pass", "pass, where the rules allow it")
	}
	words.Row("hint", "the best move, and why")
	words.Row("why", "who can win from here, and how to see that")
	words.Row("moves", "the legal moves")
	words.Row("undo", "take back your last move")
	words.Row("help TERM", "explain a word, as in help nim-sum")
	if t.host == Command {
		words.Row("again", "start over, with the seats swapped")
	}
	if t.host == Lesson {
		words.Row("skip", "leave the game, and go on with the lesson")
		words.Row("quit", "leave the lesson")
	} else {
		words.Row("quit", "leave the game")
	}
	_ = words.Write(t.Console) // the console remembers a failed write
}

// Define explains a term of the field. It leaves out the glossary's example, which
// is for the nimlab prompt and could not be typed here.
func Define(console Console, term string) {
	entry := glossary.Find(term)
	if entry == nil {
		text.Say(console, "%s", text.Sentence("there is no term \""+text.Clip(term, 40)+"\""+text.Suggest(term, glossary.Topics())))
		return
	}
	text.Say(console, "%s: %s", entry.Term, entry.Meaning)
}

// IsForThePrompt reports whether a line in small letters is a flag, or one of the
// commands that a beginner is likely to try in the middle of a game or a lesson.
func IsForThePrompt(line string) bool {
	word, _, _ := strings.Cut(line, " ")
	return strings.HasPrefix(word, "--") || slices.Contains([]string{"nimlab", "learn", "play", "watch", "solve", "verify", "list"}, word)
}

func (t *table) listMoves(job *limits.Job) error {
	const most = 60
	moves, all, err := t.Game.Rules.Sample(job, &t.Game.Position, most)
	if err != nil {
		return err
	}
	if all {
		t.say("You can play: %s.", t.notations(moves))
	} else {
		t.say("You can play: %s, and more. %s", t.notations(moves), describe.Rules(t.Game.Rules, len(t.Game.Heaps)))
	}
	return nil
}
