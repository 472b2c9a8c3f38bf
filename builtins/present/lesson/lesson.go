// Package lesson holds the conversation of a lesson: it asks questions, checks the
// answers with the solver, and explains wrong ones. What to ask is up to a script.
// It may not import Lua.
package lesson

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/present/play"
)

// ErrInputEnded reports that there was no more input when a question was asked.
var ErrInputEnded = errors.New("the input ended in mid-lesson")

// Lesson is a conversation with the learner at a console.
type Lesson struct{ Console play.Console }

// Editor reads lines with a history and completion.
type Editor interface {
	// ReadStatement reads a line. What is recalled from the history comes whole, with its newlines.
	// complete returns the word that ends a line, and the names that could stand there.
	ReadStatement(job *limits.Job, prompt string, complete func(line string) (word string, candidates []string)) (string, error)
	// Remember adds a line, or several, to the history.
	Remember(typed string)
}

// editor returns nil if the console has none.
func (l *Lesson) editor() Editor {
	if console, can := l.Console.(interface{ Editor() Editor }); can {
		return console.Editor()
	}
	return nil
}

// Say writes prose, after an empty line. Each paragraph is refilled to the width of the
// screen. An indented line is a table or code, and stays as it is if it fits.
func (l *Lesson) Say(prose string) {
	fmt.Fprintln(l.Console)
	l.remark(prose)
}

// remark is Say without the empty line.
func (l *Lesson) remark(prose string) {
	const widest = 80 // prose is hard to read in longer lines
	columns := text.Columns(l.Console)
	var page, paragraph strings.Builder
	endParagraph := func() {
		if paragraph.Len() > 0 {
			page.WriteString(text.Paragraph(paragraph.String(), "", min(cmp.Or(columns, widest), widest)))
		}
		paragraph.Reset()
	}
	if first, rest, _ := strings.Cut(prose, "\n"); strings.TrimSpace(first) == "" {
		prose = rest // Lua drops the line end after [[, but not if a space comes before it
	}
	for line := range strings.Lines(strings.TrimRight(prose, " \r\n")) {
		line = text.Plain(strings.TrimRight(line, " \r\n"))
		if line != "" && strings.TrimLeft(line, " \t") == line {
			paragraph.WriteString(line + " ")
			continue
		}
		endParagraph()
		page.WriteString(text.Wrap(line, columns) + "\n")
	}
	endParagraph()
	fmt.Fprint(l.Console, page.String())
}

// Mark is what a check makes of an answer.
type Mark int

// The marks.
const (
	// Unclear is for what is no answer to the question at all, such as a slip of the finger.
	Unclear Mark = iota
	Wrong
	Right
)

// Question is one thing to ask.
type Question struct {
	Text string
	// Answer is a right answer, as it would be typed. skip shows it.
	Answer string
	// Hint, if not "", is what hint says.
	Hint string
	// Lines says that an answer has several lines, and ends with an empty one.
	Lines bool
	// Check marks an answer. Its remark says why that is right or wrong, or what is wanted.
	Check func(typed string) (mark Mark, remark string, err error)
}

const helpText = `Type your answer and press Enter, or one of these:
  hint       a nudge
  skip       see the answer, and go on
  help TERM  explain a word, as in help heap
  quit       leave the lesson`

// Ask asks until it gets a right answer, which it returns. If the learner skips the
// question, that is q.Answer. If they quit, the error is play.ErrLeftLesson.
func (l *Lesson) Ask(job *limits.Job, q Question) (string, error) {
	const missesBeforeOffer = 2
	q.Hint = cmp.Or(q.Hint, "This question has no hint. Make a guess, or type skip to see the answer.")
	l.Say(q.Text)
	if q.Lines {
		l.remark("Type it line by line, and end with an empty line.")
	}
	var latest draft
	for misses := 1; ; misses++ {
		typed, skipped, err := l.readAnswer(job, q, latest)
		if err != nil {
			return "", err
		}
		if skipped {
			return q.Answer, l.reveal(q)
		}
		if editor := l.editor(); editor != nil {
			editor.Remember(typed)
		}
		mark, remark, err := q.Check(typed)
		if err != nil {
			return "", err
		}
		l.remark([...]string{Unclear: "", Wrong: "Not quite. ", Right: "Right. "}[mark] + remark)
		if mark == Right {
			return typed, nil
		}
		if q.Lines {
			latest = strings.Split(typed, "\n")
			l.remark(latest.offer())
		}
		if misses == missesBeforeOffer {
			l.remark("Try again, or type hint for a nudge, or skip to see the answer.")
		} else if mark == Wrong && !q.Lines {
			l.remark("Try again.")
		}
	}
}

