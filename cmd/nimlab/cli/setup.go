package cli

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/nim"
	"nimlab/runtime/repl"
)

// A setup is the opponents, rules and heaps that a command line names.
type setup struct {
	flags   *pflag.FlagSet
	misere  bool
	moves   string
	explain bool

	opponents []*nim.Opponent
	analyzer  *solve.Analyzer // has the rules
	heaps     game.Heaps
	lasting   bool // the rules came from a file, so the same text means the same rules
}

// newSetup declares the flags that vary rules.
func newSetup(flags *pflag.FlagSet) *setup {
	u := &setup{flags: flags, lasting: true}
	flags.BoolVar(&u.misere, "misere", false, "the player with no move wins")
	flags.StringVar(&u.moves, "moves", "", "what may be taken from one heap: a `LIST` such as 1,3,4, or any")
	return u
}

// readRules reads the text of a --rules flag, such as "kayles" or "kayles 10 + nim 3 4".
// It returns a new setup, to which the flags and the heaps of u have been applied.
func (s *session) readRules(job *limits.Job, u *setup, description string) (*setup, error) {
	read := func(words []string) (*setup, error) {
		v := &setup{flags: u.flags, misere: u.misere, moves: u.moves}
		if err := s.readWords(job, v, words, 0); err != nil {
			return nil, err
		}
		if u.heaps != nil && v.heaps != nil {
			return nil, usage("the heaps are given twice: in --rules %q, and in --heaps", description)
		}
		v.heaps = slices.Concat(v.heaps, u.heaps)
		return v, v.vary()
	}
	words, err := repl.Split(description)
	if err != nil || len(words) > 1 && ownScript(description) != "" {
		return read([]string{description})
	}
	v, err := read(words)
	if err != nil && len(words) > 1 && !slices.Contains(words, "+") {
		// The spaces may belong to one name, as in "st_wythoff:2, 3".
		if whole, wholeErr := read([]string{description}); wholeErr == nil {
			return whole, nil
		}
	}
	return v, err
}

// read takes in the arguments, and settles the rules.
func (s *session) read(job *limits.Job, u *setup, args []string, opponents int) error {
	if err := s.readWords(job, u, args, opponents); err != nil {
		return err
	}
	return u.vary()
}

// readWords takes in heaps, rules, and as many opponents as are wanted.
func (s *session) readWords(job *limits.Job, u *setup, args []string, opponents int) error {
	for _, arg := range args {
		heaps, err := parseCounts(arg)
		if err == nil && heaps == nil {
			err = s.readScript(job, u, arg, opponents)
		}
		if err != nil {
			return err
		}
		u.heaps = append(u.heaps, heaps...)
	}
	return nil
}

func (s *session) readScript(job *limits.Job, u *setup, name string, opponents int) error {
	want := nim.AnyKind
	if len(u.opponents) == opponents {
		want = nim.RulesKind
	}
	if _, err := strconv.ParseFloat(name, 64); err == nil && game.LooksOctal(name) {
		if _, err := game.ParseOctal(name); err != nil {
			return usage("%w (a heap is a whole number)", err)
		}
	}
	loaded, err := s.loader.Load(job, name, nil, want)
	if err != nil {
		loaded, err = s.global(name, want, err)
		u.lasting = false
	}
	switch {
	case err != nil:
		return err
	case loaded.Opponent != nil:
		u.opponents = append(u.opponents, loaded.Opponent)
	case u.analyzer != nil:
		return usage("%s and %s are both rules, and a game has one set", u.analyzer.Rules.Name, name)
	default:
		u.analyzer = loaded.Analyzer
	}
	return nil
}

// vary applies the heaps and the flags to the rules, or makes rules of them.
func (u *setup) vary() (err error) {
	var spec game.Spec
	if u.analyzer != nil {
		spec = u.analyzer.Rules.Spec
	}
	if u.heaps != nil {
		spec.Start = u.heaps
	}
	if u.flags.Changed("misere") {
		spec.Misere = u.misere
	}
	if u.flags.Changed("moves") {
		amounts, err := parseCounts(u.moves)
		if err != nil || amounts == nil && !strings.EqualFold(u.moves, "any") {
			return usage("--moves: got %q, want amounts such as 1,3,4, or any", u.moves)
		}
		spec.DropHeapMoves()
		spec.Any, spec.Amounts, spec.About = amounts == nil, amounts, ""
		if spec.Name != "" {
			spec.Name += " with moves " + u.moves
		}
	}
	if u.analyzer == nil {
		var rules *game.Ruleset
		rules, err = game.NewRuleset(spec)
		u.analyzer = solve.NewAnalyzer(rules)
	} else {
		u.analyzer, err = u.analyzer.Vary(spec)
	}
	if err != nil {
		return usageError{err}
	}
	return nil
}

// start returns the game that the command line describes.
func (u *setup) start(job *limits.Job) (*game.Game, error) {
	return game.New(job, u.analyzer.Rules, u.analyzer.Rules.At(u.analyzer.Rules.Start))
}

// resuming runs an analysis. If Ctrl-C stops it, the next one carries on from
// there, provided that its rules are the same.
func (s *session) resuming(u *setup, analyse func() error) error {
	if kept := s.unfinished; kept != nil && u.lasting && kept.Rules.Fingerprint() == u.analyzer.Rules.Fingerprint() {
		u.analyzer = kept.For(kept.Rules.StartingLike(u.analyzer.Rules))
	}
	s.unfinished = nil
	err := analyse()
	if errors.Is(err, limits.ErrInterrupted) && u.lasting {
		s.unfinished = u.analyzer
	}
	return err
}

// needOpponents checks that a command line named enough of them.
func (u *setup) needOpponents(count int) error {
	if len(u.opponents) < count {
		return usage("it takes %s; list shows the bundled ones", text.Count(count, "opponent"))
	}
	return nil
}
