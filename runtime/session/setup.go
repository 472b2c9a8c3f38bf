package session

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/engine/solve/huge"
	"nimlab/builtins/engine/solve/proof/numeration"
	"nimlab/builtins/lab"
	"nimlab/builtins/nim/scripted"
	"nimlab/runtime/loader"
)

// plus is the word that joins games into a sum.
const plus = "+"

// Variation changes whatever rules a command names. A nil field changes nothing.
type Variation struct {
	Misere *bool
	// Moves is a list of amounts such as "1,3,4", or "any".
	Moves *string
}

// Setup is the opponents and the game that the words of a command name.
type Setup struct {
	Opponents []*scripted.Opponent
	// Analyzer has the rules of the whole game, which start at the heaps that were given.
	Analyzer *solve.Analyzer
	// Heaps is those heaps, if they were read at any size. If no game can hold them, the rules start with empty ones.
	Heaps huge.Heaps
	// Limit is the largest heap to look at, if AsLimit found one.
	Limit *int

	session       *Session
	opponentWords []string // what named each of the opponents
	variation     Variation
	parts         []*part // the games of a sum, or the only game
}

// A part is the rules and heaps of one game. Either may be missing.
type part struct {
	name   string           // of the rules, as it was typed
	script *scripted.Script // what that name stood for
	heaps  game.Heaps
	// typed is the heaps in full, and tooLarge refuses any of them from 2^53 up.
	typed    huge.Heaps
	tooLarge error
}

// Game returns the game at its start. It has a hint for the author of rules that end the game at once.
func (u *Setup) Game(job *limits.Job) (lab.Game, error) {
	g, err := lab.NewGame(job, u.Analyzer)
	if err == nil && allowEndsIt(job, g.Start) {
		u.session.Note("hint: allow refuses every move from the start. It must return true for each move that may be made, " +
			"as in: allow = function(g, move) return move.count ~= 2 end")
	}
	return g, err
}

// allowEndsIt reports whether a game is over only because allow has refused all its moves.
func allowEndsIt(job *limits.Job, g *game.Game) bool {
	if !g.Over() || g.Rules.Allow == nil {
		return false
	}
	spec := g.Rules.Spec
	spec.Allow = nil
	rules, err := game.NewRuleset(spec)
	if err != nil {
		return false
	}
	without, err := rules.Begin(job, g.Heaps, 1)
	return err == nil && !without.Over()
}

// Read reads heaps, rules and pluses.
func (s *Session) Read(job *limits.Job, v Variation, words []string, as Reading) (*Setup, error) {
	return s.read(job, v, words, 0, as)
}

// readPlayers reads a game with just so many opponents.
func (s *Session) readPlayers(job *limits.Job, v Variation, words []string, opponents int) (*Setup, error) {
	u, err := s.read(job, v, words, opponents, AsHeaps)
	if err == nil && len(u.Opponents) < opponents {
		err = Usage("it takes %s; list shows the bundled ones", text.Count(opponents, "opponent"))
	}
	return u, err
}

// A Reading says what the numbers among some words stand for. It checks or changes the heaps that they gave.
type Reading func(*Setup) error

// AsHeaps takes the numbers for the start.
func AsHeaps(*Setup) error { return nil }

// AsBounds takes them for the largest size of each heap, and those become the start.
// Where the rules fix the number of heaps, one bound serves for all.
func AsBounds(u *Setup) error {
	for _, p := range u.parts {
		if p.heaps == nil {
			return Usage("a bound is missing: give the largest size of each heap")
		}
		if len(p.heaps) == 1 && p.script != nil && p.script.Analyzer.Rules.FixesHeaps() {
			heaps := len(p.script.Analyzer.Rules.Start)
			p.heaps, p.typed = slices.Repeat(p.heaps, heaps), slices.Repeat(p.typed, heaps)
		}
	}
	return nil
}

// AsHugeBounds is AsBounds with what AsHugeHeaps adds.
func AsHugeBounds(u *Setup) error { return cmp.Or(AsBounds(u), AsHugeHeaps(u)) }

// AsHugeHeaps is AsHeaps, but it also takes heaps from 2^53 up, and sets Heaps.
func AsHugeHeaps(u *Setup) error {
	for _, p := range u.parts {
		if p.typed == nil && p.script != nil {
			p.typed = numeration.Bigs(p.script.Analyzer.Rules.Start...)
		}
		u.Heaps, p.tooLarge = append(u.Heaps, p.typed...), nil
	}
	if _, small := u.Heaps.Small(); !small {
		for _, p := range u.parts {
			clear(p.heaps)
		}
	}
	return nil
}

// AsLimit is for the rules of single heaps. It takes a number, which may be left out, for the largest heap to look at.
func AsLimit(u *Setup) error {
	switch p := u.last(); {
	case p.script == nil && u.variation.Moves == nil:
		return Usage("the rules are missing: name them, as in kayles, or give --moves 1,3,4")
	case len(p.heaps) > 1:
		return Usage("give one LIMIT, the largest heap to look at")
	case len(p.heaps) == 1:
		u.Limit, p.heaps = &p.heaps[0], nil
	}
	return nil
}

