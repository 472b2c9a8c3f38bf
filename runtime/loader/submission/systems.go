package submission

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"nimlab/builtins/base/text"
)

// A system is the way in which one course system names what lies at the top of its download.
type system struct {
	// pattern matches "FOLDER/NAME", where FOLDER is the download's own name. Its groups are:
	//
	//	name, id  the student
	//	late      not empty for late work
	//	date      when the attempt was made
	//	upload    a number that grows with each file or attempt
	//	file      the file's own name, where the download has no folders
	//	back      what the name of a feedback file must start with
	pattern func() *regexp.Regexp
	// complete, if set, mends the labels with what their names alone do not tell.
	complete func(d *download, labels []*label)
}

// systems lists the course systems. The first whose pattern matches a name reads it.
var systems = []system{
	{ // Moodle
		pattern: text.LazyPattern(`/(?P<back>(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+)(?:_(?P<file>.*))?$`),
	},
	{ // Blackboard, where the id has the assignment's title before it, and a receipt has no file
		pattern:  text.LazyPattern(`/(?P<id>.+?)_attempt_(?P<date>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)$`),
		complete: readReceipts,
	},
	{ // Brightspace
		pattern: text.LazyPattern(`/(?P<back>(?P<id>\d+)-\d+ - (?P<name>.+?) ?- (?P<date>(?:\d{4}-\d\d-\d\d|[^-]*\b\d{4}\b)[^-]*?))(?: - (?P<file>.+))?$`),
	},
	{ // Canvas, with anonymous grading
		pattern: text.LazyPattern(`/(?P<back>(?P<late>LATE_)?(?P<name>anon)_(?P<id>[[:alnum:]]+)_(?P<upload>\d+))_(?P<file>.+)$`),
	},
	{ // Canvas
		pattern:  text.LazyPattern(`/(?P<back>(?P<name>.+?)_(?P<late>LATE_)?(?P<id>\d+)_(?P<upload>\d+))_(?P<file>.+)$`),
		complete: dropSharedPrefix,
	},
	{ // Canvas, for a student who typed text or gave a link
		pattern: text.LazyPattern(`/(?P<late>LATE_)?(?P<name>.+?)_(?P<late>LATE_)?(?P<id>[[:alnum:]]+)_(?P<file>(?:text|link)\.html)$`),
	},
	{ // Gradescope
		pattern:  text.LazyPattern(`/(?P<name>submission_(?P<upload>\d+))$`),
		complete: readSubmitters,
	},
	{ // GitHub Classroom, where the name is the assignment's, and the id starts with it
		pattern:  text.LazyPattern(`^(?P<name>.+)-submissions/(?P<id>.+)$`),
		complete: cutSlug,
	},
}

// A label is what the name of a file or folder at the top of a download says.
type label struct {
	top string // that name
	// owners are the students who handed it in. It has none if it only looked like a system's.
	owners  []person
	late    bool
	attempt attempt
	upload  int
	file    string
	back    string
}

// A person is a student as a download names them.
type person struct{ name, id, email string }

// An attempt is one occasion on which a student handed work in.
type attempt struct {
	// when is a time in seconds, or a running number. It is 0 if the date cannot be read.
	when int64
	date string // as it was written
}

func (a attempt) compare(b attempt) int {
	return cmp.Or(cmp.Compare(a.when, b.when), cmp.Compare(a.date, b.date))
}

// label reads a name, or returns nil if it is not in this system's style.
func (s system) label(folder, top string) *label {
	groups := s.pattern().FindStringSubmatch(folder + "/" + top)
	if groups == nil {
		return nil
	}
	group := map[string]string{}
	for i, name := range s.pattern().SubexpNames() {
		group[name] = cmp.Or(group[name], groups[i])
	}
	upload, _ := strconv.Atoi(group["upload"]) // 0 if there is none
	return &label{
		top: top, owners: []person{{name: group["name"], id: group["id"]}}, late: group["late"] != "",
		attempt: attempt{when: secondsOf(group["date"]), date: group["date"]}, upload: upload, file: group["file"], back: group["back"],
	}
}

// labels returns, by name, the labels of all that a course system has named at the top of the download.
func (d *download) labels() map[string]*label {
	all, bySystem := map[string]*label{}, make([][]*label, len(systems))
	for _, top := range d.tops {
		for i, s := range systems {
			if l := s.label(d.name, top); l != nil {
				all[top], bySystem[i] = l, append(bySystem[i], l)
				break
			}
		}
	}
	for i, s := range systems {
		if s.complete != nil && bySystem[i] != nil {
			s.complete(d, bySystem[i])
		}
	}
	maps.DeleteFunc(all, func(_ string, l *label) bool { return l.owners == nil })
	return all
}

// clockTime matches a time of day at the end of a date. A file's name can hold no colon.
var clockTime = text.LazyPattern(`(?i)\s(\d\d?)[:_.h]?(\d\d)\pZ*(?:([AP])\.?M\.?)?$`)

// secondsOf reads a date as Blackboard or an English Brightspace writes it, or returns 0.
func secondsOf(date string) int64 {
	if t, err := time.Parse("2006-01-02-15-04-05", date); err == nil {
		return t.Unix()
	}
	clock := clockTime().FindStringSubmatch(date)
	if clock == nil {
		return 0
	}
	hour, _ := strconv.Atoi(clock[1]) // both are digits
	minute, _ := strconv.Atoi(clock[2])
	switch strings.ToUpper(clock[3]) {
	case "A":
		hour %= 12
	case "P":
		hour = hour%12 + 12
	}
	day := strings.NewReplacer(",", "", ".", "", "Sept ", "Sep ").Replace(strings.TrimSuffix(date, clock[0]))
	for _, layout := range []string{"Jan 2 2006", "January 2 2006", "2 Jan 2006", "2 January 2006", "2006-01-02"} {
		if t, err := time.Parse(layout, day); err == nil {
			return t.Unix() + int64(60*(60*hour+minute))
		}
	}
	return 0
}

// dropSharedPrefix disowns names such as hw_1_2_ann.lua and hw_1_2_bo.lua, which only
// look like Canvas's: it would have given each file a number of its own.
func dropSharedPrefix(_ *download, labels []*label) {
	if len(labels) > 1 && !slices.ContainsFunc(labels, func(l *label) bool { return l.back != labels[0].back }) {
		for _, l := range labels {
			l.owners = nil
		}
	}
}

// cutSlug finds the user's name in a repository's, after the name of the assignment.
func cutSlug(d *download, labels []*label) {
	for _, l := range labels {
		user, found := strings.CutPrefix(l.top, l.owners[0].name+"-")
		l.owners = nil
		if found && d.isFolder(l.top) && l.top != d.name { // a zip may be named after the one folder in it
			l.owners = []person{{name: user, id: user}}
		}
	}
}
