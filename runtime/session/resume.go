package session

import (
	"errors"
	"reflect"
	"slices"

	"nimlab/builtins/base/limits"
)

// Analyse runs work, which uses the analyzer of a setup. If Ctrl-C stops it, the next analysis
// of the same rules carries on with the tables that it had computed.
func (s *Session) Analyse(u *Setup, work func() error) error {
	if !u.resume(s.unfinished) {
		s.unfinished = u
	}
	err := work()
	if !errors.Is(err, limits.ErrInterrupted) {
		s.unfinished = nil
	}
	return err
}

// resume takes over the tables of an earlier setup, which may be nil, if its rules are certain
// to be the same: they are asked for in the same words, but for the sizes of the heaps, and
// loading each script again must give what it gave then.
func (u *Setup) resume(earlier *Setup) bool {
	same := func(then, now *part) bool {
		return then.name == now.name && len(then.heaps) == len(now.heaps) && (then.script == nil || then.script.Repeatable())
	}
	if earlier == nil || !reflect.DeepEqual(earlier.variation, u.variation) || !slices.EqualFunc(earlier.parts, u.parts, same) {
		return false
	}
	spec := earlier.Analyzer.Rules.Spec
	spec.Start = u.Analyzer.Rules.Start
	resumed, err := earlier.Analyzer.Vary(spec)
	if err == nil {
		u.Analyzer = resumed
	}
	return err == nil
}
