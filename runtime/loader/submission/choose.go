package submission

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/course"
	"nimlab/runtime/loader"
)

// choose returns a student's script, or one with no item whose file says why they have none.
func (r Reader) choose(job *limits.Job, s *student) (script, error) {
	if s.problem != "" {
		return unusable("%s", s.problem), nil
	}
	scripts := s.unpack()
	switch {
	case len(s.items) == 0:
		return unusable("nothing was handed in: the folder is empty, or has only hidden files"), nil
	case len(scripts) == 0:
		return unusable("there is no .lua file, only %s", s.contents()), nil
	case s.script != "":
		return s.named(scripts, entryName(s.script)), nil
	case r.Entry != "":
		return s.named(scripts, r.Entry), nil
	case !slices.ContainsFunc(scripts, func(other script) bool { return other.original() != scripts[0].original() }):
		return s.named(scripts, scripts[0].original()), nil
	}
	return r.onlyOpponent(job, s, scripts)
}

func unusable(format string, values ...any) script {
	return script{file: &loader.File{Unreadable: fmt.Sprintf(format, values...)}}
}

// contents names the student's files in a phrase.
func (s *student) contents() string {
	var names []string
	for _, it := range s.items {
		name := it.name()
		switch {
		case !it.mode.IsRegular():
			name += " (a link, or not a plain file)"
		case it.failure != nil:
			name += fmt.Sprintf(" (%v)", it.failure)
		case it.isZip() && slices.ContainsFunc(it.path[:len(it.path)-1], IsZip):
			name += " (a zip within a zip is not opened)"
		}
		names = append(names, name)
	}
	return firstFew(names)
}

func firstFew(names []string) string {
	const shown = 4
	if len(names) > shown {
		names = append(names[:shown-1:shown-1], fmt.Sprint(len(names)-shown+1, " others"))
	}
	return text.And(names)
}

func namesOf(scripts []script) string {
	var names []string
	for _, s := range scripts {
		names = append(names, s.name())
	}
	return firstFew(names)
}

func only(scripts []script, keep func(script) bool) []script {
	return slices.DeleteFunc(slices.Clone(scripts), func(s script) bool { return !keep(s) })
}

// best returns the scripts that nothing comes before.
func best(scripts []script, order func(a, b script) int) []script {
	first := slices.MinFunc(scripts, order)
	return only(scripts, func(s script) bool { return order(s, first) == 0 })
}

func laterAttempt(a, b script) int { return b.label.attempt.compare(a.label.attempt) }
func shallower(a, b script) int    { return cmp.Compare(len(a.path), len(b.path)) }

// laterVersion orders files of one name: the later upload, the shallower, the later copy, and x.lua before x.lua.txt.
func laterVersion(a, b script) int {
	return cmp.Or(b.compareAge(a.item), shallower(a, b), cmp.Compare(b.copy(), a.copy()),
		cmp.Compare(len(a.name())-len(a.scriptName()), len(b.name())-len(b.scriptName())))
}

// named picks the file that entry names.
func (s *student) named(scripts []script, entry string) script {
	matches := only(scripts, func(c script) bool { return c.answersTo(entry) })
	if len(matches) == 0 {
		return unusable("there is no %s, only %s", entry, s.contents())
	}
	matches = best(matches, laterAttempt)
	first := best(matches, laterVersion)
	if len(first) > 1 {
		return unusable("there is more than one %s: %s", entry, namesOf(first))
	}
	return s.prefer(first[0], matches)
}

// prefer notes that one of some candidates was taken.
func (s *student) prefer(chosen script, candidates []script) script {
	if others := only(candidates, func(c script) bool { return !c.is(chosen) }); len(others) > 0 {
		s.choices = append(s.choices, fmt.Sprintf("took %s, and not %s", chosen.name(), namesOf(others)))
	}
	return chosen
}