// ReadRules reads a game that is given as one word, such as "kayles" or "kayles 10 + nim 3 4".
// heaps, if not nil, is its start.
func (s *Session) ReadRules(job *limits.Job, v Variation, description string, heaps game.Heaps) (*Setup, error) {
	read := func(words ...string) (*Setup, error) {
		return s.Read(job, v, words, func(u *Setup) error {
			switch {
			case heaps == nil:
			case len(u.parts) > 1:
				return Usage(`--heaps does not go with a sum; give each game its heaps, as in --rules "kayles 10 + nim 3 4"`)
			case u.last().heaps != nil:
				return Usage("the heaps are given twice: in --rules %q, and in --heaps", description)
			default:
				u.last().heaps = heaps
			}
			return nil
		})
	}
	words, err := Split(description)
	if err != nil || description != "" && loader.OnDisk(description) != "" {
		return read(description)
	}
	u, err := read(words...)
	if at := slices.Index(words, plus); err != nil && len(words) > 1 && (at < 1 || !allDigits(words[at-1])) {
		// It is no sum, so the spaces may belong to one name, as in "st_wythoff:2, 3" or "beatty:1 + sqrt(2)".
		if whole, wholeErr := read(description); wholeErr == nil {
			return whole, nil
		}
	}
	return u, err
}

// read is Read for words that may also name up to so many opponents.
func (s *Session) read(job *limits.Job, v Variation, words []string, opponents int, as Reading) (u *Setup, err error) {
	u = &Setup{session: s, variation: v, parts: []*part{{}}}
	for _, word := range words {
		if err := s.readWord(job, u, word, opponents); err != nil {
			return nil, err
		}
	}
	if err := as(u); err != nil {
		return nil, err
	}
	for _, p := range u.parts {
		if p.tooLarge != nil {
			return nil, p.tooLarge
		}
	}
	if len(u.parts) > 1 {
		u.Analyzer, err = u.sum()
	} else {
		u.Analyzer, err = u.last().settle(v)
	}
	if err != nil {
		return nil, UsageError{err}
	}
	return u, nil
}

func (u *Setup) last() *part { return u.parts[len(u.parts)-1] }

func (s *Session) readWord(job *limits.Job, u *Setup, word string, opponents int) error {
	p := u.last()
	heaps, err := parseWholes(word)
	if _, codeErr := game.ParseOctal(word); codeErr == nil && (p.script == nil || err != nil) {
		if heaps != nil && strings.Contains(word, "e") {
			return Usage("%s could be a heap or a hexadecimal code: write %d for the heap, or %s for the code", word, heaps[0], strings.ToUpper(word))
		}
		heaps, err = nil, nil
	}
	switch {
	case err != nil:
		return err
	case heaps != nil:
		counts, tooLarge := toCounts(word, heaps)
		p.heaps, p.typed, p.tooLarge = append(p.heaps, counts...), append(p.typed, heaps...), cmp.Or(p.tooLarge, tooLarge)
	case word == plus:
		u.parts = append(u.parts, new(part))
	default:
		return s.readScript(job, u, word, opponents)
	}
	return nil
}

// readScript takes in one script: rules or, while there are fewer than wanted, an opponent.
func (s *Session) readScript(job *limits.Job, u *Setup, name string, opponents int) error {
	want := scripted.AnyKind
	if len(u.Opponents) == opponents {
		want = scripted.RulesKind
	}
	script, err := s.findScript(job, name, want)
	switch p := u.last(); {
	case err != nil:
		return err
	case script.Opponent != nil:
		u.Opponents, u.opponentWords = append(u.Opponents, script.Opponent), append(u.opponentWords, name)
	case p.script != nil:
		return Usage("%s and %s are both rules, and a game has one set; to play them side by side, put a + between them",
			p.script.Analyzer.Rules.Name, name)
	default:
		p.name, p.script = name, script
	}
	return nil
}

// settle returns the part's rules, started at its heaps and then varied.
func (p *part) settle(v Variation) (*solve.Analyzer, error) {
	var spec game.Spec
	if p.script != nil {
		spec = p.script.Analyzer.Rules.Spec
	}
	if p.heaps != nil {
		spec.Start = p.heaps
	}
	if err := v.apply(&spec); err != nil {
		return nil, err
	}
	if p.script != nil {
		return p.script.Analyzer.Vary(spec)
	}
	return solve.FromSpec(spec)
}

func (v Variation) apply(spec *game.Spec) error {
	if v.Misere != nil {
		spec.Misere = *v.Misere
	}
	if v.Moves == nil {
		return nil
	}
	amounts, err := ParseCounts(*v.Moves)
	if err != nil || amounts == nil && !strings.EqualFold(*v.Moves, "any") {
		return fmt.Errorf("--moves: got %q, want amounts such as 1,3,4, or any", *v.Moves)
	}
	spec.DropHeapMoves()
	spec.Any, spec.Amounts, spec.About = amounts == nil, amounts, ""
	if spec.Name != "" {
		spec.Name += " with moves " + *v.Moves
	}
	return nil
}

// sum joins the parts. Misère play belongs to the whole.
func (u *Setup) sum() (*solve.Analyzer, error) {
	if u.variation.Moves != nil {
		return nil, errors.New("--moves does not go with a sum; name each game's moves, as in subtraction:1,3,4 10 + nim 3 4")
	}
	var games []*solve.Analyzer
	for _, p := range u.parts {
		if p.script == nil && p.heaps == nil {
			return nil, errors.New("a + needs a game on each side, as in kayles 10 + nim 3 4")
		}
		analyzer, err := p.settle(Variation{})
		if err != nil {
			return nil, fmt.Errorf("game %d of the sum: %w", len(games)+1, err)
		}
		games = append(games, analyzer)
	}
	return solve.NewSum(games, u.variation.Misere != nil && *u.variation.Misere)
}