// reveal shows the answer. It goes through the check like any other, so a lesson cannot teach a wrong one.
func (l *Lesson) reveal(q Question) error {
	mark, remark, err := q.Check(q.Answer)
	if err != nil {
		return err
	}
	if mark != Right {
		return fmt.Errorf("the lesson's own answer, %q, does not pass its check", text.Clip(q.Answer, 60))
	}
	answer := " " + strings.TrimSpace(q.Answer)
	if q.Lines {
		answer = "\n " + strings.ReplaceAll(answer, "\n", "\n  ")
	}
	text.Say(l.Console, "A right answer is:%s", answer)
	l.remark(remark)
	return nil
}

// readAnswer serves the words that can be typed at any question, until it gets an answer or skip.
func (l *Lesson) readAnswer(job *limits.Job, q Question, latest draft) (typed string, skipped bool, err error) {
	for {
		typed, err = l.readLine(job, "your answer> ")
		if err != nil {
			return "", false, err
		}
		plain := simplify(typed)
		term, asksForTerm := strings.CutPrefix(plain, "help ")
		switch {
		case plain == "":
		case plain == simplify(q.Answer) && !q.Lines: // even if it is one of the words below
			return typed, false, nil
		case plain == "skip":
			return "", true, nil
		case plain == "hint" || plain == "why":
			l.remark(q.Hint)
		case plain == "help" || plain == "?":
			l.remark(helpText)
		case asksForTerm:
			play.Define(l.Console, term)
		case play.IsForThePrompt(plain) && !q.Lines:
			l.remark("That is for the nimlab prompt. Type quit first, to leave the lesson.")
		case latest != nil && correction().MatchString(typed):
			if corrected, ok := latest.corrected(typed); ok {
				return corrected, false, nil
			}
			l.remark(fmt.Sprintf("Your answer has %s.", text.Count(len(latest), "line")))
		case q.Lines && !strings.Contains(typed, "\n"):
			typed, err = l.readRest(job, q, typed)
			return typed, false, err
		default:
			return typed, false, nil
		}
	}
}

// readRest adds lines to the first of an answer, up to an empty one.
func (l *Lesson) readRest(job *limits.Job, q Question, first string) (string, error) {
	lines := []string{first}
	for {
		line, err := l.readLine(job, "your answer, or Enter to end it> ")
		if err != nil || strings.TrimSpace(line) == "" {
			return strings.Join(lines, "\n"), err
		}
		if simplify(line) == "hint" {
			l.remark(q.Hint)
		} else {
			lines = append(lines, line)
		}
	}
}

// readLine reads a line that is not a wish to leave.
func (l *Lesson) readLine(job *limits.Job, prompt string) (line string, err error) {
	if editor := l.editor(); editor != nil {
		line, err = editor.ReadStatement(job, prompt, func(string) (string, []string) { return "", nil })
	} else {
		line, err = l.Console.ReadLine(job, prompt)
	}
	switch {
	case errors.Is(err, io.EOF):
		return "", ErrInputEnded
	case err == nil && slices.Contains([]string{"quit", "exit", "q"}, simplify(line)):
		return "", play.ErrLeftLesson
	}
	return line, err
}

// Confirm asks for a yes or a no. skip counts as no.
func (l *Lesson) Confirm(job *limits.Job, question string) (bool, error) {
	l.Say(question + " (yes or no)")
	for {
		line, err := l.readLine(job, "your answer> ")
		if err != nil {
			return false, err
		}
		switch simplify(line) {
		case "yes", "y", "again":
			return true, nil
		case "no", "n", "skip":
			return false, nil
		}
		l.remark("Type yes or no.")
	}
}

// simplify drops what makes no difference to an answer: capitals, extra spaces and a final full stop.
func simplify(typed string) string {
	return strings.TrimRight(strings.Join(strings.Fields(strings.ToLower(typed)), " "), ".!")
}

// WholeNumber reads an answer such as "3", "3 tokens" or "Take 3."
func WholeNumber(typed string) (n int, ok bool) {
	number := strings.TrimPrefix(simplify(typed), "take ")
	n, err := strconv.Atoi(strings.TrimSuffix(strings.TrimSuffix(number, " tokens"), " token"))
	return n, err == nil
}

// Same reports whether two answers differ only in capitals, extra spaces or a final full stop.
func Same(a, b string) bool { return simplify(a) == simplify(b) }

// NotUnderstood is the remark on an unclear answer. It says what is wanted, or which word was probably meant.
func NotUnderstood(typed, wanted string) string {
	if meant := text.Nearest(simplify(typed), []string{"hint", "skip", "help", "quit"}); meant != "" {
		return fmt.Sprintf("Did you mean %s? Otherwise, type %s.", meant, wanted)
	}
	return fmt.Sprintf("Type %s, or help.", wanted)
}
