package session

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/bind"
	"nimlab/builtins/nim"
	"nimlab/builtins/present/lesson"
	"nimlab/builtins/present/play"
	"nimlab/runtime/loader"
	"nimlab/runtime/vm"
)

// Learn gives the lesson that a word names: its number, or its file.
func (s *Session) Learn(job *limits.Job, word string) error {
	course := loader.BundledFiles(loader.LessonFolder)
	file, err := findLesson(course, word)
	if err != nil {
		return err
	}
	chunk, err := vm.Compile(job, file.Source)
	if err != nil {
		return err
	}
	if chunk.IsEmpty {
		return chunk.Emptiness()
	}
	number := 1 + slices.IndexFunc(course, func(bundled *loader.File) bool { return file.Embedded && bundled.Name == file.Name })
	if number > 0 {
		text.Say(s.Console, "Lesson %d of %d: %s", number, len(course), titleOf(file))
	} else {
		text.Say(s.Console, "%s", titleOf(file))
	}
	text.Say(s.Console, "At any question you can type hint, skip, help or quit.")
	suggestions, err := s.runLesson(job, file, chunk)
	if errors.Is(err, play.ErrLeftLesson) || errors.Is(err, limits.ErrInterrupted) {
		text.Say(s.Console, "You leave the lesson. To start it again, type: %s", s.AsTyped("learn "+QuoteWord(word)))
	}
	if err != nil {
		return withoutLessonLine(err)
	}
	if number > 0 {
		s.markDone(file)
	}
	s.endLesson(suggestions, number, len(course))
	return nil
}

// findLesson looks for a lesson of the course, whose files' names start with their numbers, or for the user's own.
func findLesson(course []*loader.File, word string) (*loader.File, error) {
	number, err := strconv.Atoi(word)
	switch {
	case err == nil && number >= 1 && number <= len(course):
		return course[number-1], nil
	case loader.OnDisk(word) != "":
		return loader.Find(word, true)
	}
	file, err := loader.Find(word, false)
	if err != nil || !slices.ContainsFunc(course, func(bundled *loader.File) bool { return bundled.Name == file.Name }) {
		return nil, Usage("there is no lesson %q; give a number from 1 to %d, or a lesson's file", text.Clip(word, 200), len(course))
	}
	return file, nil
}

// titleOf is the comment in a script's first line, or else the name of its file.
func titleOf(file *loader.File) string {
	first, _, _ := strings.Cut(strings.ReplaceAll(text.Decode(file.Text), "\r", "\n"), "\n")
	if title, isComment := strings.CutPrefix(first, "-- "); isComment {
		return text.Line(strings.TrimSpace(title), 200)
	}
	return file.Stem()
}

// ListLessons lists the course.
func (s *Session) ListLessons() error {
	course := loader.BundledFiles(loader.LessonFolder)
	table := text.Table{Indent: "  ", WrapLast: true}
	table.Heading("Each lesson takes a few minutes, and builds on those before it.\n")
	done, next := s.lessonsDone(), 0
	for i, file := range course {
		title := titleOf(file)
		if slices.Contains(done, file.Stem()) {
			title += " (done)"
		} else if next == 0 {
			next = i + 1
		}
		table.Row(strconv.Itoa(i+1), title)
	}
	switch next {
	case 0:
		table.Heading("\nYou have done them all. To take one again, type its number, as in: " + s.AsTyped("learn 1"))
	case 1:
		table.Heading("\nTo begin, type: " + s.AsTyped("learn 1"))
	default:
		table.Heading("\nTo go on, type: " + s.AsTyped(fmt.Sprint("learn ", next)))
	}
	return table.Write(s.Console)
}

// progressFile, in the host's state folder, has the name of each finished lesson on a line.
const progressFile = "lessons"

func (s *Session) lessonsDone() []string {
	folder := s.Host.StateFolder()
	if folder == "" {
		return nil
	}
	saved, _ := os.ReadFile(filepath.Join(folder, progressFile)) // there is none before the first lesson
	return strings.Fields(string(saved))
}

func (s *Session) markDone(file *loader.File) {
	folder, done := s.Host.StateFolder(), s.lessonsDone()
	if folder == "" || slices.Contains(done, file.Stem()) {
		return
	}
	err := s.Host.WriteFile(filepath.Join(folder, progressFile), func(out io.Writer) error {
		_, err := fmt.Fprintln(out, strings.Join(append(done, file.Stem()), "\n"))
		return err
	})
	if err != nil {
		s.Note("note: nimlab cannot remember that this lesson is done: %v", err)
	}
}

// runLesson runs a lesson, and returns the commands that it suggests. The lesson has globals of its
// own, so it and the prompt cannot disturb one another. A bundled one sees only bundled scripts.
func (s *Session) runLesson(job *limits.Job, file *loader.File, chunk *vm.Chunk) (suggestions []string, err error) {
	machine := s.newMachine(s.machine.Draw())
	nim.Install(machine, &loader.Loader{World: s.loader.World, Disk: !file.Embedded, Seed: machine.SeedForAnother}, userAccess{s.Host, s})
	results, err := machine.Call(job, machine.Load(chunk))
	if err != nil || len(results) == 0 || results[0] == lua.LNil {
		return nil, err
	}
	suggestions, err = bind.ToList(results[0], bind.ToText)
	if err != nil {
		return nil, fmt.Errorf("%s is no lesson, which returns nothing or a list of commands to try: %w", file.Name, err)
	}
	return suggestions, nil
}

// withoutLessonLine keeps the lesson's source out of an ending that is the learner's own doing. To quit is no error.
func withoutLessonLine(err error) error {
	if errors.Is(err, play.ErrLeftLesson) {
		return nil
	}
	for _, ending := range []error{limits.ErrInterrupted, lesson.ErrInputEnded, play.ErrInputEnded} {
		if errors.Is(err, ending) {
			return ending
		}
	}
	return err
}

// endLesson says what to do next. number is 0 for a lesson that is not one of the course's.
func (s *Session) endLesson(suggestions []string, number, lessons int) {
	text.Say(s.Console, "\nThat is the end of the lesson.")
	if len(suggestions) > 0 {
		text.Say(s.Console, "Some things to try:")
	}
	for _, command := range suggestions {
		text.Say(s.Console, "  %s", s.AsTyped(command))
	}
	if number > 0 && number < lessons {
		text.Say(s.Console, "For the next lesson, type: %s", s.AsTyped(fmt.Sprint("learn ", number+1)))
	}
}

// AsTyped spells a command for where the user will type it: at the prompt, or in the shell.
func (s *Session) AsTyped(command string) string {
	if s.AtPrompt {
		return command
	}
	return "nimlab " + command
}
