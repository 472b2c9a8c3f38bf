package submission

import (
	"cmp"
	"fmt"
	"slices"
)

// A student is the files that one person handed in, with paths from their own folder.
type student struct {
	person
	// title is their name, with their id if another student has that name too.
	title string
	items []item
	// script is set if they are named after a script at the top of the download.
	script string
	// problem is why nothing of theirs can be used.
	problem string
	// choices tell of each file that was passed over.
	choices []string
}

// A download is a folder or a zip, while its files are shared out among the students.
type download struct {
	// name is that of the folder, or of the zip without its ending.
	name   string
	zipped bool
	// entered says that its contents are now those of its only folder.
	entered bool
	// tops are the names at its top, and within has the items under each.
	tops   []string
	within map[string][]item

	students []*student
	byPerson map[person]*student
	strays   []string // what belongs to nobody
	notes    []string
}

// hold makes some items the contents of the download.
func (d *download) hold(items []item) {
	d.tops, d.within = nil, map[string][]item{}
	for _, it := range items {
		top := it.path[0]
		if d.within[top] == nil {
			d.tops = append(d.tops, top)
		}
		d.within[top] = append(d.within[top], it)
	}
}

func (d *download) isFolder(top string) bool {
	return slices.ContainsFunc(d.within[top], item.inFolder)
}

// below returns what a folder at the top holds, with paths from there.
func (d *download) below(top string) (items []item) {
	for _, it := range d.within[top] {
		if len(it.path) > 1 {
			it.path = it.path[1:]
			items = append(items, it)
		}
	}
	return items
}

// shareOut finds the students, in order of name. entry is the file that they were asked for, or "".
// one says that a single student is expected.
func (d *download) shareOut(entry string, one bool) {
	labels := d.labels()
	for len(labels) == 0 && d.enterOuterFolder() {
		labels = d.labels()
	}
	// It takes two folders to be sure of a class, since one may be a student's own starter/ or old/.
	atTop, folders := d.placesOf(entry)
	switch {
	case one && atTop, len(labels) == 0 && folders < 2 && (one || atTop):
		d.giveAllToOne()
	case len(labels) > 0:
		d.shareByLabel(labels, entry)
	default:
		d.shareByName(entry)
	}
	slices.SortStableFunc(d.students, func(a, b *student) int { return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.id, b.id)) })
	namesakes := map[string]int{}
	for _, s := range d.students {
		namesakes[s.name]++
	}
	for _, s := range d.students {
		if namesakes[s.name] > 1 && s.id != "" {
			s.title += " (" + s.id + ")"
		}
	}
}

// enterOuterFolder moves into the download's only folder, if that holds the class. In a
// zip it is taken to. On disk it is a student's, unless a course system named its contents.
func (d *download) enterOuterFolder() bool {
	var folders, beside []string
	for _, top := range d.tops {
		switch it := d.within[top][0]; {
		case d.isFolder(top):
			folders = append(folders, top)
		case it.isScript() && !teachersScript().MatchString(top) || it.isZip():
			return false
		default:
			beside = append(beside, top)
		}
	}
	if len(folders) != 1 {
		return false
	}
	inner := download{name: folders[0]}
	inner.hold(d.below(folders[0]))
	plain := d.zipped && !d.entered && !slices.ContainsFunc(beside, teachersScript().MatchString)
	if len(inner.tops) == 0 || !plain && len(inner.labels()) == 0 {
		return false
	}
	d.name, d.entered, d.strays = inner.name, true, append(d.strays, beside...)
	d.hold(d.below(folders[0]))
	return true
}

// student returns the entry of a person, which it makes if need be.
func (d *download) student(p person) *student {
	if d.byPerson[p] == nil {
		d.byPerson[p] = &student{person: p, title: p.name}
		d.students = append(d.students, d.byPerson[p])
	}
	return d.byPerson[p]
}

// take gives the student what lies under one name at the top.
func (s *student) take(d *download, top string, l *label) {
	for _, it := range d.within[top] {
		if it.failure != nil {
			s.problem = fmt.Sprintf("cannot read %s: %v", it.name(), it.failure)
		}
		if it.mode.IsDir() {
			continue
		}
		it.label = l
		switch {
		case len(it.path) > 1:
			it.path = it.path[1:]
		case l.file != "":
			it.path = []string{l.file}
		}
		s.items = append(s.items, it)
	}
}

// takeInPlace is take for files that keep their whole paths.
func (s *student) takeInPlace(d *download, top string) {
	for _, it := range d.within[top] {
		if !it.mode.IsDir() {
			it.label = &label{}
			s.items = append(s.items, it)
		}
	}
}

// shareByLabel reads a course system's download. A folder that the teacher has added is a student's
// too. A script that lies beside it is not, unless such scripts are most of the class.
func (d *download) shareByLabel(labels map[string]*label, entry string) {
	var rest []string
	for _, top := range d.tops {
		if l := labels[top]; l != nil {
			for _, owner := range l.owners {
				d.student(owner).take(d, top, l)
			}
		} else if top != "index.html" { // Brightspace's list of the files
			rest = append(rest, top)
		}
	}
	d.tops = rest
	if scripts, _, _ := d.census(); len(scripts) > len(labels) {
		d.shareByName(entry)
		return
	}
	for _, top := range rest {
		if d.holdsWork(top) && !teachersScript().MatchString(top) {
			d.student(person{name: top}).take(d, top, &label{})
		} else {
			d.strays = append(d.strays, top)
		}
	}
}
