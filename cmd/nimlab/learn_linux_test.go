package main

import (
	"strings"
	"testing"
)

func TestTerminalOffersAgainWhereItCanBeTyped(t *testing.T) {
	term := openTerminal(t, t.TempDir(), nil)
	term.answer("play 4\r", "your move")
	if review := term.answer("1\r", "Type again"); strings.Contains(review, "--second") {
		t.Errorf("the review suggests a flag, which the prompt cannot take: %q", review)
	}
	term.answer("again\r", "smart_ai takes 1 token.")
	term.answer("3\r", "Well played")
	term.answer("quit\r", "\n")
	term.exits(0)
}

func TestPlayFromTheShellWaitsForAgain(t *testing.T) {
	term := openTerminal(t, t.TempDir(), nil, "play", "4")
	term.answer("1\r", "or press Enter to leave")
	term.answer("again\r", "smart_ai takes 1 token.")
	term.answer("3\r", "or press Enter to leave")
	term.answer("\r", "\n")
	term.exits(0)
}

func TestCtrlCLeavesALessonForThePrompt(t *testing.T) {
	term := openTerminal(t, t.TempDir(), nil)
	term.answer("kept = 6\r", "nimlab> ")
	term.answer("learn 2\r", "your answer> ")
	term.answer("\x03", "To start it again, type: learn 2")
	term.answer("kept * 7\r", "42\r\n")
	term.answer("quit\r", "\n")
	term.exits(0)
}

func TestUpRecallsAnAnswerAndClearClears(t *testing.T) {
	term := openTerminal(t, t.TempDir(), nil)
	term.answer("clear\r", "\x1b[H\x1b[2J")
	term.answer("learn 7\r", "your answer> ")
	term.answer("2\r", "Fill the gap")
	term.answer("g.tokens % 5\r", "Try again")
	term.answer("\x1b[A\x7f4\r", "end with an empty line")
	term.answer("return function(g)\r", "Enter to end it")
	term.answer("return math.max(1, g.tokens % 4) en\r", "Enter to end it")
	term.answer("\r", "type the whole answer")
	term.answer("\x1b[Ad\r", "never threw a win away")
	term.answer("quit\r", "You leave the lesson")
	term.answer("quit\r", "\n")
	term.exits(0)
}
