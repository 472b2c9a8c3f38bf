package cli

import (
	"fmt"
	"slices"

	"nimlab/builtins/engine/solve"
	"nimlab/builtins/nim"
)

// An unfinishedAnalysis is what a command had computed when Ctrl-C stopped it.
type unfinishedAnalysis struct {
	request  string        // how its rules were asked for
	scripts  []*nim.Script // the very scripts that those rules came from
	analyzer *solve.Analyzer
}

// resume gives u the tables of the unfinished analysis, if its rules are certain to
// be the same: they are asked for in the same words, and loading each script again
// must give what it gave then. Otherwise u's analysis takes that one's place.
func (s *session) resume(u *setup) {
	kept := s.unfinished
	changed := func(script *nim.Script) bool { return !script.Repeatable() }
	if kept != nil && kept.request == u.request() && !slices.ContainsFunc(kept.scripts, changed) {
		spec := kept.analyzer.Rules.Spec
		spec.Start = u.analyzer.Rules.Start
		if resumed, err := kept.analyzer.Vary(spec); err == nil {
			u.analyzer = resumed
			return
		}
	}
	s.unfinished = &unfinishedAnalysis{request: u.request(), analyzer: u.analyzer}
	for _, p := range u.parts() {
		if p.script != nil {
			s.unfinished.scripts = append(s.unfinished.scripts, p.script)
		}
	}
}

// request spells out all that the command line says about the rules, but for the sizes of the heaps.
func (u *setup) request() string {
	request := fmt.Sprintf("%t %t %q", u.flags.Changed("misere"), u.misere, u.moves)
	for _, p := range u.parts() {
		request += fmt.Sprintf(" + %q %d", p.name, len(p.heaps))
	}
	return request
}