// onlyOpponent picks the file that returns an opponent, from the latest attempt that may have one. A
// module may return a function too, so a file that an opponent requires as it loads does not count.
func (r Reader) onlyOpponent(job *limits.Job, s *student, scripts []script) (script, error) {
	problems, required := map[*loader.File]string{}, map[string]bool{}
	var candidates []script
	for _, c := range scripts {
		found, err := r.Probe(job, c.file)
		if err != nil {
			return script{}, err
		}
		if found.Opponent {
			for _, module := range found.Required {
				required[module] = required[module] || module != c.file.Submission.Script
			}
		} else if !found.Ran {
			problems[c.file] = text.Line(found.Problem, 120)
		}
		if found.Opponent || !found.Ran {
			candidates = append(candidates, c)
		}
	}
	candidates = only(candidates, func(c script) bool {
		return !slices.ContainsFunc(c.names(), func(name string) bool { return required[name] })
	})
	if len(candidates) == 0 {
		return unusable("none of %s returns an opponent, which is a function or a table with choose", namesOf(scripts)), nil
	}
	return s.pickOpponent(best(candidates, laterAttempt), problems), nil
}

// pickOpponent picks among scripts that return an opponent, or that have a problem which keeps them from loading.
func (s *student) pickOpponent(candidates []script, problems map[*loader.File]string) script {
	var opponents, broken []script
	var why []string
	for _, c := range candidates {
		superseded := slices.ContainsFunc(candidates, func(other script) bool { return other.original() == c.original() && laterVersion(other, c) < 0 })
		if problem, fails := problems[c.file]; fails && !superseded {
			broken, why = append(broken, c), append(why, problem)
		} else if !superseded {
			opponents = append(opponents, c)
		}
	}
	switch {
	case len(opponents) == 0 && len(broken) == 1: // it was probably meant as the opponent, and loading it will show its error
		return s.prefer(broken[0], candidates)
	case len(opponents) == 0:
		return unusable("no script returns an opponent, and %d do not load: %s", len(broken), strings.Join(why, "; "))
	}
	first := best(opponents, shallower)
	if len(first) > 1 {
		return unusable("more than one script returns an opponent: %s; --entry can name the one to use", namesOf(first))
	}
	if len(broken) > 0 { // one of those may be the real script, and this only its module
		s.choices = append(s.choices, fmt.Sprintf("using %s, since the other candidates do not load (%s); --entry can name the script to use", first[0].name(), firstFew(why)))
	}
	return s.prefer(first[0], only(candidates, func(c script) bool { return !slices.ContainsFunc(broken, c.is) }))
}

// describe says who handed in a script, and in which attempt.
func (s *student) describe(chosen script) course.Student {
	about := course.Student{Name: s.name, ID: s.id, Email: s.email}
	if len(s.items) == 0 {
		return about
	}
	from := cmp.Or(chosen.label, s.items[len(s.items)-1].label)
	about.Late = from.late
	if len(from.owners) > 1 {
		about.Team = from.top
	}
	if from.back != "" {
		about.FeedbackFile = from.back + "_feedback.txt"
		if from.attempt.date != "" { // as Brightspace goes on
			about.FeedbackFile = from.back + " - feedback.txt"
		}
	}
	var attempts []attempt
	for _, it := range s.items {
		attempts = append(attempts, it.label.attempt)
	}
	attempts = slices.Compact(attempts)
	var notes []string
	if len(attempts) > 1 {
		if attempts[0].when == 0 {
			s.choices = append(s.choices, fmt.Sprintf("cannot read the date %q, so the attempt of %q may not be the latest", attempts[0].date, from.attempt.date))
		}
		notes = []string{fmt.Sprintf("the latest of %d attempts", len(attempts))}
		if number := slices.Index(attempts, from.attempt) + 1; number < len(attempts) {
			notes, s.choices = nil, append(s.choices, fmt.Sprintf("took attempt %d of %d, as no later one has the script", number, len(attempts)))
		}
	}
	about.Note = strings.Join(append(notes, s.choices...), "; ")
	return about
}
