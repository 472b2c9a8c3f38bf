package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/nim"
	"nimlab/runtime/repl"
)

// plus is the word that joins games into a sum.
const plus = "+"

// A setup is the opponents, rules and heaps that a command line names.
//
// It is filled in two steps: readWords takes in the words, and vary then settles
// the rules. After that, analyzer holds the rules of the whole game, which start
// at the heaps that were given.
type setup struct {
	flags   *pflag.FlagSet
	misere  bool
	moves   string
	explain bool

	opponents []*nim.Opponent
	part             // the only game or, in a sum, the last
	earlier   []part // the games before each plus
}

// A part is the rules and heaps of one game. Either may be missing.
type part struct {
	name     string      // of the rules, as it was typed
	script   *nim.Script // what that name stood for
	analyzer *solve.Analyzer
	heaps    game.Heaps
}

// newSetup declares the flags that vary rules.
func newSetup(flags *pflag.FlagSet) *setup {
	u := &setup{flags: flags}
	flags.BoolVar(&u.misere, "misere", false, "the player with no move wins")
	flags.StringVar(&u.moves, "moves", "", "the amounts to take: a `LIST` such as 1,3,4, or any")
	return u
}

// parts lists the games of a sum, or the only game.
func (u *setup) parts() (parts []*part) {
	for i := range u.earlier {
		parts = append(parts, &u.earlier[i])
	}
	return append(parts, &u.part)
}

// read takes in the arguments, with up to so many opponents, and settles the rules.
func (s *session) read(job *limits.Job, u *setup, args []string, opponents int) error {
	if err := s.readWords(job, u, args, opponents); err != nil {
		return err
	}
	return u.vary()
}

// readRules reads the text of a --rules flag, such as "kayles" or "kayles 10 + nim 3 4".
// It returns a new setup, to which the flags and the heaps of u have been applied.
func (s *session) readRules(job *limits.Job, u *setup, description string) (*setup, error) {
	read := func(words []string) (*setup, error) {
		v := &setup{flags: u.flags, misere: u.misere, moves: u.moves}
		if err := s.readWords(job, v, words, 0); err != nil {
			return nil, err
		}
		switch {
		case u.heaps == nil:
		case v.earlier != nil:
			return nil, usage(`--heaps does not go with a sum; give each game its heaps, as in --rules "kayles 10 + nim 3 4"`)
		case v.heaps != nil:
			return nil, usage("the heaps are given twice: in --rules %q, and in --heaps", description)
		default:
			v.heaps = u.heaps
		}
		return v, v.vary()
	}
	words, err := repl.Split(description)
	if err != nil || ownScript(description) != "" && description != "" {
		return read([]string{description})
	}
	v, err := read(words)
	if err != nil && len(words) > 1 && !looksLikeSum(words) {
		// The spaces may belong to one name, as in "st_wythoff:2, 3" or "beatty:1 + sqrt(2)".
		if whole, wholeErr := read([]string{description}); wholeErr == nil {
			return whole, nil
		}
	}
	return v, err
}

// looksLikeSum reports whether some words have a heap just before a plus.
func looksLikeSum(words []string) bool {
	at := slices.Index(words, plus)
	return at > 0 && allDigits(words[at-1])
}

// readWords takes in heaps, rules, pluses, and up to so many opponents.
func (s *session) readWords(job *limits.Job, u *setup, args []string, opponents int) error {
	for _, word := range args {
		heaps, err := parseCounts(word)
		switch {
		case err != nil:
		case heaps != nil:
			u.heaps = append(u.heaps, heaps...)
		case word == plus:
			u.earlier, u.part = append(u.earlier, u.part), part{}
		default:
			err = s.readScript(job, u, word, opponents)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// readScript takes in one script: rules or, while there are fewer than wanted, an opponent.
func (s *session) readScript(job *limits.Job, u *setup, name string, opponents int) error {
	want := nim.AnyKind
	if len(u.opponents) == opponents {
		want = nim.RulesKind
	}
	script, err := s.findScript(job, name, want)
	switch {
	case err != nil:
		return err
	case script.Opponent != nil:
		u.opponents = append(u.opponents, script.Opponent)
	case u.script != nil:
		return usage("%s and %s are both rules, and a game has one set; to play them side by side, put a + between them",
			u.script.Analyzer.Rules.Name, name)
	default:
		u.name, u.script, u.analyzer = name, script, script.Analyzer
	}
	return nil
}

// vary applies the heaps and the flags to the rules, or makes rules of them.
func (u *setup) vary() (err error) {
	if u.earlier != nil {
		u.analyzer, err = u.sum()
	} else {
		u.analyzer, err = u.settle(u.applyFlags)
	}
	if err != nil {
		return usageError{err}
	}
	return nil
}

// settle returns the part's rules, started at its heaps and then changed by change.
func (p *part) settle(change func(*game.Spec) error) (*solve.Analyzer, error) {
	var spec game.Spec
	if p.analyzer != nil {
		spec = p.analyzer.Rules.Spec
	}
	if p.heaps != nil {
		spec.Start = p.heaps
	}
	if err := change(&spec); err != nil {
		return nil, err
	}
	if p.analyzer != nil {
		return p.analyzer.Vary(spec)
	}
	rules, err := game.NewRuleset(spec)
	if err != nil {
		return nil, err
	}
	return solve.NewAnalyzer(rules), nil
}

func (u *setup) applyFlags(spec *game.Spec) error {
	if u.flags.Changed("misere") {
		spec.Misere = u.misere
	}
	if !u.flags.Changed("moves") {
		return nil
	}
	amounts, err := parseCounts(u.moves)
	if err != nil || amounts == nil && !strings.EqualFold(u.moves, "any") {
		return fmt.Errorf("--moves: got %q, want amounts such as 1,3,4, or any", u.moves)
	}
	spec.DropHeapMoves()
	spec.Any, spec.Amounts, spec.About = amounts == nil, amounts, ""
	if spec.Name != "" {
		spec.Name += " with moves " + u.moves
	}
	return nil
}

// sum joins the parts. --misere belongs to the whole.
func (u *setup) sum() (*solve.Analyzer, error) {
	if u.flags.Changed("moves") {
		return nil, errors.New("--moves does not go with a sum; name each game's moves, as in subtraction:1,3,4 10 + nim 3 4")
	}
	var games []*solve.Analyzer
	for _, p := range u.parts() {
		if p.script == nil && p.heaps == nil {
			return nil, errors.New("a + needs a game on each side, as in kayles 10 + nim 3 4")
		}
		analyzer, err := p.settle(func(*game.Spec) error { return nil })
		if err != nil {
			return nil, fmt.Errorf("game %d of the sum: %w", len(games)+1, err)
		}
		games = append(games, analyzer)
	}
	return solve.NewSum(games, u.misere)
}

// start returns the game that the command line describes.
func (u *setup) start(job *limits.Job) (*game.Game, error) {
	return game.New(job, u.analyzer.Rules, u.analyzer.Rules.At(u.analyzer.Rules.Start))
}

// needOpponents checks that a command line named enough of them.
func (u *setup) needOpponents(count int) error {
	if len(u.opponents) < count {
		return usage("it takes %s; list shows the bundled ones", text.Count(count, "opponent"))
	}
	return nil
}
