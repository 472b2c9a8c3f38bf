package submission

import (
	"cmp"
	"slices"

	"nimlab/builtins/base/text"
)

// This file shares out a folder or a zip that no course system has named.

// holdsWork reports whether a name at the top is that of a folder with a script or a zip, and not of shared modules.
func (d *download) holdsWork(top string) bool {
	return top != "lib" && top != "types" && slices.ContainsFunc(d.below(top), func(it item) bool { return it.isScript() || it.isZip() })
}

// placesOf reports whether the entry lies at the top, and counts the folders that have it or a zip.
func (d *download) placesOf(entry string) (atTop bool, folders int) {
	for _, top := range d.tops {
		atTop = atTop || slices.ContainsFunc(d.within[top], func(it item) bool { return len(it.path) == len(splitPath(entry)) && it.answersTo(entry) })
		if slices.ContainsFunc(d.below(top), func(it item) bool { return it.answersTo(entry) || it.isZip() }) {
			folders++
		}
	}
	return atTop, folders
}

func (d *download) giveAllToOne() {
	s := d.student(person{name: d.name})
	for _, top := range d.tops {
		s.takeInPlace(d, top)
	}
}

var (
	// teachersScript matches the names of scripts and folders that lie beside the students' folders and are no student's.
	teachersScript = text.LazyPattern(`(?i)^(?:(?:model|sample|reference)[ _-]?)?(?:solutions?|starter|template|assignment|homework|hw|reference|example)[ _\d-]*(?:\.lua)?$`)
	// paperwork matches the names of files that nobody hands in as their work.
	paperwork = text.LazyPattern(`(?i)^(?:readme|license|makefile)\b|\.(?:csv|tsv|xlsx?|ods|json|html|md|ya?ml|tex|log|sh|go)$`)
)

// shareByName reads a class in which each student's name is that of a file or a folder.
// As on disk, NAME.lua has the folder NAME for its own modules, and all share the folder lib.
func (d *download) shareByName(entry string) {
	scripts, folders, zips := d.census()
	for _, top := range d.tops {
		it := d.within[top][0]
		switch {
		case d.isFolder(top) && (scripts[top] != "" || len(scripts) > 0 && (top == "lib" || top == "types")):
			// It goes with the scripts, below.
		case d.isFolder(top) && len(scripts) > folders && (!d.holdsWork(top) || !d.zipped && entry == ""):
			d.strays = append(d.strays, top) // a folder of opponents may well have other folders in it
		case d.isFolder(top):
			d.student(person{name: top}).take(d, top, &label{})
		case it.isNamedAsScript() && folders >= len(scripts) && (teachersScript().MatchString(top) || it.answersTo(entry)):
			d.strays = append(d.strays, top)
		case !it.isNamedAsScript() && !it.isZip() && (paperwork().MatchString(top) || folders > len(scripts)+zips):
			d.strays = append(d.strays, top)
		default:
			d.student(person{name: it.stem()}).takeInPlace(d, top)
		}
	}
	d.giveModules(scripts)
}

// census finds the scripts at the top, by their stems, and counts the zips there and the folders that may be students'.
func (d *download) census() (scripts map[string]string, folders, zips int) {
	scripts = map[string]string{}
	for _, top := range d.tops {
		if it := d.within[top][0]; !d.isFolder(top) && it.isNamedAsScript() {
			scripts[it.stem()] = cmp.Or(scripts[it.stem()], top)
		} else if !d.isFolder(top) && it.isZip() {
			zips++
		}
	}
	for _, top := range d.tops {
		if d.isFolder(top) && scripts[top] == "" && (len(scripts) == 0 || d.holdsWork(top)) {
			folders++
		}
	}
	return scripts, folders, zips
}

// giveModules gives each student who is named after a script the folders that it may require from.
func (d *download) giveModules(scripts map[string]string) {
	for stem, script := range scripts {
		s := d.byPerson[person{name: stem}]
		if s == nil {
			if d.isFolder(stem) {
				d.strays = append(d.strays, stem)
			}
			continue
		}
		s.script = script
		for _, folder := range slices.Compact([]string{stem, "lib"}) {
			if d.isFolder(folder) {
				s.takeInPlace(d, folder)
			}
		}
	}
}
